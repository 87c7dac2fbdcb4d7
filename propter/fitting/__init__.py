"""Fits all that stands between the networks and the implicit arguments."""

from propter.fitting.recipe import fit

__all__ = ["fit"]
