"""A reply of `why` or `effects` as rows: one a link, or one that says there is none."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from propter.cli.replies import View

if TYPE_CHECKING:
    from propter.reasoners.replies import Answer, Reply

_BRIEF = ["status", "depth", "effect", "cause", "confidence", "document", "id"]
COLUMNS = {
    "table": _BRIEF,
    "csv": ["question", *_BRIEF, "kind", "stance", "claimed_by", "line", "page", "message"],
}

Row = dict[str, object]


def reply_rows(reply: Reply, view: View) -> Iterator[Row]:
    shared: Row = dict.fromkeys(COLUMNS["csv"])
    shared |= {"question": reply.question, "status": reply.status, "message": reply.message}
    return (shared | row for row in list(_rows(reply.answers, view, 1)) or [{}])


def _rows(answers: list[Answer], view: View, depth: int) -> Iterator[Row]:
    for answer in answers:
        quote = getattr(answer, view.end)
        plain = ("confidence", "document", "id", "kind", "stance")
        yield {name: getattr(answer, name) for name in plain} | {
            "depth": depth,
            "effect": answer.effect.text,
            "cause": answer.cause.text,
            "claimed_by": answer.claimed_by and answer.claimed_by.text,
            "line": quote.line,
            "page": quote.page,
        }
        yield from _rows(getattr(answer, view.chain), view, depth + 1)
