"""Rules, proofs, and what users say of links."""

import getpass
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from propter.api.core import AnyPath, Core
from propter.errors import PropterError
from propter.kb.inference import judging
from propter.kb.inference.judging import Judgement
from propter.kb.inference.rules import RuleSet, read_rules
from propter.kb.selection import Names, Selection

if TYPE_CHECKING:
    from propter.reasoners.proofs import Proof


class RuleYield(NamedTuple):
    """What one rule adds to the whole knowledge base."""

    rule: str
    origin: str  # "shipped" or "own"
    active: bool
    links: int
    vetoes: int
    triples: int  # besides those of its links
    sentence: str


@dataclass(frozen=True)
class InferenceSummary:
    documents: int
    rules: list[RuleYield]
    dropped: list[str]  # the users' rules that were in force, and no longer are

    def __str__(self) -> str:
        links, vetoes = sum(r.links for r in self.rules), sum(r.vetoes for r in self.rules)
        dropped = f" No longer in force: {', '.join(self.dropped)}." if self.dropped else ""
        return f"Documents: {self.documents:,}. Links: {links:,}. Vetoes: {vetoes:,}.{dropped}"


class Inference(Core):
    def infer(
        self,
        rules: AnyPath | None = None,
        *,
        drop_rules: bool = False,
        off: str | Iterable[str] = (),
        on: str | Iterable[str] = (),
    ) -> InferenceSummary:
        """Runs all rules again on every document. If one fails, it is named and nothing changes.

        The `.rq` files in the folder `rules` become your rules, in place of any earlier ones;
        `drop_rules` leaves none. `off` and `on` switch rules by name. All this stays in force.
        """
        if rules is not None and drop_rules:
            raise PropterError("Either give rules or drop them, not both.")
        own = () if drop_rules else None if rules is None else read_rules(rules)
        if not own:
            self._graphs.version()  # raises where there is no knowledge base
        switched = ([each] if isinstance(each, str) else each for each in (off, on))
        with self._graphs.writing() as writer:
            before = self._graphs.rules()
            after = before.changed(own, *switched)
            counts = writer.infer(after)
        yields = [
            RuleYield(
                rule.name,
                "shipped" if rule.shipped else "own",
                rule.name not in after.off,
                counts[rule.name, "links"],
                counts[rule.name, "vetoes"],
                counts[rule.name, "triples"],
                rule.sentence,
            )
            for rule in after.all
        ]
        dropped = sorted({rule.name for rule in before.own} - {rule.name for rule in after.own})
        return InferenceSummary(len(self._graphs.records()), yields, dropped)

    def use_rules(self, rules: AnyPath | None) -> InferenceSummary | None:
        """As `infer(rules)`, but does nothing for None or where just these rules are in force."""
        if rules is None:
            return None
        in_force = self._graphs.rules() if self._graphs.exists() else RuleSet()
        return None if read_rules(rules) == in_force.own else self.infer(rules)

    def explain(self, link: str) -> "Proof":
        """The rule and premises of a link, down to quotes. It is given by its IRI or short id."""
        from propter.reasoners.proofs import prove

        return prove(self._graphs, link)

    def confirm(self, link: str, by: str | None = None, note: str | None = None) -> Judgement:
        """Makes a link certain, whatever rules and models say. `by` defaults to your login."""
        return judging.judge(self._graphs, link, "confirmed", _login() if by is None else by, note)

    def reject(self, link: str, by: str | None = None, note: str | None = None) -> Judgement:
        """Takes a link out of the answers, with those that say the same or follow from it."""
        return judging.judge(self._graphs, link, "rejected", _login() if by is None else by, note)

    def withdraw(self, link: str) -> Judgement:
        """Deletes a judgement, given by its own id or by that of a link which it decides."""
        return judging.withdraw(self._graphs, link)

    def judgements(self, doc: Names = None) -> list[Judgement]:
        """What has been confirmed and rejected: by document, oldest first."""
        names = self._selected(Selection(doc))
        return [each for name in names for each in judging.listed(self._graphs, name)]


def _login() -> str | None:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account with no name
        return None
