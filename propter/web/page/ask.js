// Ask why, and follow each link of the answer into its document.

import { choice, clip, field, fill, h, load, notice } from "./dom.js";
import { filters, selection } from "./filters.js";
import { DIRECTIONS, causalGraph } from "./graph.js";
import { linkCard, linkMarks } from "./link.js";
import { address, get, readerAt, submitTo } from "./server.js";
import { Sheet } from "./sheet.js";
import { spanOf } from "./text.js";

export function askView(parameters, status) {
  const verb = parameters.get("verb") === "effects" ? "effects" : "why";
  const question = parameters.get("question");
  const depth = parameters.get("depth") ?? 3;
  const asked = { question, depth, ...selection(parameters) };
  const verbs = choice("verb", { why: "Causes", effects: "Effects" }, verb);
  verbs.ariaLabel = "What to look for";
  const form = h("form.question", { onsubmit: submitTo("ask"), role: "search" },
    h("div.bar", verbs,
      h("input", {
        name: "question", value: question, required: true, maxlength: 1000, autocomplete: "off",
        placeholder: "Why did …?", "aria-label": "Question", "data-focus": true,
      }),
      h("button.primary", "Ask")),
    h("div.row", filters(parameters),
      field("Depth", h("input", { name: "depth", type: "number", min: 1, max: 10, value: depth })),
      question && h("a.end", { href: address("/api/report", { verb, ...asked }), download: true }, "Save as a report")));
  if (!question) {
    return h("div.welcome", h("h1", "Why did it happen?"),
      h("p.quiet", "Ask about an event in your documents. Every answer is an exact quote."), form);
  }
  const result = h("div.result");
  load(result, async () => replyView(await get(verb, asked), DIRECTIONS[verb], status));
  return h("div.ask", form, result);
}

function replyView(reply, direction, status) {
  const source = h("section.source.card");
  const sheets = new Map();
  const highlight = (doc, marks, place) => load(source, async (isCurrent) => {
    if (!sheets.has(doc)) sheets.set(doc, new Sheet(await get("document", { doc, layers: false })));
    const sheet = sheets.get(doc);
    requestAnimationFrame(() => isCurrent() && sheet.select(marks));
    return [h("div.caption", h("b", doc), h("a", { href: readerAt(doc, place) }, "Open in the reader")), sheet.element];
  });
  const listed = (lead, quotes) => quotes.length > 0 && notice(lead, quotes.map((quote) => h("q", clip(quote.text, 200))));
  const doubted = [
    listed("The text only supposes: ", reply.supposed.map((answer) => answer[direction.far])),
    listed("The text rules out: ", reply.ruled_out),
  ];

  if (reply.event) {
    const { document, sentence } = reply.event;
    highlight(document, [{ span: spanOf(sentence), kind: direction.near }], sentence);
    return [notice(`The text tells of this, but no ${direction.far} of it was found.`), ...doubted, source];
  }
  if (!reply.answers.length) return [notice("No such event was found in the text."), ...doubted];

  const detail = h("section.detail.card", { "aria-label": "The chosen link" });
  const graph = causalGraph(reply.answers, direction, (answer, onJudged) => {
    const spans = { cause: spanOf(answer.cause), effect: spanOf(answer.effect) };
    const visit = (end) => highlight(answer.document, linkMarks(spans, end), answer.link);
    fill(detail, linkCard(answer, status, visit, onJudged));
    visit(direction.far);
  });
  return [graph, ...doubted, h("div.split", detail, source)];
}
