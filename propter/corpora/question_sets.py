"""Why-questions with their reference answers and the files that they are asked of."""

import csv
import json
from pathlib import Path
from typing import NamedTuple

from propter.corpora.causal import fairytales
from propter.corpora.explained import json_lines

GENRES = {"mybinder": "reports", "2i2c": "reports", "ntsb": "reports", "wiki": "encyclopedia"}


class Case(NamedTuple):
    file: Path
    question: str
    answers: list[str]  # none where the text has no answer
    kind: str = ""
    genre: str = ""
    effect: str = ""


def explained_cases(data: Path, split: str, _scratch: Path) -> list[Case]:
    """Asked of the original Markdown, PDF and text files."""
    with (data / "explained" / "sources.tsv").open(encoding="utf-8") as table:
        originals = {row[0]: data / "raw" / row[2] for row in csv.reader(table, delimiter="\t")}
    return [
        Case(
            originals[record["doc"]],
            record["question"],
            [cause["text"] for cause in record["causes"]],
            record["kind"],
            GENRES.get(record["doc"].partition("-")[0], "news"),
            record["effect"]["text"] if record["effect"] else "",
        )
        for record in json_lines(data / "explained" / f"why-{split}.jsonl")
    ]


def saved(scratch: Path, name: str, paragraphs: list[str]) -> Path:
    path = scratch / f"{name}.txt"
    path.write_text("\n\n".join(paragraphs), "utf-8")
    return path


def fairytale_cases(data: Path, split: str, scratch: Path) -> list[Case]:
    """Asked of whole stories."""
    cases = []
    for name, sections, questions in fairytales(data, split):
        story = saved(scratch, name, list(sections.values()))
        for row in questions:
            answers = [row[f"answer{number}"] for number in range(1, 7)]
            cases.append(Case(story, row["question"], list(filter(None, answers))))
    return cases


def squadshifts_cases(data: Path, split: str, scratch: Path) -> list[Case]:
    """Asked of whole articles."""
    articles = json.loads((data / "squadshifts" / split / "new_wiki_v1.0.json").read_bytes())
    cases = []
    for number, article in enumerate(articles["data"]):
        paragraphs = article["paragraphs"]
        file = saved(scratch, f"article-{number}", [each["context"] for each in paragraphs])
        cases += [
            Case(file, each["question"], [answer["text"] for answer in each["answers"]])
            for paragraph in paragraphs
            for each in paragraph["qas"]
            if each["question"].strip().lower().startswith("why")
        ]
    return cases


QUESTION_SETS = {
    "explained": explained_cases,
    "fairytaleqa": fairytale_cases,
    "squadshifts": squadshifts_cases,
}
