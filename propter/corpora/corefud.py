"""CorefUD's `Entity`, `Bridge` and `SplitAnte`, with the fields that GUM adds to a mention."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, get_args
from urllib.parse import quote, unquote

from propter.corpora.brackets import Unbalanced, bracketed
from propter.corpora.conllu import ID, MISC, Sentence, misc_fields
from propter.corpora.files import Malformed
from propter.text.annotations import Label, MentionLabel
from propter.text.document import Centers, Document, Entity, Mention, Span, Transition
from propter.text.moving import head_of, trimmed

DEFAULT_FIELDS = "eid-etype-head-other"
UNTYPED = "unknown"
WIKIPEDIA = "https://en.wikipedia.org/wiki/"
LABELLED: dict[str, MentionLabel] = {"infstat": "informationStatus", "salience": "salience"}
LINKS: dict[str, MentionLabel] = {"Bridge": "bridgesTo", "SplitAnte": "splitAntecedent"}
_SYNONYMS = {"GRP": "eid", "entity": "etype"}
_LINK = re.compile(r"([^<,]+)<([^:,]+)(?::([^,]+))?")


class _Described(NamedTuple):
    mention: Mention
    fields: dict[str, str]


Chains = dict[str, list[_Described]]


def add_entities(path: Path, document: Document, sentences: list[Sentence], declared: str) -> None:
    """`declared` is `# global.Entity`. A mention that is only an empty node stays in its MISC."""
    names = [_SYNONYMS.get(name, name) for name in declared.split("-")]
    rows = list(_rows(document, sentences))

    def fields(label: str) -> dict[str, str]:
        return dict(zip(names, label.split("-", len(names) - 1), strict=False))

    try:
        cells = ((span, misc.get("Entity", "")) for _, span, misc in rows)
        found = bracketed(cells, lambda label: fields(label).get("eid", label))
    except Unbalanced as problem:
        raise Malformed(path, rows[problem.cell][0], str(problem)) from None
    chains: Chains = {}
    for key, mentions in found.items():
        spans = {trimmed(document.text, span): label for span, label in sorted(mentions)}
        if kept := [
            _Described(Mention(span, head_of(document, span)), fields(label))
            for span, label in spans.items()
            if span.start < span.end
        ]:
            chains[key] = kept
    if not chains:
        return
    document.sources["entities"] = path.stem
    for chain in sorted(chains.values(), key=lambda chain: chain[0].mention):
        entity_type = chain[0].fields.get("etype") or UNTYPED
        document.entities.append(Entity(entity_type, [each.mention for each in chain]))
        document.labels += [label for each in chain for label in _labels(*each)]
    for _, span, misc in rows:
        document.labels += _links(chains, span, misc)
    _add_centering(document, sentences, chains)


def _rows(
    document: Document, sentences: list[Sentence]
) -> Iterator[tuple[int, Span, dict[str, str]]]:
    """The line, span and MISC of each word and empty node."""
    words, span = iter(document.words), Span(0, 0)
    for sentence in sentences:
        for line, cells in sentence.rows:
            if "-" not in cells[ID]:
                span = next(words).span if cells[ID].isdigit() else Span(span.end, span.end)
                yield line, span, misc_fields(cells[MISC])


def _labels(mention: Mention, fields: dict[str, str]) -> Iterator[Label]:
    for key, name in LABELLED.items():
        if fields.get(key):
            yield Label(mention.span, name, fields[key])
    if (title := fields.get("identity", "_")) not in ("", "_"):
        yield Label(mention.span, "identity", WIKIPEDIA + quote(unquote(title), "();:@$!*,/"))


def _links(chains: Chains, word: Span, misc: dict[str, str]) -> Iterator[Label]:
    """From the mention that opens on this word to the last mention so far of its antecedent."""

    def latest(key: str, offset: int) -> Span:
        place = bisect_right(chains[key], offset, key=lambda each: each.mention.span.start)
        return chains[key][max(place - 1, 0)].mention.span

    for key, name in LINKS.items():
        for antecedent, anaphor, kind in _LINK.findall(misc.get(key, "")):
            if antecedent in chains and anaphor in chains:
                span = latest(anaphor, word.start)
                yield Label(span, name, latest(antecedent, word.start))
                if kind:
                    yield Label(span, "bridgeType", kind)


def _add_centering(document: Document, sentences: list[Sentence], chains: Chains) -> None:
    """GUM ranks a sentence's mentions as cf1, cf2 ..., and stars its backward-looking center."""
    transitions = {each: each for each in get_args(Transition)}
    given = [transitions.get(each.metadata.get("transition", "")) for each in sentences]
    if not any(given):
        return
    ranked = sorted(
        (each.mention, int(rank[1]), key, bool(rank[2]))
        for key, chain in chains.items()
        for each in chain
        if (rank := re.fullmatch(r"cf(\d{1,9})(\*?)", each.fields.get("centering", "")))
    )
    for span, transition in zip(document.sentences, given, strict=True):
        start, end = (bisect_left(ranked, at, key=lambda each: each[0].span.start) for at in span)
        forward: dict[str, Mention] = {}
        backward = None
        for mention, _, key, is_starred in sorted(ranked[start:end], key=lambda each: each[1]):
            forward.setdefault(key, mention)
            backward = backward or (forward[key] if is_starred else None)
        if transition:
            centers = tuple(dict.fromkeys(forward.values()))
            document.centering.append(Centers(span, centers, backward, transition))
    document.sources["centering"] = document.sources["entities"]
