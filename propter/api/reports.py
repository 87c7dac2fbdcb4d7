"""`report`."""

from propter.api.core import Core
from propter.display import report_html
from propter.errors import PropterError
from propter.reasoners.replies import Reply
from propter.text.document import Document


class Reports(Core):
    def report(self, reply: Reply) -> str:
        """One page of HTML that needs no other file: the answers, and the passages around them."""
        documents: dict[str, Document] = {}
        for answer in reply.answers:  # a chain stays in its document
            if (name := answer.document) not in documents:
                documents[name] = self._graphs.document(name, layers=False)
            text = documents[name].text
            if any(text[quote.start : quote.end] != quote.text for quote in answer.evidence):
                raise PropterError(f"{name!r} has changed since this reply. Ask again.")
        return report_html(reply.to_dict(), documents)
