import io

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def saved(package):
    file = io.BytesIO()
    package.save(file)
    return file.getvalue()


def test_structure_and_pages(files, outline):
    package = docx.Document()
    package.sections[0].header.paragraphs[0].text = "Harbour Board"
    package.add_heading("Storm damage", 1)
    package.add_paragraph("The ferry was ").add_run("cancelled.").bold = True
    package.add_paragraph("The ramp", style="List Bullet")
    package.add_page_break()
    table = package.add_table(1, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Cost"
    table.cell(0, 2).text = "High"
    document = files.read("report.docx", saved(package))
    assert outline(document) == [
        "heading: Storm damage",
        "paragraph: The ferry was cancelled.",
        *("item: The ramp", "cell: Cost", "cell: High"),
    ]
    assert document.title == "Storm damage"
    assert [document.page_at(block.span.start) for block in document.blocks] == [1, 1, 1, 2, 2]


def test_tracked_changes_are_accepted(files):
    package = docx.Document()
    paragraph = package.add_paragraph("The ramp ")
    for tag, text_tag, text in (("del", "delText", "held"), ("ins", "t", "sank")):
        run = f"<w:r><w:{text_tag}>{text}</w:{text_tag}></w:r>"
        paragraph._p.append(parse_xml(f"<w:{tag} {nsdecls('w')}>{run}</w:{tag}>"))
    paragraph.add_run(" secretly").font.hidden = True
    assert files.read("report.docx", saved(package)).text == "The ramp sank"


def test_a_file_that_records_no_pages_is_cited_by_paragraph(files):
    package = docx.Document()
    for _ in range(3):
        package.add_paragraph("It rained. " * 400)
    document = files.read("report.docx", saved(package))
    assert (document.pages, document.line_at(len(document.text) - 1)) == ([], 3)


def test_unreadable_files(files, monkeypatch):
    blank = saved(docx.Document())
    assert "empty" in files.problem("report.docx", blank)
    assert "damaged" in files.problem("report.docx", blank[:2000])
    assert "encrypted" in files.problem("report.docx", b"\xd0\xcf\x11\xe0" + bytes(100))
    monkeypatch.setattr("propter.text.word.MAX_UNPACKED_BYTES", 1000)
    assert "over the limit" in files.problem("report.docx", blank)
