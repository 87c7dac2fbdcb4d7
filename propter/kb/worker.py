"""The process that runs users' queries, one after another, until its standard input ends.

A request is one line of JSON. A reply is one too, and then the result. `sandbox` starts this
process and kills it.
"""

import faulthandler
import json
import re
import signal
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

from propter.kb import syntax
from propter.kb.errors import QueryError, QueryTooLarge
from propter.kb.results import QueryResult
from propter.kb.store import Form, Store

_GRACE_SECONDS = 5

_opened = lru_cache(1)(Store.read_only)  # a snapshot never changes


def answer(
    store: str, sparql: str, bindings: dict[str, str], allow_network: bool
) -> tuple[Form, bytes]:
    if not allow_network:
        syntax.refuse_service(sparql)
    union = not syntax.names_its_graphs(sparql)
    try:
        return _opened(Path(store)).answer(sparql, bindings, union)
    except SyntaxError:
        raise syntax.syntax_error(sparql) from None
    except (OSError, RuntimeError, ValueError) as error:
        hidden = re.search(r"variable \?(\S+) in its SELECT projection", str(error))
        if not hidden:
            raise QueryError(f"The query failed: {error}") from error
    # The store binds only the variables that are columns; any other is written into the text.
    name = hidden[1]
    inlined = syntax.inline(sparql, name, bindings.pop(name))
    if inlined == sparql:
        raise QueryError(f"The query has no variable ?{name} to take that parameter.")
    return answer(store, inlined, bindings, allow_network)


def written(request: dict[str, Any]) -> tuple[Form, bytes]:
    """Writing a result may take more than finding it, so it too is done here."""
    sparql = request["sparql"]
    if request["dataset"]:
        sparql = syntax.with_dataset(sparql, request["dataset"])
    form, data = answer(request["store"], sparql, request["bindings"], request["allow_network"])
    if format := request["formats"].get(form):
        data = QueryResult(form, data).serialize(format).encode()
    if (most := request["most_bytes"]) and len(data) > most:
        raise QueryTooLarge(
            f"The result has {len(data):,} bytes; the limit is {most:,}. "
            "Use LIMIT, or raise --max-result."
        )
    return form, data


def reply(request: dict[str, Any]) -> None:
    if timeout := request["timeout"]:  # ends this process even if its parent was killed
        faulthandler.dump_traceback_later(timeout + _GRACE_SECONDS, exit=True)
    header: dict[str, object]
    try:
        form, data = written(request)
        header = {"form": form}
    except QueryError as error:
        header, data = {"error": str(error), "type": type(error).__name__}, b""
    line = json.dumps(header | {"bytes": len(data)}).encode()
    sys.stdout.buffer.writelines([line, b"\n", data])
    sys.stdout.buffer.flush()
    faulthandler.cancel_dump_traceback_later()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would wait for the store to return
    for line in sys.stdin.buffer:
        reply(json.loads(line))


if __name__ == "__main__":
    main()
