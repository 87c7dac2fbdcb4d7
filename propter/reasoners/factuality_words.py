"""The words that bear on whether an event happened.

Each governor has an implication signature: the status of its complement where the governor
holds, and where it is negated.
"""

from typing import NamedTuple

from propter.text.document import Modality


class Status(NamedTuple):
    is_negative: bool = False
    modality: Modality = "actual"


HOLDS = Status()
FAILS = Status(True)
POSSIBLE = Status(False, "possible")

Signature = tuple[Status, Status]


def _table(*rows: tuple[str, Status, Status]) -> dict[str, Signature]:
    return {lemma: (held, negated) for lemmas, held, negated in rows for lemma in lemmas.split()}


def _modal(lemmas: str, modality: Modality) -> tuple[str, Status, Status]:
    return lemmas, Status(False, modality), Status(True, modality)


# Governors of an infinitive or a gerund. Any other passes on its own status, as "manage" does.
OF_NONFINITE = _table(
    (
        "fail failure neglect forget unable inability incapable impossible refuse refusal decline "
        "avoid prevent refrain deny stop cease",
        FAILS,
        HOLDS,
    ),
    _modal(
        "want wish hope plan intend intention aim mean try attempt effort seek decide decision "
        "agree promise offer propose prepare schedule design like consider threaten",
        "intended",
    ),
    _modal(
        "need have require necessary suppose ought ask tell order instruct advise urge recommend",
        "required",
    ),
    _modal("seem appear likely believe think suspect assume risk", "possible"),
    _modal("go about expect due", "future"),
    ("unlikely", Status(True, "possible"), POSSIBLE),
    ("possible", POSSIBLE, FAILS),
)
# Governors of a that-clause. With any other, the clause is taken at its word.
OF_CLAUSE = _table(
    ("deny disprove refute rule_out false untrue", FAILS, POSSIBLE),
    ("evidence sign indication proof true", HOLDS, FAILS),
    ("say report show indicate confirm mean prove clear sure certain", HOLDS, POSSIBLE),
    ("doubt unlikely", Status(True, "possible"), HOLDS),
    ("possible possibility chance risk", POSSIBLE, FAILS),
    _modal(
        "think believe belief suspect suspicion assume assumption guess suppose speculate "
        "hypothesize hypothesis theory seem appear likely probable fear worry allege suggest",
        "possible",
    ),
    _modal("hope wish", "intended"),
    _modal("recommend require demand request", "required"),
    _modal("expect predict", "future"),
)
# Governors of a noun, as their object or after "of".
OF_NOUN = _table(
    ("prevent avoid avert lack absence", FAILS, HOLDS),
    ("rule_out", FAILS, POSSIBLE),
    ("evidence sign indication report", HOLDS, FAILS),
    ("suspect fear risk possibility chance danger threat", POSSIBLE, FAILS),
    _modal("plan propose intend schedule", "intended"),
    _modal("need require recommend", "required"),
    _modal("expect predict forecast", "future"),
)
HINDERING = {"prevent", "stop", "keep", "block", "prohibit", "bar", "ban", "refrain"}  # ... from
FACTIVE = {"know", "notice", "realize", "realise", "discover", "learn", "note", "regret", "aware"}
ASKING = {"ask", "wonder", "question"}

NEGATORS = {"not", "n't", "n’t", "never", "no", "neither", "nor", "without"}
NEGATIVE_PRONOUNS = {"nobody", "no-one", "nothing", "none", "neither", "nowhere"}
NEGATED_INSTEAD = {"only", "just", "merely", "least"}  # "not only failed" denies no failure
HEDGES = {"perhaps", "maybe", "possibly", "probably", "likely", "presumably", "potentially"}
HEDGES |= {"allegedly", "supposedly", "possible", "potential", "suspect", "allege", "alleged"}
AUXILIARIES: dict[str, Modality] = {
    **dict.fromkeys(("can", "could", "may", "might"), "possible"),
    **dict.fromkeys(("must", "should", "ought"), "required"),
    **dict.fromkeys(("will", "shall"), "future"),
    "would": "conditional",
}
CONDITIONS = {"if", "unless", "provided", "lest"}
