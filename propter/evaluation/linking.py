"""Linking, against plain label matching: on GUM's identities, and on a set of namesakes."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from pathlib import Path

from propter.corpora.gum import gum_files
from propter.corpora.identities import Identified, gum_titles, read_gum_identities, read_namesakes
from propter.evaluation.measures import Figures, f1, interval, on_all_cores, raw_text, share
from propter.kb.facts import Label
from propter.linking.catalogues import FileCatalogue
from propter.linking.choosing import link_document
from propter.linking.entries import Entries, split_qualifier
from propter.linking.lookup import Lookup, words_of
from propter.linking.reader import Reader
from propter.linking.vocabulary import iri
from propter.neural.analysis import analyse
from propter.neural.runtime import Runtime
from propter.text.document import Document, Span
from propter.text.pronouns import pronoun

NAMESAKES = Path("labels/linking")  # in the repository, from whose root the suite is run

Heads = dict[Span, str]  # the identity of each linked mention, by its head


class LabelMatcher:
    """The baseline: a mention is the entry with its very words as a label.

    Case, punctuation, an article and a possessive ending do not count, but a capitalised label
    needs a capital. "Portland, Maine" also goes by "Portland". Of several, the best known wins.
    """

    def __init__(self, entries: Entries) -> None:
        self._ranked: dict[str, list[tuple[bool, float, str, Label]]] = defaultdict(list)
        for node in entries:
            if entry := entries.entry(node):
                for label in entries.labels(node):
                    for text in {label.text, split_qualifier(label.text)[0]}:
                        rank = (text != label.text, -(entry.fame or 0), node, label)
                        self._ranked[_plain(text)].append(rank)

    def match(self, text: str) -> str | None:
        ranked = [] if pronoun(text) else sorted(self._ranked.get(_plain(text), ()))
        fitting = (node for *_, node, label in ranked if label.text.islower() or not text.islower())
        return next(fitting, None)

    def mentions(self, document: Document) -> Heads:
        mentions = (mention for entity in document.entities for mention in entity.mentions)
        return {each.head: node for each in mentions if (node := self.match(document[each.span]))}

    def chains(self, document: Document) -> Heads:
        """An entity's most frequent match is passed on to its mentions that have none."""
        own = self.mentions(document)
        found: Heads = {}
        for entity in document.entities:
            if nodes := [own[each.head] for each in entity.mentions if each.head in own]:
                usual = max(nodes, key=nodes.count)
                found |= {mention.head: usual for mention in entity.mentions}
        return found | own


def gum_linking(data: Path, split: str, runtime: Runtime) -> Figures:
    """F1 over pairs of a mention's head and a title, pronouns included."""
    label = iri("rdfs:label")
    entries = Entries((node, label, title, "en") for node, title in gum_titles(data).items())
    lookup, matcher, reader = Lookup(entries), LabelMatcher(entries), Reader(runtime)
    golds = [read_gum_identities(path) for path in gum_files(data, split)]
    wanted = _pairs(gold.identities for gold in golds)
    figures = {}
    for origin, documents in (
        ("gold mentions", [gold.document for gold in golds]),
        ("raw text", on_all_cores(lambda gold: analysed(gold, runtime), golds)),
    ):
        for method, found in (
            ("Propter", (_linked(each, lookup, reader) for each in documents)),
            ("labels", map(matcher.mentions, documents)),
            ("labels and coreference", map(matcher.chains, documents)),
        ):
            figures[f"F1 from {origin}, {method}"] = f1(_pairs(found), wanted)
    return figures


def namesakes(data: Path, split: str, runtime: Runtime) -> Figures:
    """From raw text. A stranger is right where it is left unlinked."""
    catalogue = FileCatalogue(NAMESAKES / "catalogue.ttl", "urn:catalogue:")
    reader, matcher = Reader(runtime), LabelMatcher(catalogue.entries)
    cases: list[tuple[str | None, str | None, str | None]] = []
    for gold in read_namesakes(NAMESAKES / f"{split}.txt"):
        heads = _linked(analysed(gold, runtime), catalogue.lookup(), reader)
        for span, wanted in gold.identities.items():
            inside = [heads[head] for head in sorted(heads) if span.contains(head)]
            cases.append(
                (wanted, inside[-1] if inside else None, matcher.match(gold.document[span]))
            )
    right = [wanted == found for wanted, found, _ in cases]
    figures = {"right": share(right)} | dict(zip(("low", "high"), interval(right), strict=True))
    for method, column in (("Propter", 1), ("labels", 2)):
        pairs = [{(at, case[k]) for at, case in enumerate(cases) if case[k]} for k in (column, 0)]
        figures[f"F1, {method}"] = f1(*pairs)
        strangers = (case[column] is None for case in cases if case[0] is None)
        figures[f"strangers left unlinked, {method}"] = share(strangers)
    return figures | {"right, labels": share(wanted == found for wanted, _, found in cases)}


def analysed(gold: Identified, runtime: Runtime) -> Document:
    document = raw_text(gold.document)
    document.sources = {"units": "", "relations": "", "rhetoric": "", "causes": ""}  # not needed
    analyse(document, runtime)
    return document


def _linked(document: Document, lookup: Lookup, reader: Reader) -> Heads:
    links = link_document(document, lookup, reader)
    return {mention.head: link.identity for link in links for mention in link.mentions}


def _pairs(documents: Iterable[dict[Span, str] | dict[Span, str | None]]) -> set[Hashable]:
    return {(at, *pair) for at, heads in enumerate(documents) for pair in heads.items()}


def _plain(text: str) -> str:
    words = words_of(text)
    return " ".join(words[1:] if words[1:] and words[0] in ("a", "an") else words)
