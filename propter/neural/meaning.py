"""Vectors that lie close together where short texts mean much the same."""

from collections.abc import Sequence

import numpy as np

from propter.neural.arrays import Array
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime

MEANING_WIDTH = 384


def meanings(texts: Sequence[str], runtime: Runtime) -> Array:
    """A unit vector for each text, from its first window; nought for one with no words."""

    def meaning(text: str) -> Array:
        reading = Reading.of_line(text, runtime)
        if not len(reading):
            return np.zeros(MEANING_WIDTH, np.float32)
        states = runtime.run("encoder", *next(reading.windows(runtime.cutter)))
        vector = runtime.run("meaning", states.mean(0, keepdims=True))[0]
        return np.asarray(vector / np.linalg.norm(vector))

    runtime.session("encoder")  # loaded once, not by each worker
    return np.array(list(runtime.workers.map(meaning, texts))).reshape(-1, MEANING_WIDTH)
