"""Markdown and HTML."""

import pytest

REPORT = """\
---
title: "Ferry: a report"
date: 5 March 2024
tags: [sea, storm]
---
# What *happened*

The [ferry](https://example.org
"title") was `can
celled` on **Tuesday**.[^1]
![a photo](ramp.png)

- [x] Fix the ramp
  > and the pier

| Time | Event |
|---|---|
| 10:00 | Ramp lost<br>Pier shut |

```sh
make ramp
  --fast
```

```{note}
:class: tip
A {term}`storm <gale>` hit.
```

!!! warning "Take care"
    The pier is weak.

<details><summary>More</summary>
Bolts &amp; nuts sheared.
</details>

10:00 Wind rose
10:05 Ramp fell

[^1]: So the crew said.
"""


def test_markdown_becomes_prose(files, outline):
    document = files.read("report.md", REPORT)
    assert outline(document) == [
        "heading: What happened",
        "paragraph: The ferry was can celled on Tuesday.",
        "item: Fix the ramp",
        "item: and the pier",
        *("cell: Time", "cell: Event", "cell: 10:00", "cell: Ramp lost", "cell: Pier shut"),
        "code: make ramp\n  --fast",
        "paragraph: A storm hit.",
        "paragraph: Take care",
        "paragraph: The pier is weak.",
        "paragraph: More",
        "paragraph: Bolts & nuts sheared.",
        "paragraph: 10:00 Wind rose",
        "paragraph: 10:05 Ramp fell",
        "paragraph: So the crew said.",
    ]
    assert (document.title, document.date) == ("Ferry: a report", "2024-03-05")
    assert document.metadata == {"tags": "sea, storm"}


@pytest.mark.parametrize(
    "word", ["ferry", "was", "Tuesday", "Pier", "--fast", "storm", "weak", "Bolts", "crew"]
)
def test_markdown_lines_are_exact(files, word):
    document = files.read("report.md", REPORT)
    assert word in REPORT.split("\n")[document.line_at(document.text.index(word)) - 1]


@pytest.mark.parametrize(
    "header",
    ['+++\ntitle = "A: b"\ndate = 2024-03-05\n+++', "---\ntitle: A: b\ndate: 2024-3-5\n---"],
)
def test_front_matter(files, header):
    document = files.read("note.md", f"{header}\nIt rained.")
    assert (document.title, document.date, document.text) == ("A: b", "2024-03-05", "It rained.")


def test_rules_around_prose_are_no_front_matter(files):
    assert files.read("2024-03-05-note.md", "---\nIt rained.\n\n---\n").text == "It rained."


PAGE = """<!doctype html>
<html><head><title>Harbour news</title><style>p {}</style>
<meta property="article:published_time" content="2024-03-05T09:00:00Z"></head>
<body><header><a href="/">Home</a></header><nav>Sport</nav><div class="menu">Log in</div>
<h1>No <em>ferry</em></h1><!-- one
two --><p>A storm<script>alert(1)
</script> tore the
ramp off.<sup><a href="#n">1</a></sup><span hidden>Secret</span>
<ul><li>Ramp<li>Pier</ul><table><tr><td>Cost<td>High</table>
<pre>a
 b</pre><footer>Contact us</footer></body></html>"""


def test_html_becomes_prose(files, outline):
    document = files.read("page.HTML", PAGE)
    assert outline(document) == [
        "heading: No ferry",
        "paragraph: A storm tore the ramp off.",
        *("item: Ramp", "item: Pier", "cell: Cost", "cell: High", "code: a\n b"),
    ]
    assert (document.title, document.date) == ("Harbour news", "2024-03-05")
    lines = [document.line_at(document.text.index(word)) for word in ("storm", "tore", "ramp")]
    assert lines == [6, 7, 8]


@pytest.mark.parametrize(
    ("declaration", "encoding"),
    [("", "utf-8"), ("", "utf-16"), ('<meta charset="iso-8859-1">', "cp1252")],
)
def test_html_is_read_in_its_charset(files, declaration, encoding):
    page = f"{declaration}<p>The café’s shut.</p>".encode(encoding)
    assert files.read("page.html", page).text == "The café’s shut."


def test_external_entities_are_not_expanded(files):
    files.read("private.txt", "Confidential")
    entity = f'<!DOCTYPE html [<!ENTITY e SYSTEM "{(files.folder / "private.txt").as_uri()}">]>'
    assert "Confidential" not in files.read("page.xhtml", f"{entity}<p>See &e;</p>").text
