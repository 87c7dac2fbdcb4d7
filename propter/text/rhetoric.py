"""A tree of Rhetorical Structure Theory (Mann and Thompson 1988), as a list of its nodes.

The same tree can be told as ordered dependencies between its units (Morey, Muller and Asher
2018). Nothing here recurses, as a long document's tree may be thousands of nodes deep.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from propter.text.spans import Span

Nuclearity = Literal["root", "nucleus", "satellite"]


class Constituent(NamedTuple):
    """A unit, or a run of units. A node comes before its children, and its span holds theirs.

    No node is an only child. Units that an annotator left unconnected give several roots.
    """

    span: Span
    nuclearity: Nuclearity
    relation: str  # of a satellite, or among nuclei; "span" for the root and a satellite's nucleus
    confidence: float | None = None  # the parser's, in a causal, explanation or purpose relation


class Attachment(NamedTuple):
    """A node and the first nucleus among its siblings, each told by its most nuclear unit."""

    unit: Span
    head: Span
    nuclearity: Nuclearity
    relation: str
    order: int = 1  # the node is a child of the smallest node above `head`, or the second ...
    confidence: float | None = None
    head_relation: str | None = None  # of the first of several nuclei, where it is another


class Branching(NamedTuple):
    """A node with two children, as parsers are trained and scored on."""

    split: int  # the offset at which the second child starts
    span: Span
    pattern: str  # NS, SN or NN: which of the two are nuclei
    relation: str


def children(tree: list[Constituent]) -> list[list[int]]:
    """For each node, the positions of its children, from left to right."""
    below: list[list[int]] = [[] for _ in tree]
    above: list[int] = []
    for at, node in enumerate(tree):
        while above and not tree[above[-1]].span.contains(node.span):
            above.pop()
        if above:
            below[above[-1]].append(at)
        above.append(at)
    return below


def nuclear_units(tree: list[Constituent]) -> list[Span]:
    """For each node, the unit that is reached by always taking the first nucleus."""
    units = [node.span for node in tree]
    for at, below in reversed(list(enumerate(children(tree)))):
        if below:
            units[at] = units[_first_nucleus(tree, below)]
    return units


def _first_nucleus(tree: list[Constituent], siblings: list[int]) -> int:
    return next(at for at in siblings if tree[at].nuclearity == "nucleus")


def attachments(tree: list[Constituent]) -> list[Attachment]:
    """One for each unit but the most nuclear one of a root, in the order of the text."""
    units = nuclear_units(tree)
    orders: Counter[Span] = Counter()
    found = []
    for below in filter(None, reversed(children(tree))):
        first = _first_nucleus(tree, below)
        head, shared = units[first], tree[first].relation
        orders[head] += 1
        for at in below:
            _, nuclearity, relation, confidence = tree[at]
            if at != first:
                odd = shared if nuclearity == "nucleus" and shared != relation else None
                found.append(
                    Attachment(units[at], head, nuclearity, relation, orders[head], confidence, odd)
                )
    return sorted(found)


def tree_of(roots: Iterable[Span], links: Iterable[Attachment]) -> list[Constituent]:
    """The reverse of `attachments`, given the most nuclear unit of each root."""
    dependents: dict[Span, list[Attachment]] = defaultdict(list)
    for link in sorted(links, key=lambda link: (link.order, link.unit)):
        dependents[link.head].append(link)
    tops = list(roots)
    downwards = list(tops)
    for unit in downwards:
        downwards += [link.unit for link in dependents[unit]]
    extents: dict[Span, Span] = {}
    tree = []
    for head in reversed(downwards):
        span = head
        for _, group in groupby(dependents[head], key=lambda link: link.order):
            siblings = list(group)
            nuclei = (
                link.relation if link.head_relation is None else link.head_relation
                for link in siblings
                if link.nuclearity == "nucleus"
            )
            nodes = [Constituent(span, "nucleus", next(nuclei, "span"))]
            nodes += [
                Constituent(extents[link.unit], link.nuclearity, link.relation, link.confidence)
                for link in siblings
            ]
            span = Span(min(node.span.start for node in nodes), max(n.span.end for n in nodes))
            tree += nodes
        extents[head] = span
    tree += [Constituent(extents[unit], "root", "span") for unit in tops]
    return sorted(tree, key=lambda node: (node.span.start, -node.span.end))


def central_units(tree: list[Constituent]) -> list[Span]:
    """The most nuclear unit of each root."""
    units = nuclear_units(tree)
    return [unit for unit, node in zip(units, tree, strict=True) if node.nuclearity == "root"]


def coarse(relation: str) -> str:
    """Which of GUM's 15 classes one of its relations is in."""
    return relation.partition("-")[0]


def branchings(tree: list[Constituent]) -> list[Branching]:
    """The inner nodes of the tree when made binary, in the order of the text's splits.

    Several nuclei branch to the right. A nucleus takes its later satellites first, the nearest
    of them first.
    """
    found = []
    for below in filter(None, children(tree)):
        nodes = [tree[at] for at in below]
        nuclei = [at for at, node in enumerate(nodes) if node.nuclearity == "nucleus"]
        for at, (left, right) in enumerate(pairwise(nodes)):
            if at < nuclei[0]:
                span, pattern, relation = (left.span.start, nodes[-1].span.end), "SN", left.relation
            elif at < nuclei[-1]:
                span, pattern = (left.span.start, nodes[nuclei[-1]].span.end), "NN"
                relation = nodes[nuclei[-1]].relation
            else:
                span, pattern = (nodes[nuclei[0]].span.start, right.span.end), "NS"
                relation = right.relation
            found.append(Branching(right.span.start, Span(*span), pattern, relation))
    return sorted(found)
