"""The RST tree over a document's units."""

from propter.neural.reading import Reading


def mark_rhetoric(reading: Reading) -> None:
    pass
