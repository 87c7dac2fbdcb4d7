"""The process that runs one user's query: a request on standard input, a reply on standard output.

The reply is one line of JSON, then the result. `sandbox` starts this process and kills it.
"""

import faulthandler
import json
import re
import sys
from pathlib import Path

from propter.kb import syntax
from propter.kb.errors import QueryError, QueryRefused
from propter.kb.store import Form, Store

_GRACE_SECONDS = 5


def answer(
    store: str, sparql: str, bindings: dict[str, str], allow_network: bool
) -> tuple[Form, bytes]:
    if not allow_network:
        syntax.refuse_service(sparql)
    union = not syntax.names_its_graphs(sparql)
    try:
        return Store.read_only(Path(store)).answer(sparql, bindings, union)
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


def main() -> None:
    request = json.load(sys.stdin)
    if timeout := request.pop("timeout"):  # ends this process even if its parent was killed
        faulthandler.dump_traceback_later(timeout + _GRACE_SECONDS, exit=True)
    header: dict[str, object]
    try:
        form, data = answer(**request)
        header = {"form": form}
    except QueryError as error:
        header, data = {"error": str(error), "refused": isinstance(error, QueryRefused)}, b""
    sys.stdout.buffer.writelines([json.dumps(header).encode(), b"\n", data])


if __name__ == "__main__":
    main()
