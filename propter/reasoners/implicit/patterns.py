"""Which roles a predicate has overtly, and how often (Chiarcos and Schenk 2015)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from propter.kb.patterns import PatternRow
from propter.neural.inventory import Inventory
from propter.neural.layers.fillers import ROLES

BACK_OFF = 3.0  # a more general estimate counts as so many observations
NO_SUCH_ROLE = 1  # among the inventory's role functions


class Pattern(NamedTuple):
    roleset: str
    is_noun: bool | None  # None for either use
    overt: int  # a bit for each numbered role

    @classmethod
    def of(cls, roleset: str, is_noun: bool, roles: Iterable[str]) -> "Pattern":
        return cls(roleset, is_noun, sum(1 << ROLES.index(role) for role in {*roles} & {*ROLES}))

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(role for number, role in enumerate(ROLES) if self.overt >> number & 1)


class RolePatterns:
    """P(role | predicate, its overt roles).

    The estimate for a roleset as a noun or a verb backs off to the roleset in either use, and
    that to all rolesets that have been seen with the role.
    """

    def __init__(self, counts: Counter[Pattern]) -> None:
        self._by_roleset: dict[str, list[tuple[bool | None, int, int]]] = defaultdict(list)
        seen: dict[str, int] = defaultdict(int)
        for (roleset, is_noun, overt), count in counts.items():
            self._by_roleset[roleset].append((is_noun, overt, count))
            seen[roleset] |= overt
        self._general: Counter[tuple[bool | None, int, int]] = Counter()
        for (roleset, is_noun, overt), count in counts.items():
            self._general[is_noun, seen[roleset], overt] += count
        self._known: dict[tuple[Pattern, int], float] = {}

    def expectancy(self, pattern: Pattern, role: int) -> float:
        """The share of the uses with all the pattern's roles that have this role too."""
        if (pattern, role) not in self._known:
            self._known[pattern, role] = self._estimate(pattern, role)
        return self._known[pattern, role]

    def rows(
        self, counts: Counter[Pattern], inventory: Inventory, rarest: int = 1
    ) -> list[PatternRow]:
        """These patterns for the graph, nouns and verbs together, with their expectancies."""
        totals: Counter[Pattern] = Counter()
        for pattern, count in counts.items():
            totals[pattern._replace(is_noun=None)] += count

        def missing(pattern: Pattern) -> dict[str, float]:
            return {
                ROLES[role]: round(self.expectancy(pattern, role), 3)
                for role, function in enumerate(inventory.role_functions[pattern.roleset])
                if function != NO_SUCH_ROLE and not pattern.overt >> role & 1
            }

        return [
            (pattern.roleset, pattern.roles, count, missing(pattern))
            for pattern, count in totals.items()
            if count >= rarest
        ]

    def _estimate(self, pattern: Pattern, role: int) -> float:
        def refined(prior: float, uses: Iterable[tuple[int, int]]) -> float:
            alike = [use for use in uses if use[0] & pattern.overt == pattern.overt]
            with_role = sum(count for overt, count in alike if overt >> role & 1)
            return (with_role + BACK_OFF * prior) / (sum(count for _, count in alike) + BACK_OFF)

        if not pattern.roleset:
            general = (
                (overt, count)
                for (is_noun, seen, overt), count in self._general.items()
                if pattern.is_noun in (is_noun, None) and seen >> role & 1
            )
            return refined(0.0, general)
        uses = self._by_roleset.get(pattern.roleset, [])
        prior = self.expectancy(pattern._replace(roleset=""), role)
        prior = refined(prior, (use[1:] for use in uses))
        return refined(prior, (use[1:] for use in uses if use[0] == pattern.is_noun))
