"""Documents with model-labelled why-questions: `explained`, and the project's own labels."""

import json
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from propter.corpora.examples import Example, Omission, Question
from propter.text.document import Document, Span
from propter.text.markdown import read_markdown
from propter.text.plain import read_plain


def json_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def read_explained(data: Path, split: str) -> list[Example]:
    def span(quote: dict[str, Any]) -> Span:
        return Span(quote["start"], quote["end"])

    questions: dict[str, list[Question]] = defaultdict(list)
    for record in json_lines(data / "explained" / f"why-{split}.jsonl"):
        effect, causes = record["effect"], tuple(map(span, record["causes"]))
        questions[record["doc"]].append(
            Question((record["question"],), record["kind"], effect and span(effect), causes)
        )
    omissions: dict[str, list[Omission]] = defaultdict(list)
    for record in json_lines(data / "explained" / f"arguments-{split}.jsonl"):
        fillers = {role: tuple(map(span, quotes)) for role, quotes in record["implicit"].items()}
        omissions[record["doc"]].append(
            Omission(span(record["predicate"]), record["roleset"], record["pos"] == "noun", fillers)
        )
    examples = []
    for name in sorted(questions.keys() | omissions.keys()):
        document = read_plain(name, (data / "explained" / split / f"{name}.txt").read_text("utf-8"))
        if name in questions:
            document.sources["causes"] = "explained"
        examples.append(Example(document, questions[name], omissions=omissions[name]))
    return examples


def read_labels(data: Path, labels: Path) -> list[Example]:
    """A file of our labels: offsets into a range of a file under `data`, or into a text of ours."""
    examples = []
    for record in json_lines(labels):
        if "file" in record:
            original = (data / record["file"]).read_bytes().decode()[slice(*record["range"])]
        else:
            original = record["text"]
        document = as_read(record.get("file", ""), original)
        if record["labels"]:
            document.sources["causes"] = labels.stem
        move = aligner(original, document.text)
        example = Example(document)
        for label in record["labels"]:
            effect = label["effect"] and move(*label["effect"])
            causes = tuple(span for cause in label["causes"] if (span := move(*cause)))
            if bool(effect) == bool(label["effect"]) and bool(causes) == bool(label["causes"]):
                wordings = tuple(label["questions"])
                example.questions.append(Question(wordings, label["kind"], effect, causes))
        for label in record.get("omissions", []):
            fillers = {
                role: tuple(span for each in spans if (span := move(*each)))
                for role, spans in label["fillers"].items()
            }
            if predicate := move(*label["predicate"]):
                omission = Omission(predicate, label["roleset"], label["noun"], fillers)
                example.omissions.append(omission)
        examples.append(example)
    return examples


def as_read(file: str, original: str) -> Document:
    if file.endswith(".md"):
        return read_markdown(file, original)
    if file.endswith(".raw"):  # WikiText comes tokenised, a paragraph a line
        original = re.sub(r" @(.)@ | ([,.;:)%]|\'s)(?= )|(\() ", r"\1\2\3", original)
        original = re.sub(r'" (.*?) "', r'"\1"', original)
        original = "\n\n".join(filter(None, (line.strip("= ") for line in original.splitlines())))
    return read_plain(file, original)


def aligner(original: str, text: str) -> Callable[[int, int], Span | None]:
    """Moves spans from a file's characters to the text that was read from it, word by word."""
    before, after = (list(re.finditer(r"[^\W_]+", each)) for each in (original, text))
    matcher = SequenceMatcher(None, [w[0] for w in before], [w[0] for w in after], autojunk=False)
    pairs = [
        (before[old + step].start(), after[new + step])
        for old, new, size in matcher.get_matching_blocks()
        for step in range(size)
    ]

    def move(start: int, end: int) -> Span | None:
        first, last = (bisect_left(pairs, at, key=lambda pair: pair[0]) for at in (start, end))
        return Span(pairs[first][1].start(), pairs[last - 1][1].end()) if first < last else None

    return move
