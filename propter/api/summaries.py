"""`summary`."""

from propter.api.core import Core
from propter.errors import PropterError
from propter.kb.selection import Day, Fields, Names, Selection
from propter.reasoners.summary import Nucleus, summarise


class Summaries(Core):
    def summary(
        self,
        doc: Names = None,
        *,
        sentences: int | None = None,
        words: int | None = None,
        since: Day = None,
        until: Day = None,
        where: Fields = None,
    ) -> list[Nucleus]:
        """The most nuclear sentences of each document, quoted whole and in their order.

        Each document gives at most so many `sentences` and `words`, or else three sentences. Its
        most nuclear sentence is given however long it is.
        """
        for name, most in (("sentences", sentences), ("words", words)):
            if most is not None and most < 1:
                raise PropterError(f"The number of {name} must be at least 1, not {most}.")
        nuclei = []
        for name in self._selected(Selection(doc, since, until, where)):
            document = self._graphs.with_parts(
                self._graphs.document(name, layers=False), "events", "rhetoric"
            )
            if document.sentences and not document.rhetoric:
                raise PropterError(
                    f"{name} was stored without a discourse tree. Run `propter enrich` to add it."
                )
            nuclei += summarise(document, sentences, words)
        return nuclei
