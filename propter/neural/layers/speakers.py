"""Who speaks each word: the narrator, the holder of a "Name:" turn, or someone quoted."""

from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

import numpy as np

from propter.neural.arrays import Array
from propter.neural.reading import Reading

NARRATOR = 0
LONGEST_LABEL = 4  # words


class Voices(NamedTuple):
    of_word: Array  # words with the same speaker have the same number
    speakers: dict[int, list[int]]  # for a voice, the heads of the mentions that name its speaker


def find_voices(reading: Reading, can_speak: Array, quotations: Array) -> Voices:
    """`can_speak` marks people and organizations by head; `quotations` numbers quoted words."""
    voices = Voices(np.full(len(reading), NARRATOR), {})
    _add_turns(reading, can_speak, voices)
    _add_quotations(reading, can_speak, quotations, voices)
    return voices


def _turn_labels(reading: Reading) -> list[tuple[int, int]]:
    """The ranges of the names that open a sentence and stand before a colon."""
    trees = reading.trees
    is_name = trees.tagged("PROPN")
    colons = [word for word, form in enumerate(reading.forms) if form == ":"]
    starts = trees.bounds[trees.sentence[colons]].tolist()
    return [
        (start, colon)
        for start, colon in zip(starts, colons, strict=True)
        if 0 < colon - start <= LONGEST_LABEL
        and is_name[start:colon].all()
        and reading.document.text.startswith((" ", "\n"), reading.spans[colon].end)
    ]


def _add_turns(reading: Reading, can_speak: Array, voices: Voices) -> None:
    """A turn lasts until the next one of its section; the last, to the end of its block."""
    blocks = reading.document.blocks
    headings = [block.span.start for block in blocks if block.kind == "heading"]
    labels = {words: " ".join(reading.forms[slice(*words)]) for words in _turn_labels(reading)}
    named = Counter(name for words, name in labels.items() if can_speak[slice(*words)].any())
    turns = [words for words, name in labels.items() if named[name]]
    sections = [bisect_right(headings, reading.spans[start].start) for start, _ in turns]
    numbers = {name: number for number, name in enumerate(named, NARRATOR + 1)}
    for place, (start, colon) in enumerate(turns):
        if sections[place + 1 : place + 2] == [sections[place]]:
            end = turns[place + 1][0]
        else:
            end = int(reading.block.searchsorted(reading.block[start], side="right"))
        voice = numbers[labels[start, colon]]
        voices.of_word[start:end] = voice
        heads = start + np.flatnonzero(can_speak[start:colon])
        voices.speakers.setdefault(voice, []).extend(heads[-1:].tolist())


def _reporters(reading: Reading, can_speak: Array, quotations: Array) -> dict[int, int]:
    """For each quotation that a verb reports, the head of that verb's subject."""
    trees = reading.trees
    subjects = np.flatnonzero(trees.attached_as("nsubj") & can_speak & (quotations == 0))
    subject_of = dict(zip(trees.heads[subjects].tolist(), subjects.tolist(), strict=True))
    shares_subject = trees.attached_as("conj", "advcl", "xcomp") & ~trees.governs("nsubj")
    reporters: dict[int, int] = {}
    for clause in np.flatnonzero(trees.attached_as("ccomp", "parataxis")).tolist():
        verb, quoted = sorted((clause, int(trees.heads[clause])), key=quotations.__getitem__)
        while shares_subject[verb]:
            verb = int(trees.heads[verb])
        if quotations[quoted] and verb in subject_of:
            reporters.setdefault(int(quotations[quoted]), subject_of[verb])
    return reporters


def _add_quotations(reading: Reading, can_speak: Array, quotations: Array, voices: Voices) -> None:
    """One with no reporting verb goes with the last of its block that has one, else the first."""
    reporters = _reporters(reading, can_speak, quotations)
    numbers, openings = np.unique(quotations, return_index=True)
    block_of = dict(zip(numbers.tolist(), reading.block[openings].tolist(), strict=True))
    block_of.pop(0, None)
    leading = {block_of[number]: number for number in sorted(reporters, reverse=True)}
    taken = int(voices.of_word.max())
    voice_of = np.zeros(numbers[-1] + 1, np.int64)
    for number, block in block_of.items():
        if number in reporters:
            leading[block] = number
            voices.speakers[taken + number] = [reporters[number]]
        voice_of[number] = taken + leading.setdefault(block, number)
    np.copyto(voices.of_word, voice_of[quotations], where=quotations > 0)
