"""Which event a question is about.

A document leaves a key for each word. The `match` head compares these with a question's keys,
and weighs each likeness by where the word stands in relation to the event: its zone.
"""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from propter.neural.arrays import Array
from propter.neural.contrasts import contrast_penalties
from propter.neural.layers.causes import event_heads
from propter.neural.reading import Reading
from propter.neural.trees import RELATIONS, Trees

SECTION_WORDS = 1000
STEM_LETTERS = 4
# The `match` head's scores for an event: the question is about it (in log odds against "no such
# event"), it suits as the answer, and the question is about it but the text gives no cause.
ASKED, AS_CAUSE, UNCAUSED = range(3)
BRANCHES = (
    ("nsubj", "csubj", "obl:agent", "nmod:poss"),
    ("obj", "iobj", "nsubj:pass"),
    ("obl", "nmod", "appos"),
    ("advcl",),
    ("conj", "parataxis"),
    ("xcomp", "ccomp"),
    ("acl",),
    ("advmod", "aux", "cop", "det"),
)
SUBJECT, OBJECT, SAME_PLACE = 0, 1, -1
BRANCH_KINDS = len(BRANCHES) + 1
TREE_ZONES = (3, 4, BRANCH_KINDS, BRANCH_KINDS)  # steps up, steps down, and the two branches
SENTENCE_REACH = 4  # sentences further off share a zone


def branch_kind(relation: str) -> int:
    for name in (relation, relation.partition(":")[0]):
        for kind, members in enumerate(BRANCHES):
            if name in members:
                return kind
    return len(BRANCHES)


BRANCH_OF = np.array([branch_kind(relation) for relation in (*RELATIONS, "")])


class Section(NamedTuple):
    """What the search index keeps of a run of sentences. Word numbers count from its start."""

    spans: Array
    keys: Array
    spellings: Array
    heads: Array
    relations: Array
    upos: Array
    bounds: Array
    # Rows of a word, another that is understood there, and how: `SAME_PLACE` or a branch.
    stand_ins: Array = np.empty((0, 3), np.int16)

    @classmethod
    def of(cls, reading: Reading, start: int, end: int) -> "Section":
        trees = reading.trees
        heads = trees.heads[start:end]
        return cls(
            np.array(reading.spans[start:end], np.int32),
            reading.networks.run("keys", reading.states[start:end]).astype(np.float16),
            spellings(reading.forms[start:end]),
            np.where(heads < 0, -1, heads - start).astype(np.int16),
            trees.relations[start:end].astype(np.int8),
            trees.upos[start:end].astype(np.int8),
            trees.bounds[trees.sentence[start] : trees.sentence[end - 1] + 2] - start,
        )


def spellings(forms: list[str]) -> Array:
    """Hashes of each word and of its first letters, for exact matches."""
    words = [form.casefold() for form in forms]
    parts = [part for word in words for part in (word, word[:STEM_LETTERS])]
    return np.array([crc32(part.encode(errors="replace")) for part in parts]).reshape(-1, 2)


def zones(trees: Trees, events: Array) -> Array:
    """The zone of every word, seen from each event."""
    apart = trees.sentence[None, :] - trees.sentence[events, None]
    table = np.prod(TREE_ZONES) + SENTENCE_REACH + np.clip(apart, -SENTENCE_REACH, SENTENCE_REACH)
    group, word = trees.around(events)
    paths = trees.paths(events[group], word)
    branches = BRANCH_OF[trees.relation_of(np.stack([paths.left_branch, paths.right_branch]))]
    table[group, word] = np.ravel_multi_index(
        (paths.up, paths.down, *branches), TREE_ZONES, mode="clip"
    )
    return np.asarray(table)


def add_stand_ins(table: Array, events: Array, stand_ins: Array) -> Array:
    """Moves words from other sentences into the zones where they are understood."""
    in_tree = np.prod(TREE_ZONES)
    for word, other, branch in stand_ins.tolist():
        if branch == SAME_PLACE:
            zone = table[:, word]
        else:
            dependent = np.ravel_multi_index((0, 1, len(BRANCHES), branch), TREE_ZONES)
            zone = np.where(events == word, dependent, in_tree)
        np.copyto(table[:, other], zone, where=(zone < in_tree) & (table[:, other] >= in_tree))
    return table


def match(question: Reading, section: Section) -> tuple[Array, Array]:
    """The section's events, and the scores of each."""
    trees = Trees(section.heads.astype(np.int64), section.relations, section.upos, section.bounds)
    events = np.flatnonzero(event_heads(trees))
    asked = spellings(question.forms)
    scores = question.networks.run(
        "match",
        question.states[None],
        asked[None],
        section.keys.astype(np.float32),
        section.spellings,
        events,
        add_stand_ins(zones(trees, events), events, section.stand_ins),
    )[0]
    scores[:, ASKED] -= contrast_penalties(
        trees, section.spellings, asked, events, scores[:, ASKED]
    )
    return events, scores
