"""The closure of Allen's relations, conflicts, and the layer's triples."""

from itertools import combinations
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from kb.samples import stored

from propter.kb.times import STATED_PROPERTIES, in_text_order
from propter.reasoners.time.closure import POINTS, Closure, order_conflicts
from propter.text.document import Document, Event, Span
from propter.text.times import LIKELY, SURE, TemporalLink, Tense, TimeExpression

A, B, C, D, E = SPANS = [Span(2 * n, 2 * n + 1) for n in range(5)]


def told(*links: tuple, **times: str) -> Document:
    document = Document("told", "A B C D E", date="2024-03-05")
    document.order = [TemporalLink(*link) for link in links]
    document.times = [
        TimeExpression(SPANS["ABCDE".index(name)], "TIME" if ":" in value else "DATE", value)
        for name, value in times.items()
    ]
    return document


def signs(one: list[int], other: list[int]) -> str:
    return "".join("<=>"[(a >= b) + (a > b)] for a in one for b in other)


intervals = st.lists(st.integers(0, 6), min_size=2, max_size=2, unique=True).map(sorted)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(intervals, min_size=5, max_size=5), st.sets(st.integers(0, 9)))
def test_all_that_follows_from_true_links_is_true(world: list[list[int]], kept: set[int]):
    named = {value: order for order, value in POINTS.items()}
    pairs = combinations(zip(SPANS, world, strict=True), 2)
    truths = [(a, named[signs(one, other)], b) for (a, one), (b, other) in pairs]
    closure = Closure(told(*(truths[number] for number in kept)))
    assert not closure.conflicts
    for number, (first, order, second) in enumerate(truths):
        found = closure.relation(first, second)
        weaker = () if number in kept else (None, named[POINTS[order][0] + "???"])
        assert found in (order, *weaker)


def test_relations_compose():
    closure = Closure(told((A, "during", B), (B, "meets", C), (C, "overlaps", D)))
    assert closure.relation(A, D) == "before" and closure.relation(D, A) == "after"
    assert closure.relation(A, E) is None


def test_times_order_their_events_across_zones():
    links = (A, "during", C), (B, "during", D)
    closure = Closure(told(*links, C="2024-03-05T15:00+02:00", D="2024-03-05T14:00Z"))
    assert closure.relation(A, B) == "before"
    unsure = Closure(told(*links, C="2024-03-05T15:00", D="2024-03-05T14:00Z"))
    assert unsure.relation(A, B) is None


def test_the_documents_date_is_a_time():
    closure = Closure(told((A, "before", None), (B, "during", C), C="2024-03-06"))
    assert closure.begins_before(A, B)


def test_a_conflict_holds_only_the_links_at_fault_and_nothing_follows_from_them():
    cycle = [(A, "before", B), (B, "before", C), (C, "begins-before", A)]
    document = told(*cycle, (C, "before", D), (D, "before", E))
    assert order_conflicts(document) == [[TemporalLink(*link) for link in cycle]]
    closure = Closure(document)
    assert closure.relation(A, C) is None and closure.relation(C, E) == "before"


def test_the_model_makes_no_conflict():
    assert not order_conflicts(told((A, "before", B), (B, "begins-before", A, SURE)))


def test_one_minute_is_no_conflict():
    links = (A, "contains", C), (B, "during", D), (B, "begins-before", A)
    assert not order_conflicts(told(*links, C="2024-03-05T14:05", D="2024-03-05T14:05"))


def test_the_layer_comes_back_from_the_graph(tmp_path: Path):
    document = told(
        *((A, order, B) for order in STATED_PROPERTIES),
        *[(B, "begins-before", C, SURE), (A, "begins-before", C, LIKELY), (A, "before", None)],
        D="2024-03-05T14:05+01:00",
        E="XXXX-03",
    )
    document.events = [Event(span, "be") for span in (A, B, C)]
    document.tenses = [
        Tense(A, "past", "simple", "state"),
        Tense(B, "past", "", ""),
        Tense(C, "", "", ""),
    ]
    graphs = stored(tmp_path, document)
    back = graphs.document("told")
    assert (back.times, back.tenses) == (document.times, document.tenses)
    assert back.order == in_text_order(document.order)
    assert graphs.check(consistency=False).problems == []
