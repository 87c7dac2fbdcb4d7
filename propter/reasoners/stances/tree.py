"""A document's dependency trees, as the rules on links walk them."""

from propter.text.document import CausalLink, Document, Span

COMPLEMENTS = ("ccomp", "xcomp", "obj", "obl", "acl", "csubj", "nsubj:pass", "advcl", "nmod")


class Tree:
    def __init__(self, document: Document) -> None:
        self.document, self.words = document, document.words
        self.number = {word.span: at for at, word in enumerate(self.words)}
        self.dependents: list[list[int]] = [[] for _ in self.words]
        for at, word in enumerate(self.words):
            if word.head >= 0:
                self.dependents[word.head].append(at)

    def paths(self, link: CausalLink) -> tuple[list[int], list[int]]:
        return self.upwards(link.cause_head), self.upwards(link.effect_head)

    def upwards(self, head: Span) -> list[int]:
        path = [self.number[head]]
        while (above := self.words[path[-1]].head) >= 0 and above not in path:
            path.append(above)
        return path

    def markers(self, from_cause: list[int], from_effect: list[int]) -> list[int]:
        """The conjunctions and prepositions of the cause, and of the phrase that holds it."""
        own = [at for at in from_cause[:2] if at not in from_effect]
        return [marker for at in own for marker in self.children(at, "mark", "case")]

    def is_complement(self, at: int) -> bool:
        return at >= 0 and self.words[at].relation.startswith(COMPLEMENTS)

    def extent(self, head: int) -> Span:
        """A phrase without its preposition and its clauses."""
        members, pending = [], [head]
        while pending:
            members.append(at := pending.pop())
            pending += [
                each
                for each in self.dependents[at]
                if not self.words[each].relation.startswith(("acl", "punct", "parataxis"))
                and (at != head or self.words[each].relation != "case")
            ]
        return Span(self.words[min(members)].span.start, self.words[max(members)].span.end)

    def children(self, at: int, *relations: str) -> list[int]:
        return [each for each in self.dependents[at] if self.words[each].relation in relations]

    def auxiliaries(self, at: int) -> set[str]:
        """Its own, and those just before it: the parser misplaces some of a long row."""
        first = at
        while first > 0 and self.words[first - 1].upos in ("AUX", "ADV"):
            first -= 1
        return self.lemmas(at, "aux") | set(map(self.lemma, range(first, at)))

    def lemmas(self, at: int, *relations: str) -> set[str]:
        return {self.lemma(each) for each in self.children(at, *relations)}

    def lemma(self, at: int) -> str:
        return self.words[at].lemma.lower() if 0 <= at < len(self.words) else ""
