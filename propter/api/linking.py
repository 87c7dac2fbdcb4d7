"""`link`."""

from propter.api.core import Core


class Linking(Core):
    pass
