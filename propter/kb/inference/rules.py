"""Rules: SPARQL CONSTRUCT queries, one a file, and which of them a knowledge base runs."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from propter import queries
from propter.errors import PropterError
from propter.kb.store import Store
from propter.kb.terms import Iri, Triple, escape, known, string, term
from propter.ontology import PREFIXES

SHIPPED = Path(queries.__file__).parent / "rules"
SHIPPED_NAMESPACE = "https://w3id.org/propter/rule/"

_TERM = re.compile(rf'\b(?:{"|".join(PREFIXES)}):[\w-]+(?:\\?\.[\w-]+)*|"\w+"')
_STORED = """SELECT * {
    ?rule a propter:Rule ; rdfs:label ?name .
    OPTIONAL { ?rule propter:ruleText ?text } OPTIONAL { ?rule propter:switchedOff ?off }
}"""


class RuleError(PropterError):
    """A rule cannot be read, is broken, or does not end."""

    def __init__(self, rules: list[str], reason: str) -> None:
        self.rules = rules
        named = " and ".join(f"{name}.rq" for name in rules)
        super().__init__(f"The rule{'s' * (len(rules) > 1)} {named}: {reason}")


@dataclass(frozen=True)
class Rule:
    name: str
    text: str
    shipped: bool = False

    @cached_property
    def sentence(self) -> str:
        """The comment that opens the file, up to its first empty line."""
        opening = re.match(r"\s*((?:#[ \t]*\S.*\n)*)", self.text)
        return " ".join(re.sub("(?m)^#", "", opening[1] if opening else "").split())

    @cached_property
    def is_veto(self) -> bool:
        return "vetoed" in self._code

    @cached_property
    def reads(self) -> frozenset[str]:
        """The terms in a shipped rule's WHERE clause. It is given no other property."""
        return _terms(self._code.partition("WHERE")[2])

    @cached_property
    def needs(self) -> list[frozenset[str]]:
        """A shipped rule only runs on a document that has a term of each `# Needs:` line."""
        return [_terms(line) for line in re.findall("(?m)^# Needs:(.*)", self.text)]

    @property
    def _code(self) -> str:
        return re.sub(r"(?m)^\s*#.*", "", self.text)

    def iri(self, base: str) -> Iri:
        return Iri((SHIPPED_NAMESPACE if self.shipped else f"{base}rule/") + escape(self.name))


@dataclass(frozen=True)
class RuleSet:
    """What a knowledge base remembers. A user's rule replaces the shipped one of its name."""

    own: tuple[Rule, ...] = ()
    off: frozenset[str] = frozenset()

    @cached_property
    def all(self) -> list[Rule]:
        by_name = {rule.name: rule for rule in (*shipped_rules(), *self.own)}
        return [by_name[name] for name in sorted(by_name)]

    @property
    def active(self) -> list[Rule]:
        return [rule for rule in self.all if rule.name not in self.off]

    def changed(
        self, own: tuple[Rule, ...] | None, off: Iterable[str] = (), on: Iterable[str] = ()
    ) -> "RuleSet":
        rules = self if own is None else replace(self, own=own)
        names = [rule.name for rule in rules.all]
        off, on = ({name.removesuffix(".rq") for name in each} for each in (off, on))
        if unknown := sorted((off | on) - set(names)):
            raise PropterError(
                f"There is no rule named {unknown[0]!r}. The rules are: {', '.join(names)}."
            )
        return replace(rules, off=((rules.off | off) - on) & set(names))

    def triples(self, base: str) -> list[Triple]:
        triples = []
        for rule in self.all:
            values = {
                "rdf:type": known("propter:Rule"),
                "rdfs:label": string(rule.name),
                "rdfs:comment": rule.sentence and string(rule.sentence),
                "propter:ruleText": "" if rule.shipped else string(rule.text),
                "propter:switchedOff": term(True) if rule.name in self.off else "",
            }
            triples += [(term(rule.iri(base)), known(p), o) for p, o in values.items() if o]
        return triples

    @classmethod
    def stored(cls, store: Store, base: str) -> "RuleSet":
        rows = sorted(store.select(_STORED, [rules_iri(base)]), key=lambda row: row["name"])
        own = tuple(Rule(row["name"], row["text"]) for row in rows if row["text"] is not None)
        return cls(own, frozenset(row["name"] for row in rows if row["off"]))


def rules_iri(base: str) -> Iri:
    return Iri(f"{base}rules")


@cache
def shipped_rules() -> tuple[Rule, ...]:
    return tuple(replace(rule, shipped=True) for rule in read_rules(SHIPPED))


def read_rules(path: str | os.PathLike[str]) -> tuple[Rule, ...]:
    """The `.rq` files of a folder, or one file."""
    place = Path(os.path.expanduser(path))
    if not place.exists():
        raise PropterError(f"There is no folder of rules at {place}.")
    files = list(place.iterdir()) if place.is_dir() else [place]
    files = [file for file in files if file.suffix == ".rq" and not file.name.startswith(".")]
    if not files:
        raise PropterError(f"{place} holds no rule. A rule is a file whose name ends in .rq.")
    return tuple(
        Rule(file.stem, queries.query_text(file)) for file in sorted(files, key=lambda f: f.stem)
    )


def _terms(text: str) -> frozenset[str]:
    return frozenset(
        each if each[0] == '"' else known(each.replace("\\", "")) for each in _TERM.findall(text)
    )
