"""The lines of a PDF, with their place and type, in the order in which the file draws them."""

import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, create_string_buffer
from typing import Any, NamedTuple

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

from propter.errors import UnreadableInput
from propter.text import cues
from propter.text.characters import one_line
from propter.text.formats import MAX_PAGES

_PDFIUM = threading.Lock()  # the library is not thread-safe, even across documents
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")  # it marks a line-end hyphen with these
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_REPAIRS = (
    _LIGATURES | {0x02: "-", 0xFFFE: "-", 0xAD: "-"} | dict.fromkeys(range(0x200B, 0x2010), "")
)
_BOLD_FONT = re.compile(rb"bold|black|heavy|medi\b|cmbx", re.IGNORECASE)
_LABEL_END = re.compile(r":(?: |$)")
_CELL_GAP = 1.4  # in font sizes: wider than any space between words
_WIDEST_GAP = 4  # after a bullet, or in a badly justified line


class Line(NamedTuple):
    """A word, or a line of one column or cell. Lengths are in points, and `y` grows downwards."""

    text: str
    page: int
    left: float
    right: float
    y: float  # of the baseline
    size: float
    is_bold: bool
    is_in_margin: bool  # at the top or the bottom of the page

    def is_level_with(self, other: "Line") -> bool:
        return self.page == other.page and abs(self.y - other.y) < 0.6 * max(self.size, other.size)


def read_lines(data: bytes) -> tuple[list[list[Line]], dict[str, str]]:
    """The lines of each page, and the file's metadata."""
    with _PDFIUM:
        try:
            with closing(pdfium.PdfDocument(data)) as pdf:
                if len(pdf) > MAX_PAGES:
                    raise UnreadableInput(
                        f"{len(pdf):,} pages is over the limit of {MAX_PAGES:,}; split it"
                    )
                pages = [_page_lines(pdf, index) for index in range(len(pdf))]
                return pages, _metadata(pdf)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise UnreadableInput("an encrypted PDF; save a copy with no password") from None
            raise UnreadableInput("a damaged PDF, or not a PDF at all") from None


def _metadata(pdf: Any) -> dict[str, str]:
    try:
        return {key: one_line(pdf.get_metadata_value(key)) for key in ("Title", "Author")}
    except UnicodeError:
        return {}


def _page_lines(pdf: Any, index: int) -> list[Line]:
    with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
        words = list(_words(text_page.raw, page.get_bbox(), index + 1))
    # Watermarks and stamps in the margin run in another direction than the text.
    directions = Counter(direction for direction, _ in words)
    usual = max(directions, key=directions.__getitem__, default=0)
    lines: list[list[Line]] = []
    for direction, word in words:
        if direction != usual:
            continue
        if lines and _continues(lines[-1], word):
            lines[-1].append(word)
        else:
            lines.append([word])
    return _with_labels_joined([_joined(line) for line in lines])


def _with_labels_joined(cells: list[Line]) -> list[Line]:
    """A form's label and its value ("Damage:", "Substantial") say nothing apart."""
    lines: list[Line] = []
    for cell in cells:
        is_value = not _LABEL_END.search(cell.text)
        if lines and is_value and lines[-1].text.endswith(":") and lines[-1].is_level_with(cell):
            lines[-1] = _joined([lines[-1], cell])
        else:
            lines.append(cell)
    return lines


def _words(
    text_page: Any, bounds: tuple[float, float, float, float], page: int
) -> Iterator[tuple[int, Line]]:
    """Each word with its direction, placed as if the page were turned to make it upright."""
    codes = (
        raw.FPDFText_GetUnicode(text_page, i) for i in range(raw.FPDFText_CountChars(text_page))
    )
    characters = "".join(chr(code) if code < 0x110000 else " " for code in codes)
    matrix, box, x, y = raw.FS_MATRIX(), raw.FS_RECTF(), c_double(), c_double()
    font = create_string_buffer(256)
    for match in _WORD.finditer(characters):
        # Characters past the basic plane may come as two halves.
        whole = match[0].encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        text = one_line(whole.translate(_REPAIRS))
        first = match.start()
        raw.FPDFText_GetMatrix(text_page, first, matrix)
        size = abs(raw.FPDFText_GetFontSize(text_page, first)) * math.hypot(matrix.c, matrix.d)
        raw.FPDFText_GetCharOrigin(text_page, first, x, y)
        raw.FPDFText_GetLooseCharBox(text_page, match.end() - 1, box)
        raw.FPDFText_GetFontInfo(text_page, first, font, len(font), None)
        angle = math.atan2(matrix.b, matrix.a)
        if not text or not math.isfinite(size + angle + x.value + y.value):
            continue
        cos, sin = math.cos(angle), math.sin(angle)
        left, down = x.value * cos + y.value * sin, x.value * sin - y.value * cos
        right = max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin)
        top, bottom = sorted(bounds[i] * sin - bounds[i + 1] * cos for i in (0, 2))
        is_in_margin = min(down - top, bottom - down) < (bottom - top) / 6
        is_bold = bool(_BOLD_FONT.search(font.value))
        word = Line(text, page, left, right, down, max(size, 1), is_bold, is_in_margin)
        yield round(math.degrees(angle) / 30) % 12, word


def _continues(line: list[Line], word: Line) -> bool:
    last = line[-1]
    gap = (word.left - last.right) / max(last.size, word.size)
    if not last.is_level_with(word) or word.left < last.left - last.size:
        return False
    if len(line) == 1 and cues.marker_length(f"{last.text} {word.text}"):
        return gap < _WIDEST_GAP
    is_justified = len(line) > 1 and last.text.isalpha() and cues.starts_lower(word.text)
    return gap < _CELL_GAP * (1.5 if is_justified else 1)


def _joined(words: list[Line]) -> Line:
    """The line, in the type of its largest words, as links and footnote marks are set smaller."""
    worded = [word for word in words if word.text[0].isalnum()] or words
    largest = max(worded, key=lambda word: word.size)
    return largest._replace(
        text=" ".join(word.text for word in words),
        left=words[0].left,
        right=words[-1].right,
        is_bold=all(word.is_bold for word in worded),
    )
