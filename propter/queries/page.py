"""Writes the page of the named queries: `python -m propter.queries.page > docs/queries.md`."""

from rdflib.plugins.sparql.parser import parseQuery

from propter.queries import NamedQuery, query_library, query_text

_INTRODUCTION = """\
# Named queries

<!-- Generated from propter/queries/*.rq: python -m propter.queries.page > docs/queries.md -->

`propter query NAME` runs one, and `propter query --list` lists them with their parameters.
Each is a file of SPARQL 1.1 to copy and change. [The tutorial](tutorial.md) shows how.

```sh
propter query words --param lemma=cause --param upos=VERB --format concordance
```

`--param NAME=VALUE` keeps the rows with that value; in Python, this is
`kb.query("words", {"lemma": "cause"})`. `document` takes a name in any form that `--doc` does.
Quote a number that is meant as text: `--param 'lemma="2024"'`.

A value that is absent is an empty string. Every column of `centering` and `implicit-arguments` is
a string, numbers too. A query gives no rows where its layer is missing: `gold-coverage` shows
which layers there are.

`python benchmarks/queries.py --kb DIR` times them all on a knowledge base.
"""


def queries_page() -> str:
    library = query_library()
    audiences = sorted({query.audience for query in library.values()})
    parts = [_INTRODUCTION]
    for audience in audiences:
        chosen = {name: query for name, query in library.items() if query.audience == audience}
        rows = "".join(_row(name, query) for name, query in chosen.items())
        notes = "".join(
            f"- `{name}`: {note}\n" for name, query in chosen.items() if (note := _note(query))
        )
        header = "| Name | Rows | Parameters | Columns |\n|---|---|---|---|\n"
        parts += [f"## For {audience or 'anyone'}\n\n{header}{rows}", notes]
    return "\n".join(filter(None, parts))


def _row(name: str, query: NamedQuery) -> str:
    selected = parseQuery(query_text(name))[1].projection
    columns = ", ".join(str(each.var or each.evar) for each in selected)
    parameters = ", ".join(f"`{each}`" for each in query.parameters)
    link = f"[`{name}`](../propter/queries/{name}.rq)"
    return f"| {link} | {query.description} | {parameters} | {columns} |\n"


def _note(query: NamedQuery) -> str:
    default = "".join(f" With no parameter, `{n}` is `{v}`." for n, v in query.default.items())
    return (query.notes + default).strip()


if __name__ == "__main__":
    print(queries_page(), end="")
