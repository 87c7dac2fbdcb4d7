"""From each mention's likely antecedents to chains, with what the model does not see."""

import numpy as np

from propter.neural.arrays import Array
from propter.neural.layers.chains import Chains
from propter.neural.layers.speakers import NARRATOR, Voices
from propter.neural.reading import Reading
from propter.text.pronouns import pronoun

FIRST_PERSON = ("i", "we")


class Linker:
    def __init__(
        self, reading: Reading, heads: Array, is_group: Array, names: list[set[str]], voices: Voices
    ) -> None:
        """`is_group` marks the mentions that can call themselves "we"; `names` are people's."""
        self._reading, self._heads, self._is_group = reading, heads, is_group
        self._pronouns = [pronoun(reading.forms[head]) for head in heads.tolist()]
        self._voices: list[int] = voices.of_word[heads].tolist()
        self._speakers: dict[int, list[int]] = {
            voice: heads.searchsorted(words).tolist() for voice, words in voices.speakers.items()
        }
        self._subjects = self._subjects_of_objects()
        self._chains = Chains(self._pronouns, names)
        self._last_said: dict[tuple[int, str | None], list[int]] = {}

    def link(self, antecedents: list[list[int]]) -> list[list[int]]:
        """The members of each chain, given each mention's likely antecedents, best first."""
        for first, *others in self._speakers.values():
            for other in others:
                self._chains.join(first, other)
        for mention, likely in enumerate(antecedents):
            for other in self._choices(mention, likely):
                if self._chains.join(mention, other):
                    break
        self._join_appositions()
        return self._chains.members()

    def _choices(self, mention: int, likely: list[int]) -> list[int]:
        """The mentions to try, in order. A speaker has one "I", but "we" may be several groups."""
        if mention in self._subjects:
            barred = self._chains.first(self._subjects[mention])
            likely = [other for other in likely if self._chains.first(other) != barred]
        form, voice = self._pronouns[mention], self._voices[mention]
        if form not in FIRST_PERSON:
            return likely
        speaker = self._speakers.get(voice, [])[:1]
        speaker = [each for each in speaker if self._is_group[each] == (form == "we")]
        last = self._last_said.get((voice, form), [])
        self._last_said[voice, form] = [mention]
        likely = [other for other in likely if not self._speakers_differ(mention, other)]
        return speaker + (last + likely if form == "i" else likely + last)

    def _subjects_of_objects(self) -> dict[int, int]:
        """An object pronoun is not its verb's subject, unless it is reflexive (Chomsky 1981)."""
        trees, heads = self._reading.trees, self._heads
        governors = trees.heads[heads]
        shares_subject = (trees.attached_as("conj") & ~trees.governs("nsubj"))[governors]
        verbs = np.where(shares_subject, trees.heads[governors], governors).tolist()
        subjects = np.flatnonzero(trees.attached_as("nsubj")[heads]).tolist()
        subject_of = {verbs[mention]: mention for mention in subjects}
        return {
            mention: subject_of[verbs[mention]]
            for mention in np.flatnonzero(trees.attached_as("obj", "iobj")[heads]).tolist()
            if self._pronouns[mention]
            and verbs[mention] in subject_of
            and not self._reading.forms[heads[mention]].lower().endswith(("self", "selves"))
        }

    def _speakers_differ(self, mention: int, other: int) -> bool:
        """Whether two mentions are the same pronoun from speakers who are known to be two."""
        speakers = {self._speaker(self._voices[each]) for each in (mention, other)}
        differ = len(speakers) > 1 and None not in speakers
        return differ and self._pronouns[mention] == self._pronouns[other]

    def _speaker(self, voice: int) -> int | None:
        """The chain of a voice's speaker, where known. The narrator has -1."""
        if voice not in self._speakers:
            return -1 if voice == NARRATOR else None
        mention = self._speakers[voice][0]
        is_narrator = self._pronouns[mention] in FIRST_PERSON and self._voices[mention] == NARRATOR
        return -1 if is_narrator else self._chains.first(mention)

    def _join_appositions(self) -> None:
        trees = self._reading.trees
        number_of = {head: number for number, head in enumerate(self._heads.tolist())}
        for mention in np.flatnonzero(trees.attached_as("appos")[self._heads]).tolist():
            if (anchor := number_of.get(trees.heads[self._heads[mention]])) is not None:
                self._chains.join(mention, anchor)
