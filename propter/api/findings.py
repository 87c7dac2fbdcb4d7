"""What a collection shows as a whole: recurring causes, contradictions, and gaps."""

from propter.api.core import Core


class Findings(Core):
    pass
