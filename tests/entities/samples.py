"""Parsed documents, built without a model."""

import re
from collections import defaultdict

from propter.text.document import Document, Entity, Mention, Span, Word


def parsed(*sentences: str) -> Document:
    """A word is `form`, or `form/relation/entity` if a mention. All hang on the `*` verb."""
    document = Document("sample", "")
    mentions = defaultdict(list)
    for sentence in sentences:
        tokens, start = sentence.split(), len(document.text)
        root = len(document.words) + next(n for n, each in enumerate(tokens) if each[0] == "*")
        for token in tokens:
            form, relation, entity = [*token.lstrip("*").split("/"), "dep", ""][:3]
            span = Span(len(document.text), len(document.text) + len(form))
            upos = "PRON" if re.fullmatch("s?he|him|her|it", form.lower()) else "NOUN"
            head = -1 if token[0] == "*" else root
            document.words.append(Word(span, form, upos, "_", head, relation))
            document.text += form + " "
            if entity:
                mentions[entity].append(Mention(span, span))
        document.sentences.append(Span(start, len(document.text) - 1))
    document.entities = [Entity("person", each) for each in mentions.values()]
    return document
