"""SemEval-2010 Task 10 (Ruppenhofer et al. 2010), in O'Gorman's conversion to PropBank."""

import re
from pathlib import Path

from lxml import etree

from propter.corpora.examples import Example, Omission
from propter.text.document import Block, Document, Span


def read_semeval(data: Path, split: str) -> list[Example]:
    folder = data / "semeval2010-task10" / split / "semeval-longdocs"
    return [read_story(path) for path in sorted(folder.glob("*.xml"))]


def read_story(path: Path) -> Example:
    text = path.with_suffix(".txt").read_text("utf-8")
    words = [
        [Span(line.start() + word.start(), line.start() + word.end()) for word in tokens]
        for line in re.finditer(r".+", text)
        for tokens in [re.finditer(r"\S+", line[0])]
    ]

    def span(node: etree._Element, prefix: str = "") -> Span:
        sentence = words[int(node.get("sentence", ""))]
        first, last = (int(node.get(prefix + edge, "")) for edge in ("start", "end"))
        return Span(sentence[first].start, sentence[min(last, len(sentence) - 1)].end)

    omissions: dict[Span, Omission] = {}
    for node in etree.parse(path).iter("implicit"):
        role, _, roleset = node.get("role", "").partition("|")
        predicate = span(node, "pred")
        omission = Omission(predicate, roleset, node.get("pos") == "NOUN", {})
        fillers = omissions.setdefault(predicate, omission).fillers
        if len(node):
            fillers[role.upper()] = tuple(map(span, node))
    document = Document(path.stem, text, [Block("paragraph", Span(0, len(text.rstrip())))])
    return Example(document, omissions=list(omissions.values()))
