"""The entries that an entity may be, each with the evidence of its wording alone."""

from collections import Counter
from typing import NamedTuple

from propter.kb.facts import is_english
from propter.linking.entries import Entry, split_qualifier
from propter.linking.lookup import Hit, Lookup, words_of
from propter.linking.weights import Evidence, score
from propter.linking.wordings import TITLES, Wording, Wordings
from propter.text.document import Document, Entity, Mention, Span

MOST_CANDIDATES = 200
WHOLE = ("whole", "unqualified")


class Candidate(NamedTuple):
    entry: Entry
    wording: Span  # that fits best
    is_name: bool
    evidence: Evidence
    mentions: list[Mention]  # those that fit


def candidates(
    document: Document, entity: Entity, wordings: Wordings, lookup: Lookup
) -> list[Candidate]:
    alike: dict[tuple[str, str], list[Mention]] = {}
    for mention in entity.mentions:
        alike.setdefault((document[mention.span], document[mention.head]), []).append(mention)
    found: dict[str, Candidate] = {}
    for mention, *repeats in alike.values():
        for iri, candidate in _of_mention(mention, wordings, lookup).items():
            rival = found.get(iri, candidate._replace(mentions=[]))
            best = max(rival, candidate, key=_strength)
            found[iri] = best._replace(mentions=[*rival.mentions, mention, *repeats])
    return sorted(found.values(), key=_rank)[:MOST_CANDIDATES]


def _of_mention(mention: Mention, wordings: Wordings, lookup: Lookup) -> dict[str, Candidate]:
    hits = [(each, hit) for each in wordings.of(mention) for hit in lookup.hits(each.text)]
    if not hits:
        return {}
    is_name = wordings.is_proper(mention)
    sizes = {each: len(words_of(each.text)) for each, _ in hits}
    longest = max((sizes[each] for each, hit in hits if hit.fit == "whole"), default=0)
    found: dict[str, Candidate] = {}
    fitting = {each for each, hit in hits if hit.fit in WHOLE and hit.label.text[0].isupper()}
    for wording, hit in hits:
        if (evidence := _evidence(wording, hit, is_name)) is not None:
            evidence["a longer label fits"] = sizes[wording] < longest
            evidence["another is so called"] = hit.fit not in WHOLE and wording in fitting
            candidate = Candidate(hit.entry, wording.span, is_name, evidence, [mention])
            iri = hit.entry.facts.iri
            found[iri] = max(found.get(iri, candidate), candidate, key=_strength)
    return found


def _evidence(wording: Wording, hit: Hit, is_name: bool) -> Evidence | None:
    """None where the two only look alike, as "us" and "US"."""
    label = hit.label.text if hit.fit == "whole" else split_qualifier(hit.label.text)[0]
    words, label_words = words_of(wording.text), words_of(label)
    is_whole = hit.fit in WHOLE
    is_acronym = wording.text.removesuffix("s").isupper()
    is_concept = hit.entry.is_concept or hit.label.text[0].islower()
    if hit.fit == "initials" and not (is_acronym and len(words) == 1):
        return None
    if not is_whole and not (is_name and wording.text[0].isupper()):
        return None
    if label.isupper() and len(label) < 6 and not wording.is_capitalised:
        return None
    if not is_whole and wording.text.lower() in TITLES:
        return None
    evidence: Evidence = {hit.fit: 1, "several words": len(words) > 1}
    if is_concept and is_whole and (not is_name or is_acronym or label[0].isupper()):
        own = hit.entry.facts.label
        is_foreign = not is_english(hit.label.language) and own and is_english(own.language)
        evidence |= {"concept": 1, "other language": bool(is_foreign) and not is_name}
        if not is_name:
            return evidence
    elif is_concept and is_whole and label.islower():
        evidence["name for a concept"] = 1
    elif not is_name and not (wording.is_capitalised and len(words) > 1):
        evidence["common noun for a name"] = 1
    unmatched = Counter(words) - Counter(label_words)
    return evidence | {
        "other number": bool(unmatched) and is_whole and "".join(words) != "".join(label_words),
        "words dropped before": wording.dropped_before > 0,
        "one word of a longer name": wording.dropped_before > 0 and len(words) == 1,
        "words dropped after": wording.dropped_after > 0,
        "part of the mention": not wording.is_complete,
        "after a title": wording.is_titled,
    }


def _strength(candidate: Candidate) -> float:
    return score(candidate.evidence)


def _rank(candidate: Candidate) -> tuple[float, float, str]:
    return -_strength(candidate), -(candidate.entry.fame or 0), candidate.entry.facts.iri
