"""Runs the exported networks with onnxruntime."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import onnxruntime

from propter.errors import PropterError
from propter.neural.arrays import Array
from propter.neural.inventory import Inventory
from propter.neural.reading import Reading
from propter.neural.shipped import VOCABULARY_FILE, WEIGHTS, model_name
from propter.neural.windows import Window, WindowCutter

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

onnxruntime.disable_telemetry_events()


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """One thread a run: runs side by side are faster, and their results never vary."""
    if not path.is_file():
        raise PropterError(f"The model is incomplete: {path} is missing.")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # every input has another shape
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


class Runtime:
    """Loads each network when it is first needed. Safe to share between threads."""

    def __init__(self, folder: Path = WEIGHTS) -> None:
        self.folder, self.name = folder, model_name(folder)
        self.session = cache(lambda name: open_session(folder / f"{name}.onnx"))
        self.cutter = WindowCutter(folder / VOCABULARY_FILE)
        self.workers = ThreadPoolExecutor(CORES)

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory.load(self.folder)

    def run(self, name: str, *inputs: Array) -> Array:
        session = self.session(name)
        feed = {slot.name: array for slot, array in zip(session.get_inputs(), inputs, strict=True)}
        return np.asarray(session.run(None, feed)[0])

    def encode(self, reading: Reading) -> None:
        """Fills `states`. Each window runs alone: int8 scales depend on the whole input."""
        done = 0
        for states in self._encoded(reading.windows(self.cutter)):
            if not done:
                reading.states = np.empty((len(reading), states.shape[1]), np.float32)
            reading.states[done : done + len(states)] = states
            done += len(states)

    def _encoded(self, windows: Iterable[Window]) -> Iterable[Array]:
        self.session("encoder")  # loaded once, not by each worker
        return self.workers.map(lambda window: self.run("encoder", *window), windows)


@cache
def shared_runtime(folder: Path = WEIGHTS) -> Runtime:
    return Runtime(folder)
