"""CoNLL-2012's columns, PropBank's `.gold_conll`, and files of only words and coreference."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from propter.corpora.brackets import Unbalanced, bracketed
from propter.corpora.conllu import Row
from propter.corpora.corefud import UNTYPED
from propter.corpora.files import Malformed, read_text
from propter.text.annotations import Annotation, Label
from propter.text.document import (
    UNATTACHED,
    Argument,
    Block,
    Document,
    Entity,
    Event,
    Mark,
    Mention,
    Span,
    Word,
)

TAG, PARSE, LEMMA, ROLESET, PROPBANK_ROLES, SPEAKER, NAMES, ROLES = range(4, 12)
LONGEST_SENTENCE = 300  # words; a file that is one longer run marks no sentences
NOTHING = ("-", "_", "")
ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"/.": ".", "/?": "?", "/-": "-"},
}
_BEGIN = re.compile(r"#\s*begin document\s*\(?([^()]*?)\)?(?:;\s*(?:part )?(\S*))?\s*")


class Part(NamedTuple):
    name: str
    has_header: bool  # PropBank's files have none, and no coreference
    sentences: list[list[Row]]


def read_parts(path: Path, encoding: str | None = None) -> Iterator[Part]:
    part = Part("", False, [])
    rows: list[Row] = []
    for number, line in enumerate([*read_text(path, encoding).split("\n"), ""], 1):
        if line.strip() and not line.startswith("#"):
            cells = line.rstrip(" ").split("\t") if "\t" in line else line.split()
            rows.append(Row(number, tuple(cells)))
            continue
        if rows:
            part.sentences.append(rows)
            rows = []
        if begin := _BEGIN.fullmatch(line):
            if part.sentences:
                yield part
            part = Part("-".join(filter(None, begin.groups())), True, [])
    if part.sentences:
        yield part


def read_conll(path: Path, encoding: str | None = None) -> Iterator[Document]:
    for part in read_parts(path, encoding):
        rows = [row for sentence in part.sentences for row in sentence]
        is_full = all(len(cells) > 4 and (cells[1] + cells[2]).isdigit() for _, cells in rows[:9])
        document = spaced_document(path, part, 3 if is_full else 1)
        document.sources["tokens"] = path.stem
        for sentence, words in zip(part.sentences, document.sentence_words(), strict=True):
            if is_full:
                _add_columns(path, document, sentence, words, part.has_header)
        if part.has_header or not is_full:
            _add_coreference(path, document, rows)
        if len(part.sentences) > 1 or len(rows) <= LONGEST_SENTENCE:
            document.sources["sentences"] = path.stem
        else:
            document.sentences = []
        yield document


def spaced_document(path: Path, part: Part, column: int) -> Document:
    """The format keeps neither spacing nor paragraphs: all is one block of words and spaces."""
    document, forms, offset = Document(part.name, ""), [], 0
    for rows in part.sentences:
        start = offset
        for line, cells in rows:
            if len(cells) <= column + 1 or not cells[column - 1].isdigit():
                raise Malformed(path, line, "expected a word's number, the word and more columns")
            forms.append(ESCAPES.get(cells[column], cells[column].strip() or "_"))
            span = Span(offset, offset + len(forms[-1]))
            document.words.append(Word(span, "_", "_", "_", UNATTACHED, "_"))
            offset = span.end + 1
        document.sentences.append(Span(start, offset - 1))
        document.lines.append(Mark(start, rows[0].line))
    document.text = " ".join(forms)
    document.blocks = [Block("paragraph", Span(0, len(document.text)))]
    return document


def _add_columns(
    path: Path, document: Document, rows: list[Row], words: list[Word], is_2012: bool
) -> None:
    first, spare = (ROLES, 1) if is_2012 else (PROPBANK_ROLES, 0)
    if len(rows[0].cells) < first + spare:
        return  # only words and coreference
    events = []
    for (line, cells), word in zip(rows, words, strict=True):
        if len(cells) != len(rows[0].cells):
            cause = f"{len(cells)} columns, where the sentence opens with {len(rows[0].cells)}"
            raise Malformed(path, line, cause)
        word.xpos = "_" if cells[TAG] in NOTHING else cells[TAG]
        word.misc = "_" if cells[PARSE] in NOTHING else f"Parse={cells[PARSE]}"
        if (sense := cells[ROLESET]) not in NOTHING:
            roleset = sense if "." in sense else f"{cells[LEMMA]}.{sense}"
            events.append(Event(word.span, cells[LEMMA], roleset))
    columns = range(first, len(rows[0].cells) - spare)
    if events and len(events) != len(columns):
        cause = f"{len(events)} predicates, but {len(columns)} columns of roles"
        raise Malformed(path, rows[0].line, cause)
    for event, column in zip(events, columns, strict=False):
        spans = _starred(path, rows, words, column)
        event.arguments = [Argument(role, s, s) for role, s in spans if role not in ("V", "C-V")]
        document.sources["roles"] = path.stem
    document.events += events
    if is_2012 and rows[0].cells[SPEAKER] not in NOTHING:
        sentence = Span(words[0].span.start, words[-1].span.end)
        document.labels.append(Label(sentence, "speaker", rows[0].cells[SPEAKER]))
    for category, span in _starred(path, rows, words, NAMES) if is_2012 else ():
        key = f"name{len(document.annotations) + 1}"
        document.annotations.append(Annotation(key, category, [span]))
        document.sources["annotations"] = path.stem


def _starred(path: Path, rows: list[Row], words: list[Word], column: int) -> list[tuple[str, Span]]:
    """The labelled spans of a column such as `(ARG0*`, `*`, `*)`."""
    found, opened = [], []
    for (line, cells), word in zip(rows, words, strict=True):
        labels = re.findall(r"\(([^()*]+)", cells[column])
        opened += [(label, word.span.start, line) for label in labels]
        for _ in range(cells[column].count(")")):
            if not opened:
                raise Malformed(path, line, f"column {column + 1} closes what was never opened")
            label, start, _line = opened.pop()
            found.append((label, Span(start, word.span.end)))
    if opened:
        raise Malformed(path, opened[0][2], f"{opened[0][0]} is never closed")
    return sorted(reversed(found), key=lambda each: (each[1].start, -each[1].end))


def _add_coreference(path: Path, document: Document, rows: list[Row]) -> None:
    cells = ((word.span, row.cells[-1]) for word, row in zip(document.words, rows, strict=True))
    try:
        chains = bracketed(cells)
    except Unbalanced as problem:
        raise Malformed(path, rows[problem.cell].line, str(problem)) from None
    for key, chain in chains.items():
        typed = re.match(r"([a-z]+)-\d", key)  # as GUM writes them: person-1
        mentions = sorted({Mention(span, span) for span, _ in chain})
        document.entities.append(Entity(typed[1] if typed else UNTYPED, mentions))
        document.sources["entities"] = path.stem
