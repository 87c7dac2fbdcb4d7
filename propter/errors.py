"""The errors that Propter reports to its user. A message names the cause, and any fix."""


class PropterError(Exception):
    """The root of every expected failure: shown as a message, never as a traceback."""


class UnreadableInput(PropterError):
    """A file, or a row of one, cannot be turned into a document."""
