"""Corpora about nouns: QANom's event nouns, and TNE's links between noun phrases."""

import csv
import json
from collections import defaultdict
from pathlib import Path

from propter.corpora.examples import PROBE_LABELS, Collage, Example, Probe
from propter.text.document import Block, Document, Span


def read_qanom(data: Path, split: str) -> list[Example]:
    nouns: dict[str, dict[int, bool]] = defaultdict(dict)
    with (data / "qanom" / split / f"annot.{split}.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            nouns[row["sentence"]][int(row["target_idx"])] = row["is_verbal"] == "True"
    collages: list[Collage] = []
    for number, (sentence, verdicts) in enumerate(nouns.items()):
        if number % 10 == 0:
            collages.append(Collage(f"qanom-{number}"))
        offset, words = collages[-1].add(sentence), sentence.split(" ")
        for position, eventive in verdicts.items():
            start = offset + sum(len(word) + 1 for word in words[:position])
            noun = Span(start, start + len(words[position]))
            collages[-1].example.probes.append(Probe("eventive", "event" * eventive, noun, noun))
    return [collage.example for collage in collages]


def read_tne(data: Path, split: str) -> list[Example]:
    examples = []
    for line in next((data / "tne" / split).glob(f"{split}*.jsonl")).read_bytes().splitlines():
        record = json.loads(line)
        text = record["text"]
        phrases = {
            key: Span(np["first_char"], np["last_char"]) for key, np in record["nps"].items()
        }
        links = [
            Probe("preposition", label, phrases[link["anchor"]], phrases[link["complement"]])
            for link in record["np_relations"]
            if (label := link["preposition"]) in PROBE_LABELS["preposition"]
        ]
        chains = [[phrases[key] for key in chain["members"]] for chain in record["coref"]]
        document = Document(record["id"], text, [Block("paragraph", Span(0, len(text)))])
        examples.append(Example(document, probes=links, chains=chains))
    return examples
