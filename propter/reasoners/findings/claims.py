"""What a document asserts or denies, in a form in which two claims can be compared."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from propter.kb.referents import best_mention
from propter.reasoners.findings.survey import Source
from propter.reasoners.findings.vocabulary import NEGATIONS, PRESENT, REMEDIES, TELLING, TROUBLES
from propter.reasoners.findings.wording import CONTENT
from propter.text.document import Event
from propter.text.pronouns import DEMONSTRATIVES, pronoun

SUBJECT, OBJECT = ("nsubj", "obl:agent"), ("obj", "nsubj:pass")
QUALIFIERS = ("obl", "obl:unmarked", "advmod", "advcl", "xcomp", "ccomp", "iobj", "nmod")
ONLY_SOME = {"some", "one", "other", "another", "many", "most", "several", "few", "certain", "such"}
EMPHATIC = {
    "actually",
    "really",
    "indeed",
    "ever",
    "also",
    "however",
    "successfully",
    "fact",
    "all",
}
THIRD_PERSON = ("it", "he", "she", "they")
SHIFT = re.compile(
    r"\b(?:after(?:wards?)?|again|already|anymore|before|eventually|finally|first|initially|last|later"
    r"|longer|next|now|once|originally|previously|second|since|sometimes|still|subsequently|then"
    r"|this time|until|usually|normally|when(?:ever)?|while|yet|without)\b",
    re.I,
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
DATE = re.compile(rf"\b(?:\d{{4}}-\d\d-\d\d|(?:\d\d? {_MONTH}|{_MONTH} \d\d?\b)(?:,? \d{{4}})?)")
TIME = re.compile(rf"{DATE.pattern}|\b\d\d?:\d\d|\b\d\d? ?[ap]\.?m\b|\b[A-Z][a-z]{{2,5}}day\b")


class Claim(NamedTuple):
    gist: str  # the predicate, its tense and its participants: equal in claims that may clash
    is_denial: bool
    qualifiers: list[str]  # the stems of where, when and how
    times: list[str]  # as its sentence writes them
    is_shifted: bool  # its sentence sets one time against another: "then", "at first"
    is_firm: bool  # "never", or somebody's word: it is not just one step of a story
    is_named: bool  # a name or a number singles out a participant
    repairs: int  # how many remedies the document has told of by then
    sentence: int
    acts: list[int]  # how many verbs of action come before the start of its sentence, and the end
    troubles: list[int]  # likewise, words for trouble
    statement: dict[str, Any]


class Claims:
    def __init__(self, source: Source) -> None:
        self.source, self.wording = source, source.wording
        stems, tags = self.wording.stems, self.wording.tags
        self.troubles = [word for word, stem in enumerate(stems) if stem in TROUBLES]
        self.acts = [
            word for word, tag in enumerate(tags) if tag == "VERB" and stems[word] not in TELLING
        ]
        self.remedies: dict[str, list[int]] = {}
        for word, stem in enumerate(stems):
            if stem in REMEDIES:
                self.remedies.setdefault(stem, []).append(word)

    def __iter__(self) -> Iterator[Claim]:
        for event in self.source.events.values():
            if event.modality == "actual" and (claim := self.claim(event)):
                yield claim

    def claim(self, event: Event) -> Claim | None:
        wording, head = self.wording, self.wording.at(event.head)
        clause = self.clause(head)
        if clause is None or not (roles := self.participants(head, clause)):
            return None
        if self.is_narrowed(clause):
            return None
        sentence = self.source.sentence(event.head)
        text = " ".join(self.source.plain[sentence].split())
        words = wording.within(sentence)
        is_denial = event.polarity == "negative"
        particle = sorted(wording.forms_of(head, "compound:prt", "case"))
        involved = [word for words in roles for word in words]
        is_reported = any(
            wording.stems[word] in TELLING for word in wording.upwards(wording.heads[clause])
        )
        return Claim(
            repr(
                (
                    event.lemma.casefold(),
                    particle,
                    self.tense(clause, event),
                    *map(self.stems, roles),
                )
            ),
            is_denial,
            self.stems(
                self.qualifiers(head) + (self.qualifiers(clause, head) if clause != head else [])
            ),
            sorted(set(TIME.findall(text))),
            bool(SHIFT.search(text)),
            is_reported or bool(re.search(r"\b(?:never|according to)\b", text, re.I)),
            any(wording.tags[word] in ("PROPN", "NUM") for word in involved),
            self.repairs(head),
            self.source.sentence_number(event.head),
            [bisect_left(self.acts, edge) for edge in (words.start, words.stop)],
            [bisect_left(self.troubles, edge) for edge in (words.start, words.stop)],
            self.source.statement(
                "denied" if is_denial else "asserted", wording.span(wording.core(clause))
            ).to_dict(),
        )

    def repairs(self, head: int) -> int:
        """A remedy that is itself at issue does not count."""
        own = self.wording.stems[head]
        return sum(
            bisect_right(words, head) for stem, words in self.remedies.items() if stem != own
        )

    def clause(self, head: int) -> int | None:
        """The word that has the subject: the event's own, or "failed" in "it failed to start"."""
        wording = self.wording
        if wording.relations[head] == "xcomp":
            governor = wording.heads[head]
            return (
                governor
                if wording.forms[governor] in ("failed", "managed", "able", "unable")
                else None
            )
        return head if wording.is_clause(head) else None

    def is_narrowed(self, clause: int) -> bool:
        """A relative clause picks things out, and a clause of time picks an occasion."""
        markers = self.wording.forms_of(clause, "mark")
        relation = self.wording.relations[clause]
        return relation.startswith("acl") or (
            relation == "advcl" and not markers & {"because", "although", "though"}
        )

    def participants(self, head: int, clause: int) -> list[list[int]]:
        """The words for who did it, and to what; none where it is unclear who is meant."""
        wording = self.wording
        subjects = wording.dependents(clause, *SUBJECT)
        objects = wording.dependents(head, *OBJECT)
        if not subjects and not objects:
            return []
        roles: list[list[int]] = []
        for role in (subjects, objects):
            roles.append([])
            for word in role:
                is_pronoun = pronoun(wording.forms[word]) in THIRD_PERSON
                meant = self.referents.get(word, word) if is_pronoun else word
                if not self.is_definite(meant, is_object=wording.relations[word] == "obj"):
                    return []
                roles[-1] += wording.below(meant, without=("appos", "case"))
        return roles

    def is_definite(self, word: int, is_object: bool) -> bool:
        wording = self.wording
        form, marks = wording.forms[word], wording.forms_of(word, "det", "amod", "nummod")
        if wording.tags[word] == "PRON" or form in DEMONSTRATIVES:
            return pronoun(form) in ("we", "i")
        if (marks | {form}) & ONLY_SOME:
            return False
        is_named = wording.tags[word] == "PROPN" or wording.dependents(word, "nmod:poss", "flat")
        is_numbered = word + 1 < len(wording.tags) and wording.tags[word + 1] == "NUM"
        return bool(is_object or is_named or is_numbered or marks & {"the", "no", *DEMONSTRATIVES})

    def qualifiers(self, head: int, apart_from: int = -1) -> list[int]:
        """A reason is one too: "it did not close because of ice" may deny only the reason."""
        wording = self.wording
        return [
            word
            for branch in wording.dependents(head, *QUALIFIERS)
            if branch != apart_from
            if "according" not in wording.forms_of(branch, "case")
            for word in wording.below(branch)
            if wording.forms[word] not in EMPHATIC
        ]

    def stems(self, words: list[int]) -> list[str]:
        wording = self.wording
        return sorted(
            {
                pronoun(wording.forms[word])
                or (wording.forms[word] if wording.tags[word] == "NOUN" else wording.stems[word])
                for word in words
                if wording.tags[word] in (*CONTENT, "NUM", "ADV", "PRON", "X")
                if wording.forms[word] not in NEGATIONS
            }
        )

    def tense(self, clause: int, event: Event) -> str:
        wording = self.wording
        if auxiliaries := wording.dependents(clause, "aux", "aux:pass", "cop"):
            first = wording.forms[auxiliaries[0]]
            return "present" if first in PRESENT else "earlier" if first == "had" else "past"
        lemma = event.lemma.casefold()
        return (
            "present"
            if wording.forms[clause] in (lemma, f"{lemma}s", f"{lemma}es", "has", *PRESENT)
            else "past"
        )

    @cached_property
    def referents(self) -> dict[int, int]:
        """From "it", "he", "she" or "they" to the head of the mention that says who is meant."""
        document = self.source.having("entities")
        openers = {sentence.start for sentence in document.sentences}
        return {
            self.wording.at(mention.head): self.wording.at(
                best_mention(document, entity, openers).head
            )
            for entity in document.entities
            for mention in entity.mentions
            if pronoun(document[mention.span]) in THIRD_PERSON
        }
