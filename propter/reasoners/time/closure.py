"""What follows from the order that a document states, and where that order cannot hold.

Each of Allen's relations is a conjunction of < and = between start and end points. So paths in a
graph of points give the whole closure, and a cycle through a < is a conflict (Vilain and Kautz
1986). Only what the text states goes in; the model's guesses never do.
"""

from collections.abc import Iterable
from itertools import pairwise, product
from math import inf

import networkx as nx

from propter.reasoners.time.calendar import Bounds, calendar_bounds
from propter.reasoners.time.identity import same_events
from propter.text.document import Document, Span
from propter.text.times import STATED, Order, TemporalLink

End = Span | None
Point = tuple[End, int] | int  # the start (0) or the end (1) of something, or a calendar moment

# How start and start, start and end, end and start, and end and end compare.
POINTS: dict[Order, str] = {
    "before": "<<<<",
    "after": ">>>>",
    "meets": "<<=<",
    "met-by": ">=>>",
    "overlaps": "<<><",
    "overlapped-by": "><>>",
    "starts": "=<><",
    "started-by": "=<>>",
    "during": "><><",
    "contains": "<<>>",
    "finishes": "><>=",
    "finished-by": "<<>=",
    "equals": "=<>=",
    "begins-before": "<???",
    "begins-after": ">???",
    "begins-with": "=???",
}
SIDES = list(product((0, 1), repeat=2))


def order_conflicts(document: Document) -> list[list[TemporalLink]]:
    """Sets of links that cannot all hold, given the values of the document's time expressions.

    An `equals` link that is not in `document.order` joins two mentions of one event.
    """
    return Closure(document, same_events(document)).conflicts


class Closure:
    """Links that take part in a conflict are set aside, so nothing follows from them."""

    def __init__(self, document: Document, assumed: Iterable[TemporalLink] = ()) -> None:
        stated = [link for link in document.order if link.confidence >= STATED]
        links, bounds = [*stated, *assumed], calendar_bounds(document)
        self.conflicts: list[list[TemporalLink]] = []
        self._bounds = bounds
        while True:
            self._points = _point_graph(links, bounds)
            self._groups = nx.condensation(self._points)  # of points that coincide
            if not (found := self._cycles()):
                break
            self.conflicts += found
            doubtful = {link for conflict in found for link in conflict}
            links = [link for link in links if link not in doubtful]
        self.conflicts.sort(key=lambda conflict: _place(conflict[0]))
        self._settle_bounds()

    def begins_before(self, first: End, second: End) -> bool:
        return self._precedes((first, 0), (second, 0))

    def relation(self, first: End, second: End) -> Order | None:
        """The one Allen relation that follows, else how the two begin, else None."""
        found = "".join(self._compare((first, one), (second, other)) for one, other in SIDES)
        for wanted in (found, found[0] + "???"):
            for order, signs in POINTS.items():
                if signs == wanted:
                    return order
        return None

    def _cycles(self) -> list[list[TemporalLink]]:
        """One short cycle for each knot of points that holds a <."""
        group, cycles = self._groups.graph["mapping"], {}
        for before, after, edge in self._points.edges(data=True):
            if edge["is_strict"] and group[before] == group[after] and group[before] not in cycles:
                path = [before, *nx.shortest_path(self._points, after, before)]
                links = {self._points.edges[step]["link"] for step in pairwise(path)}
                cycles[group[before]] = sorted(links - {None}, key=_place)
        return list(cycles.values())

    def _settle_bounds(self) -> None:
        """The earliest and latest moment of each point, so that no search walks the calendar."""
        group, graph = self._groups.graph["mapping"], self._points
        rank = {each: place for place, each in enumerate(nx.topological_sort(self._groups))}
        edges = sorted(
            (rank[group[before]], group[before], group[after], edge["is_strict"])
            for before, after, edge in graph.edges(data=True)
        )
        moments = {group[point]: point for point in graph if isinstance(point, int)}
        self._earliest: dict[int, float] = dict.fromkeys(rank, -inf) | moments
        self._latest: dict[int, float] = dict.fromkeys(rank, inf) | moments
        for _, before, after, step in edges:
            self._earliest[after] = max(self._earliest[after], self._earliest[before] + step)
        for _, before, after, step in reversed(edges):
            self._latest[before] = min(self._latest[before], self._latest[after] - step)

    def _compare(self, one: Point, other: Point) -> str:
        group = self._groups.graph["mapping"]
        if one in group and group[one] == group.get(other):
            return "="
        return "<" if self._precedes(one, other) else ">" if self._precedes(other, one) else "?"

    def _range(self, point: Point) -> tuple[float, float]:
        """A time that no link touches is not in the graph, but has its place all the same."""
        if (group := self._groups.graph["mapping"].get(point)) is not None:
            return self._earliest[group], self._latest[group]
        within = None if isinstance(point, int) else self._bounds.get(point[0])
        return (within.start, within.end - 1) if within else (-inf, inf)

    def _precedes(self, one: Point, other: Point) -> bool:
        group = self._groups.graph["mapping"]
        if self._range(one)[1] < self._range(other)[0]:
            return True
        if one not in group or other not in group:
            return False
        waiting: list[tuple[Point, bool]] = [(one, False)]
        seen = set(waiting)
        while waiting and (other, True) not in seen:
            point, is_strict = waiting.pop()
            for after, edge in self._points.succ[point].items():
                step = after, is_strict or edge["is_strict"]
                if not isinstance(after, int) and step not in seen:
                    seen.add(step)
                    waiting.append(step)
        return (other, True) in seen


def _point_graph(links: list[TemporalLink], bounds: dict[End, Bounds]) -> "nx.DiGraph[Point]":
    """An edge says "not after", or "before" where it is strict."""
    graph: nx.DiGraph[Point] = nx.DiGraph()

    def add(before: Point, after: Point, is_strict: bool, link: TemporalLink | None = None) -> None:
        known = graph.get_edge_data(before, after)
        if known is None or is_strict > known["is_strict"]:
            graph.add_edge(before, after, is_strict=is_strict, link=link)

    moments = set()
    for end in dict.fromkeys(end for link in links for end in (link.first, link.second)):
        add((end, 0), (end, 1), True)
        if within := bounds.get(end):
            moments |= {within.start, within.end}
            add(within.start, (end, 0), False)
            add((end, 1), within.end, False)
            if within.is_exact:
                add((end, 0), within.start, False)
                add(within.end, (end, 1), False)
    for earlier, later in pairwise(sorted(moments)):
        add(earlier, later, True)
    for link in links:
        # Dates share their edges: annotators put January "during" its year.
        is_strict = link.first not in bounds or link.second not in bounds
        for (one, other), sign in zip(SIDES, POINTS[link.order], strict=True):
            if sign in "<=":
                add((link.first, one), (link.second, other), is_strict and sign == "<", link)
            if sign in ">=":
                add((link.second, other), (link.first, one), is_strict and sign == ">", link)
    return graph


def _place(link: TemporalLink) -> tuple[object, ...]:
    return link.first or (), link.second or (), link.order
