"""The named queries: one `.rq` file each, whose first line describes it."""

import os
import re
from pathlib import Path

from propter.errors import PropterError

_FOLDER = Path(__file__).parent


def named_queries() -> dict[str, str]:
    """The description of each named query."""
    return {
        file.stem: _read(file).partition("\n")[0].removeprefix("# ")
        for file in sorted(_FOLDER.glob("*.rq"))
    }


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


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise PropterError(f"Cannot read the query in {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise PropterError(f"Cannot read the query in {file}: it is not UTF-8.") from error
