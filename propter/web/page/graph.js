// Answers as a causal graph: what was asked about on the left, and arrows from cause to effect.

import { clip, fill, h, svg } from "./dom.js";
import { overlap, spanOf } from "./text.js";

export const DIRECTIONS = {
  why: { near: "effect", far: "cause", chain: "because", word: "because" },
  effects: { near: "cause", far: "effect", chain: "then", word: "led to" },
};

export function causalGraph(answers, { near, far, chain, word }, onPick) {
  const edges = [];
  const node = (answer, end, ...more) =>
    h(`div.node.${end}`, { title: answer[end].text }, h("span", clip(answer[end].text, 130)), more);

  function tree(from, links) {
    return h("div.tree", from, links.length > 0 && h("ul", links.map((answer) => {
      const to = node(answer, far);
      const label = `${answer[near].text}, ${word}: ${answer[far].text}`;
      const button = h("button.edge", { "aria-label": label, onclick: () => pick(edge) },
        word, h("small"));
      const edge = { answer, from, to, button };
      judged(edge, answer.judgement);
      to.onclick = button.onclick;
      edges.push(edge);
      return h("li", button, tree(to, answer[chain]));
    })));
  }

  function pick(chosen) {
    for (const edge of edges) {
      edge.button.ariaPressed = String(edge === chosen);
      edge.from.classList.remove("cause", "effect");
      edge.to.classList.remove("cause", "effect");
    }
    chosen.from.classList.add(near);
    chosen.to.classList.add(far);
    draw();
    onPick(chosen.answer, (judgement) => judged(chosen, judgement));
  }

  function draw() {
    const origin = canvas.getBoundingClientRect();
    const point = (element, side) => {
      const box = element.getBoundingClientRect();
      return [box[side] - origin.left, box.top + box.height / 2 - origin.top];
    };
    fill(lines, edges.map(({ answer, from, to, button }) => {
      const [[x1, y1], [x2, y2], [x3]] = [point(from, "right"), point(button, "left"), point(to, "left")];
      const [tip, y, back] = far === "cause" ? [x1 + 1, y1, 9] : [x3 - 1, y2, -9];
      const middle = (x1 + 8 + x2) / 2;
      const line = svg("g", { class: `${answer.kind} ${button.ariaPressed === "true" ? "chosen" : ""}` });
      line.append(
        svg("path", { d: `M${x1 + 2},${y1} h6 C${middle},${y1} ${middle},${y2} ${x2},${y2} H${x3 - 2}` }),
        svg("polygon", { points: `${tip},${y} ${tip + back},${y - 5} ${tip + back},${y + 5}` }));
      return line;
    }));
  }

  const lines = svg("svg", { "aria-hidden": "true" });
  const canvas = h("div.canvas", lines, byEvent(answers, near).map((group) =>
    tree(node(group[0], near, h("small", group[0].document)), group)));
  new ResizeObserver(draw).observe(canvas);
  pick(edges[0]);
  return h("section.graph.card", { "aria-label": "Causal graph" }, canvas);
}

function judged({ answer, button }, judgement) {
  button.dataset.judgement = judgement ?? "";
  button.lastChild.textContent = judgement || `${answer.kind} · ${answer.confidence.toFixed(2)}`;
}

/** Answers about one place in one document share a node. */
function byEvent(answers, end) {
  const groups = [];
  for (const answer of answers) {
    const group = groups.find(([first]) =>
      first.document === answer.document && overlap(spanOf(first[end]), spanOf(answer[end])));
    if (group) group.push(answer);
    else groups.push([answer]);
  }
  return groups;
}
