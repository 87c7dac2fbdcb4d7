"""Finds a PDF's running headers, running footers and page numbers."""

import re
from collections import defaultdict
from itertools import pairwise

from propter.text.pdf_lines import Line

_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:page:? )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–— ]*", re.IGNORECASE
)
_NUMBER = re.compile(r"(?<![\d:])\d{1,4}(?![\d:])")
_MOST_ROWS = 3  # of a header or a footer
_SET_APART = 1.7  # font sizes between baselines

Key = tuple[str, int]


def without_running_lines(pages: list[list[Line]]) -> list[Line]:
    edges = [rows for page in pages for rows in _edges(page)]
    pages_by_key: defaultdict[Key, set[int]] = defaultdict(set)
    for rows in edges:
        for line in (line for row in rows for line in row):
            for key in _keys(line):
                pages_by_key[key].add(line.page)
    often = 2 if len(pages) < 8 else 3
    running = set()
    for rows in edges:
        for row in rows:
            is_numbered = any(_is_page_number(line, row) for line in row)
            repeats = (len(pages_by_key[key]) >= often for line in row for key in _keys(line))
            if not is_numbered and not any(repeats):
                break
            running.update(row)
    lines = [line for page in pages for line in page]
    return [line for line in lines if line not in running] or lines


def _edges(page: list[Line]) -> list[list[list[Line]]]:
    """For the top and the bottom, the rows that stand apart from the body, outermost first."""
    rows: list[list[Line]] = []
    for line in sorted(page, key=lambda line: line.y):
        if rows and rows[-1][0].is_level_with(line):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [_rows_apart(rows), _rows_apart(rows[::-1])]


def _rows_apart(rows: list[list[Line]]) -> list[list[Line]]:
    count = 0
    for index, (outer, inner) in enumerate(pairwise(rows[: _MOST_ROWS + 1])):
        if not outer[0].is_in_margin:
            break
        is_far = abs(outer[0].y - inner[0].y) > _SET_APART * outer[0].size
        if is_far or abs(outer[0].size - inner[0].size) > 0.5:
            count = index + 1
    return rows[:count]


def _is_page_number(line: Line, row: list[Line]) -> bool:
    """A bare number beside other text may be a table's cell, unless it is the page's own."""
    is_doubtful = len(row) > 1 and line.text.isdigit() and line.text != str(line.page)
    return bool(_PAGE_NUMBER.fullmatch(line.text)) and not is_doubtful


def _keys(line: Line) -> list[Key]:
    """What stays the same from page to page: the height, and the text but for the page number."""
    text = line.text[:200]
    texts = [text] + [
        f"{text[: number.start()]}<{int(number[0]) - line.page}>{text[number.end() :]}"
        for number in _NUMBER.finditer(text)
    ]
    return [(each, round(line.y / 4)) for each in texts]
