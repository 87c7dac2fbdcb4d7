"""Tenses, time expressions, and the order of events."""

from propter.neural.reading import Reading


def mark_time(reading: Reading) -> None:
    pass
