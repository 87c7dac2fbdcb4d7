"""Events that happened and call for a cause, where the text gives none."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple

from propter.kb.terms import span_of
from propter.reasoners.findings.curiosity import curiosity, is_candidate, shipped_weights
from propter.reasoners.findings.digests import Digest
from propter.reasoners.findings.instances import is_response
from propter.reasoners.findings.results import Unexplained
from propter.reasoners.findings.survey import Source, Survey
from propter.reasoners.findings.vocabulary import (
    CAUSING,
    ENDING,
    HABITUAL,
    PRESENT,
    REASON_MARKERS,
    TELLING,
)
from propter.reasoners.findings.wording import SUBJECTS, Wording
from propter.reasoners.replies import Quote
from propter.reasoners.time.entries import block_at
from propter.reasoners.time.verbs import STATES
from propter.text.document import Span

EXPLAINED = 0.5  # what an event's links must add up to
LEAST_SCORE = 0.2
INDIRECT = 0.75  # the share of the score that is left where the predicate is itself no trouble
ROUTINE = 0.5  # and where nothing went wrong
WITH_REASON = "?event role:ARGM-CAU|role:ARGM-PRP|role:ARGM-PNC []"
# Of each causal sense, the argument that is explained.
EXPLAINED_ARGUMENT = {
    "Contingency.Cause.Reason": "first",
    "Contingency.Cause.Result": "second",
    "Contingency.Purpose.Arg1-as-goal": "second",
    "Contingency.Purpose.Arg2-as-goal": "first",
}


def unexplained_events(survey: Survey) -> list[Unexplained]:
    found = [
        Unexplained(name, survey.records[name].origin, Quote(*event), Quote(*sentence), *rest)
        for name, digest in survey.each("unexplained", gap_digest).items()
        for event, sentence, *rest in digest.rows
    ]
    return sorted(found, key=lambda each: -each.score)


def gap_digest(source: Source) -> Digest:
    """An event that is told several times is given once, and a sentence gives one event."""
    if not source.events:
        return Digest([])
    wording, support = source.wording, explanations(source)
    explained = Tellings(wording)
    for word, strength in support.items():
        if strength >= EXPLAINED:
            explained.add(word)
    scored = []
    for event in source.events.values():
        word = wording.at(event.head)
        if event.modality != "actual" or not is_happening(wording, word):
            continue
        blocks = source.plain.blocks
        is_pasted = blocks and blocks[block_at(source.plain, event.head.start)].kind == "code"
        if is_pasted or event.lemma in STATES or is_general(wording, word):
            continue
        if support[word] >= EXPLAINED or word in explained or has_stated_cause(wording, word):
            continue
        core = wording.core(word)
        score = curiosity(wording, word, shipped_weights()) * (1 - support[word])
        if event.polarity == "negative" and (
            wording.is_trouble([word])
            or wording.stems[word] in ENDING
            or not wording.is_negated(word)
        ):
            continue  # "prevented a fire", "was not hurt" and "did not stop" are no mysteries
        if not wording.is_trouble([word]):
            score *= INDIRECT if wording.is_trouble(core) else ROUTINE
        if score >= LEAST_SCORE:
            scored.append((round(score, 2), word, wording.span(core), event.lemma))
    rows, given, sentences = [], Tellings(wording), set()
    for score, word, span, lemma in sorted(scored, key=lambda each: -each[0]):
        if word not in given and (sentence := source.sentence(span)) not in sentences:
            given.add(word)
            sentences.add(sentence)
            rows.append(
                [astuple(source.quote(span)), astuple(source.quote(sentence)), lemma, score]
            )
    return Digest(rows)


def is_happening(wording: Wording, word: int) -> bool:
    """Something in particular that befell something, rather than a report or a response."""
    if not is_candidate(wording, word) or wording.stems[word] in TELLING:
        return False
    core = wording.core(word)
    return len(core) > 1 and bool(wording.specific(core)) and not is_response(wording, word, core)


def is_general(wording: Wording, word: int) -> bool:
    """How things work, as in "requests are rejected when the key is old", is no event."""
    if wording.forms_of(word, "advmod") & HABITUAL or "you" in wording.forms_of(word, *SUBJECTS):
        return True
    auxiliaries = wording.forms_of(word, "aux", "aux:pass", "cop")
    is_present = auxiliaries & PRESENT if auxiliaries else wording.forms[word].endswith("s")
    is_conditioned = any(
        wording.forms_of(clause, "mark", "advmod") & {"when", "whenever"}
        for clause in wording.dependents(word, "advcl")
    )
    return bool(is_present) and (is_conditioned or wording.relations[word] == "acl:relcl")


def has_stated_cause(wording: Wording, word: int) -> bool:
    """As in "X caused it" and "it was caused by X", whatever the model made of them."""
    if wording.stems[word] in CAUSING:
        return True
    if any(
        wording.forms_of(each, "mark", "case") & REASON_MARKERS for each in wording.dependents(word)
    ):
        return True
    head = wording.heads[word]
    is_outcome = wording.relations[word] in ("obj", "obl", "xcomp", "ccomp", "nsubj:pass")
    return is_outcome and wording.stems[head] in CAUSING


def explanations(source: Source) -> dict[int, float]:
    """How surely each word has a cause: by links, roles, discourse or another of its mentions."""
    wording, document = source.wording, source.having("relations", "entities")
    support: dict[int, float] = defaultdict(float)
    for _, link in source.links:
        for word in {wording.at(link.effect_head), *wording.within(link.effect)}:
            support[word] += link.confidence
    for row in source.select(WITH_REASON):
        support[wording.at(span_of(row["event"]))] = 1
    for relation in document.relations:
        if side := EXPLAINED_ARGUMENT.get(relation.sense):
            for word in main_words(wording, getattr(relation, side)):
                support[word] = max(support[word], relation.confidence)
    for entity in document.entities:
        if entity.type == "event":
            words = [wording.at(mention.head) for mention in entity.mentions]
            support |= dict.fromkeys(words, max(support[word] for word in words))
    return support


def main_words(wording: Wording, span: Span) -> Iterator[int]:
    words = wording.within(span)
    for word in words:
        if wording.heads[word] not in words or wording.relations[word] in ("conj", "xcomp"):
            yield word


class Tellings:
    """Some events of a document. Another is `in` them if it has one's predicate and participant."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self.participants: dict[str, set[str]] = {}

    def add(self, word: int) -> None:
        self.participants.setdefault(self.wording.stems[word], set()).update(self._of(word) or [""])

    def __contains__(self, word: int) -> bool:
        known, own = self.participants.get(self.wording.stems[word]), self._of(word)
        return known is not None and (not own or "" in known or bool(own & known))

    def _of(self, word: int) -> set[str]:
        branches = self.wording.dependents(word, *SUBJECTS, "obj", "compound", "nmod", "nmod:poss")
        return self.wording.says(each for branch in branches for each in self.wording.below(branch))
