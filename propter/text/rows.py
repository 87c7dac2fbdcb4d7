"""CSV and JSON Lines, with one document a row."""

import csv
import io
import json
from collections.abc import Collection, Iterator
from itertools import islice

from propter.errors import UnreadableInput
from propter.text.characters import one_line
from propter.text.dates import iso_date
from propter.text.document import Document, Mark
from propter.text.formats import MAX_DOCUMENT_BYTES, MEGABYTE, ReadOptions
from propter.text.plain import read_plain

Row = dict[str, str]
Rows = Iterator[tuple[int, Row | UnreadableInput]]  # each with the line on which it starts

_TEXT_FIELDS = ("text", "body", "content")
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 10  # spreadsheets often open with a title


def csv_rows(text: str, options: ReadOptions) -> Rows:
    csv.field_size_limit(MAX_DOCUMENT_BYTES)
    delimiter, header_line, header = _find_header(text, options)
    for line, cells in _records(text, delimiter):
        if line <= header_line or cells == header:
            continue
        if isinstance(cells, UnreadableInput):
            yield line, cells
        elif any(cell.strip() for cell in cells[len(header) :]):
            cause = f"{len(cells)} fields under a header of {len(header)}"
            yield line, UnreadableInput(f"{cause}; put text that holds {delimiter!r} in quotes")
        else:
            yield line, dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str] | UnreadableInput]]:
    """The rows that hold anything."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cause = f"not valid CSV up to line {reader.line_num} ({error}); check its quotes"
            yield line, UnreadableInput(cause)
        else:
            if any(cell.strip() for cell in cells):
                yield line, cells


def _find_header(text: str, options: ReadOptions) -> tuple[str, int, list[str]]:
    """The delimiter, line and names of the first row that names the text field."""
    opening = text[:MEGABYTE]
    candidates = [
        (delimiter, line, cells)
        for delimiter in _DELIMITERS
        for line, cells in islice(_records(opening, delimiter), _ROWS_ABOVE_HEADER)
        if isinstance(cells, list)
    ]
    if not candidates:
        raise UnreadableInput("empty: it has no rows")
    candidates.sort(key=lambda candidate: (candidate[1], -len(candidate[2])))
    for delimiter, line, cells in candidates:
        if _find_field(cells, options.text_field, _TEXT_FIELDS):
            _fields(cells, options)
            names = [cell for cell in cells if cell.strip()]
            if len(set(names)) < len(names):
                raise UnreadableInput(f"two columns on line {line} have one name; rename one")
            return delimiter, line, cells
    raise _missing("text", options.text_field, candidates[0][2])


def json_rows(text: str, options: ReadOptions) -> Rows:
    if text.lstrip().startswith(("[\n", "[{", "{\n")):
        raise UnreadableInput("JSON, but not JSON Lines; write one whole object on each line")
    has_text_field = False
    missing = []  # held back, as a wrong option would fail every row in the same way
    for line, written in enumerate(io.StringIO(text), 1):
        if not written.strip():
            continue
        row = _json_row(written)
        if isinstance(row, dict) and not has_text_field:
            has_text_field = bool(_find_field(row, options.text_field, _TEXT_FIELDS))
            if not has_text_field:
                missing.append((line, _missing("text", options.text_field, row)))
                continue
            yield from missing
        yield line, row
    if missing and not has_text_field:
        raise missing[0][1]


def _json_row(written: str) -> Row | UnreadableInput:
    if len(written) > MAX_DOCUMENT_BYTES:
        return UnreadableInput(f"over the limit of {MAX_DOCUMENT_BYTES // MEGABYTE} MB a row")
    try:
        value = json.loads(written)
        if not isinstance(value, dict):
            return UnreadableInput("not a JSON object; JSON Lines has one object a line")
        return {key: _as_text(field) for key, field in value.items()}
    except json.JSONDecodeError as error:
        return UnreadableInput(f"not valid JSON at column {error.pos + 1} ({error.msg})")
    except (RecursionError, ValueError):
        return UnreadableInput("JSON that is nested too deeply, or has too long a number")


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)


class RowReader:
    """Turns the rows of one file into documents named `FILE/ID`, or `FILE/LINE` with no id."""

    def __init__(self, file_name: str, options: ReadOptions) -> None:
        self.file_name = file_name
        self.options = options
        self.lines_by_id: dict[str, int] = {}

    def document(self, line: int, row: Row) -> Document:
        text_field, id_field, date_field = _fields(row, self.options)
        identifier = one_line(row[id_field] if id_field else "") or f"line-{line}"
        first_line = self.lines_by_id.setdefault(identifier, line)
        if first_line != line:
            raise UnreadableInput(f"the id {identifier!r} is already that of line {first_line}")
        document = read_plain(f"{self.file_name}/{identifier}", row[text_field])
        document.lines = [Mark(0, line)]
        used = {text_field, id_field}
        if date_field and row[date_field].strip():
            document.date = iso_date(row[date_field])
            if document.date:
                used.add(date_field)
            elif self.options.date_field:
                raise UnreadableInput(
                    f"the date {row[date_field][:40]!r} is unclear; write it as YYYY-MM-DD"
                )
        if title_field := _find_field(row, None, ("title", "headline")):
            document.title = one_line(row[title_field]) or document.title
            used.add(title_field)
        others = {one_line(key): one_line(row[key]) for key in row if key not in used}
        document.metadata = {key: value for key, value in others.items() if key and value}
        return document


def _fields(names: Collection[str], options: ReadOptions) -> tuple[str, str | None, str | None]:
    """The text, id and date fields among `names`."""
    text_field = _find_field(names, options.text_field, _TEXT_FIELDS)
    if text_field is None:
        raise _missing("text", options.text_field, names)
    found = []
    for purpose, wanted in (("id", options.id_field), ("date", options.date_field)):
        found.append(_find_field(names, wanted, (purpose,)))
        if wanted and found[-1] is None:
            raise _missing(purpose, wanted, names)
    return text_field, found[0], found[1]


def _find_field(names: Collection[str], wanted: str | None, usual: tuple[str, ...]) -> str | None:
    if wanted in names:
        return wanted
    by_key = {_key(name): name for name in names}
    keys = (_key(wanted),) if wanted else usual
    return next((by_key[key] for key in keys if key in by_key), None)


def _key(name: str) -> str:
    return one_line(name.replace("_", " ")).casefold()


def _missing(purpose: str, wanted: str | None, names: Collection[str]) -> UnreadableInput:
    listed = ", ".join(one_line(name)[:40] for name in islice(names, 20))
    return UnreadableInput(
        f"no field {wanted or purpose!r}; name one with --{purpose}-field (found: {listed})"
    )
