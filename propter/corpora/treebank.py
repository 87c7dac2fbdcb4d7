"""The sentences of a CoNLL-U file as a document: its text, words, trees and predicates."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from propter.corpora.conllu import (
    COLUMNS,
    FORM,
    ID,
    MISC,
    Row,
    Sentence,
    misc_fields,
    read_documents,
    row_order,
)
from propter.corpora.propositions import read_events
from propter.text.document import UNATTACHED, Block, Document, Span, Word


class Treebank(NamedTuple):
    document: Document
    rows: list[dict[str, Any]]  # for each word, its "misc" by key
    sentence_ids: list[str]


def read_treebank(path: Path) -> Iterator[Treebank]:
    """For training. Sentences marked as lacking their PropBank labels are left out."""
    for given in read_documents(path):
        if sentences := [each for each in given if each.metadata.get("propbank") != "no-up"]:
            document = assemble(path, sentences)
            rows = [{"misc": misc_fields(word.misc)} for word in document.words]
            yield Treebank(document, rows, [each.metadata.get("sent_id", "") for each in sentences])


def assemble(path: Path, sentences: list[Sentence]) -> Document:
    """The text is the tokens, spaced as `SpaceAfter` says, with a blank line at each `newpar`."""
    document = Document(sentences[0].document_id or path.stem, "")
    document.sources = {"sentences": path.stem, "syntax": path.stem}
    parts: list[str] = []
    for sentence in sentences:
        opens = not parts or any(key.startswith("newpar") for key in sentence.metadata)
        start, first = 0, len(document.words)
        if parts:
            parts[-1] = parts[-1][: document.sentences[-1].end - document.sentences[-1].start]
            parts.append("\n\n" if opens else " ")
            start = document.sentences[-1].end + len(parts[-1])
        parts.append(_add_words(document.words, sentence, start))
        span = Span(start, document.words[-1].span.end)
        document.sentences.append(span)
        block_start = start if opens else document.blocks.pop().span.start
        document.blocks.append(Block("paragraph", Span(block_start, span.end)))
        document.events += read_events(path, sentence, document.words[first:])
    document.text = "".join(parts)
    if document.events or (sentences[0].columns == COLUMNS and document.words[0].others):
        document.sources["roles"] = path.stem
    return document


def _add_words(words: list[Word], sentence: Sentence, offset: int) -> str:
    """Gives the sentence's text. Words that do not spell their token all have its span."""
    first, parts = len(words), []
    for token, rows in _tokens(sentence):
        surface = token.cells[FORM]
        is_spelt = surface == "".join(row.cells[FORM] for row in rows)
        start = offset
        for row in rows:
            _, form, lemma, upos, xpos, features, head, relation, enhanced, misc = row.cells[:10]
            span = Span(start, start + len(form if is_spelt else surface))
            start = span.end if is_spelt else start
            place = UNATTACHED if head == "_" else first + int(head) - 1 if head != "0" else -1
            rest = xpos, enhanced, misc, "" if is_spelt else form, row.cells[10:]
            words.append(Word(span, lemma, upos, features, place, relation, *rest))
        parts.append(surface + " " * (misc_fields(token.cells[MISC]).get("SpaceAfter") != "No"))
        offset += len(parts[-1])
    return "".join(parts)


def _tokens(sentence: Sentence) -> Iterator[tuple[Row, list[Row]]]:
    """Each token of the text, with its words."""
    covered = 0
    for row in sentence.rows:
        number, part = row_order(row.cells[ID])
        if part <= 0 and number > covered:
            covered = -part or number
            yield row, sentence.words[number - 1 : covered]
