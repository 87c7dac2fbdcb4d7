"""Rules, proofs, and what users say of links."""

from propter.api.core import Core


class Inference(Core):
    pass
