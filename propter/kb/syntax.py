"""Finds keywords and errors in a user's SPARQL by asking the store's own parser.

A second parser could read a query differently from the one that runs it. So a keyword is found
by misspelling every occurrence of its word: in a string, comment, IRI or name that changes
nothing for the parser, and as a keyword it is a syntax error.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from propter.kb.errors import QueryError, QueryRefused
from propter.kb.store import Store

_POSITION = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)
_ONLY_KEYWORDS = re.compile(r"expected (one of )?([A-Z_0-9, ]|\[_\])+")
_BLANK = re.compile(r"(\s|#.*)+")
_UPDATE = re.compile(r"(insert|delete|load|clear|drop|create|add|move|copy|with)\b", re.IGNORECASE)
# A variable, or something within which `?name` is none: a string, an IRI, a comment, an escape.
_TOKEN = re.compile(
    r"""[?$](?P<variable>\w+)"""
    r"""|(?P<quotes>"{3}|'{3}|"|')(?:\\.|[^\\])*?(?P=quotes)"""
    r"""|<[^<>"{}|^`\s]*>|#[^\r\n]*|\\."""
)
# These two read a text in which each such token is blotted out with tildes.
_FROM = re.compile(r"(?<![\w:.-])from\s*(named\s*)?(~+|[\w.-]*:[\w.%:~-]*)", re.IGNORECASE)
_AFTER_FROM = re.compile(r"\b(where|group|having|order|limit|offset|values)\b|\{|\Z", re.IGNORECASE)
_REASONS = {
    "Prefix not found": "a prefix is not declared",
    "The SELECT contains a variable that is unbound": "a selected variable is not grouped",
}


class _Failure(NamedTuple):
    offset: int
    expected: str


def refuse_service(sparql: str) -> None:
    """Returns only if the query has no SERVICE clause."""
    disguised, places = _disguise(sparql, "service")
    if disguised != sparql and (failure := _locate(disguised)):
        if any(failure.offset in place for place in places):
            raise QueryRefused(
                "The query uses SERVICE, which would reach the network. "
                "`propter query --allow-network` permits that."
            )
        raise _explain(sparql, failure)


def names_its_graphs(sparql: str) -> bool:
    """Whether the query has a FROM clause."""
    disguised, places = _disguise(_disguise(sparql, "service")[0], "from")
    failure = _locate(disguised) if places else None
    return failure is not None and any(failure.offset in place for place in places)


def with_dataset(sparql: str, clauses: list[str]) -> str:
    """The query with these FROM clauses in place of its own. The parser says where they fit."""
    if failure := _locate(_disguise(sparql, "service")[0]):
        refuse_service(sparql)
        raise _explain(sparql, failure)
    blotted = _TOKEN.sub(lambda token: (" " if token[0][0] == "#" else "~") * len(token[0]), sparql)
    own = list(_FROM.finditer(blotted)) if names_its_graphs(sparql) else []
    gaps = [(own[0].start(), own[-1].end())] if own else []
    gaps = gaps or [(found.start(), found.start()) for found in _AFTER_FROM.finditer(blotted)]
    for start, end in gaps:
        changed = "\n".join([sparql[:start], *clauses, sparql[end:]])
        if not _parse(_disguise(changed, "service")[0]):
            return changed
    raise QueryError("These graphs cannot be set for this query. Name them in it, with FROM.")


def syntax_error(sparql: str) -> QueryError:
    """The error to report for a query that the parser refused."""
    return _explain(sparql, _locate(sparql) or _Failure(0, ""))


def inline(sparql: str, variable: str, term: str) -> str:
    """Write a term in the place of a variable."""
    return _TOKEN.sub(lambda t: f" {term} " if t["variable"] == variable else t[0], sparql)


def _disguise(sparql: str, word: str) -> tuple[str, list[range]]:
    """Misspell a word, also where its letters are escaped. Every offset stays as it is.

    Also gives the places where a syntax error means that the word was a keyword.
    """
    letters = (rf"(?:{c}|\\u0*(?:{ord(c):x}|{ord(c.upper()):x}))" for c in word)
    pattern = re.compile("".join(letters), re.IGNORECASE)
    places = [
        range(found.start(), found.end() + 1)
        for found in pattern.finditer(sparql)
        if not sparql.endswith(("?", "$", ":"), 0, found.start())
    ]
    # Two prefixes that differ must still differ, or an undeclared one could hide a keyword.
    lowered = sparql.lower()
    spare = next((c for c in "fghijklnopqrstuvwxyz" if word[:-1] + c not in lowered), None)
    if spare is None:
        raise QueryRefused(f"The query has too many words like {word.upper()} to be checked.")

    def misspelt(found: re.Match[str]) -> str:
        last = found[0][-1]
        is_escape = last.lower() != word[-1]
        return found[0][:-1] + ("f" if is_escape else spare.upper() if last.isupper() else spare)

    return pattern.sub(misspelt, sparql), places


def _locate(sparql: str) -> _Failure | None:
    """Where parsing fails.

    The parser reports a keyword that it tried at the place where the keyword would have ended,
    up to a word past the fault. Cutting the text short there brings out the true place.
    """
    failure = _parse(sparql)
    while failure and failure.offset and _ONLY_KEYWORDS.fullmatch(failure.expected):
        end = failure.offset - 1
        failure = _parse(sparql[:end]) or _Failure(end, "")
        if sparql[end] == ">" and '">"' in failure.expected:  # the cut fell inside a sound IRI
            return _Failure(end + 1, "")
    return failure


def _parse(sparql: str) -> _Failure | None:
    try:
        with suppress(RuntimeError, OSError):  # it parsed, and failed later
            Store.writable().answer(sparql, {})
    except SyntaxError as error:
        found = _POSITION.match(str(error))
        if not found:
            return _Failure(0, str(error))
        lines_before = sparql.split("\n")[: int(found[1]) - 1]
        return _Failure(sum(len(line) + 1 for line in lines_before) + int(found[2]) - 1, found[3])
    return None


def _explain(sparql: str, failure: _Failure) -> QueryError:
    reason = next((plain for key, plain in _REASONS.items() if key in failure.expected), None)
    blank = None if reason else _BLANK.match(sparql, failure.offset)
    offset = min(blank.end() if blank else failure.offset, len(sparql.rstrip()))
    if _UPDATE.match(sparql, offset):
        return QueryRefused("Queries only read: SPARQL Update is refused.")
    number = sparql.count("\n", 0, offset) + 1
    column = offset - sparql.rfind("\n", 0, offset)
    reason = reason or ("unexpected text" if sparql[offset:].strip() else "the query ends too soon")
    first = max(0, column - 60)
    excerpt = sparql.split("\n")[number - 1][first : column + 30].replace("\t", " ").rstrip()
    return QueryError(
        f"Bad SPARQL at line {number}, column {column}: {reason}.\n"
        f"  {excerpt}\n  {'^':>{column - first}}"
    )
