// One causal link: its two ends, how far to trust it, its proof, and the user's verdict.

import { clip, fill, h, load } from "./dom.js";
import { get, post, readerAt } from "./server.js";

const KINDS = {
  explicit: "Stated in the text", implicit: "Read between the lines", inferred: "Inferred by a rule",
};

/** The end that is named `first` is the one that is sure to be brought into view. */
export const linkMarks = (spans, first) =>
  [first, first === "cause" ? "effect" : "cause"].map((end) => ({ span: spans[end], kind: end, label: end }));

export function citation(document, quote, place = quote) {
  const where = quote.page ? `, page ${quote.page}` : quote.line ? `, line ${quote.line}` : "";
  return h("a.quiet", { href: readerAt(document, place) }, document, where);
}

/**
 * `answer` needs only `link`, `kind`, `confidence`, and the `text` of `cause` and `effect`.
 * A click on either end calls `onVisit` with its name, as the two may lie far apart.
 */
export function linkCard(answer, status, onVisit, onJudged = () => {}) {
  const [grounds, verdict] = [h("div"), h("div.verdict", { "aria-live": "polite" })];
  const explain = () => load(grounds, async () => {
    const proof = await get("explain", { link: answer.link });
    if (proof.judgement) onJudged(proof.judgement.verdict);
    fill(verdict, controls(proof.judgement));
    return proof.rule && [h("h2", "Proof"), proofView(proof)];
  });

  function controls(judgement) {
    const act = (verb, label) => h("button", {
      onclick: async () => {
        await load(verdict, async () => {
          const made = await post(verb, { link: verb === "withdraw" ? judgement.iri : answer.link });
          const standing = verb === "withdraw" ? null : made;
          onJudged(standing?.verdict ?? "");
          return controls(standing);
        }, () => controls(judgement));
        verdict.querySelector("button")?.focus();
      },
    }, label);
    return h("div.row",
      judgement && h(`b.${judgement.verdict}`, judgement.verdict === "confirmed" ? "Confirmed" : "Rejected"),
      judgement?.note && h("q", judgement.note),
      status.writing && (judgement ? act("withdraw", "Undo") : [act("confirm", "Confirm"), act("reject", "Reject")]),
      !status.writing && !judgement && h("span.quiet", "To confirm or reject it, serve with --allow-writing."));
  }

  explain();
  return [
    ["effect", "cause"].map((end) => [h("h2", end),
      h(`button.plain.quote.${end}`, { title: "Go to it in the text", onclick: () => onVisit(end) }, answer[end].text)]),
    h("div.row", KINDS[answer.kind],
      h("span.quiet", h("meter", { value: answer.confidence, "aria-label": "Confidence" }), ` ${answer.confidence.toFixed(2)}`)),
    caveats(answer).map((caveat) => h("p.caveat", caveat)), verdict, grounds,
  ];
}

function caveats(answer) {
  const unasserted = ["cause", "effect"].filter((end) => (answer[`${end}_modality`] ?? "actual") !== "actual");
  return [
    ...(answer.claimed_by ? [`According to ${answer.claimed_by.text}.`] : []),
    ...(answer.stance === "likely" ? ["The text gives this as likely, not as certain."] : []),
    ...unasserted.map((end) => `The text does not assert the ${end}: it is ${answer[`${end}_modality`]}.`),
    ...(answer.referents ?? []).map(({ pronoun, means }) => `“${pronoun.text}” refers to ${means.text}.`),
  ];
}

function proofView({ claim, rule, source, quotes, premises, document }, isPremise = false) {
  return h("div.proof",
    isPremise && [h("p", h("b", claim), source && h("span.quiet", ` · ${source}`)),
      Object.entries(quotes).map(([part, quote]) =>
        h("p", h("span.quiet", `${part} `), h("a", { href: readerAt(document, quote) }, clip(quote.text, 90))))],
    rule && h("p", h("b", rule.name), ": ", rule.sentence),
    premises.map((premise) => proofView(premise, true)));
}
