"""The layer "tokens" as triples, and back: NIF's words, with every cell of CoNLL-U."""

from collections import Counter
from collections.abc import Iterable
from itertools import count, pairwise

from propter.corpora.conllu import cell_order, row_order
from propter.kb.builder import GraphBuilder
from propter.kb.reader import GraphReader
from propter.kb.terms import span_of, string, term
from propter.text.annotations import TokenRow
from propter.text.document import UNATTACHED, Document, Word

# Of the ten standard columns, in their order. A cell that is `_` has no triple.
CELLS = (
    *("propter:tokenId", "propter:form", "nif:lemma", "propter:upos", "nif:posTag"),
    *("propter:features", "propter:headId", "nif:dependencyRelationType"),
    *("propter:enhancedDependencies", "propter:misc"),
)
WORD_FIELDS = {
    "lemma": "nif:lemma",
    "upos": "propter:upos",
    "xpos": "nif:posTag",
    "features": "propter:features",
    "relation": "nif:dependencyRelationType",
    "enhanced": "propter:enhancedDependencies",
    "misc": "propter:misc",
}


def add_tokens(graph: GraphBuilder) -> None:
    """A word is the node of its span, so it is also the event or the mention's head there."""
    document = graph.document
    nodes = _word_nodes(graph)
    events = {graph.reference(event.head) for event in document.events}
    for word, node in zip(document.words, nodes, strict=True):
        graph.declare(node, "nif:Word")
        for name, predicate in WORD_FIELDS.items():
            if (value := getattr(word, name)) not in ("", "_"):
                graph.add(node, predicate, string(value))
        if word.lemma in ("", "_") and node in events:
            graph.add(node, "propter:lemmaIsOfEvent", term(True))
        if word.form:
            graph.add(node, "propter:form", string(word.form))
        if word.head >= 0:
            graph.add(nodes[word.head], "nif:dependency", node)
        _add_others(graph, node, word.others)
    first = 0
    for sentence, words in zip(document.sentences, document.sentence_words(), strict=False):
        own, whole = nodes[first : (first := first + len(words))], graph.reference(sentence)
        for word, node in zip(words, own, strict=True):
            graph.add(node, "nif:sentence", whole)
            if word.head == -1:
                graph.add(whole, "propter:root", node)
        for node, following in pairwise(own):
            graph.add(node, "nif:nextWord", following)
    for sentence, cells in document.token_rows:
        node = graph.named(f"token_{cells[0]}", sentence)
        graph.declare(node, "propter:MultiwordToken" if "-" in cells[0] else "propter:EmptyNode")
        graph.add(node, "propter:inSentence", graph.reference(sentence))
        for predicate, cell in zip(CELLS, cells, strict=False):
            if cell != "_":
                graph.add(node, predicate, string(cell))
        _add_others(graph, node, cells[len(CELLS) :])
    if document.columns:
        graph.add(graph.node, "propter:columns", string(" ".join(document.columns)))
    for column in document.filled_columns:
        graph.add(graph.node, "propter:filledByModel", string(column))


def _word_nodes(graph: GraphBuilder) -> list[str]:
    """Words that share the span of their token are numbered: `#offset_3_5_word_2`."""
    totals = Counter(word.span for word in graph.document.words)
    numbers = {span: count(1) for span, total in totals.items() if total > 1}
    return [
        graph.variant(word.span, f"word_{next(numbers[word.span])}")
        if word.span in numbers
        else graph.quote(word.span)
        for word in graph.document.words
    ]


def _add_others(graph: GraphBuilder, node: str, cells: tuple[str, ...]) -> None:
    """A cell that has a name is also written as `NAME=value`, for queries."""
    if cells:
        graph.add(node, "propter:otherCells", string("\t".join(cells)))
        for name, cell in zip(
            cell_order(graph.document.columns)[len(CELLS) :], cells, strict=False
        ):
            if cell != "_":
                graph.add(node, "propter:cell", string(f"{name}={cell}"))


def read_tokens(graph: GraphReader, document: Document) -> None:
    cells = {predicate: graph.values(predicate) for predicate in CELLS}
    others = {node: tuple(c.split("\t")) for node, c in graph.values("propter:otherCells").items()}
    for node in graph.values("propter:lemmaIsOfEvent"):
        cells["nif:lemma"].pop(node, None)
    nodes = _in_order(graph.nodes("nif:Word"))
    places = {node: place for place, node in enumerate(nodes)}
    heads = dict.fromkeys(graph.values("^propter:root"), -1)
    heads |= {node: places[head] for node, head in graph.values("^nif:dependency").items()}
    document.words = [
        Word(
            span_of(node),
            head=heads.get(node, UNATTACHED),
            form=cells["propter:form"].get(node, ""),
            others=others.get(node, ()),
            **{name: cells[predicate].get(node, "_") for name, predicate in WORD_FIELDS.items()},
        )
        for node in nodes
    ]
    rows = [
        TokenRow(
            span_of(sentence), (*(cells[p].get(node, "_") for p in CELLS), *others.get(node, ()))
        )
        for node, sentence in graph.values("propter:inSentence").items()
    ]
    document.token_rows = sorted(rows, key=lambda row: (row.sentence, row_order(row.cells[0])))
    document.columns = tuple(" ".join(graph.values("propter:columns").values()).split())
    filled = graph.lists("propter:filledByModel").values()
    document.filled_columns = tuple(sorted(column for columns in filled for column in columns))


def _in_order(nodes: Iterable[str]) -> list[str]:
    return sorted(nodes, key=lambda node: (span_of(node), len(node), node))
