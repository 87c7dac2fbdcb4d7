"""Trees for the tests: written out by hand, or drawn at random."""

import re

from hypothesis import strategies as st

from propter.text.document import Block, Document, Span
from propter.text.rhetoric import Constituent

RELATIONS = st.sampled_from(["causal-cause", "joint-list", "own name/ü", ""])


def document_of(*shapes, name="tree.txt"):
    """A shape is a unit's text, or a list of (nuclearity, relation, shape[, confidence])."""
    document = Document(name, "", sources={"units": "gold", "rhetoric": "gold"})

    def add(nuclearity, relation, shape, confidence=None):
        at, start = len(document.rhetoric), len(document.text)
        document.rhetoric.append(None)
        if isinstance(shape, str):
            document.text += shape + " "
            document.units.append(Span(start, len(document.text) - 1))
        else:
            for child in shape:
                add(*child)
        span = Span(start, len(document.text) - 1)
        document.rhetoric[at] = Constituent(span, nuclearity, relation, confidence)

    for shape in shapes:
        add("root", "span", shape)
    document.blocks = [Block("paragraph", Span(0, len(document.text) - 1))]
    document.sentences = [Span(*m.span()) for m in re.finditer(r"\S[^.?]*[.?]", document.text)]
    return document


@st.composite
def _siblings(draw, shapes):
    before, after = (
        [
            ("satellite", draw(RELATIONS), draw(shapes), draw(st.sampled_from([None, 0.25])))
            for _ in range(draw(st.integers(0, 2)))
        ]
        for _ in range(2)
    )
    count = draw(st.integers(1 if before or after else 2, 3))
    nuclei = [
        ("nucleus", draw(RELATIONS) if count > 1 else "span", draw(shapes)) for _ in range(count)
    ]
    return before + nuclei + after


forests = st.lists(st.recursive(st.just("unit"), _siblings, max_leaves=25), min_size=1, max_size=2)

FERRY = [
    (
        "nucleus",
        "span",
        [
            ("satellite", "attribution-positive", "The port said"),
            ("nucleus", "span", "that the ferry was cancelled."),
        ],
    ),
    (
        "satellite",
        "causal-cause",
        [
            ("satellite", "context-circumstance", "When night fell,"),
            ("nucleus", "span", "a storm tore the ramp."),
        ],
        0.5,
    ),
]
