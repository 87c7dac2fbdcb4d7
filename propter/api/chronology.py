"""`timeline`."""

from propter.api.core import Core


class Chronology(Core):
    pass
