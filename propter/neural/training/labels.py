"""Draws up a new model's inventory from its training data."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from propter.corpora.frames import read_rolesets
from propter.neural.inventory import NUMBERED_ROLES, Inventory
from propter.neural.layers.syntax import lemma_rule
from propter.text.document import Document

FUNCTIONS = ("PAG", "PPT", "GOL", "LOC", "DIR", "MNR", "PRD", "VSP", "EXT", "CAU", "COM", "PRP")


def frequent(labels: Iterable[str], least: int) -> list[str]:
    return sorted(label for label, count in Counter(labels).items() if count >= least)


def draw_up_inventory(data: Path, documents: list[Document]) -> Inventory:
    words = [(document[word.span], word) for document in documents for word in document.words]
    events = [event for document in documents for event in document.events]
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    functions = {}
    for roleset in read_rolesets(data):
        for alias in roleset.aliases:
            uses[alias.partition("_")[0]][roleset.name] += "_" not in alias
        tags = (roleset.functions.get(str(number)) for number in range(NUMBERED_ROLES))
        # 0 is an unknown roleset, 1 no such role, and 2 a rare function.
        functions[roleset.name] = [
            1 if tag is None else 3 + FUNCTIONS.index(tag) if tag in FUNCTIONS else 2
            for tag in tags
        ]
    for event in events:
        uses[event.lemma.lower()][event.roleset or ""] += 2
    lemmas: dict[str, Counter[str]] = defaultdict(Counter)
    for form, word in words:
        if word.upos in ("VERB", "AUX", "NOUN") and "Typo" not in word.features:
            lemmas[f"{word.upos} {form.lower()}"][word.lemma] += 1
    senses: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for each in document.relations:
            senses[document[each.connective].lower() if each.connective else ""][each.sense] += 1
    return Inventory(
        features=frequent((word.features for _, word in words), 5),
        lemma_rules=frequent((lemma_rule(form, word.lemma) for form, word in words), 3),
        roles=["", *frequent((each.role for event in events for each in event.arguments), 20)],
        senses=frequent((each.sense for document in documents for each in document.relations), 5),
        trained_rolesets=frequent((event.roleset or "" for event in events), 2),
        rolesets={
            lemma: sorted(counts, key=lambda name: (-counts[name], name))
            for lemma, counts in sorted(uses.items())
        },
        role_functions=functions,
        sense_counts={connective: dict(counts) for connective, counts in sorted(senses.items())},
        lemmas={
            key: lemma
            for key, counts in sorted(lemmas.items())
            if (lemma := counts.most_common(1)[0][0]) != key.partition(" ")[2] and lemma.islower()
        },
    )
