"""Universal Propositions: PropBank's roles in extra columns of CoNLL-U, or in a file beside it."""

import re
from pathlib import Path

from propter.corpora.conllu import COLUMNS, Sentence, cell_order, read_sentences
from propter.corpora.files import Malformed
from propter.text.document import Argument, Document, Event, Span, Word

NOTHING = ("_", "")
_ROLESET = re.compile(r"\S+\.\w+")
_ARGUMENT = re.compile(r"([\w-]+):(\d{1,9})(?:-(\d{1,9}))?")


def role_name(written: str) -> str:
    """A0 and AM-TMP are ARG0 and ARGM-TMP."""
    return re.sub(r"^((?:[CR]-)?)A(?=[\dMA])", r"\1ARG", written)


def read_events(path: Path, sentence: Sentence, words: list[Word]) -> list[Event]:
    """One sentence's predicates, in the layout of version 1 or 2."""
    if "UP:PRED" in sentence.columns:
        return _listed_events(path, sentence, words)
    if sentence.columns != COLUMNS:
        return []
    # A column for the roleset, then one for each predicate. An argument's span is its head word.
    table = [row.cells[len(COLUMNS) :] for row in sentence.words]
    if any(cells[:1] == ("Y",) for cells in table):  # CoNLL-2009's flag stands before the roleset
        table = [cells[1:] for cells in table]
    events = [
        Event(word.span, word.lemma, cells[0])
        for cells, word in zip(table, words, strict=True)
        if cells and _ROLESET.fullmatch(cells[0])
    ]
    for cells, word in zip(table, words, strict=True):
        for event, role in zip(events, cells[1:], strict=False):
            if role not in (*NOTHING, "V"):
                event.arguments.append(Argument(role_name(role), word.span, word.span))
    return events


def _listed_events(path: Path, sentence: Sentence, words: list[Word]) -> list[Event]:
    def arguments(line: int, cell: str) -> list[tuple[str, Span]]:
        found = []
        for written in cell.split("|") if cell not in NOTHING else ():
            match = _ARGUMENT.fullmatch(written)
            first, last = (int(match[2]), int(match[3] or match[2])) if match else (0, 0)
            if not match or not 0 < first <= last <= len(words):
                raise Malformed(path, line, f"{written!r} is no role on this sentence's words")
            span = Span(words[first - 1].span.start, words[last - 1].span.end)
            found.append((role_name(match[1]), span))
        return found

    events = []
    for (line, cells), word in zip(sentence.words, words, strict=True):
        named = dict(zip(cell_order(sentence.columns), cells, strict=False))
        if named["UP:PRED"] in NOTHING:
            continue
        heads, spans = (arguments(line, named.get(f"UP:ARG{n}", "_")) for n in ("HEADS", "SPANS"))
        event = Event(word.span, word.lemma, named["UP:PRED"])
        for role, head in heads or spans:
            holding = (span for name, span in spans if name == role and span.contains(head))
            event.arguments.append(Argument(role, next(holding, head), head))
        events.append(event)
    return events


def add_propositions(path: Path, documents: list[Document], encoding: str | None) -> None:
    """Lays a stand-off file on its treebank: by `sent_id`, or in order if that has none."""
    places = [(each, words) for each in documents for words in each.sentence_words()]
    ids = {
        (id(each), label.span.start): label.value
        for each in documents
        for label in each.labels
        if label.name == "sentenceId"
    }
    by_id = {ids.get((id(each), words[0].span.start)): (each, words) for each, words in places}
    found = []
    for number, sentence in enumerate(read_sentences(path, encoding)):
        line, key = sentence.rows[0].line, sentence.metadata.get("sent_id")
        if "UP:PRED" not in sentence.columns:
            raise Malformed(path, 1, "global.columns has neither FORM nor UP:PRED")
        place = by_id.get(key) if key and ids else next(iter(places[number : number + 1]), None)
        if place is None:
            raise Malformed(path, line, f"the treebank has no sentence {key or number + 1}")
        document, words = place
        if len(words) != len(sentence.words):
            cause = f"{len(sentence.words)} words, where the treebank has {len(words)}"
            raise Malformed(path, line, cause)
        found.append((document, _listed_events(path, sentence, words)))
    for document, events in found:
        source = document.sources.setdefault("roles", "corpus:propositions")
        document.events += events if source == "corpus:propositions" else []
