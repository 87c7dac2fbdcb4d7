"""What the gold corpora and lexicons say about each role."""

from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

from propter.corpora import framenet, role_uses
from propter.neural.inventory import NUMBERED_ROLES, Inventory
from propter.reasoners.implicit.experience import Experience, slot_name
from propter.reasoners.implicit.knowledge import Knowledge, Parameters
from propter.reasoners.implicit.patterns import Pattern

# Inheritance and Using lead out of the scenario, and do harm (Laparra 2015).
IMPLYING = ("Perspective_on", "Causative_of", "Inchoative_of", "Precedes", "Subframe")
BACK_OFF = 1.0  # what is usual for a role's number counts as so many omissions


def gold_knowledge(data: Path, model: str, inventory: Inventory) -> Knowledge:
    examples, links = role_uses.read_frame_files(data)
    links = [link for link in links if link.role < NUMBERED_ROLES]
    uses = chain(role_uses.read_ewt_uses(data), role_uses.read_masc_uses(data), examples)
    patterns = Counter(Pattern.of(*use) for use in uses if use.roleset in inventory.role_functions)
    parameters = Parameters(role_kinds(data, links), definiteness(data, links))
    return Knowledge(Experience(model, patterns), parameters)


def role_kinds(data: Path, links: list[role_uses.RoleLink]) -> dict[str, list[int]]:
    """Two slots imply each other if they have a kind in common."""
    above = defaultdict(list)
    for lower, upper in framenet.read_element_relations(data, IMPLYING):
        above[lower].append(upper)
    numbers: dict[str, int] = {}
    kinds = defaultdict(set)
    for link in links:
        for name in (link.name, *above[link.name]):
            kinds[slot_name(link.roleset, link.role)].add(numbers.setdefault(name, len(numbers)))
    return {slot: sorted(each) for slot, each in kinds.items()}


def definiteness(data: Path, links: list[role_uses.RoleLink]) -> dict[str, float]:
    omissions = Counter(
        omission
        for _, instances in framenet.read_full_text(data, "train")
        for instance in instances
        for omission in instance.omitted.items()
    )
    elements = defaultdict(set)
    for link in links:
        if omissions[link.name, "DNI"] + omissions[link.name, "INI"]:
            elements[slot_name(link.roleset, link.role)].add(link.name)
            elements[str(link.role)].add(link.name)

    def definite_share(key: str, prior: float) -> float:
        dni, ini = (sum(omissions[name, kind] for name in elements[key]) for kind in ("DNI", "INI"))
        return round((dni + BACK_OFF * prior) / (dni + ini + BACK_OFF), 2)

    usual = {str(role): definite_share(str(role), 0.5) for role in range(NUMBERED_ROLES)}
    return {slot: definite_share(slot, usual[slot[-1]]) for slot in list(elements)} | usual
