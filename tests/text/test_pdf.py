import io

import pytest
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

registerFont(TTFont("Vera", "Vera.ttf"))


def pdf(*pages, turned=False, **options):
    """A page is a list of (left, top, size, lines)."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(800, 600) if turned else (600, 800), **options)
    for page in pages:
        if turned:
            canvas.translate(800, 0)
            canvas.rotate(90)
        for left, top, size, lines in page:
            canvas.setFont("Vera", size)
            for index, line in enumerate(lines.split("\n")):
                canvas.drawString(left, 800 - top - 1.2 * size * index, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def margins(number):
    return [(70, 40, 9, "Harbour Board"), (70, 770, 9, f"Report 12, sheet {number}")]


FIRST = [
    (70, 100, 18, "Storm damage"),
    (70, 140, 10, "The morning ferry to the islands was can-\ncelled by Oban-\nBarra staff."),
    (70, 190, 10, "• The ramp sank in the\n   \ufb01rst hour\n• A crane fell"),
    (70, 250, 10, "10:02"),
    (150, 250, 10, "Pump stopped"),
    (70, 680, 10, "The repairs took a whole week because the"),
    (70, 720, 7, "1 According to the crew."),
]
SECOND = [(70, 100, 10, "Glasgow yard had no bolts."), (300, 745, 9, "2")]


@pytest.mark.parametrize("turned", [False, True])
def test_blocks_are_rebuilt(files, outline, turned):
    document = files.read("r.pdf", pdf(margins(1) + FIRST, margins(2) + SECOND, turned=turned))
    assert outline(document) == [
        "heading: Storm damage",
        "paragraph: The morning ferry to the islands was cancelled by Oban-Barra staff.",
        "item: The ramp sank in the first hour",
        "item: A crane fell",
        "cell: 10:02",
        "cell: Pump stopped",
        "paragraph: 1 According to the crew.",
        "paragraph: The repairs took a whole week because the Glasgow yard had no bolts.",
    ]
    assert document.title == "Storm damage"
    pages = [document.page_at(document.text.index(word)) for word in ("repairs", "Glasgow")]
    assert pages == [1, 2]


def test_a_sentence_goes_on_in_the_next_column(files):
    left = (70, 100, 10, "The pump ran all night\nand it stopped\nat dawn because its")
    document = files.read("r.pdf", pdf([left, (320, 100, 10, "filter was blocked\nwith weed.")]))
    assert len(document.blocks) == 1


def test_a_hyphen_stays_where_the_document_writes_one(files):
    page = [(70, 100, 10, "A long-term plan needs a long-\nterm budget.")]
    assert files.read("r.pdf", pdf(page)).text == "A long-term plan needs a long-term budget."


def test_unreadable_files(files, monkeypatch):
    assert "scanned" in files.problem("r.pdf", pdf([]))
    assert "encrypted" in files.problem("r.pdf", pdf(FIRST, encrypt="secret"))
    assert "damaged" in files.problem("r.pdf", pdf(FIRST)[:300])
    monkeypatch.setattr("propter.text.pdf_lines.MAX_PAGES", 1)
    assert "2 pages is over the limit" in files.problem("r.pdf", pdf(FIRST, SECOND))
