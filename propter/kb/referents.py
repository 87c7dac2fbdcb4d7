"""Who is meant: the mention that says most about an entity, and the look-up from a pronoun."""

import re
from collections.abc import Container

from propter.kb.links import match
from propter.kb.store import Store
from propter.kb.terms import Iri, span_of, term
from propter.text.document import Document, Entity, Mention, Span
from propter.text.pronouns import DEMONSTRATIVES, pronoun

SHORT_PHRASE = 6  # words

_REFERENT = "?mention propter:refersTo [ propter:bestMention ?best ] . ?best nif:anchorOf ?text"


def best_mention(document: Document, entity: Entity, sentence_starts: Container[int]) -> Mention:
    """The first name, else the first short phrase. Goes by the text, as words are not stored."""

    def vagueness(mention: Mention) -> tuple[bool, int, bool, bool]:
        text, head = document[mention.span], document[mention.head]
        is_name = head[:1].isupper() and mention.head.start not in sentence_starts
        is_bare = text == head and text.islower()  # such as the verb among an event's mentions
        return _says_nothing(text), max(len(text.split()), SHORT_PHRASE), not is_name, is_bare

    return min(entity.mentions, key=vagueness)


def referents(store: Store, graph: Iri, span: Span) -> list[tuple[Span, Span]]:
    """A mention's IRI follows from its offsets, so each pronoun is looked up directly."""
    excerpts = store.select(
        f"SELECT (SUBSTR(?text, {span.start + 1}, {span.end - span.start}) AS ?excerpt)"
        f" {{ GRAPH {term(graph)} {{ {term(graph)} nif:isString ?text }} }}"
    )
    pronouns = [
        Span(span.start + word.start(), span.start + word.end())
        for row in excerpts
        for word in re.finditer(r"\w+", row["excerpt"] or "")
        if pronoun(word[0])
    ]
    return sorted(
        (span_of(row["mention"]), span_of(row["best"]))
        for row in match(store, graph, _REFERENT, mention=pronouns)
        if not _says_nothing(row["text"])
    )


def _says_nothing(text: str) -> bool:
    return bool(pronoun(text)) or text.lower() in DEMONSTRATIVES
