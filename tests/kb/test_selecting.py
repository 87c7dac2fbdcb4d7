"""`Store.select` reads its results from TSV. It must give what the terms themselves do."""

from hypothesis import given, settings
from hypothesis import strategies as st

from propter.kb.store import Store, value_of
from propter.kb.terms import Iri, string, term, typed

TEXTS = st.text('a1<>_"\\\t\n\r\x00\x0c\x1f\x85\u2028é😀 ', max_size=6)
TERMS = st.one_of(
    st.one_of(TEXTS, st.booleans(), st.integers(), st.floats(allow_nan=False)).map(term),
    TEXTS.map(lambda text: string(text) + "@en"),
    st.sampled_from(["<urn:é>", typed("many", "integer"), typed("1.5", "decimal")]),
    st.sampled_from([typed("2024-03-05", "date"), typed("1e3", "double"), string("true")]),
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(TERMS)
def test_any_term_comes_back(written):
    store = Store.writable()
    store.add(Iri("urn:g"), [("<urn:s>", "<urn:p>", written)])
    [row] = store.select("SELECT ?unbound ?value ?last { ?s ?p ?value }")
    assert row == {"unbound": None, "value": value_of(written), "last": None}
    assert type(row["value"]) is type(value_of(written))


def test_rows_with_nothing_in_them():
    select = Store.writable().select
    assert select("SELECT * {}") == [{}] and select("SELECT ?a {}") == [{"a": None}]
    assert select("SELECT * { ?s ?p ?o }") == []
