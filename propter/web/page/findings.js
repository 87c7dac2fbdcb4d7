// What the collection shows as a whole, and what users have said of it.

import { count, field, folded, h, load, notice, paged } from "./dom.js";
import { filters, selection } from "./filters.js";
import { citation } from "./link.js";
import { address, get, post, readerAt, submitTo } from "./server.js";

const KINDS = {
  causes: { label: "Recurring causes", limit: 100, entry: recurring },
  contradictions: { label: "Contradictions", entry: contradiction },
  unexplained: { label: "Unexplained", limit: 100, entry: unexplained },
  judgements: { label: "Judgements", entry: judgement },
};

export function findingsView(parameters, status) {
  const kind = Object.keys(KINDS).find((each) => each === parameters.get("kind")) ?? "causes";
  const { limit, entry } = KINDS[kind];
  const chosen = kind === "judgements" ? {} : selection(parameters);
  const topic = kind === "causes" ? parameters.get("topic") : null;
  const list = h("div");
  load(list, async () => {
    const found = await get(kind, { ...chosen, topic, limit });
    return found.length ? paged(h("div"), found, (each) => entry(each, found, status), 50) : notice("None was found.");
  });
  return h("div.column",
    h("nav.tabs", { "aria-label": "Findings" }, Object.entries(KINDS).map(([name, { label }]) =>
      h("a", { href: address("/", { view: "findings", kind: name, ...chosen }), "aria-current": String(name === kind) }, label))),
    kind !== "judgements" && h("form.row", { onsubmit: submitTo("findings") },
      h("input", { type: "hidden", name: "kind", value: kind }),
      kind === "causes" && field("Causes of", h("input", { name: "topic", value: topic, placeholder: "anything", size: 10 })),
      filters(parameters), h("button.small", "Show")),
    list);
}

const linkText = (effect, cause) =>
  [h("mark.effect", effect), h("span.quiet", " because "), h("mark.cause", cause)];

/** A sentence, with a quote in it marked. */
function inSentence(sentence, quote) {
  const characters = Array.from(sentence.text);
  const [start, end] = [quote.start, quote.end].map((offset) => Math.max(0, offset - sentence.start));
  const part = (...bounds) => characters.slice(...bounds).join("");
  return [part(0, start), h("mark.effect", part(start, end)), part(end)];
}

function recurring({ label, documents, links, instances }, all) {
  const share = h("span.share");
  share.style.setProperty("--share", `${(100 * documents) / Math.max(...all.map((each) => each.documents))}%`);
  const head = [h("span", label), share, h("span.quiet.number", `${count(documents, "document")} · ${count(links, "link")}`)];
  return folded("details.card.entry.recurring", head, () => paged(h("div"), instances, ({ document, cause, effect, link, claimed_by }) =>
    h("p.instance", linkText(effect.text, cause.text), claimed_by && h("span.quiet", ` According to ${claimed_by.text}.`), citation(document, cause, link)), 10));
}

function contradiction({ kind, statements }) {
  return h("div.card.entry", h("b", kind.replace("-", " ")), statements.map(({ document, stance, quote, sentence }) =>
    h("p.instance", h("span.quiet", `${stance}: `), inSentence(sentence, quote), citation(document, quote))));
}

function unexplained({ document, event, sentence }) {
  return h("div.card.entry", h("p.instance", inSentence(sentence, event), citation(document, event)));
}

function judgement({ iri, document, verdict, effect, cause, by, at, note, idle }, _all, status) {
  const about = [by, at.slice(0, 10), note, idle && "its words are no longer in the text"].filter(Boolean).join(" · ");
  const undo = h("button.small", { onclick: () => load(state, withdraw, controls) }, "Undo");
  const controls = () => [h(`b.${verdict}`, verdict), h("span.quiet", about), status.writing && undo];
  const withdraw = () => post("withdraw", { link: iri }).then(() => h("span.quiet", "Withdrawn."));
  const state = h("div.row", { "aria-live": "polite" }, controls());
  return h("div.card.entry",
    h("p.instance", linkText(effect, cause), h("a.quiet", { href: readerAt(document) }, document)), state);
}
