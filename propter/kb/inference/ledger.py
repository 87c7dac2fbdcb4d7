"""The causal links of one document while the rules run, with what is decided of each."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from propter.kb.inference.judgements import StoredJudgement
from propter.kb.inference.likeness import LinkIndex, closeness, repeats, says_the_same
from propter.kb.inference.proposals import Proposal
from propter.kb.inference.wording import Wording
from propter.kb.terms import Iri, term
from propter.text.document import CausalLink


@dataclass(slots=True)
class Entry:
    link: CausalLink
    is_extracted: bool = False
    rule: str | None = None  # neither: only a confirmation upholds it
    premises: tuple[str, ...] = ()
    status: str | None = None
    decided_by: str | None = None  # the term of a judgement, or the name of a rule

    @property
    def stands(self) -> bool:
        return self.status in (None, "confirmed")


class Ledger:
    def __init__(
        self,
        document: Iri,
        wording: Wording,
        extracted: Mapping[str, CausalLink],
        judgements: Iterable[StoredJudgement],
    ) -> None:
        self.entries: dict[str, Entry] = {}
        self._document, self._wording = document, wording
        self._index = LinkIndex()
        self._rejections: list[tuple[str, CausalLink]] = []
        self._doubted = [link.cause for link in extracted.values() if link.is_doubted]
        for node, link in extracted.items():
            self._enter(node, Entry(link, is_extracted=True))
        for judgement in judgements:
            if judged := judgement.link(wording):
                self._judge(judgement, judged)
        for entry in self.entries.values() if self._rejections else ():
            self._reject_if_judged(entry)

    def admit(self, proposal: Proposal) -> str | None:
        """The node of the proposed link; None where another says as much, or it is in doubt."""
        link, node = proposal.link, self._name(proposal.link)
        if (entry := self.entries.get(node)) and entry.rule == proposal.rule:
            return node
        if any(each.overlaps(link.cause) for each in self._doubted):
            return None
        rivals = [each for each in self._near(link) if repeats(link, self.entries[each].link)]
        if not rivals:
            grounds = (
                self.entries[each].link for each in proposal.premises if each in self.entries
            )
            claimants = (each.claimant for each in (link, *grounds) if each.claimant)
            link = link._replace(claimant=next(claimants, None))  # hearsay stays hearsay
            entry = Entry(link, rule=proposal.rule, premises=proposal.premises)
            self._reject_if_judged(entry)
            self._enter(node, entry)
            return node
        for rival in rivals:  # a link that was confirmed gets its proof back
            entry = self.entries[rival]
            is_unproved = not entry.is_extracted and entry.rule is None
            if is_unproved and rival not in self._grounds(proposal.premises):
                entry.rule, entry.premises = proposal.rule, proposal.premises
                return rival
        return None

    def veto(self, node: str, rule: str) -> bool:
        """Tells whether that changed anything. A judgement outweighs a rule."""
        entry = self.entries.get(node)
        if entry is None or entry.status:
            return False
        entry.status, entry.decided_by = "vetoed", rule
        return True

    def _judge(self, judgement: StoredJudgement, judged: CausalLink) -> None:
        """It falls on the closest link, where a later one overrules it."""
        fits = [(closeness(judged, self.entries[node].link), node) for node in self._near(judged)]
        fit, node = max(fits, default=(0.0, ""))
        if judgement.verdict == "rejected":
            self._rejections.append((term(judgement.iri), judged))
        elif not fit:
            fit, node = 1.0, self._name(judged)
            self._enter(node, Entry(judged))
        if fit:
            entry = self.entries[node]
            entry.status, entry.decided_by = judgement.verdict, term(judgement.iri)

    def _reject_if_judged(self, entry: Entry) -> None:
        for judgement, judged in self._rejections:
            if not entry.status and says_the_same(self._wording, judged, entry.link):
                entry.status, entry.decided_by = "rejected", judgement

    def _grounds(self, premises: Iterable[str]) -> Iterator[str]:
        for premise in premises:
            yield premise
            if premise in self.entries:
                yield from self._grounds(self.entries[premise].premises)

    def _near(self, link: CausalLink) -> list[str]:
        return sorted(set(self._index.near(link.effect)))

    def _enter(self, node: str, entry: Entry) -> None:
        self.entries[node] = entry
        self._index.add(node, entry.link)

    def _name(self, link: CausalLink) -> str:
        return f"<{self._document}#inferred_{'_'.join(map(str, (*link.effect, *link.cause)))}>"
