"""English personal, possessive and reflexive pronouns."""

_PARADIGMS = (
    "i me my mine myself",
    "we us our ours ourselves",
    "you your yours yourself yourselves",
    "he him his himself",
    "she her hers herself",
    "it its itself",
    "they them their theirs themselves",
)
_SUBJECT_FORMS = {form: forms[0] for forms in map(str.split, _PARADIGMS) for form in forms}

DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})


def pronoun(text: str) -> str | None:
    """The subject form of a pronoun, in lower case: "we" for "Our". None for "US" or "IT"."""
    return None if len(text) > 1 and text.isupper() else _SUBJECT_FORMS.get(text.lower())
