"""The English Web Treebank: today's syntax, joined with PropBank's roles."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from propter.corpora.examples import Example
from propter.corpora.treebank import Treebank, read_treebank
from propter.text.document import Argument, Document, Event, Span


def treebanks(folder: Path) -> Iterator[Treebank]:
    for path in sorted(folder.rglob("*.conllu")):
        yield from read_treebank(path)


def read_syntax(data: Path, split: str) -> list[Example]:
    return [Example(each.document) for each in treebanks(data / "ud-ewt" / split)]


def read_roles(data: Path, split: str) -> list[Example]:
    return [Example(each.document) for each in treebanks(data / "propbank-ewt-heads" / split)]


def read_joined(data: Path, split: str) -> list[Example]:
    """The roles were laid on an older release, with other words: they move over by character."""
    older = {
        sentence_id: (each.document, span)
        for each in treebanks(data / "propbank-ewt-heads" / split)
        for sentence_id, span in zip(each.sentence_ids, each.document.sentences, strict=True)
    }
    examples = []
    for document, _, sentence_ids in treebanks(data / "ud-ewt" / split):
        for sentence_id, span in zip(sentence_ids, document.sentences, strict=True):
            if sentence_id in older:
                document.events += moved_events(*older[sentence_id], document, span)
        document.sources["roles"] = "propbank-ewt-heads"
        examples.append(Example(document))
    return examples


def moved_events(old: Document, old_sentence: Span, new: Document, sentence: Span) -> list[Event]:
    before = [at for at in range(*old_sentence) if not old.text[at].isspace()]
    after = [at for at in range(*sentence) if not new.text[at].isspace()]
    if len(before) != len(after):
        return []
    place = dict(zip(before, after, strict=True))

    def move(span: Span) -> Span:
        return Span(place[span.start], place[span.end - 1] + 1)

    return [
        replace(
            event,
            head=move(event.head),
            arguments=[Argument(role, move(s), move(head)) for role, s, head in event.arguments],
        )
        for event in old.events
        if old_sentence.contains(event.head)
    ]
