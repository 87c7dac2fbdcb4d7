"""Turns a source into documents, with the reader for its format."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from propter.errors import UnreadableInput
from propter.text.characters import decode
from propter.text.dates import date_within
from propter.text.document import Document
from propter.text.formats import (
    MAX_DOCUMENT_BYTES,
    MAX_FILE_BYTES,
    MEGABYTE,
    Format,
    ReadOptions,
    format_of,
)
from propter.text.language import foreign_language
from propter.text.plain import read_plain
from propter.text.sources import Source, file_source, unknown_kind

__all__ = ["ReadOptions", "read_file", "read_source"]

_DEFAULTS = ReadOptions()


def read_source(
    source: Source, options: ReadOptions = _DEFAULTS
) -> Iterator[Document | UnreadableInput]:
    """The documents of `source`, with a problem in place of each that cannot be read."""
    kind = format_of(source.path.name) if source.path else _format_of_standard_input(options)
    if kind is None:
        yield unknown_kind(source.origin)
        return
    try:
        data = _read_bytes(source, kind)
        if kind == "csv" or kind == "jsonl":
            yield from _read_rows(source, decode(data, options.encoding), kind, options)
        else:
            document = _read_document(source.name, data, kind, options.encoding)
            document.date = document.date or date_within(os.path.basename(source.name))
            yield _accepted(document, source)
    except UnreadableInput as problem:
        yield UnreadableInput(f"{source.origin}: {problem}")


def read_file(path: str | Path, options: ReadOptions = _DEFAULTS) -> Document:
    """The one document in the file at `path`. Raises `UnreadableInput`."""
    source = file_source(path)
    results = read_source(source, options)
    first = next(results)
    if isinstance(first, UnreadableInput):
        raise first
    if next(results, None) is not None:
        raise UnreadableInput(f"{source.origin}: holds several documents, where one is expected")
    return first


def _format_of_standard_input(options: ReadOptions) -> Format:
    return "jsonl" if options.text_field else "text"


def _read_bytes(source: Source, kind: Format) -> bytes:
    limit = MAX_DOCUMENT_BYTES if kind in ("text", "markdown", "html") else MAX_FILE_BYTES
    try:
        if source.path is None:
            data = sys.stdin.buffer.read(limit + 1)
            size = len(data)
        else:
            size = source.path.stat().st_size
            data = source.path.read_bytes() if size <= limit else b""
    except FileNotFoundError:
        raise UnreadableInput("no such file") from None
    except OSError as error:
        raise UnreadableInput(f"cannot be opened ({error.strerror})") from None
    if size > limit:
        raise UnreadableInput(
            f"{size / MEGABYTE:,.1f} MB is over the limit of {limit // MEGABYTE} MB; split it"
        )
    if not data:
        raise UnreadableInput("the file is empty" if source.path else "standard input is empty")
    return data


def _read_document(name: str, data: bytes, kind: Format, encoding: str | None) -> Document:
    # Each reader is imported when it is needed, as its library takes a while to load.
    match kind:
        case "markdown":
            from propter.text.markdown import read_markdown

            return read_markdown(name, decode(data, encoding))
        case "html":
            from propter.text.html import read_html

            return read_html(name, data, encoding)
        case "pdf":
            from propter.text.pdf import read_pdf

            return read_pdf(name, data)
        case "docx":
            from propter.text.word import read_docx

            return read_docx(name, data)
        case _:
            return read_plain(name, decode(data, encoding))


def _read_rows(
    source: Source, text: str, kind: Format, options: ReadOptions
) -> Iterator[Document | UnreadableInput]:
    from propter.text.rows import RowReader, csv_rows, json_rows

    reader = RowReader(source.name, options)
    is_empty = True
    for line, row in csv_rows(text, options) if kind == "csv" else json_rows(text, options):
        is_empty = False
        try:
            if isinstance(row, UnreadableInput):
                raise row
            yield _accepted(reader.document(line, row), source)
        except UnreadableInput as problem:
            yield UnreadableInput(f"{source.origin}, line {line}: {problem}")
    if is_empty:
        raise UnreadableInput("empty: it has no rows")


def _accepted(document: Document, source: Source) -> Document:
    if not document.blocks:
        raise UnreadableInput("empty: it holds no text")
    if language := foreign_language(document):
        raise UnreadableInput(f"not English (it looks like {language})")
    document.origin = source.origin
    return document
