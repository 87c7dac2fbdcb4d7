"""The process that runs users' rules: a line of JSON in, a line out. `guarded` starts and kills it.

It opens no knowledge base, and has only the triples that it is sent.
"""

import faulthandler
import json
import signal
import sys
from contextlib import suppress
from functools import cache

from propter.kb import syntax
from propter.kb.errors import QueryError, QueryRefused
from propter.kb.store import Store, parse_turtle
from propter.kb.terms import Iri
from propter.ontology import ONTOLOGY, ontology_turtle

MOST_MEMORY = 4 * 2**30  # bytes
_GRACE_SECONDS = 5


@cache
def refusal(rule: str) -> str | None:
    try:
        syntax.refuse_service(rule)
    except QueryRefused as refused:
        is_service = "SERVICE" in str(refused)
        return "it uses SERVICE, but rules have no network." if is_service else str(refused)
    except QueryError as error:
        return str(error)
    if syntax.names_its_graphs(rule):
        return "a rule cannot have a FROM clause: it sees one document at a time."
    return None


def run(store: Store, rule: str, most: int) -> dict[str, object]:
    if reason := refusal(rule):
        return {"error": reason}
    try:
        return {"triples": store.construct(rule, most)}
    except SyntaxError:
        return {"error": str(syntax.syntax_error(rule))}
    except TypeError:
        return {"error": "it is not a CONSTRUCT query."}
    except (OSError, RuntimeError, ValueError) as error:
        return {"error": f"it failed: {error}"}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would wait for the store to return
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    ontology = parse_turtle(ontology_turtle())
    store, graph = Store.writable(), Iri(ONTOLOGY)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        for step, value in request.get("steps", ()):
            if step == "begin":
                store, graph = Store.writable(), Iri(value)
                store.add(Iri(ONTOLOGY), ontology)
            elif step == "add":
                store.add(graph, value)
            else:
                store.forget(graph, Iri(value))
        reply: dict[str, object] = {}
        if "rule" in request:  # the timer ends this process even if its parent was killed
            faulthandler.dump_traceback_later(request["seconds"] + _GRACE_SECONDS, exit=True)
            reply = run(store, request["rule"], request["most"])
            faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
