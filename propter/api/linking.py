"""The verbs that tie entities to a catalogue."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from propter.api.core import AnyPath, Core
from propter.errors import PropterError
from propter.kb.selection import Day, Fields, Names, Selection

if TYPE_CHECKING:
    from propter.linking.run import LinkSummary


class Linking(Core):
    def link(
        self,
        to: AnyPath = "wikidata",
        *,
        doc: Names = None,
        since: Day = None,
        until: Day = None,
        where: Fields = None,
        min_confidence: float = 0.5,
        contact: str | None = None,
        search_url: str | None = None,
        sparql_url: str | None = None,
        timeout: float = 65,
        refresh: bool = False,
        progress: Callable[["LinkSummary"], object] | None = None,
    ) -> "LinkSummary":
        """Ties entities to "wikidata", to "dbpedia", or offline to the entries of an RDF file.

        Earlier links to the same catalogue are replaced, and those to others are kept. A service
        is sent `names_to_link()` and `contact`, by default $PROPTER_CONTACT. The two URLs name a
        mirror of it, and `refresh` passes over its cached replies. A document for which a request
        failed is left as it was, and listed in the summary's `problems`.
        """
        from propter.linking.reader import Reader
        from propter.linking.run import Connection, Run

        if not 0 <= min_confidence <= 1:
            raise PropterError(f"The least confidence is {min_confidence}; it must be from 0 to 1.")
        if not 0 < timeout <= 3600:
            raise PropterError(f"The timeout is {timeout} s; it must be above 0, and at most 3600.")
        names = self._selected(Selection(doc, since, until, where))
        contact = contact or os.environ.get("PROPTER_CONTACT")
        connection = Connection(contact, search_url, sparql_url, timeout, refresh)
        run = Run(self._graphs, to, connection, progress)
        return run.link(names, Reader(self._runtime), min_confidence)

    def unlink(
        self,
        to: AnyPath | None = None,
        *,
        doc: Names = None,
        since: Day = None,
        until: Day = None,
        where: Fields = None,
    ) -> int:
        """Drops the links to one catalogue or to all, with the facts that no other link needs.

        Gives the number of links that were dropped.
        """
        from propter.linking.storing import drop

        return drop(self._graphs, self._selected(Selection(doc, since, until, where)), to)

    def names_to_link(
        self, *, doc: Names = None, since: Day = None, until: Day = None, where: Fields = None
    ) -> list[str]:
        """All that `link` would send of the documents to a service. Sends nothing."""
        from propter.linking.reader import Reader
        from propter.linking.remote import names_in
        from propter.linking.wordings import Wordings

        reader = Reader(self._runtime)
        documents = map(self._graphs.document, self._selected(Selection(doc, since, until, where)))
        return sorted(
            {name for each in documents for name in names_in(each, Wordings(each, reader))}
        )
