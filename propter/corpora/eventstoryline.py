"""EventStoryLine 1.5 (Caselli and Vossen 2017): its plot links, read as the order of two events."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from lxml import etree

from propter.corpora.examples import Collage, Example, Probe
from propter.corpora.meantime import add_tokens
from propter.text.document import Span

# Whether a link's source begins before its target.
SOURCE_LEADS = {"PRECONDITION": True, "FALLING_ACTION": False}


def read_eventstoryline(data: Path, split: str) -> list[Example]:
    """Only the sentences with a link inside them or to a neighbour. "train" is the corpus's cv."""
    folder = data / "eventstoryline" / ("dev" if split == "dev" else "cv") / "v1.5"
    examples = map(_read_story, sorted(folder.glob("*/*.xml")))
    return [example for example in examples if example.probes]


def _read_story(path: Path) -> Example:
    root, collage = etree.parse(path).getroot(), Collage(path.stem)
    sentence_of = {
        each.get("t_id", ""): int(each.get("sentence", 0)) for each in root.iter("token")
    }
    pairs = [pair for pair in _pairs(root) if abs(sentence_of[pair[0]] - sentence_of[pair[1]]) < 2]
    wanted = {sentence_of[token] for pair in pairs for token in pair}
    words: dict[str | None, Span] = {}
    for sentence, group in groupby(root.iter("token"), lambda each: int(each.get("sentence", 0))):
        if sentence in wanted:
            words |= add_tokens(collage, group)
    for earlier, later in pairs:
        order = "before" if words[earlier] < words[later] else "after"
        collage.example.probes.append(
            Probe("order", order, *sorted((words[earlier], words[later])))
        )
    return collage.example


def _pairs(root: etree._Element) -> Iterator[tuple[str, str]]:
    """The first tokens of two events, that of the earlier event first."""
    first_token = {
        mention.get("m_id"): mention[0].get("t_id", "")
        for mention in root.iterfind("Markables/*")
        if len(mention)
    }
    for link in root.iter("PLOT_LINK"):
        source, target = (first_token.get(end.get("m_id")) for end in link)
        if source and target and source != target and link.get("relType") in SOURCE_LEADS:
            yield (source, target) if SOURCE_LEADS[link.get("relType", "")] else (target, source)
