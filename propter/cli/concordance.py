"""A concordance as aligned lines of a given width, in a terminal's cells."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from propter.cli.terminal import printable

if TYPE_CHECKING:
    from propter.kb.concordance import ConcordanceLine

NARROWEST = 40
GAP = "  "
_SPACES = re.compile(r"\s+")


def concordance_lines(
    lines: Sequence["ConcordanceLine"], width: int, bold: bool = False
) -> Iterator[str]:
    """The place and the keyword each get at most a third of the width, the contexts the rest."""
    from rich.cells import cell_len

    places = [_shortened(_flat(f"{line.document}:{line.start}"), width // 3) for line in lines]
    keywords = [_shortened(_flat(line.keyword), width // 3) for line in lines]
    place_width = max(map(cell_len, places), default=0)
    keyword_width = max(map(cell_len, keywords), default=0)
    side = (width - place_width - keyword_width - 3 * len(GAP)) // 2
    for line, place, keyword in zip(lines, places, keywords, strict=True):
        left = _last(_flat(line.left).rstrip(), side)
        cells = [
            place + " " * (place_width - cell_len(place)),
            " " * (side - cell_len(left)) + left,
            (click.style(keyword, bold=True) if bold else keyword)
            + " " * (keyword_width - cell_len(keyword)),
            _first(_flat(line.right).lstrip(), side),
        ]
        yield GAP.join(cells).rstrip()


def _flat(text: str) -> str:
    return printable(_SPACES.sub(" ", text))


def _shortened(text: str, cells: int) -> str:
    """Keeps both ends."""
    if _first(text, cells) == text:
        return text
    return _first(text, cells // 2) + "…" + _last(text, (cells - 1) // 2)


def _first(text: str, cells: int) -> str:
    return text[: _fitting(text, cells, from_end=False)]


def _last(text: str, cells: int) -> str:
    return text[len(text) - _fitting(text, cells, from_end=True) :]


def _fitting(text: str, cells: int, from_end: bool) -> int:
    """How many characters fit. A Chinese one takes two cells, and a combining mark none."""
    if text.isascii():
        return min(len(text), cells)
    from rich.cells import cell_len

    def needed(count: int) -> int:
        return cell_len(text[-count:] if from_end else text[:count])

    return bisect_right(range(1, len(text) + 1), cells, key=needed)
