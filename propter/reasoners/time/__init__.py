"""Tenses, time expressions, and the order of events."""

from propter.reasoners.time.marking import mark_time

__all__ = ["mark_time"]
