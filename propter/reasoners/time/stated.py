"""The order that a text states: of events against times, and by "before" and "after"."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from propter.reasoners.time.clauses import Clauses
from propter.reasoners.time.entries import Entry
from propter.text.document import Span
from propter.text.times import Order, TemporalLink, Tense, TimeExpression

# How an event stands to a time, by the word before that time. None is not an order.
BY_PREPOSITION: dict[str, Order | None] = {
    **dict.fromkeys(("on", "at", "in", "during", "around", "about", "of"), "during"),
    **dict.fromkeys(("since", "from", "between", "starting"), "overlapped-by"),
    **dict.fromkeys(("until", "till", "through"), "overlaps"),
    **{"before": "before", "prior to": "before", "after": "after", "following": "after"},
    **dict.fromkeys(("by", "for", "to", "and", "than", "with", "as of", "over", "unlike"), None),
}
PREPOSITION = re.compile(
    rf"""\b({"|".join(BY_PREPOSITION).replace(" ", "[ ]")})\s+
    (?:(?:the|about|around|approximately|roughly|early|late|mid|ca\.)[\s-]+|~
      |(?:morning|afternoon|evening|night|end|start|beginning|spring|summer|autumn|winter)\sof\s)*\Z""",
    re.I | re.VERBOSE,
)
ONWARDS = re.compile(r"\s?(?:to|until|till|through|on(?:wards?)?\b|[–—-])")
AGAIN = re.compile(r"\bagain\s+(?:\w+\s+)?\Z")
MAIN_FIRST = {"before": True, "prior": True, "until": True}
MAIN_FIRST |= {"after": False, "following": False, "once": False}
NOT_OF_TIME = ("name", "model", "pattern", "look", "seek", "chase", "go", "appear", "testify")
MODIFIERS = ("obl", "obl:unmarked", "advmod", "nmod", "nmod:unmarked", "nmod:poss", "compound")
WITHIN_A_TIME = ("morning", "afternoon", "evening", "night", "end", "start", "beginning")
SEASONS = ("spring", "summer", "autumn", "winter")


def time_links(
    clauses: Clauses, tenses: dict[int, Tense], entries: list[Entry]
) -> Iterator[TemporalLink]:
    """An event's own time prevails over the stamp of its entry."""
    stamps = {entry.stamp for entry in entries}
    timed = set()
    for time in clauses.document.times:
        is_point = time.type in ("DATE", "TIME") and not time.value.endswith("REF")
        if is_point and time.span not in stamps:
            start = time.span.start
            is_repeat = AGAIN.search(clauses.document.text, max(start - 24, 0), start)
            for word, order in _modified(clauses, time):
                if is_repeat and word in timed:
                    continue  # "on Monday, then again on Friday" is two events
                timed.add(word)
                is_fronted = time.span < clauses.words[word].span
                shaped = _shaped(order, tenses.get(word), ":" in time.value, is_fronted)
                yield TemporalLink(clauses.events[word].head, shaped, time.span)
    values = {time.span: time.value for time in clauses.document.times}
    for stamp, body in entries:
        for word in _reported(clauses, body):
            if word not in timed and clauses.events[word].modality in ("actual", "required"):
                order = _shaped("during", tenses.get(word), ":" in values[stamp], True)
                yield TemporalLink(clauses.events[word].head, order, stamp)


def clause_links(clauses: Clauses) -> Iterator[TemporalLink]:
    """Only the starts are ordered: what comes "after the disk was full" finds it full still."""
    for index, word in enumerate(clauses.words):
        signal = word.lemma.lower()
        if word.relation not in ("mark", "case") or (signal not in (*MAIN_FIRST, "during")):
            continue
        if clauses.lemma(index + 1) in MAIN_FIRST:
            continue  # in "until after", the second word gives the order
        clause = word.head
        main = clauses.words[clause].head
        if clauses.words[clause].relation not in ("advcl", "obl", "nmod", "acl") or main < 0:
            continue
        is_idiom = clauses.lemma(main) in NOT_OF_TIME and main == index - 1
        for one in [] if is_idiom else filter(clauses.happened, clauses.events_of(main)):
            for other in filter(clauses.happened, clauses.events_of(clause)):
                first, second = clauses.events[one].head, clauses.events[other].head
                if signal == "during":
                    if clauses.words[one].upos == "VERB" and clauses.lemma(one) != "be":
                        yield TemporalLink(first, "during", second)
                elif MAIN_FIRST[signal]:
                    yield TemporalLink(first, "begins-before", second)
                else:
                    yield TemporalLink(second, "begins-before", first)


def first_sentence(sentences: list[Span], body: Span) -> Span:
    number = bisect_right(sentences, body.start, key=lambda sentence: sentence.end)
    end = sentences[number].end if number < len(sentences) else body.end
    return Span(body.start, min(end, body.end))


def _shaped(order: Order, tense: Tense | None, is_clock: bool, is_fronted: bool) -> Order:
    """What is going on at a clock time, or is done by then, began before it."""
    if order != "during" or not tense or not is_clock:
        return order
    if tense.vendler == "state" or tense.aspect.endswith("progressive"):
        return "contains"
    return "begins-before" if tense.aspect == "perfect" and is_fronted else order


def _modified(clauses: Clauses, time: TimeExpression) -> Iterator[tuple[int, Order]]:
    words, inside = clauses.words, clauses.within(time.span)
    lead = PREPOSITION.search(clauses.document.text, max(time.span.start - 48, 0), time.span.start)
    order = BY_PREPOSITION[lead[1].lower()] if lead else "during"
    tops = [word for word in inside if words[word].head not in inside]
    top = next((word for word in tops if words[word].relation in MODIFIERS), None)
    text = clauses.document.text
    if lead and lead[1].lower() == "from" and not ONWARDS.match(text, time.span.end):
        return  # "a backup from yesterday"
    if inside and order and lead and lead[1].istitle() and text.startswith(",", time.span.end):
        yield from ((word, order) for word in clauses.events_of(_clause_after(clauses, inside[-1])))
        return
    if top is None or order is None:
        return
    if clauses.lemma(words[top].head) in WITHIN_A_TIME + SEASONS:
        top = words[top].head
    if (clause := words[top].head) < 0:
        return
    # A time that opens a sentence also holds for "... and restarted it".
    shared = clauses.children(clause, "conj") if top < clause and order == "during" else []
    shared = [
        each for each in shared if not clauses.children(each, "advmod", "obl", "obl:unmarked")
    ]
    for each in (clause, *(shared if ":" not in time.value else [])):
        yield from ((word, order) for word in clauses.events_of(each))


def _clause_after(clauses: Clauses, word: int) -> int:
    """The clause that "On 5 March," opens. Parsers often trip over such a date's commas."""
    words = clauses.words
    while words[word].head >= 0 and not (clauses.is_verbal(word) and words[word].relation != "acl"):
        word = words[word].head
    return word


def _reported(clauses: Clauses, body: Span) -> Iterator[int]:
    """The main events of an entry's first sentence. What follows often explains, and looks back."""
    words = clauses.words
    inside = clauses.within(first_sentence(clauses.document.sentences, body))
    for top in (word for word in inside if words[word].head not in inside):
        is_noun = not clauses.is_verbal(top)
        later = clauses.children(top, "conj", *["acl"] * is_noun)
        # A noun names what was seen then, and may be older: "14:05 Disk failure".
        for clause in [top] * (not is_noun) + later:
            if clause in inside and clauses.is_verbal(clause):
                yield from clauses.events_of(clause)
