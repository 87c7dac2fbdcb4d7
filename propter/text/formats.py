"""The kinds of file that can be read, and the options and limits that their readers share."""

import os
from dataclasses import dataclass
from typing import Literal

Format = Literal["text", "markdown", "html", "pdf", "docx", "csv", "jsonl"]

FORMATS: dict[str, Format] = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "docx",
    ".csv": "csv",
    ".tsv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE
MAX_DOCUMENT_BYTES = 50 * MEGABYTE  # of one text, Markdown or HTML file, or of one row
MAX_UNPACKED_BYTES = 500 * MEGABYTE  # of a DOCX file
MAX_PAGES = 5_000
MAX_NESTING = 200


@dataclass(frozen=True)
class ReadOptions:
    """How to read. A field left at None is looked for under its usual names."""

    encoding: str | None = None  # UTF-8 by default
    text_field: str | None = None
    id_field: str | None = None
    date_field: str | None = None


def format_of(file_name: str) -> Format | None:
    return FORMATS.get(os.path.splitext(file_name)[1].lower())
