"""CoNLL-U files: Universal Dependencies, with or without PropBank columns."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import conllu
from conllu.parser import DEFAULT_FIELDS

from propter.text.document import Argument, Block, Document, Event, Span, Word

MOST_PREDICATES = 64
FIELDS = (*DEFAULT_FIELDS, "roleset", *(f"role{number}" for number in range(MOST_PREDICATES)))
AS_WRITTEN = {name: (lambda line, i: line[i]) for name in ("feats", "deps", "xpos")}


class Treebank(NamedTuple):
    document: Document
    rows: list[dict[str, Any]]  # the columns of each word
    sentence_ids: list[str]


def read_treebank(path: Path) -> Iterator[Treebank]:
    """The documents of a file. Sentences marked as lacking their PropBank labels are left out."""
    sentences: list[conllu.TokenList] = []
    with path.open(encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file, fields=FIELDS, field_parsers=AS_WRITTEN):
            if "newdoc id" in sentence.metadata and sentences:
                yield assemble(sentences, path.stem)
                sentences = []
            if sentence.metadata.get("propbank") != "no-up":
                sentences.append(sentence)
    if sentences:
        yield assemble(sentences, path.stem)


def assemble(sentences: list[conllu.TokenList], source: str) -> Treebank:
    document = Document(sentences[0].metadata.get("newdoc id", source), "")
    document.sources = {"sentences": source, "syntax": source}
    rows = []
    for sentence in sentences:
        opens = not document.blocks or any(key.startswith("newpar") for key in sentence.metadata)
        if document.text:
            document.text = document.text.rstrip() + ("\n\n" if opens else " ")
        start, first = len(document.text), len(document.words)
        own_rows = add_words(document, sentence)
        span = Span(start, document.words[-1].span.end)
        document.sentences.append(span)
        block_start = start if opens else document.blocks.pop().span.start
        document.blocks.append(Block("paragraph", Span(block_start, span.end)))
        document.events += read_events(own_rows, document.words[first:])
        rows += own_rows
    if "roleset" in rows[0]:
        document.sources["roles"] = source
    return Treebank(document, rows, [each.metadata.get("sent_id", "") for each in sentences])


def add_words(document: Document, sentence: conllu.TokenList) -> list[dict[str, Any]]:
    first = len(document.words)
    rows: list[dict[str, Any]] = []
    token_end, spaced = 0, True  # a multiword token is written as its words, with no space between
    for row in sentence:
        number = row["id"]
        if isinstance(number, tuple) and number[1] == ".":
            continue
        if isinstance(number, tuple) or number > token_end:
            token_end = number[2] if isinstance(number, tuple) else number
            spaced = (row["misc"] or {}).get("SpaceAfter") != "No"
        if isinstance(number, int):
            span = Span(len(document.text), len(document.text) + len(row["form"]))
            head = first + row["head"] - 1 if row["head"] else -1
            word = Word(span, row["lemma"], row["upos"], row["feats"], head, row["deprel"])
            document.words.append(word)
            document.text += row["form"] + " " * (spaced and number == token_end)
            rows.append(row)
    return rows


def read_events(rows: list[dict[str, Any]], words: list[Word]) -> list[Event]:
    """One sentence's predicates. An argument's span is its head word."""
    events = [
        Event(word.span, word.lemma, row["roleset"])
        for row, word in zip(rows, words, strict=True)
        if row.get("roleset", "_") not in ("_", "")
    ]
    for number, event in enumerate(events):
        for row, word in zip(rows, words, strict=True):
            if (role := row.get(f"role{number}", "_")) not in ("_", "", "V"):
                event.arguments.append(Argument(role, word.span, word.span))
    return events
