// A document on screen. All its text is there to be searched; marks are drawn only near the view.
//
// A mark is {span, kind, pick?, title?, label?}, and a chip {at, text, kind, pick, arcTo?, leads?}.
// A chip stands after the character before `at`, or with `leads` before the one at it.

import { fill, h, svg } from "./dom.js";
import { Text, firstIndex } from "./text.js";

const TAGS = { heading: "h3", code: "pre" };
const LONGEST_PASSAGE = 2000; // a longer block is cut between sentences

export class Sheet {
  constructor(source) {
    this.text = new Text(source.text);
    this.passages = passagesOf(source, this.text);
    this.selection = [];
    this.visible = new Set();
    this.arcs = svg("svg", { class: "arcs", "aria-hidden": "true" });
    this.page = h("div.page", this.passages.map((passage) => passage.element), this.arcs);
    const attributes = { tabindex: 0, role: "document", "aria-label": source.name };
    this.element = h("div.sheet", { ...attributes, onkeydown: (event) => this.key(event) }, this.page);

    const byElement = new Map(this.passages.map((passage) => [passage.element, passage]));
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        this.visible[isIntersecting ? "add" : "delete"](byElement.get(target));
      }
      this.refresh();
    }, { root: this.element, rootMargin: "800px" });
    for (const element of byElement.keys()) observer.observe(element);
    new ResizeObserver(() => this.refresh()).observe(this.page);
  }

  annotate(annotations) {
    for (const passage of this.passages) Object.assign(passage, { annotations: [], isStale: true });
    for (const each of annotations) {
      const span = each.span ?? (each.leads ? [each.at, each.at + 1] : [each.at - 1, each.at]);
      for (const passage of this.within(span)) passage.annotations.push(each);
    }
    this.refresh();
  }

  /** Highlights these marks, and brings the first into view, with the others if they fit. */
  select(marks, scroll = true) {
    for (const mark of [...this.selection, ...marks]) {
      for (const passage of this.within(mark.span)) passage.isStale = true;
    }
    this.selection = marks;
    this.isToScroll = scroll && marks.length > 0;
    this.refresh();
  }

  within([start, end]) {
    const first = firstIndex(this.passages, (passage) => passage.end > start);
    return this.passages.slice(first, firstIndex(this.passages, (passage) => passage.start >= end));
  }

  refresh() {
    if (!this.element.isConnected) return;
    if (this.isToScroll) this.scroll();
    for (const passage of this.visible) this.paint(passage);
    this.drawArcs();
  }

  scroll() {
    this.isToScroll = false;
    const spans = this.selection.slice(0, 8).map((mark) => mark.span);
    for (const span of spans) this.within(span).slice(0, 20).forEach((each) => this.paint(each));
    const boxes = spans.flatMap(([start, end]) => [this.boxAt(start), this.boxAt(end - 1)]).filter(Boolean);
    if (!boxes.length) return;
    const view = this.element.getBoundingClientRect();
    let [top, bottom] = [Math.min(...boxes.map((b) => b.top)), Math.max(...boxes.map((b) => b.bottom))];
    if (bottom - top > view.height - 30) ({ top, bottom } = boxes[0]);
    if (top < view.top + 10 || bottom > view.bottom - 10) {
      this.element.scrollTop += (top + bottom - view.top - view.bottom) / 2;
    }
  }

  paint(passage) {
    if (!passage.isStale) return;
    const { start, end, element, annotations } = passage;
    const selected = this.selection.filter(({ span }) => span[0] < end && span[1] > start);
    const marks = annotations.filter((each) => each.span).sort((a, b) => size(a) - size(b));
    const chips = Map.groupBy(annotations.filter((each) => !each.span), (chip) => chip.at);
    const edges = [start, end, ...chips.keys(), ...[...marks, ...selected].flatMap((mark) => mark.span)];
    const cuts = [...new Set(edges)].filter((at) => at >= start && at <= end).sort((a, b) => a - b);
    const focused = element.contains(document.activeElement) && document.activeElement.annotation;
    Object.assign(passage, { isStale: false, nodes: [] });
    fill(element, cuts.map((at, n) => {
      const parts = (chips.get(at) ?? []).sort((a, b) => !!a.leads - !!b.leads).map(chipElement);
      if (at === end) return parts;
      const node = document.createTextNode(this.text.slice([at, cuts[n + 1]]));
      const covers = ({ span }) => span[0] <= at && at < span[1];
      passage.nodes.push({ at, node });
      return [parts, segment(node, at, marks.filter(covers), selected.filter(covers))];
    }));
    if (focused) stops(element).find((stop) => stop.annotation === focused)?.focus({ preventScroll: true });
  }

  /** Where the character at this offset is on screen. */
  boxAt(offset) {
    const [passage] = this.within([offset, offset + 1]);
    if (!passage) return null;
    const { at, node } = passage.nodes[firstIndex(passage.nodes, (each) => each.at > offset) - 1];
    const range = new Range();
    range.setStart(node, this.text.unit(offset) - this.text.unit(at));
    range.setEnd(node, this.text.unit(offset + 1) - this.text.unit(at));
    return range.getBoundingClientRect();
  }

  drawArcs() {
    const origin = this.page.getBoundingClientRect();
    const chips = [...this.visible].flatMap(({ element }) => [...element.querySelectorAll(".chip")]);
    fill(this.arcs, chips.filter((chip) => chip.annotation.arcTo).map((chip) => {
      const [start, end] = chip.annotation.arcTo;
      const [from, to] = [chip.getBoundingClientRect(), this.boxAt((start + end) >> 1)];
      if (!to) return null;
      const [x1, x2] = [from.left + 10 - origin.left, to.left - origin.left];
      const [isAbove, isBelow] = [to.bottom <= from.top, to.top >= from.bottom];
      const y1 = (isBelow ? from.bottom : from.top) - origin.top;
      const y2 = (isAbove ? to.bottom : to.top) - origin.top;
      const bend = Math.max(14, Math.min(60, Math.abs(y2 - y1) / 2));
      const d = `M${x1},${y1} C${x1},${y1 + (isBelow ? bend : -bend)} ${x2},${y2 + (isAbove ? bend : -bend)} ${x2},${y2}`;
      const isChosen = this.selection.some((mark) => mark.chip === chip.annotation);
      const arc = svg("g", { class: isChosen ? "chosen" : "" });
      arc.append(svg("path", { d }), svg("circle", { cx: x2, cy: y2, r: 2.5 }));
      return arc;
    }));
  }

  /** The text is one stop for Tab. Left and Right go from one annotation to the next. */
  key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const current = event.target.annotation && event.target;
    if (step) this.neighbour(current, step)?.focus();
    else if (current && ["Enter", " "].includes(event.key)) current.annotation.pick();
    else if (event.key === "Escape") this.select([]);
    else return;
    event.preventDefault();
  }

  neighbour(current, step) {
    const { top } = this.element.getBoundingClientRect();
    let at = current
      ? this.passages.findIndex(({ element }) => element.contains(current))
      : firstIndex(this.passages, ({ element }) => element.getBoundingClientRect().bottom > top);
    for (; this.passages[at]; at += step) {
      if (!this.passages[at].annotations.length) continue;
      this.paint(this.passages[at]);
      const found = stops(this.passages[at].element);
      if (step < 0) found.reverse();
      const next = found[found.indexOf(current) + 1];
      if (next) return next;
    }
    return null;
  }
}

const size = ({ span }) => span[1] - span[0];
const stops = (element) => [...element.querySelectorAll("[role=button]")];

function stop(element, annotation) {
  return Object.assign(element, { annotation, role: "button", tabIndex: -1 });
}

function chipElement(chip) {
  const element = h(`span.chip.${chip.kind}`, { title: chip.title, onclick: chip.pick }, h("span", chip.text));
  return stop(element, chip);
}

/** A stretch of text under the same marks. A click goes to the narrowest of them. */
function segment(node, at, marks, selected) {
  let element = node;
  if (marks.length) {
    const kinds = marks.map((mark) => mark.kind).join(".");
    element = h(`span.marked.${kinds}`, { title: marks[0].title, onclick: marks[0].pick }, element);
    const opening = marks.find((mark) => mark.span[0] === at);
    if (opening) stop(element, opening);
  }
  if (!selected.length) return element;
  const label = selected.filter((mark) => mark.span[0] === at && mark.label).map((mark) => mark.label);
  const kinds = selected.map((mark) => mark.kind).join(".");
  return h(`mark.${kinds}`, { "data-label": label.join(", ") || null }, element);
}

function passagesOf({ blocks, sentences }, text) {
  const all = blocks.length ? blocks : [{ kind: "paragraph", span: [0, text.length] }];
  return all.flatMap(({ kind, span: [start, end] }) => {
    const cuts = [start];
    for (let at = firstIndex(sentences, (each) => each[0] > start); sentences[at]?.[0] < end; at++) {
      if (sentences[at][0] - cuts.at(-1) > LONGEST_PASSAGE) cuts.push(sentences[at][0]);
    }
    return cuts.map((at, n) => {
      const span = [at, cuts[n + 1] ?? end];
      const node = document.createTextNode(text.slice(span));
      const element = h(`${TAGS[kind] ?? "p"}.${kind}`, { dir: "auto" }, node);
      return { start: at, end: span[1], element, annotations: [], nodes: [{ at, node }] };
    });
  });
}
