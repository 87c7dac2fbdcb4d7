"""How far a text stands behind each causal link, and who claims it."""

import re
from bisect import bisect_left, bisect_right

from propter.reasoners.rulings import RuledOut, ruled_out
from propter.reasoners.stances.claims import Claims
from propter.reasoners.stances.concessions import Concessions
from propter.reasoners.stances.hedges import Hedges
from propter.reasoners.stances.sequences import is_mere_sequence
from propter.reasoners.stems import stems
from propter.text.document import CausalLink, Document, Span

REFERS_BACK = re.compile(
    r"(?i)^(?:that|this|it)$|\b(?:theory|hypothesis|guess|idea|explanation|claim|finding|verdict|story)\b"
)
RULING_REACH = 20  # sentences after a cause
RECALL_REACH = 3  # from which "that" may still mean it


def mark_stances(document: Document) -> None:
    """Needs the document's syntax, and the polarity of its events.

    A concession is no link, and nor is mere sequence.
    """
    hedges, claims, rulings = Hedges(document), Claims(document), _Rulings(document)
    concessions = Concessions(document)
    links = [
        link._replace(stance=hedges.stance(link), claimant=claims.claimant(link))
        for link in document.causes
        if not concessions.concedes(link) and not is_mere_sequence(document.text, link)
    ]
    document.causes = [
        link._replace(stance="denied") if rulings.clear(link) else link for link in links
    ]


class _Rulings:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.plain, self.faint = ruled_out(document), ruled_out(document, faintly=True)

    def clear(self, link: CausalLink) -> bool:
        """Whether the text goes on to say that this was not the cause."""
        is_in_doubt = link.stance != "stated" or link.claimant is not None
        rulings = self.after(link.cause, self.plain)
        rulings += self.after(link.cause, self.faint) if is_in_doubt else []
        return any(self.is_about(each, link, is_in_doubt) for each in rulings)

    def after(self, cause: Span, rulings: list[RuledOut]) -> list[RuledOut]:
        first = self.sentence(cause)
        start, end = (
            bisect_left(rulings, at, key=lambda each: self.sentence(each.sentence))
            for at in (first, first + RULING_REACH)
        )
        return rulings[start:end]

    def is_about(self, ruling: RuledOut, link: CausalLink, is_in_doubt: bool) -> bool:
        document = self.document
        if ruling.cause.overlaps(link.cause):
            return not ruling.sentence.contains(link.effect) or not is_in_doubt
        if ruling.cause.start < link.cause.end:
            return False
        is_firm = link.kind == "explicit" and not is_in_doubt
        other_effect = ruling.effect and not stems(document[ruling.effect]) & stems(
            document[link.effect]
        )
        if is_firm and other_effect:
            return False
        if REFERS_BACK.search(document[ruling.cause]):
            apart = self.sentence(ruling.sentence) - self.sentence(link.cause)
            return is_in_doubt and apart <= RECALL_REACH
        cleared, blamed = stems(document[ruling.cause]), stems(document[link.cause])
        return 2 * len(cleared & blamed) >= min(len(cleared), len(blamed)) + is_firm > 0

    def sentence(self, span: Span) -> int:
        return bisect_right(self.document.sentences, span.start, key=lambda each: each.start) - 1
