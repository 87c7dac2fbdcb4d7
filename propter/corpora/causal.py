"""Public corpora of causes: Causal News, BECAUSE and FairytaleQA."""

import ast
import csv
import re
from collections.abc import Iterator
from pathlib import Path

from propter.corpora.examples import Collage, Example, Question
from propter.corpora.overlap import answer_words, token_f1
from propter.text.document import Span
from propter.text.plain import read_plain

TAG = re.compile(r"</?(?:ARG|SIG)\d>")
FAITHFUL_ANSWER = 0.55  # the token F1 at which a free answer is taken as a quote


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_causal_news(data: Path, split: str) -> list[Example]:
    collages: list[Collage] = []
    table = rows(data / "causal-news" / split / f"{split}_subtask2_grouped.csv")
    for number, row in enumerate(row for row in table if row["num_rs"] != "0"):
        if number % 8 == 0:
            collages.append(Collage(f"causal-news-{number}"))
        versions = ast.literal_eval(row["causal_text_w_pairs"])
        start = collages[-1].add(TAG.sub("", versions[0]))
        for tagged in versions:
            marks = "<ARG0>", "</ARG0>", "<ARG1>", "</ARG1>"
            edges = [start + len(TAG.sub("", tagged.partition(mark)[0])) for mark in marks]
            link = Question((), "caused", Span(*edges[2:]), (Span(*edges[:2]),))
            collages[-1].example.questions.append(link)
    return [collage.example for collage in collages]


def read_because(data: Path) -> list[Example]:
    """The constructions in which a cause brings its effect about, rather than inhibits it."""
    examples = []
    for path in sorted((data / "because" / "all").glob("*/*.ann")):
        standoff = path.read_text("utf-8")
        spans = {
            key: Span(int(start), int(end))
            for key, start, end in re.findall(r"(?m)^(T\d+)\t\S+ (\d+) (?:\S+ )*?(\d+)\t", standoff)
        }
        example = Example(read_plain(path.stem, path.with_suffix(".txt").read_bytes().decode()))
        for key, event in re.findall(r"(?m)^(E\d+)\t(.*)", standoff):
            ends = dict(part.split(":") for part in event.split())
            if {"Cause", "Effect"} <= ends.keys() and f"Degree {key} Facilitate" in standoff:
                effect, cause = spans[ends["Effect"]], spans[ends["Cause"]]
                example.questions.append(Question((), "explicit", effect, (cause,)))
        examples.append(example)
    return examples


def fairytales(
    data: Path, split: str
) -> Iterator[tuple[str, dict[str, str], list[dict[str, str]]]]:
    """Each story's name, its sections by number, and its why-questions."""
    folder = data / "fairytaleqa" / split
    for path in sorted((folder / "section-stories").glob("*.csv")):
        name = path.stem.removesuffix("-story")
        sections = {row["section"]: " ".join(row["text"].split()) for row in rows(path)}
        questions = rows(folder / "questions" / f"{name}-questions.csv")
        yield name, sections, [row for row in questions if row["question"].startswith("Why")]


def read_fairytales(data: Path, split: str) -> list[Example]:
    """Whole stories, with the questions whose free answers nearly quote their sections."""
    examples = []
    for name, sections, questions in fairytales(data, split):
        story = Collage(name)
        starts = {number: story.add(text) for number, text in sections.items()}
        for row in questions:
            quotes = [
                (score, Span(starts[number] + quote.start, starts[number] + quote.end))
                for number in re.findall(r"\d+", row["cor_section"])
                for score, quote in near_quotes(sections.get(number, ""), row["answer1"])
            ]
            if quotes and (best := max(quotes))[0] >= FAITHFUL_ANSWER:
                story.example.questions.append(
                    Question((row["question"],), "caused", None, best[1:])
                )
        examples.append(story.example)
    return examples


def near_quotes(text: str, answer: str) -> list[tuple[float, Span]]:
    """The stretches that begin and end with a word of the answer, each with its token F1."""
    wanted = set(answer_words(answer))
    words = list(re.finditer(r"\w[\w']*", text))
    hits = [at for at, word in enumerate(words) if word[0].lower() in wanted]
    quotes = [
        Span(words[first].start(), words[last].end())
        for first in hits
        for last in hits
        if len(wanted) / 2 <= last - first + 1 <= 2 * len(wanted)
    ]
    return [(token_f1(text[slice(*quote)], answer), quote) for quote in quotes]
