"""A tree of Rhetorical Structure Theory (Mann and Thompson 1988), as a list of its nodes."""

from typing import Literal, NamedTuple

from propter.text.spans import Span

Nuclearity = Literal["root", "nucleus", "satellite"]


class Constituent(NamedTuple):
    """A unit, or a run of units. A node comes before its children, and its span holds theirs."""

    span: Span
    nuclearity: Nuclearity
    relation: str  # of a satellite, or among nuclei; "span" for the root and a satellite's nucleus
