"""The named queries: one `.rq` file each, whose opening comment describes it.

Its first line is a sentence. Lines that begin `For:`, `Parameters:` or `Default:` fill those
fields of `NamedQuery`, and any others are notes.
"""

import os
import re
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from propter.errors import PropterError

_FOLDER = Path(__file__).parent
_FIELDS = ("For", "Parameters", "Default")


class NamedQuery(NamedTuple):
    description: str
    audience: str
    parameters: list[str]  # the useful ones: any column may be fixed too
    default: dict[str, str]
    notes: str

    def default_for(self, given: Iterable[str]) -> dict[str, str]:
        """The default stands where no parameter but `document` is given."""
        return {} if set(given) - {"document"} else self.default


def query_library() -> dict[str, NamedQuery]:
    """What the opening comment of each named query says."""
    return {file.stem: _described(_read(file)) for file in sorted(_FOLDER.glob("*.rq"))}


def named_queries() -> dict[str, str]:
    """The description of each named query."""
    return {name: query.description for name, query in query_library().items()}


def query_text(query: str | os.PathLike[str]) -> str:
    """The SPARQL of a named query or of a file; SPARQL itself is returned as it is."""
    if not isinstance(query, str):
        return _read(Path(query))
    if re.fullmatch(r"[\w-]+", query) and os.path.isfile(_FOLDER / f"{query}.rq"):
        return _read(_FOLDER / f"{query}.rq")
    if os.path.isfile(query) or re.fullmatch(r"[^{\n]*\.(rq|sparql)", query, re.IGNORECASE):
        return _read(Path(query))
    if re.fullmatch(r"[\w./\\-]*", query):
        raise PropterError(
            f"{query!r} is not SPARQL, a file or a named query. "
            f"The named queries are: {', '.join(named_queries())}."
        )
    return query


def _described(sparql: str) -> NamedQuery:
    comment = takewhile(lambda line: line.startswith("#"), sparql.splitlines())
    description, *others = (line.removeprefix("#").strip() for line in comment)
    fields, notes = dict.fromkeys(_FIELDS, ""), []
    for line in filter(None, others):
        name, _, value = line.partition(": ")
        if name in fields:
            fields[name] = value
        else:
            notes.append(line)
    return NamedQuery(
        description,
        fields["For"],
        re.findall(r"\w+", fields["Parameters"]),
        dict(re.findall(r"(\w+)=(\S+)", fields["Default"])),
        " ".join(notes),
    )


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise PropterError(f"Cannot read the query in {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise PropterError(f"Cannot read the query in {file}: it is not UTF-8.") from error
