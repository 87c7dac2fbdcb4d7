"""Reports, and what a notebook shows."""

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import propter
from propter.display import document_html, reply_html
from propter.display.documents import Highlight, marked
from propter.text.document import Document, Span

from .servers import MARKUP, ODD_NAME


def parsed(html: str) -> lxml.html.HtmlElement:
    """It must run and load nothing."""
    tree = lxml.html.fromstring(html)
    assert not tree.xpath("//script | //img | //link | //@src | //@href") and "url(" not in html
    return tree


def marks(tree: lxml.html.HtmlElement, kind: str) -> str:
    return "".join(tree.xpath(f"//mark[contains(@class, '{kind}')]/text()"))


def test_a_report(kb):
    reply = kb.why("Why was the concert postponed? </title><img src=x>", doc=ODD_NAME)
    report = kb.report(reply)
    tree = parsed(report)
    assert tree.findtext(".//h1") == reply.question and MARKUP in tree.text_content()
    assert reply.answers[0].cause.text in marks(tree, "cause")
    assert reply.answers[0].effect.text in marks(tree, "effect")
    assert str(kb.path.parent) not in report


def test_a_report_of_a_chain_and_of_no_answer(kb):
    chain = parsed(kb.report(kb.why("Why did orders fail?", depth=2)))
    assert "disk" in chain.xpath("//ol//ol")[0].text_content()
    assert "No such event" in kb.report(propter.Reply("Why?", "no-such-event"))


def test_a_report_of_a_changed_document_is_refused(tmp_path):
    with propter.temporary() as kb:
        (tmp_path / "a.txt").write_text("The match was abandoned because the pitch had flooded.")
        kb.ingest(tmp_path)
        reply = kb.why("Why was the match abandoned?")
        (tmp_path / "a.txt").write_text("The match was played.")
        kb.ingest(tmp_path)
        with pytest.raises(propter.PropterError, match="has changed"):
            kb.report(reply)


def test_in_a_notebook(kb):
    reply = kb.why("Why was the concert postponed?")
    assert reply.answers[0].cause.text in marks(parsed(reply_html(reply.to_dict())), "cause")
    document = parsed(document_html(kb.document(ODD_NAME)))
    assert MARKUP in document.text_content() and "voice" in marks(document, "cause")
    assert "30,000 more characters" in document_html(Document("long", "word " * 10_000))
    table = parsed(kb.query("SELECT ?text { [] nif:isString ?text }")._repr_html_())
    assert MARKUP in table.text_content() and len(table.xpath("//td")) == len(kb.docs())
    assert "The first 50 of 60 rows" in kb.query("SELECT * { ?s ?p ?o } LIMIT 60")._repr_html_()


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.text("a<&>\"'😀", min_size=1),
    st.lists(st.tuples(st.integers(0, 12), st.integers(1, 6)), max_size=4),
)
def test_marks_keep_the_text_however_they_overlap(text: str, stretches: list[tuple[int, int]]):
    spans = [Span(start, start + length) for start, length in stretches]
    highlights = [Highlight(span, f"kind{n}") for n, span in enumerate(spans)]
    tree = parsed(f"<p>{marked(text, Span(0, len(text)), highlights)}</p>")
    assert tree.text_content() == text
    assert [marks(tree, each.kind) for each in highlights] == [text[a:b] for a, b in spans]
