"""Coreference chains while they grow. The pronouns and the names of a chain must agree."""

from collections import defaultdict

MAN, WOMAN, THING, GROUP = 1, 2, 4, 8
ANYTHING = MAN | WOMAN | THING | GROUP

# What each pronoun can stand for. A company is both "it" and "they".
REFERENT_KINDS = {
    "i": MAN | WOMAN,
    "he": MAN,
    "she": WOMAN,
    "it": THING,
    "we": THING | GROUP,
    "they": THING | GROUP,
}


class Chains:
    """Disjoint sets of mention numbers. A chain goes by the lowest number in it."""

    def __init__(self, pronouns: list[str | None], names: list[set[str]]) -> None:
        """`names` has the words of each mention that is a person's name, and else none."""
        self._names = list(names)
        self._parents = list(range(len(pronouns)))
        self._kinds = [REFERENT_KINDS.get(each or "", ANYTHING) for each in pronouns]

    def first(self, mention: int) -> int:
        parents = self._parents
        while parents[mention] != mention:
            parents[mention] = mention = parents[parents[mention]]
        return mention

    def join(self, one: int, other: int) -> bool:
        """Joins the chains of two mentions if they agree, and tells whether they did."""
        earlier, later = sorted((self.first(one), self.first(other)))
        kinds = self._kinds[earlier] & self._kinds[later]
        name, other_name = self._names[earlier], self._names[later]
        if not kinds or (name and other_name and name.isdisjoint(other_name)):
            return False
        self._parents[later] = earlier
        self._kinds[earlier], self._names[earlier] = kinds, name | other_name
        return True

    def members(self) -> list[list[int]]:
        chains: dict[int, list[int]] = defaultdict(list)
        for mention in range(len(self._parents)):
            chains[self.first(mention)].append(mention)
        return list(chains.values())
