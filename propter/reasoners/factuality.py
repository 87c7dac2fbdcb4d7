"""Polarity and modality of events, by rule over Universal Dependencies.

A word's status is the *context* that its place in the tree gives it ("if", "failed to"),
changed by its own negation and modals.
"""

from propter.reasoners import factuality_words as lexicon
from propter.reasoners.factuality_words import FAILS, HOLDS, POSSIBLE, Signature, Status
from propter.text.document import Document, Modality, Word

_MARKERS = ("mark", "case")
_ARGUMENTS = ("nsubj", "nsubj:pass", "obj")
_CLAUSES = ("xcomp", "ccomp", "csubj", "csubj:pass", "acl", "advcl")


def mark_factuality(document: Document) -> None:
    """Set the polarity and modality of every event of `document`, which needs its syntax."""
    tree = _Tree(document.words)
    positions = {word.span: index for index, word in enumerate(document.words)}
    for event in document.events:
        status = tree.status(positions[event.head]) if event.head in positions else HOLDS
        event.polarity = "negative" if status.is_negative else "positive"
        event.modality = status.modality
    document.sources["factuality"] = "rule:factuality"


def _within(outer: Status, inner: Status) -> Status:
    """Two negations cancel out, and the outer modality prevails."""
    modality = inner.modality if outer.modality == "actual" else outer.modality
    return Status(outer.is_negative != inner.is_negative, modality)


class _Tree:
    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.lemmas = [word.lemma.lower() for word in words]
        self.dependents: list[dict[str, list[int]]] = [{} for _ in words]
        for index, word in enumerate(words):
            if word.head >= 0:
                self.dependents[word.head].setdefault(word.relation, []).append(index)
        self.statuses: dict[int, Status] = {}
        self.contexts: dict[int, Status] = {}

    def status(self, word: int) -> Status:
        """Settles the word's ancestors first, each once, with no recursion."""
        unsettled = []
        ancestor = word
        while ancestor >= 0 and ancestor not in self.statuses:
            self.statuses[ancestor] = self.contexts[ancestor] = HOLDS  # should heads form a cycle
            unsettled.append(ancestor)
            ancestor = self.words[ancestor].head
        for each in reversed(unsettled):
            self.statuses[each] = self._settle(each)
        return self.statuses[word]

    def _settle(self, word: int) -> Status:
        is_negated = self._is_negated(word)
        own = Status(is_negated, self._own_modality(word, is_negated))
        head = self.words[word].head
        if head < 0 or self.words[word].relation != "conj":
            self.contexts[word] = self._context(word)
            return _within(self.contexts[word], own)
        # A conjunct shares the first one's context, and its auxiliaries if it has none itself.
        is_main = self.words[head].head < 0 and self._children(word, "nsubj", "nsubj:pass")
        context = self.contexts[word] = self._context(word) if is_main else self.contexts[head]
        coordinators = self._lemmas(word, "cc")
        is_clause = self._is_finite(word) or self._children(word, "nsubj", "nsubj:pass")
        is_contrast = "but" in coordinators or self._children(word, "det")
        if is_clause and ("or" not in coordinators or self._children(word, "nsubj", "aux")):
            return _within(context, own)
        first = self.statuses[head]
        is_negative = is_negated or (first.is_negative and not is_contrast)
        return Status(is_negative, _within(first, own).modality)

    # What the word's own dependents say.

    def _is_negated(self, word: int) -> bool:
        if self._has_negator(word) or self._lemmas(word, *_MARKERS, "cc") & {"instead", "rather"}:
            return True
        if any(map(self._has_negator, self._children(word, "aux", "aux:pass", "cop"))):
            return True
        for adverb in self._children(word, "advmod"):
            if self.lemmas[adverb] in ("long", "longer") and self._has_negator(adverb):
                return True
        return any(map(self._is_nothing, self._children(word, *_ARGUMENTS)))

    def _has_negator(self, word: int) -> bool:
        return any(
            self.lemmas[child] in lexicon.NEGATORS
            and self._lemma_at(child + 1) not in lexicon.NEGATED_INSTEAD
            for child in self._children(word, "advmod", "det", "cc", "cc:preconj", *_MARKERS)
        )

    def _is_nothing(self, argument: int) -> bool:
        if self.lemmas[argument] in lexicon.NEGATIVE_PRONOUNS:
            return self._lemma_at(argument + 1) != "but"
        return bool(self._lemmas(argument, "det", "cc:preconj") & {"no", "neither"})

    def _own_modality(self, word: int, is_negated: bool) -> Modality:
        auxiliaries = self._lemmas(word, "aux")
        has_condition = any(map(self._is_condition, self._children(word, "advcl")))
        if "Mood=Imp" in self.words[word].features or self._has(word, "Mood=Imp", "aux", "cop"):
            return "required"
        if has_condition and (auxiliaries & lexicon.AUXILIARIES.keys() or not self._is_past(word)):
            return "conditional"
        for auxiliary in self._children(word, "aux"):
            if self.lemmas[auxiliary] in lexicon.AUXILIARIES:
                return self._of_modal(word, self.lemmas[auxiliary], is_negated)
        return "possible" if self._lemmas(word, "advmod", "amod") & lexicon.HEDGES else "actual"

    def _of_modal(self, word: int, modal: str, is_negated: bool) -> Modality:
        if "have" in self._lemmas(word, "aux"):
            return "possible" if modal == "must" else lexicon.AUXILIARIES[modal]  # an inference
        if is_negated and modal in ("can", "could", "would"):  # "it would not start"
            return "actual"
        if modal == "would" and any(map(self._is_past, self._children(word, "advcl"))):
            return "actual"  # a habit: "it would crash when the disk filled"
        return lexicon.AUXILIARIES[modal]

    def _is_condition(self, clause: int) -> bool:
        is_concession = "even" in self._lemmas(clause, "advmod")
        markers = self._lemmas(clause, "mark")
        if markers:
            return bool(markers & lexicon.CONDITIONS) and "as" not in markers and not is_concession
        auxiliaries, subjects = (
            self._children(clause, "aux"),
            self._children(clause, *_ARGUMENTS[:2]),
        )
        return bool(auxiliaries and subjects and auxiliaries[0] < subjects[0])  # "had we known"

    # What the word's place in the tree says.

    def _context(self, word: int) -> Status:
        head, relation = self.words[word].head, self.words[word].relation
        if head < 0:
            is_question = any("?" in mark for mark in self._lemmas(word, "punct"))
            return Status(False, "asked") if is_question else HOLDS
        if relation in _CLAUSES:
            return self._clause_context(word, head, relation)
        if relation in (*_ARGUMENTS, "nmod", "obl"):
            return self._noun_context(word, head, relation)
        return HOLDS

    def _clause_context(self, word: int, head: int, relation: str) -> Status:
        markers = self._lemmas(word, "mark")
        governor = self.statuses[head]
        lemma = self._governor_lemma(head)
        if relation == "advcl" and (self._is_condition(word) or markers & lexicon.CONDITIONS):
            return Status(False, "conditional")
        if markers & {"whether", "if"}:
            return Status(False, "asked") if lemma in lexicon.ASKING else POSSIBLE
        if "from" in markers and lemma in lexicon.HINDERING:
            return self._implied((FAILS, HOLDS), head)
        if self._is_finite(word) or relation == "ccomp":
            if relation == "advcl":
                has_modal = bool(self._lemmas(word, "aux") & lexicon.AUXILIARIES.keys())
                is_purpose = "so" in markers and has_modal and not self._is_negated(word)
                return Status(False, "intended") if is_purpose else HOLDS
            if lemma in lexicon.OF_CLAUSE:
                return self._implied(lexicon.OF_CLAUSE[lemma], head)
            return (
                HOLDS
                if lemma in lexicon.FACTIVE or relation == "acl"
                else Status(False, governor.modality)
            )
        is_infinitive = "to" in markers and "VerbForm=Ger" not in self.words[word].features
        if is_infinitive and "too" in self._lemmas(head, "advmod"):
            return self._implied((FAILS, HOLDS), head)
        if relation == "advcl":
            is_result = "only" in self._lemmas(word, "advmod") or self.words[head].upos == "ADJ"
            is_purpose = is_infinitive and not is_result
            return Status(False, "intended" if is_purpose else governor.modality)
        if lemma == "have" and self._is_past(head):  # "had to restart" says that they did
            return governor
        is_going_to = lemma != "go" or (is_infinitive and "Tense=Pres" in self.words[head].features)
        if lemma in lexicon.OF_NONFINITE and is_going_to and (relation != "acl" or markers):
            return self._implied(lexicon.OF_NONFINITE[lemma], head)
        if relation == "acl":
            return (
                self._implied(lexicon.OF_NOUN[lemma], head)
                if markers and lemma in lexicon.OF_NOUN
                else HOLDS
            )
        return governor if relation == "xcomp" else Status(False, governor.modality)

    def _noun_context(self, word: int, head: int, relation: str) -> Status:
        governor = self.statuses[head]
        lemma = self._governor_lemma(head)
        cases = self._lemmas(word, "case")
        determiners = self._lemmas(word, "det")
        if determiners & lexicon.NEGATORS:  # which has negated the governor already
            return Status(False, governor.modality)
        is_complement = relation in ("obj", "nsubj:pass") or (relation == "nmod" and "of" in cases)
        is_reported = lemma == "report" and self.words[head].upos == "VERB"
        if is_complement and lemma in lexicon.OF_NOUN and not is_reported:
            return self._implied(lexicon.OF_NOUN[lemma], head)
        if "any" in determiners and governor.is_negative:
            return governor
        # "may cause an outage" leaves the outage open; "may explain the outage" does not.
        is_definite = self._has(word, "Definite=Def", "det") or self._has(word, "Dem", "det")
        if is_definite or self._children(word, "nmod:poss"):
            return HOLDS
        is_outcome = relation == "obj" or (relation == "obl" and cases & {"to", "in"})
        return Status(False, governor.modality) if is_outcome else HOLDS

    def _implied(self, signature: Signature, head: int) -> Status:
        governor = self.statuses[head]
        return _within(Status(False, governor.modality), signature[governor.is_negative])

    def _governor_lemma(self, head: int) -> str:
        is_rule_out = self.lemmas[head] == "rule" and self._children(head, "compound:prt")
        return "rule_out" if is_rule_out else self.lemmas[head]

    # The tree.

    def _children(self, word: int, *relations: str) -> list[int]:
        dependents = self.dependents[word]
        return [child for each in relations if each in dependents for child in dependents[each]]

    def _lemmas(self, word: int, *relations: str) -> set[str]:
        return {self.lemmas[child] for child in self._children(word, *relations)}

    def _lemma_at(self, index: int) -> str:
        return self.lemmas[index] if index < len(self.lemmas) else ""

    def _has(self, word: int, feature: str, *relations: str) -> bool:
        return any(
            feature in self.words[each].features for each in self._children(word, *relations)
        )

    def _verbs(self, word: int) -> list[Word]:
        return [
            self.words[each] for each in (word, *self._children(word, "aux", "aux:pass", "cop"))
        ]

    def _is_finite(self, word: int) -> bool:
        return any("VerbForm=Fin" in verb.features for verb in self._verbs(word))

    def _is_past(self, word: int) -> bool:
        return any("Tense=Past|VerbForm=Fin" in verb.features for verb in self._verbs(word))
