// What each layer of a document draws on the text, and what a click on it shows.
//
// `annotations(doc, ui)` gives the marks and chips. `ui.inspect(title, facts, ...more)` highlights
// the facts, each {span, label?, kind?, note?}, and lists them.

import { clip, h } from "./dom.js";
import { linkCard, linkMarks } from "./link.js";

const WEAKEST_LINK = 0.4; // the graph also holds long shots, which would bury the rest
const ROLE_WORDS = { ARG0: "by", ARG1: "of" };
const TRANSITIONS = {
  continue: "The center stays, and is the most prominent entity here.",
  retain: "The center stays, but another entity is more prominent.",
  "smooth-shift": "The center changes, and the new one is the most prominent entity here.",
  "rough-shift": "The center changes, and yet another entity is more prominent.",
  establishment: "This sentence has a center, and the one before had none.",
  zero: "The sentence before had a center, and this one has none.",
  null: "Neither this sentence nor the one before has a center.",
};

const remark = (...parts) => h("p.quiet", parts.filter(Boolean).join(" · "));

export function inspectLink(iri, link, ui, scroll = false) {
  const quote = (span) => span && { text: ui.text.slice(span) };
  const answer = { ...link, link: iri, cause: quote(link.cause), effect: quote(link.effect), claimed_by: quote(link.claimant) };
  const card = linkCard(answer, ui.status, (end) => ui.highlight(linkMarks(link, end)));
  ui.show(linkMarks(link, "effect"), card, scroll);
}

function causes(doc, ui) {
  return Object.entries(doc.causes).filter(([, link]) => link.confidence >= WEAKEST_LINK).map(([iri, link]) => ({
    at: link.effect[1], kind: "causes", text: `← ${clip(ui.text.slice(link.cause), 28)}`,
    title: `Because: ${ui.text.slice(link.cause)}`, pick: () => inspectLink(iri, link, ui),
  }));
}

function inspectEvent(event, ui, chip) {
  const facts = [
    { span: event.head, label: "predicate", kind: "effect", chip },
    ...event.arguments.map(({ role, span }) => ({ span, label: role })),
    ...event.missing.filter((each) => each.filler).map(({ role, filler, confidence }) =>
      ({ span: filler.span, label: role, kind: "cause", note: `recovered, ${confidence.toFixed(2)}` })),
  ];
  const unfilled = event.missing.filter((each) => !each.filler).map(({ role }) => role);
  ui.inspect(event.roleset ?? event.lemma, facts, remark(
    event.polarity === "negative" && "denied", event.modality !== "actual" && event.modality,
    unfilled.length && `left out: ${unfilled.join(", ")}`));
}

function implicit(doc, ui) {
  return doc.events.flatMap((event) => event.missing.filter((each) => each.filler).map(({ role, filler }) => {
    const text = `${ROLE_WORDS[role] ?? role}: ${clip(ui.text.slice(filler.span), 28)}`;
    const chip = { at: event.head[1], kind: "implicit", text, arcTo: filler.head, pick: () => inspectEvent(event, ui, chip) };
    return chip;
  }));
}

function roles(doc, ui) {
  return doc.events.filter((event) => event.roleset || event.arguments.length).map((event) => ({
    span: event.head, kind: event.polarity === "negative" ? "roles.denied" : "roles",
    title: event.roleset, pick: () => inspectEvent(event, ui),
  }));
}

function entities(doc, ui) {
  return doc.entities.filter(({ mentions }) => mentions.length > 1).flatMap(({ type, mentions }, n) =>
    mentions.map(({ span }) => ({
      span, kind: `entities.hue${n % 8}`, title: clip(ui.text.slice(mentions[0].span)),
      pick: () => ui.inspect(`${type} · ${mentions.length} mentions`, mentions.map((each) => ({ span: each.span }))),
    })));
}

function relations(doc, ui) {
  return doc.relations.flatMap(({ kind, sense, first, second, connective, confidence, chains }) => {
    const facts = [
      { span: first, label: "Arg1", kind: "effect" },
      ...(connective ? [{ span: connective, label: "connective" }] : []),
      { span: second, label: "Arg2", kind: "cause" },
    ];
    const pick = () => ui.inspect(sense, facts, remark(kind, confidence.toFixed(2), chains));
    const chip = { at: (connective ?? second)[0], leads: true, kind: "relations", text: sense.split(".").at(-1), title: sense, pick };
    return connective ? [chip, { span: connective, kind: "relations", title: sense, pick }] : [chip];
  });
}

function centering(doc, ui) {
  return doc.centering.flatMap(({ sentence, forward, backward, transition }) => {
    const facts = forward.map(({ span }, n) => {
      const isCenter = String(span) === String(backward?.span);
      return { span, label: `Cf ${n + 1}${isCenter ? ", Cb" : ""}`, kind: isCenter ? "cause" : null };
    });
    const pick = () => ui.inspect(transition, facts, remark(TRANSITIONS[transition]));
    const chip = { at: sentence[0], leads: true, kind: "centering", text: transition === "null" ? "no center" : transition, pick };
    return backward ? [chip, { span: backward.span, kind: "centering", title: "The center", pick }] : [chip];
  });
}

function time(doc, ui) {
  const orderOf = (span) => doc.order.flatMap(({ first, order, second }) => {
    if (first && second && String(first) === String(span)) return [{ span: second, note: `it is ${order} this` }];
    return first && String(second) === String(span) ? [{ span: first, note: `this is ${order} it` }] : [];
  });
  const mark = (span, kind, title) => ({
    span, kind, title, pick: () => ui.inspect(title, [{ span, kind: "effect" }, ...orderOf(span)]),
  });
  return [
    ...doc.times.map(({ span, type, value }) => mark(span, "time.expression", `${type.toLowerCase()} ${value}`)),
    ...doc.tenses.map(({ head, tense, aspect, vendler }) =>
      mark(head, "time", [tense, aspect, vendler].filter(Boolean).join(" · ") || "event")),
  ];
}

// The keys are those of a document's `sources`. The last two also open a tab at the side.
export const LAYERS = {
  causes: { label: "Causes", annotations: causes },
  implicit: { label: "Recovered arguments", annotations: implicit },
  roles: { label: "Roles", annotations: roles },
  entities: { label: "Coreference", annotations: entities },
  relations: { label: "Discourse relations", annotations: relations },
  centering: { label: "Centering", annotations: centering },
  rhetoric: { label: "RST units", annotations: units, tab: "Tree" },
  time: { label: "Time", annotations: time, tab: "Timeline" },
};

function units(doc, ui) {
  const isLeaf = ({ span }, n) => !(doc.rhetoric[n + 1]?.span[0] < span[1]);
  return doc.rhetoric.filter(isLeaf).map(({ span, nuclearity, relation }) => ({
    at: span[0], leads: true, kind: "rhetoric", text: relation === "span" ? nuclearity : relation,
    pick: () => ui.inspect(relation === "span" ? nuclearity : `${nuclearity} · ${relation}`, [{ span }]),
  }));
}
