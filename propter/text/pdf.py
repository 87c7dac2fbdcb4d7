"""PDF as prose: paragraphs, headings, items and cells are rebuilt from where the lines stand."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median_low

from propter.errors import UnreadableInput
from propter.text import cues
from propter.text.document import BlockKind, Document
from propter.text.pdf_lines import Line, read_lines
from propter.text.pdf_margins import without_running_lines
from propter.text.prose import Prose
from propter.text.wrapping import USUAL_WIDTHS, blocks_of

_USUAL_LEADING = 1.3  # font sizes between baselines, where a file gives no evidence of its own
_WIDEST_LEADING = 2.6  # double spacing
_PARAGRAPH_GAP = 1.2  # times the leading
_OTHER_SIZE = 1.08  # a ratio of font sizes that the eye notices
_MOST_ASIDES = 12  # runs, such as footnotes and captions, between two parts of a paragraph
_LONGEST_HEADING = 200  # characters
_WORD = re.compile(r"\w+(?:-\w+)*")


def read_pdf(name: str, data: bytes) -> Document:
    pages, metadata = read_lines(data)
    lines = without_running_lines(pages)
    if not lines:
        raise UnreadableInput("a scanned or blank PDF, with no text in it; run OCR on it first")
    styles = _Styles(lines)
    blocks: list[list[Line]] = []
    for run in _Layout(lines, styles.body_size).runs():
        is_title = styles.is_large(run[0]) and styles.kind_of(run)[0] == "heading"
        blocks += [run] if is_title else blocks_of(run)
    joiner = _Joiner(lines)
    prose = Prose()
    for block in blocks:
        kind, level = styles.kind_of(block)
        prose.begin(kind, level)
        texts = joiner.joined([line.text for line in block])
        if kind == "item":
            texts[0] = texts[0][cues.marker_length(texts[0]) :]
        for text, line in zip(texts, block, strict=True):
            prose.add(text, line.page)
    document = prose.finish(name)
    document.pages = prose.marks
    # The file's own title is often a program's or a template's, so the page's comes first.
    titles = (document[block.span] for block in document.blocks if block.level == 1)
    document.title = next(titles, None) or metadata.get("Title") or None
    if author := metadata.get("Author"):
        document.metadata["author"] = author
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        document.metadata["pages_without_text"] = ", ".join(blank)
    return document


class _Layout:
    """Groups lines into runs: lines of one type that follow each other with no gap."""

    def __init__(self, lines: list[Line], body_size: int) -> None:
        self.lines = lines
        self.body_size = body_size
        leadings = defaultdict(list)
        for previous, line in pairwise(lines):
            if _is_under(line, previous) and cues.runs_on(previous.text, line.text):
                leadings[round(line.size)].append((line.y - previous.y) / line.size)
        self.leadings = {size: median_low(found) for size, found in leadings.items()}

    def runs(self) -> list[list[Line]]:
        runs: list[list[Line]] = []
        for line in self.lines:
            is_body = round(line.size) == self.body_size and not line.is_bold
            if runs and self._follows(runs[-1][-1], line):
                runs[-1].append(line)
            elif (
                index := _interrupted_run(runs, line, _MOST_ASIDES if is_body else 0)
            ) is not None:
                runs.append(runs.pop(index))  # after its asides, so that it can go on
                runs[-1].append(line)
            else:
                runs.append([line])
        return runs

    def _follows(self, previous: Line, line: Line) -> bool:
        if not _is_under(line, previous):
            return False
        size = max(previous.size, line.size)
        leading = self.leadings.get(round(size), _USUAL_LEADING)
        if line.y - previous.y > _PARAGRAPH_GAP * leading * size:
            return False
        if cues.runs_on(previous.text, line.text):
            return True
        is_indented = line.left - previous.left > 0.8 * size and cues.ends_sentence(previous.text)
        return _is_same_type(previous, line) and not is_indented


def _is_under(line: Line, previous: Line) -> bool:
    is_near = 0 < line.y - previous.y < _WIDEST_LEADING * max(line.size, previous.size)
    overlaps = line.left < previous.right and previous.left < line.right + 4 * line.size
    return line.page == previous.page and is_near and overlaps and not line.is_level_with(previous)


def _is_same_type(one: Line, other: Line) -> bool:
    smaller, larger = sorted((one.size, other.size))
    return one.is_bold == other.is_bold and larger < _OTHER_SIZE * smaller


def _interrupted_run(runs: list[list[Line]], line: Line, asides: int) -> int | None:
    """The run whose sentence `line` takes up at the top of a new page or column."""
    for index in reversed(range(max(len(runs) - 1 - asides, 0), len(runs))):
        run, last = runs[index], runs[index][-1]
        if not _is_same_type(last, line):
            continue
        is_next_column = len(run) > 1 and line.left > last.right and line.y < run[-2].y - last.size
        if line.page == last.page and not is_next_column:
            return None
        if len(last.text) < USUAL_WIDTHS.start / 2 or cues.ends_sentence(last.text):
            return None
        is_full = len(run) > 1 and last.right > run[-2].right - 4 * last.size
        is_aligned = abs(line.left - last.left) < last.size or is_next_column
        return index if cues.runs_on(last.text, line.text) or (is_full and is_aligned) else None
    return None


def _body_size(lines: list[Line]) -> int:
    """The largest size that holds much prose: small print and tables can outweigh the body."""
    wrapped = [line for line in lines if cues.starts_lower(line.text) and not line.is_bold]
    amounts: Counter[int] = Counter()
    for line in wrapped if len(wrapped) > 2 else lines:
        amounts[round(line.size)] += len(line.text)
    enough = max(amounts.values()) / (3 if len(wrapped) > 2 else 1)
    return max(size for size, amount in amounts.items() if amount >= enough)


class _Styles:
    """What a block is, from its type beside the body's."""

    def __init__(self, lines: list[Line]) -> None:
        self.body_size = _body_size(lines)
        self.sizes = sorted({round(line.size) for line in lines if line.text[0].isalnum()})[::-1]
        pairs = [pair for pair in pairwise(lines) if pair[0].is_level_with(pair[1])]
        self.cells = {line for pair in pairs for line in pair}

    def is_large(self, line: Line) -> bool:
        return line.size > _OTHER_SIZE * self.body_size

    def kind_of(self, block: list[Line]) -> tuple[BlockKind, int]:
        first = block[0]
        if first in self.cells or block[-1] in self.cells:
            return "cell", 0
        is_short = sum(len(line.text) for line in block) < _LONGEST_HEADING
        is_bold = all(line.is_bold for line in block) and round(first.size) >= self.body_size
        is_prominent = self.is_large(first) or is_bold
        if is_short and is_prominent and not block[-1].text.endswith((".", ",")):
            return "heading", min(6, 1 + sum(size > round(first.size) for size in self.sizes))
        return ("item" if cues.marker_length(first.text) else "paragraph"), 0


class _Joiner:
    """Joins lines. The rest of the document tells "can-celled" from "long-term"."""

    def __init__(self, lines: list[Line]) -> None:
        self.words: set[str] = set()
        is_after_hyphen = False
        for line in lines:
            ends_in_hyphen = line.text.endswith("-")
            words = _WORD.findall(line.text.lower())
            self.words.update(words[is_after_hyphen : len(words) - ends_in_hyphen])
            is_after_hyphen = ends_in_hyphen

    def joined(self, lines: list[str]) -> list[str]:
        """Each line with the ending that joins it to the next."""
        return [self._ended(line, following) for line, following in pairwise(lines)] + lines[-1:]

    def _ended(self, line: str, following: str) -> str:
        end, start = line.rpartition(" ")[2], following.partition(" ")[0]
        if "/" in end and (end[-1] in "/-" or start[0] == "/"):  # an address that was wrapped
            return line
        if not (end.endswith("-") and end[-2:-1].isalnum()) or start in ("and", "or"):
            return line + " "
        return line[:-1] if self._is_one_word(end[:-1].lstrip("(\"'“‘"), start) else line

    def _is_one_word(self, head: str, rest: str) -> bool:
        match = _WORD.match(rest)
        if not match or not (head + match[0]).isalpha() or head.isupper() != match[0].isupper():
            return False
        if match[0].istitle():
            return False
        head, tail = head.lower(), match[0].lower()
        if head + tail in self.words:
            return True
        return f"{head}-{tail}" not in self.words and not {head, tail} <= self.words
