"""Predicates, their PropBank rolesets and their arguments."""

import numpy as np

from propter.neural.arrays import Array, Pairs, columns, softmax
from propter.neural.inventory import NUMBERED_ROLES
from propter.neural.reading import Reading
from propter.neural.trees import PAIR_FEATURES, RELATIONS, UPOS, Trees
from propter.text.document import Argument, Event

ROLE_FEATURES = PAIR_FEATURES + NUMBERED_ROLES + 2
DEEPEST_ARGUMENT = 3  # steps below an ancestor of the predicate
ROLESET_CHOICES = 32
PARTICLE = RELATIONS.index("compound:prt")
PUNCTUATION = UPOS.index("PUNCT")


def roleset_choices(reading: Reading, predicates: Array) -> tuple[list[list[str]], Array]:
    """The rolesets that each predicate's lemma has, by name and by number (-1 pads)."""
    inventory = reading.networks.inventory
    lemmas = [reading.lemmas[word].lower() for word in predicates.tolist()]
    names = [inventory.rolesets.get(lemma, [])[:ROLESET_CHOICES] for lemma in lemmas]
    numbers = np.full((len(names), ROLESET_CHOICES), -1)
    for row, choices in zip(numbers, names, strict=True):
        row[: len(choices)] = [inventory.roleset_numbers.get(name, 0) for name in choices]
    return names, numbers


def fitting_particles(reading: Reading, predicate: int, names: list[str]) -> list[bool]:
    """Which rolesets the words after a verb allow: "tear_down.05" needs its "down"."""
    trees, lemma = reading.trees, reading.lemmas[predicate].lower()
    needs = [name.partition(".")[0].removeprefix(f"{lemma}_") for name in names]
    phrasal = [name.startswith(f"{lemma}_") for name in names]
    if not any(phrasal):
        return [True] * len(names)
    later = range(predicate + 1, int(trees.last[predicate]) + 1)
    words = {reading.forms[word].lower(): word for word in reversed(later)}
    fits = [
        not own or need.split("_")[0] in words for own, need in zip(phrasal, needs, strict=True)
    ]
    particles = {form for form, word in words.items() if is_particle_of(trees, word, predicate)}
    exact = [own and need in particles for own, need in zip(phrasal, needs, strict=True)]
    return exact if any(exact) else fits if any(fits) else [True] * len(names)


def is_particle_of(trees: Trees, word: int, verb: int) -> bool:
    return bool(trees.heads[word] == verb and trees.relations[word] == PARTICLE)


def frame_features(reading: Reading, predicates: Array, rolesets: list[str | None]) -> Array:
    """For each predicate: the functions of its roles, its part of speech, and its roleset."""
    inventory, unknown = reading.networks.inventory, [0] * NUMBERED_ROLES
    functions = np.array([inventory.role_functions.get(name or "", unknown) for name in rolesets])
    numbers = np.array([inventory.roleset_numbers.get(name or "", 0) for name in rolesets])
    return columns(*functions.T, reading.trees.upos[predicates], numbers)


def role_pairs(reading: Reading, predicates: Array, rolesets: list[str | None]) -> Pairs:
    trees = reading.trees
    group, word = trees.around(predicates)
    near = trees.paths(predicates[group], word).down <= DEEPEST_ARGUMENT
    kept = (near & (trees.upos[word] != PUNCTUATION)) | (word == predicates[group])
    group, word = group[kept], word[kept]
    predicate = predicates[group]
    frames = frame_features(reading, predicates, rolesets)
    features = columns(*trees.pair_features(predicate, word), *frames[group].T)
    return Pairs(predicate, word, features, group)


def argument_words(trees: Trees, predicate: int, head: int) -> tuple[int, int]:
    """The head's subtree, short of the branch with the predicate and of outer punctuation."""
    first, last = int(trees.first[head]), int(trees.last[head])
    if first <= predicate <= last:
        branch = predicate
        while trees.heads[branch] not in (head, -1):
            branch = trees.heads[branch]
        if head < predicate:
            last = max(head, int(trees.first[branch]) - 1)
        else:
            first = min(head, int(trees.last[branch]) + 1)
        if trees.heads[predicate] == head and predicate < head:
            first = predicate + 1  # a copula or modifier, with more of the phrase after it
    while first < head and trees.upos[first] == PUNCTUATION:
        first += 1
    while last > head and trees.upos[last] == PUNCTUATION:
        last -= 1
    return first, last + 1


def find_events(reading: Reading, predicates: Array) -> list[Event]:
    """An event for each of these words, with its roleset and arguments."""
    if not len(predicates):
        return []
    names, numbers = roleset_choices(reading, predicates)
    for predicate, row, choices in zip(predicates.tolist(), numbers, names, strict=True):
        row[np.flatnonzero(np.logical_not(fitting_particles(reading, predicate, choices)))] = -1
    best = reading.networks.run("rolesets", reading.states[predicates], numbers).argmax(1)
    rolesets = [row[place] if row else None for row, place in zip(names, best, strict=True)]
    events = [
        Event(reading.spans[word], reading.lemmas[word], roleset)
        for word, roleset in zip(predicates.tolist(), rolesets, strict=True)
    ]
    pairs = role_pairs(reading, predicates, rolesets)
    chances = softmax(reading.score("roles", pairs))
    labels, chance = chances[:, 1:].argmax(1) + 1, chances[:, 1:].max(1)
    found = np.flatnonzero((chance > chances[:, 0]) & (pairs.left != pairs.right))
    for pair in found[np.argsort(-chance[found], kind="stable")].tolist():
        event, role = events[pairs.group[pair]], reading.networks.inventory.roles[labels[pair]]
        if role[-1].isdigit() and any(argument.role == role for argument in event.arguments):
            continue  # a numbered role is filled once
        head = int(pairs.right[pair])
        words = argument_words(reading.trees, int(pairs.left[pair]), head)
        event.arguments.append(Argument(role, reading.span(*words), reading.spans[head]))
    for event in events:
        event.arguments.sort(key=lambda argument: argument.head)
    return events
