"""What a knowledge base remembers beside its graphs: its settings, and what `enrich` learnt."""

import json
import zlib
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from propter.errors import PropterError
from propter.kb.base import Writer
from propter.kb.folder import reporting_damage, reporting_write_failure, write_durably
from propter.neural.shipped import model_name
from propter.settings import DEFAULT_SETTINGS, Settings
from propter.version import VERSION

if TYPE_CHECKING:
    from propter.reasoners.implicit.experience import Experience
    from propter.reasoners.implicit.knowledge import Knowledge

STATE_FILE = "collection.json"
LEARNT_FILE = "collection.npz"
RAREST_SHIPPED = 3  # rarer patterns are used, but would treble the graph


class Collection:
    """Only for the writer of the knowledge base. Imports nothing heavy until it must."""

    def __init__(self, folder: Path, weights: Path) -> None:
        self.folder, self.weights, self.model = folder, weights, model_name(weights)
        self.settings = DEFAULT_SETTINGS
        self.edition = ""  # stands for the documents that were learnt from
        if (folder / STATE_FILE).exists():
            with reporting_damage(folder):
                state = json.loads((folder / STATE_FILE).read_bytes())
                self.settings = self.settings.changed(state["method"], state["centering"])
                self.edition = state["edition"] if (folder / LEARNT_FILE).exists() else ""

    @property
    def release(self) -> str:
        return f"{self.model} {VERSION}"  # a version may change the rules

    @property
    def analysis(self) -> str:
        """Changes when a document's annotations would, but for what `enrich` learns."""
        is_default = self.settings == DEFAULT_SETTINGS
        return self.release if is_default else " ".join([self.release, *self.settings])

    def choose(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self._save()

    def remember(self, experience: "Experience", edition: str) -> None:
        draft = self.folder / f"{LEARNT_FILE}.new"
        with reporting_write_failure(self.folder):
            experience.save(draft)
            draft.replace(self.folder / LEARNT_FILE)
        self.edition = edition
        self._save()

    def experience(self) -> "Experience":
        from propter.reasoners.implicit.experience import Experience

        path = self.folder / LEARNT_FILE
        try:
            return Experience.load(path)
        except (OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
            raise PropterError(
                f"{path} is damaged ({error}). Delete it; `propter enrich` makes it again."
            ) from error

    def knowledge(self) -> "Knowledge":
        """The shipped knowledge, with all that was learnt here."""
        from propter.reasoners.implicit.knowledge import shipped_knowledge

        shipped = shipped_knowledge(self.weights)
        return shipped.enriched(self.experience(), self.edition) if self.edition else shipped

    def put_shipped_patterns(self, writer: Writer) -> None:
        if writer.patterns_checksum("shipped") == self.release:
            return
        from propter.neural.runtime import shared_runtime
        from propter.reasoners.implicit.knowledge import shipped_knowledge

        shipped, inventory = shipped_knowledge(self.weights), shared_runtime(self.weights).inventory
        rows = shipped.patterns.rows(shipped.experience.patterns, inventory, RAREST_SHIPPED)
        writer.put_patterns("shipped", rows, self.release)

    def _save(self) -> None:
        draft = self.folder / f"{STATE_FILE}.new"
        with reporting_write_failure(self.folder):
            write_durably(draft, json.dumps(self.settings._asdict() | {"edition": self.edition}))
            draft.replace(self.folder / STATE_FILE)
