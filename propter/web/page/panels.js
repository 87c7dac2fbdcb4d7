// The tabs beside a document: its RST tree, its timeline and its summary.

import { clip, folded, h, notice, paged } from "./dom.js";
import { get } from "./server.js";
import { spanOf } from "./text.js";

const OPEN_LEVELS = 4;

/** Quotes that are each brought into view by a click. */
export function quoteList(selector, facts, ui, onPick = (fact) => ui.highlight([{ ...fact, label: null }])) {
  return paged(h(selector), facts, (fact) => h("li", h("button.plain", { onclick: () => onPick(fact) },
    h("small", [fact.label, fact.note].filter(Boolean).join(" · ")), clip(ui.text.slice(fact.span), 240))));
}

async function tree(doc, ui) {
  await doc.whole;
  if (!doc.rhetoric.length) return notice("This document has no RST tree. `propter enrich` adds it.");
  const [roots, above] = [[], []];
  for (const constituent of doc.rhetoric) { // each comes before its children
    const node = { ...constituent, children: [] };
    while (above.at(-1)?.span[1] < node.span[1]) above.pop();
    (above.at(-1)?.children ?? roots).push(node);
    above.push(node);
  }
  const view = ({ span, nuclearity, relation, children }, level) => {
    const name = relation === "span" ? nuclearity : relation;
    const start = clip(ui.text.slice([span[0], Math.min(span[1], span[0] + 100)]), 100);
    const label = [h(`b.${nuclearity}`, { title: nuclearity }, name), start];
    const element = children.length
      ? folded("details.rst", label, () => children.map((child) => view(child, level + 1)), level < OPEN_LEVELS)
      : h("button.plain.rst", label);
    (children.length ? element.firstChild : element).onclick = () => ui.highlight([{ span }]);
    return element;
  };
  return paged(h("div"), roots, (root) => view(root, 0));
}

async function summary(doc, ui) {
  const nuclei = await get("summary", { doc: doc.name, sentences: 5 });
  return quoteList("ul.facts", nuclei.map((each) => ({ span: spanOf(each) })), ui);
}

async function timeline(doc, ui) {
  const steps = (await get("timeline", { doc: doc.name })).map((entry) =>
    ({ span: spanOf(entry), label: entry.when, note: entry.conflict && "the text disagrees on its order" }));
  return steps.length ? quoteList("ul.facts.timeline", steps, ui) : notice("Nothing here has a place in time.");
}

export const PANELS = { Tree: tree, Timeline: timeline, Summary: summary };
