import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from propter.neural.reading import Reading
from propter.neural.runtime import shared_runtime
from propter.neural.windows import WINDOW_PIECES
from propter.text.plain import read_plain


def forms(text):
    return Reading.of_line(text, shared_runtime()).forms


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It didn't work, and we can’t say why.", "It did n't work , and we ca n’t say why ."),
        (
            "Dr. O'Neill's e-mail cannot be long-lived",
            "Dr. O'Neill 's e-mail can not be long - lived",
        ),
        ("At 14:05 on 2024-03-01, 1,200.5 km", "At 14:05 on 2024-03-01 , 1,200.5 km"),
        (
            "See https://example.org/a?b=1. Or ann@example.org!",
            "See https://example.org/a?b=1 . Or ann@example.org !",
        ),
        ("hub.example.org (U.S. only)...", "hub.example.org ( U.S. only ) ..."),
        ("cafe\u0301 👩‍🔬 ok\x07then", "cafe\u0301 👩‍🔬 ok then"),
    ],
)
def test_words_follow_the_treebanks(text, words):
    assert forms(text) == words.split(" ")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text())
def test_no_letter_is_lost_or_read_twice(text):
    reading = Reading.of_line(text, shared_runtime())
    letters = [letter for letter in "".join(reading.forms) if letter.isalnum()]
    assert letters == [letter for letter in text if letter.isalnum()]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["pump", "Stop.", "\n\n", "x9z" * 40, "!"]), min_size=1),
    st.integers(1, 90),
)
def test_windows_hold_every_word_once(words, repeats):
    runtime = shared_runtime()
    reading = Reading(read_plain("sample", "So " + " ".join(words * repeats)), runtime)
    windows = list(reading.windows(runtime.cutter))
    assert sum(len(window.starts) for window in windows) == len(reading)
    assert all(len(window.pieces) <= WINDOW_PIECES for window in windows)
    assert all(np.all(window.ends > window.starts) for window in windows)
