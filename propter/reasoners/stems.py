"""Words cut short so that their forms compare equal: finely by `stem`, roughly by `stems`."""

import re
from functools import lru_cache

from propter.neural.matching import STEM_LETTERS

_FUNCTION_WORDS = """
    a an the this that these those some any no of in on at to for from by with as and or but it its
    they their them he his him she her we our i my you your is are was were be been being has have
    had do does did not s itself
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


@lru_cache(1 << 16)
def stem(form: str) -> str:
    """Of a lower-case word: the same for "expire", "expires", "expired" and "expiring"."""
    short = re.sub(r"(?<=\w{3})(?:ing|(?<!e)ed|es|(?<![su])s)$", "", form)
    short = re.sub(r"(?<=\w{3})e?(?:ment)?$", "", short, count=1)
    short = re.sub(r"(?<=\w\w)([bdgmnprt])\1$|(?<=\w{4})(l)l$", r"\1\2", short)
    return re.sub(r"(?<=\w\w)y$", "i", short)


def stems(text: str) -> set[str]:
    """The first letters of each content word: the same for "fail" and "failure"."""
    words = re.findall(r"\w+", text.casefold())
    return {word[:STEM_LETTERS] for word in words if word not in FUNCTION_WORDS}
