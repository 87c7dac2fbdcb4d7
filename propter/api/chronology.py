"""`timeline`."""

from typing import TYPE_CHECKING

from propter.api.core import Core
from propter.errors import PropterError
from propter.kb.partial import Part
from propter.kb.records import NO_MODEL
from propter.kb.selection import Day, Fields, Names, Selection

if TYPE_CHECKING:
    from propter.reasoners.time.timeline import TimelineEntry

TIMED = 'SELECT ?name { GRAPH ?graph { [] propter:layerName "time" . ?graph propter:name ?name } }'
MENTIONING = """SELECT ?name { ?graph propter:name ?name ; nif:isString ?text .
    FILTER CONTAINS(LCASE(?text), ?word) }"""


class Chronology(Core):
    def timeline(
        self,
        doc: Names = None,
        *,
        entity: str | None = None,
        everything: bool = False,
        since: Day = None,
        until: Day = None,
        where: Fields = None,
    ) -> list["TimelineEntry"]:
        """What happened, earliest first, in the selected documents or to one `entity` in them.

        Without `entity` or `everything`, prose that retells a log is left out, and so are events
        with no time where several documents are merged.
        """
        from propter.reasoners.time.timeline import timeline

        names = self._selected(Selection(doc, since, until, where))
        if entity is not None:
            if not entity.strip():
                raise PropterError("The entity's name is empty.")
            word = max(entity.lower().split(), key=len)
            fitting = {row["name"] for row in self._graphs.select(MENTIONING, word=word)}
            names = [name for name in names if name in fitting]
        records, timed = self._graphs.records(), {row["name"] for row in self._graphs.select(TIMED)}
        if lacking := [n for n in names if n not in timed and records[n].model != NO_MODEL]:
            raise PropterError(
                f"{len(lacking):,} of these documents, such as {lacking[0]}, were read before"
                " Propter knew of time. Run `propter enrich` first."
            )
        parts: list[Part] = ["roles", "time", "entities"] if entity else ["roles", "time"]
        documents = (
            self._graphs.with_parts(self._graphs.document(name, layers=False), *parts)
            for name in names
        )
        return timeline(documents, entity, everything, len(names) > 1)
