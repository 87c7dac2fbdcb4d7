"""Tense and aspect from a clause's auxiliaries, and its Vendler class from verb and object."""

from propter.reasoners.time import verbs
from propter.reasoners.time.clauses import AUXILIARIES, Clauses
from propter.text.times import Tense

FUTURE = ("will", "shall", "'ll", "wo")
GOALS = ("to", "into", "onto", "across")
LENGTHS = ("second", "minute", "hour", "day", "week", "month", "year")
MOST_STEPS = 8  # up a tree


def find_tenses(clauses: Clauses) -> dict[int, Tense]:
    """Of each event that is a verb or has a copula, by its word."""
    tenses = {}
    for word, event in clauses.events.items():
        clause = clauses.clause_of(word)
        if clauses.is_verbal(clause):
            tense, aspect = tense_and_aspect(clauses, clause)
            tenses[word] = Tense(event.head, tense, aspect, _vendler(clauses, clause, aspect))
    return tenses


def governing_tense(clauses: Clauses, word: int) -> str:
    """Where the nearest clause above the word points: a plan is future, and a perfect past."""
    for _ in range(MOST_STEPS):
        if word < 0:
            break
        event = clauses.events.get(word)
        if event and event.modality in ("future", "intended", "required"):
            return "future"
        tense, aspect = tense_and_aspect(clauses, word) if clauses.is_verbal(word) else ("", "")
        if "would" in clauses.lemmas(word, "aux"):
            return "future"
        if tense:
            return "past" if tense == "present" and aspect.startswith("perfect") else tense
        word = clauses.words[word].head
    return ""


def tense_and_aspect(clauses: Clauses, clause: int) -> tuple[str, str]:
    words = clauses.words
    group = sorted(
        [*_auxiliaries(clauses, clause), *[clause] * (words[clause].upos in ("VERB", "AUX"))]
    )
    if not group:
        return "", ""
    lemmas = [clauses.lemma(word) for word in group]
    first = words[group[0]].features
    is_perfect = "have" in lemmas[:-1]
    is_progressive = any(
        lemma == "be" and clauses.document[words[after].span].lower().endswith("ing")
        for lemma, after in zip(lemmas, group[1:], strict=False)
    )
    if (lemmas[0] in FUTURE and group[1:]) or _is_going_to(clauses, clause):
        tense = "future"
    elif "VerbForm=Fin" in first or _is_headline(clauses, clause, group):
        tense = "past" if "Tense=Past" in first else "present" if "Tense=Pres" in first else ""
    else:
        tense = ""
    aspect = "-".join(["perfect"] * is_perfect + ["progressive"] * is_progressive)
    return tense, aspect or ("simple" if tense else "")


def _auxiliaries(clauses: Clauses, clause: int) -> list[int]:
    """In "had failed and restarted", the second verb shares those of the first."""
    own, word = clauses.children(clause, *AUXILIARIES), clauses.words[clause]
    is_bare = not own and "VerbForm=Fin" not in word.features
    if is_bare and word.relation == "conj" and not clauses.children(clause, "nsubj", "nsubj:pass"):
        return clauses.children(word.head, "aux", "aux:pass")
    return own


def _is_headline(clauses: Clauses, clause: int, group: list[int]) -> bool:
    """As logs have it: "Rollback started"."""
    word = clauses.words[clause]
    return group == [clause] and word.head < 0 and "Tense=Past" in word.features


def _is_going_to(clauses: Clauses, clause: int) -> bool:
    word = clauses.words[clause]
    if word.relation != "xcomp" or clauses.document[clauses.words[word.head].span] != "going":
        return False
    return any(
        "Tense=Pres" in clauses.words[each].features for each in clauses.children(word.head, "aux")
    )


def _vendler(clauses: Clauses, clause: int, aspect: str) -> str:
    lemma = clauses.lemma(clause)
    if clauses.children(clause, "cop") or lemma in verbs.STATES:
        return "activity" if aspect.endswith("progressive") else "state"
    if lemma in verbs.ACHIEVEMENTS:
        return "achievement"
    phrases = [
        (case, clauses.lemma(each) in LENGTHS)
        for each in clauses.children(clause, "obl")
        for case in clauses.lemmas(each, "case")
    ]
    if ("for", True) in phrases:
        return "activity"
    has_goal = ("in", True) in phrases or any(case in GOALS for case, _ in phrases)
    if has_goal or clauses.children(clause, "compound:prt", "ccomp"):
        return "accomplishment"
    themes = clauses.children(clause, "obj", "nsubj:pass")
    is_bounded = any(_is_bounded(clauses, theme) for theme in themes)
    is_result = not themes and "Voice=Pass" in clauses.words[clause].features
    is_telic = (is_bounded or is_result) and lemma not in verbs.ACTIVITIES
    return "accomplishment" if is_telic else "activity"


def _is_bounded(clauses: Clauses, noun: int) -> bool:
    """Writing "a letter" has an end, and writing "letters" has none."""
    is_named = clauses.words[noun].upos in ("PROPN", "PRON", "NUM")
    return is_named or bool(clauses.children(noun, "det", "nummod", "nmod:poss"))
