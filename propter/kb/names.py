"""Finds documents by what a user calls them: a name, a short form of it, or a file's path."""

import os
import posixpath
import unicodedata
from collections.abc import Mapping

from propter.errors import PropterError
from propter.kb.errors import UnknownDocument
from propter.kb.records import DocumentRecord, file_name
from propter.text.corpus_formats import without_extension
from propter.text.formats import format_of

Records = Mapping[str, DocumentRecord]

NAMES_LISTED = 5
LEAST_LIKENESS = 0.75  # of a name that is suggested, by difflib's ratio


def one_document(records: Records, given: str) -> str:
    """The full name of the only document that fits."""
    fitting = _fitting(records, given)
    if len(fitting) > 1:
        raise _ambiguous(given, fitting)
    return fitting[0]


def whole_file(records: Records, given: str) -> list[str]:
    """As `one_document`, but a CSV or JSON Lines file stands for all its rows."""
    fitting = _fitting(records, given)
    files = {_file_of_row(records[name]) for name in fitting}
    if len(fitting) > 1 and (len(files) > 1 or None in files):
        raise _ambiguous(given, fitting)
    return fitting


def _fitting(records: Records, given: str) -> list[str]:
    wanted = unicodedata.normalize("NFC", given)
    if wanted in records:
        return [wanted]
    forms = {name: _short_forms(record) for name, record in records.items()}
    fitting = [name for name in records if wanted in forms[name]] or _from_path(records, given)
    if not fitting:
        raise UnknownDocument(given, _likeliest(wanted, forms))
    return fitting


def _short_forms(record: DocumentRecord) -> set[str]:
    """For `2024/ferry.md`: `2024/ferry`, `ferry.md`, `ferry` and the path that it is cited by.

    A row also goes by the name of its file, and any name as a table prints it, on one line.
    """
    bare = without_extension(record.name)
    forms = [bare, posixpath.basename(record.name), posixpath.basename(bare), record.origin]
    return set(filter(None, [*forms, _file_of_row(record), " ".join(record.name.split())]))


def _file_of_row(record: DocumentRecord) -> str | None:
    """For the row `2024/log.csv/7`: `2024/log.csv`."""
    if record.companions:
        return file_name(record)
    if not record.path or format_of(record.path) not in ("csv", "jsonl"):
        return None
    folders, file, _ = record.name.partition(os.path.basename(record.path) + "/")
    return (folders + file)[:-1] if file else record.name.partition("/")[0]


def _from_path(records: Records, given: str) -> list[str]:
    folder, file = os.path.split(given)
    if not os.path.isdir(folder or "."):
        return []
    path = os.path.join(os.path.realpath(folder), file)
    return [name for name, record in records.items() if record.path == path]


def _likeliest(wanted: str, forms: Mapping[str, set[str]]) -> str | None:
    from difflib import get_close_matches

    names = {form.casefold(): name for name in forms for form in (name, *forms[name])}
    close = get_close_matches(wanted.casefold(), names, 1, LEAST_LIKENESS)
    return names[close[0]] if close else None


def _ambiguous(given: str, names: list[str]) -> PropterError:
    listed = ", ".join(names[:NAMES_LISTED]) + (" ..." if names[NAMES_LISTED:] else "")
    return PropterError(f"{given!r} fits {len(names):,} documents. Name one: {listed}")
