"""The links of a document that name a real cause of something that happened."""

import re
from collections.abc import Iterator
from dataclasses import astuple
from typing import Any, NamedTuple

import numpy as np

from propter.reasoners.findings.digests import Digest
from propter.reasoners.findings.gists import LONGEST_GIST, cause_vectors, gist, phrase_meanings
from propter.reasoners.findings.shortages import shortage
from propter.reasoners.findings.survey import Source
from propter.reasoners.findings.vocabulary import (
    AFTERMATH,
    INJURIES,
    MISHAPS,
    REMEDIES,
    SYNONYMS,
    TELLING,
)
from propter.reasoners.findings.wording import CONTENT, Wording
from propter.reasoners.stems import stem
from propter.text.document import CausalLink, CauseKind, Stance

SURE = 0.5  # weaker links are only candidates for a question
SURE_UNTROUBLED = 0.7  # for a link that tells of nothing that went wrong
PURPOSE_OPENERS = (["to"], ["in", "order"], ["so"], ["in", "an", "attempt"], ["in", "an", "effort"])
SPEAKERS = {"we", "i", "you"}


class Told(NamedTuple):
    """A row of the digest."""

    cause: list[Any]  # the fields of a `Quote`
    effect: list[Any]
    kind: CauseKind
    confidence: float
    link: str
    stance: Stance
    claimant: list[Any] | None
    label: str
    is_trouble: bool
    shortage: str | None
    effect_stems: list[str]
    effect_is_trouble: bool
    setting: list[str]  # more stems for what the effect is about


class Ends(NamedTuple):
    iri: str
    link: CausalLink
    cause: int  # the head words
    effect: int


def cause_digest(source: Source) -> Digest:
    """Each vector is the meaning of a cause's gist, followed by that of its words."""
    if not (found := list(findings(source))):
        return Digest([])
    wording, rows, gists = source.wording, [], []
    for iri, link, cause, effect in found:
        core, outcome = wording.core(cause, link.cause), wording.within(link.effect)
        gists.append((cause, words := gist(wording, cause, core)))
        label = wording.span(range(words[0], words[-1] + 1))
        rows.append(
            Told(
                list(astuple(source.quote(link.cause))),
                list(astuple(source.quote(link.effect))),
                link.kind,
                link.confidence,
                iri,
                link.stance,
                list(astuple(source.quote(link.claimant))) if link.claimant else None,
                " ".join(source.plain[label].split()),
                wording.is_trouble(core),
                shortage(wording, words),
                sorted(
                    {wording.stems[word] for word in (effect, *outcome) if tells(wording, word)}
                ),
                wording.is_trouble([effect, *outcome]),
                sorted(setting(source, link)),
            )
        )
    return Digest(rows, cause_vectors(source, gists))


def tells(wording: Wording, word: int) -> bool:
    """A content word. "Down" is one in "went down", but not in "scroll down"."""
    if wording.forms[word] == "down":
        head = wording.heads[word]
        return head < 0 or wording.tags[head] != "VERB" or not wording.specific([head])
    return wording.tags[word] in CONTENT or wording.stems[word] in SYNONYMS


def setting(source: Source, link: CausalLink) -> set[str]:
    """The effect's sentence without the cause; for "the incident", the title too."""
    wording = source.wording
    sentence, cause = wording.within(source.sentence(link.effect)), wording.within(link.cause)
    title = "" if wording.specific(wording.within(link.effect)) else source.plain.title or ""
    around = wording.says(word for word in sentence if word not in cause)
    return around | set(map(stem, re.findall(r"\w+", title.casefold())))


def effect_digest(source: Source) -> Digest:
    """The meanings of the effects, in the order of `cause_digest`. Only a topic needs them."""
    found = list(findings(source))
    cores = [source.wording.text(outcome_words(source, each)) for each in found]
    return Digest([each.iri for each in found], phrase_meanings(source, cores).astype(np.float16))


def outcome_words(source: Source, ends: Ends) -> list[int]:
    """An effect such as "this accident" is what the document opens with."""
    words = source.wording.core(ends.effect, ends.link.effect)
    if not source.wording.specific(words):
        words = source.wording.within(source.plain.sentences[0])
    return list(words[:LONGEST_GIST])


def findings(source: Source) -> Iterator[Ends]:
    """The surest first, so that of links that share their two heads only one is given."""
    seen = set()
    for iri, link in sorted(source.links, key=lambda pair: -pair[1].confidence):
        heads = link.cause_head, link.effect_head
        if heads in seen or not (link.confidence >= SURE or source.wording.spells_out(link)):
            continue
        seen.add(heads)
        if source.is_actual(link):
            wording = source.wording
            ends = Ends(iri, link, content(wording, link), wording.at(link.effect_head))
            if is_finding(wording, ends):
                yield ends


def content(wording: Wording, link: CausalLink) -> int:
    """The head of the cause; in "we found that the disk was full", that of what was found."""
    head = wording.at(link.cause_head)
    told = [
        each for each in wording.dependents(head, "ccomp") if each in wording.within(link.cause)
    ]
    return told[0] if told and wording.stems[head] in TELLING else head


def is_finding(wording: Wording, ends: Ends) -> bool:
    _, link, cause, effect = ends
    core, outcome = wording.core(cause, link.cause), wording.core(effect, link.effect)
    named = wording.says(gist(wording, cause, core))
    if not named or named <= {wording.stems[word] for word in outcome}:
        return False
    opening = [wording.forms[word] for word in wording.within(link.cause)[:3]]
    if any(opening[: len(opener)] == opener for opener in PURPOSE_OPENERS):
        return False
    is_amiss, went_wrong = wording.is_trouble(core), wording.is_trouble(outcome)
    is_news = wording.stems[cause] in TELLING and (wording.tags[cause] == "VERB" or not is_amiss)
    if is_news and not wording.is_negated(cause):
        return False
    if is_response(wording, effect, outcome) or is_injury(wording, cause, link):
        return False
    if went_wrong or link.confidence == 1:
        return True
    # What merely follows trouble in a report is mostly what somebody did next.
    return link.kind == "explicit" and (is_amiss or link.confidence >= SURE_UNTROUBLED)


def is_injury(wording: Wording, cause: int, link: CausalLink) -> bool:
    """In "he died of his injuries", both ends are outcomes of one accident."""
    named = {wording.stems[word] for word in (cause, *wording.dependents(cause, "obj"))}
    followed = {wording.stems[word] for word in wording.within(link.effect)}
    return bool(named & INJURIES and followed & AFTERMATH)


def is_response(wording: Wording, effect: int, outcome: range) -> bool:
    """What people did about something, or came to know, has a motive rather than a cause."""
    if wording.is_trouble([effect]) or wording.is_negated(effect):
        return False
    if wording.stems[effect] in REMEDIES:  # but "the pods restarted" is nobody's doing
        return bool(
            wording.dependents(effect, "obj", "nsubj:pass")
            or not wording.dependents(effect, "nsubj")
        )
    is_act = wording.stems[effect] in TELLING or wording.forms_of(effect, "nsubj") & SPEAKERS
    return bool(is_act) and not wording.is_trouble(
        w for w in outcome if wording.stems[w] not in MISHAPS
    )
