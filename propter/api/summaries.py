"""`summary`."""

from propter.api.core import Core


class Summaries(Core):
    pass
