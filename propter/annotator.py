"""Annotates a few documents at a time on threads, while the caller reads and writes others."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from propter.errors import PropterError
from propter.kb.index import SearchIndex, edition
from propter.kb.records import DocumentRecord
from propter.neural.matching import Section
from propter.neural.runtime import CORES, shared_runtime
from propter.pipeline import treat
from propter.reasoners.implicit.knowledge import Knowledge
from propter.settings import Settings
from propter.text.document import Document

THREADS = min(CORES + 1, 8)  # each waits for the encoder much of the time
MOST_DOCUMENTS = 2 * THREADS
MOST_CHARACTERS = 500_000  # bounds the memory; a longer document goes on alone


class Job(NamedTuple):
    document: Document
    record: DocumentRecord
    sections: Future[list[Section]]

    def indexed(self, index: SearchIndex, model: str, problems: list[str]) -> bool:
        """Puts the document into the index, or else notes why it could not be analysed.

        The index goes before the graph, so that a reader never finds a document that it lacks.
        """
        try:
            sections = self.sections.result()
        except PropterError:
            raise  # the model is at fault, so no other document would do better
        except Exception as error:
            problems.append(f"{self.document.name}: could not be analysed ({error!r})")
            return False
        index.put(edition(self.record, model), self.document, sections)
        return True


class Annotator:
    def __init__(self, weights: Path, settings: Settings, knowledge: Knowledge) -> None:
        self.jobs: list[Job] = []
        self._context = shared_runtime(weights), settings, knowledge
        self._threads = ThreadPoolExecutor(THREADS)

    def submit(self, document: Document, record: DocumentRecord) -> None:
        sections = self._threads.submit(treat, document, record.treatment, *self._context)
        self.jobs.append(Job(document, record, sections))

    def finished(self, all_of_them: bool = False) -> Iterator[Job]:
        """The jobs that are done. Waits for more until there is room for another, or for all."""
        while self.jobs:
            if all_of_them or self._is_full():
                wait([job.sections for job in self.jobs], return_when=FIRST_COMPLETED)
            done = next((at for at, job in enumerate(self.jobs) if job.sections.done()), None)
            if done is None:
                return
            yield self.jobs.pop(done)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _is_full(self) -> bool:
        characters = sum(len(job.document.text) for job in self.jobs)
        return len(self.jobs) >= MOST_DOCUMENTS or characters > MOST_CHARACTERS
