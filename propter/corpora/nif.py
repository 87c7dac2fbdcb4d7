"""NIF 2.0 and 2.1 in Turtle or N-Triples: contexts, sentences, words and linked phrases."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from rdflib import DCTERMS, RDF, Graph, Namespace, URIRef
from rdflib.plugins.parsers.notation3 import BadSyntax
from rdflib.term import Node

from propter.corpora.brat_layers import ENTITY_TYPES
from propter.corpora.corefud import UNTYPED
from propter.corpora.files import Malformed, read_text
from propter.text.annotations import Annotation, Label, Slot
from propter.text.dates import iso_date
from propter.text.document import UNATTACHED, Block, Document, Entity, Mention, Span, Word
from propter.text.moving import trimmed
from propter.text.plain import laid_out

NIF = Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
ITS = Namespace("http://www.w3.org/2005/11/its/rdf#")
OURS = Namespace("https://w3id.org/propter/ontology#")
_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\]*')


def read_nif(path: Path, encoding: str | None = None) -> Iterator[Document]:
    """A document for each `nif:isString`, named by the end of its IRI."""
    source = read_text(path, encoding)
    try:
        graph = Graph().parse(data=source, format="turtle", publicID="urn:file:")
    except BadSyntax as error:
        cause = re.search(r"Bad syntax \((.*)\) at", str(error))
        raise Malformed(path, error.lines + 1, f"not Turtle ({cause and cause[1]})") from None
    except (ValueError, IndexError, AssertionError):  # rdflib's ways of meeting a sudden end
        raise Malformed(path, source.rstrip().count("\n") + 1, "not Turtle") from None
    contexts = sorted(set(graph.subjects(NIF.isString)), key=str)
    if not contexts:
        raise Malformed(path, None, "it has no nif:isString, so no text")
    strings: dict[Node | None, list[Node]] = defaultdict(list)
    for node in sorted(set(graph.subjects(NIF.beginIndex)) - set(contexts), key=str):
        only = contexts[0] if len(contexts) == 1 else None
        strings[graph.value(node, NIF.referenceContext) or only].append(node)
    for context in contexts:
        yield _Context(path, source, graph, context, strings[context]).document


class _Context:
    def __init__(
        self, path: Path, source: str, graph: Graph, context: Node, strings: list[Node]
    ) -> None:
        self.path, self.source, self.graph = path, source, graph
        name = re.split(r"[/:]", str(context).partition("#")[0].rstrip("/"))[-1]
        self.document = document = laid_out(name, self.value(context, NIF.isString))
        document.lines = []
        document.title = self.value(context, DCTERMS.title, "") or None
        document.date = iso_date(self.value(context, DCTERMS.date, ""))
        if language := getattr(graph.value(context, NIF.isString), "language", None):
            document.metadata["language"] = language
        spans = {node: self.span(node) for node in strings}
        self.spans = {node: span for node, span in spans.items() if span.start < span.end}
        self.add_sentences()
        self.add_words()
        self.add_phrases()

    def value(self, node: Node, predicate: URIRef, default: str = "_") -> str:
        return min(map(str, self.graph.objects(node, predicate)), default=default)

    def fault(self, node: Node, cause: str) -> Malformed:
        ending = re.escape(re.split(r"[/#]", str(node))[-1])
        found = re.search(rf"(?m)^\S*{ending}\b", self.source)
        line = found and self.source.count("\n", 0, found.start()) + 1
        return Malformed(self.path, line, f"<{node}>: {cause}")

    def span(self, node: Node) -> Span:
        text, quote = self.document.text, self.value(node, NIF.anchorOf, "")
        start, end = (self.value(node, each, "") for each in (NIF.beginIndex, NIF.endIndex))
        if not (start + end).isdecimal() or not start:
            raise self.fault(node, "its offsets are not numbers")
        span = Span(int(start), int(end) if end else int(start) + len(quote))
        if not span.start <= span.end <= len(text) or quote not in ("", self.document[span]):
            raise self.fault(node, f"the text at {start} is {self.document[span][:60]!r}")
        return trimmed(text, span)

    def typed(self, kind: URIRef) -> list[Node]:
        nodes = (node for node in self.graph.subjects(RDF.type, kind) if node in self.spans)
        return sorted(nodes, key=lambda node: (self.spans[node], str(node)))

    def add_sentences(self) -> None:
        document = self.document
        document.sentences = sorted({self.spans[node] for node in self.typed(NIF.Sentence)})
        if document.sentences:
            document.sources["sentences"] = "nif"
            document.blocks = [
                Block("paragraph", trimmed(document.text, Span(0, len(document.text))))
            ]

    def add_words(self) -> None:
        document, nodes = self.document, self.typed(NIF.Word)
        places = {node: place for place, node in enumerate(nodes)}
        for node in nodes:
            relation = self.value(node, NIF.dependencyRelationType)
            heads = [places[h] for h in self.graph.subjects(NIF.dependency, node) if h in places]
            head = min(heads, default=-1 if relation.lower() == "root" else UNATTACHED)
            lemma, upos, features = (
                self.value(node, p) for p in (NIF.lemma, OURS.upos, OURS.features)
            )
            xpos, form = self.value(node, NIF.posTag), self.value(node, OURS.form, "")
            word = Word(self.spans[node], lemma, upos, features, head, relation, xpos, form=form)
            document.words.append(word)
        if 2 * sum(len(document[w.span]) for w in document.words) < len(
            "".join(document.text.split())
        ):
            document.words = []  # some corpora call their few linked phrases words
        if document.words:
            document.sources["tokens"] = "nif"
        if any(word.head >= 0 for word in document.words):
            document.sources["syntax"] = "nif"

    def add_phrases(self) -> None:
        """Phrases with one identity are one entity."""
        document = self.document
        chains: dict[str, dict[Span, str]] = defaultdict(dict)
        for node, span in sorted(self.spans.items(), key=lambda each: each[1]):
            identities = sorted(map(str, self.graph.objects(node, ITS.taIdentRef)))
            classes = sorted(map(str, self.graph.objects(node, ITS.taClassRef)))
            chain = self.value(node, OURS.refersTo, "") or next(iter(identities), "")
            if not chain and not classes:
                continue
            names = [re.split(r"[/#]", each)[-1].lower() for each in classes]
            ours = self.value(URIRef(chain), OURS.entityType, UNTYPED)
            known = (ENTITY_TYPES[name] for name in names if name in ENTITY_TYPES)
            chains[chain or str(node)][span] = next(known, ours)
            for identity in identities:
                if not _IRI.fullmatch(identity):
                    raise self.fault(node, f"{identity!r} is no IRI")
                document.labels.append(Label(span, "identity", identity))
            if classes:
                key, slots = (
                    f"phrase{len(document.annotations) + 1}",
                    [Slot("class", c) for c in classes],
                )
                document.annotations.append(Annotation(key, "Phrase", [span], slots))
                document.sources["annotations"] = "nif"
        for types in chains.values():
            mentions = [Mention(span, span) for span in types]
            document.entities.append(Entity(next(iter(types.values())), mentions))
            document.sources["entities"] = "nif"
