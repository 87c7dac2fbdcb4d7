"""When one text counts as the same answer as another."""

import re
import string
from collections import Counter
from functools import lru_cache

RIGHT = 0.5
UNPUNCTUATED = str.maketrans("", "", string.punctuation)


def answer_words(text: str) -> list[str]:
    """As in SQuAD: lower case, with no punctuation and no articles."""
    return re.sub(r"\b(a|an|the)\b", " ", text.lower().translate(UNPUNCTUATED)).split()


def token_f1(first: str, second: str) -> float:
    ours, theirs = _bag(first), _bag(second)
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total() or 1)


@lru_cache(64)
def _bag(text: str) -> Counter[str]:
    return Counter(answer_words(text))
