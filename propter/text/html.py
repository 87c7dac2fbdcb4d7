"""HTML as prose: what a reader of the page sees, without its navigation and scripts."""

import re

from lxml import etree
from w3lib.encoding import html_body_declared_encoding, read_bom

from propter.errors import UnreadableInput
from propter.text import cues
from propter.text.characters import decode, one_line
from propter.text.dates import iso_date
from propter.text.document import BlockKind, Document
from propter.text.formats import MAX_NESTING
from propter.text.prose import Prose

Element = etree._Element

_KINDS: dict[str, tuple[BlockKind, int]] = {
    **{f"h{level}": ("heading", level) for level in range(1, 7)},
    **dict.fromkeys(("li", "dt", "dd"), ("item", 0)),
    **dict.fromkeys(("td", "th"), ("cell", 0)),
    "pre": ("code", 0),
}
_BLOCK_TAG = re.compile(
    "p|div|section|article|main|header|footer|aside|blockquote|figure|figcaption|caption|details"
    "|summary|address|center|hr|table|tr|ul|ol|dl|form|fieldset|legend|body|li|d[td]|t[dh]|pre|h[1-6]"
)
_UNSEEN_TAG = re.compile(
    "head|title|script|style|noscript|template|svg|canvas|iframe|object|audio|video|nav|menu"
    "|button|select|textarea|dialog|annotation|rt"
)
_AROUND_CONTENT = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "dialog"}
_NAVIGATION_NAME = re.compile(
    r"(?:(?:site|main|top|page|global|mw)[-_]?)?(?:nav|navbar|navbox|navigation|menu|sidebar|footer"
    r"|breadcrumbs?|toc|pagination|editsection|headerlink|noprint|sr-only|visually-hidden"
    r"|skip-link|cookie-(?:banner|notice|consent))",
    re.IGNORECASE,
)
_SKIP_LINK = re.compile(r"\s*(?:skip|jump) to|\s*back to top|\s*[¶#]\s*$", re.IGNORECASE)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_DATE_NAMES = ("article:published_time", "datepublished", "date", "dc.date", "dcterms.date")
_LAST_COUNTED_LINE = 65_535  # libxml2 counts no further


def read_html(name: str, data: bytes, encoding: str | None) -> Document:
    declared = read_bom(data)[0] or html_body_declared_encoding(data)
    root = _parse(decode(data, declared or encoding))
    prose = Prose()
    if root is None:
        return prose.finish(name)
    mains = [each for each in root.iter() if _is_main(each) and not _is_unseen(each)]
    _Walker(prose, 0).walk(mains[0] if len(mains) == 1 else root)
    document = prose.finish(name)
    document.lines = prose.marks
    document.title = one_line(root.findtext("head/title") or "") or document.title
    _read_metadata(root, document)
    return document


def add_fragment(prose: Prose, markup: str, first_line: int) -> None:
    """Add HTML that stands inside another format."""
    root = _parse(markup)
    if root is not None:
        prose.begin()
        _Walker(prose, first_line - 1).walk(root)


def _parse(markup: str) -> Element | None:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    return etree.fromstring(markup.encode("utf-8", "replace"), parser)


def _read_metadata(root: Element, document: Document) -> None:
    values = {}
    for meta in root.iter("meta"):
        key = meta.get("name") or meta.get("property") or meta.get("itemprop") or ""
        values[key.lower()] = one_line(meta.get("content") or "")
    written = [values[key] for key in _DATE_NAMES if key in values]
    written += [time.get("datetime") or "" for time in root.iterfind(".//article//time")][:1]
    document.date = next(filter(None, map(iso_date, written)), None)
    document.metadata = {key: values[key] for key in ("author", "description") if values.get(key)}


class _Walker:
    def __init__(self, prose: Prose, lines_before: int) -> None:
        self.prose = prose
        self.lines_before = lines_before
        self.line = lines_before + 1
        self.previous = ""  # the last text that was added

    def walk(
        self, element: Element, kind: tuple[BlockKind, int] = ("paragraph", 0), depth: int = 0
    ) -> None:
        if depth > MAX_NESTING:
            raise UnreadableInput(f"nested more than {MAX_NESTING} levels deep, the limit")
        tag = element.tag
        if not isinstance(tag, str):  # a comment, whose line is the one on which it ends
            self.line += (element.text or "").count("\n")
            return
        self._move_to(element)
        if _is_unseen(element) or _is_navigation(element):
            self._skip(element)
            return
        is_block = _BLOCK_TAG.fullmatch(tag)
        inner = _KINDS.get(tag, kind)
        if is_block:
            self.prose.begin(*inner)
        elif tag == "br":
            self._break_line(kind[0], (element.tail or "").strip())
        self._add(element.text)
        for child in element:
            self.walk(child, inner, depth + 1)
            self._add(child.tail)
        if is_block:
            self.prose.begin(*kind)

    def _break_line(self, kind: BlockKind, following: str) -> None:
        if kind in ("code", "heading") or cues.runs_on(self.previous, following):
            self.prose.add("\n")
        else:
            self.prose.split()

    def _add(self, text: str | None) -> None:
        if text:
            self.line = self.prose.add_lines(text, self.line)
            self.previous = text.strip() or self.previous

    def _move_to(self, element: Element) -> None:
        line = element.sourceline
        if isinstance(line, int) and line < _LAST_COUNTED_LINE:
            self.line = self.lines_before + line

    def _skip(self, element: Element) -> None:
        self.line += _text_of(element).count("\n")


def _text_of(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def _is_main(element: Element) -> bool:
    return element.tag == "main" or element.get("role") == "main"


def _is_unseen(element: Element) -> bool:
    is_hidden = element.get("hidden") == "" or element.get("hidden") == "hidden"
    return bool(
        is_hidden
        or _UNSEEN_TAG.fullmatch(str(element.tag))
        or (element.tag != "body" and _HIDING_STYLE.search(element.get("style") or ""))
    )


def _is_navigation(element: Element) -> bool:
    tag = element.tag
    if tag in ("html", "body", "main", "article"):
        return False
    if tag == "a" and (element.get("href") or "").startswith("#"):
        return bool(_SKIP_LINK.match(element.text or ""))
    if tag == "sup":  # a footnote's number
        return element.find("a") is not None
    if tag in ("header", "footer", "aside"):
        in_content = next(element.iterancestors("article", "main", "section"), None) is not None
        if not in_content and element.find(".//h1") is None:
            return True
    if element.get("role") in _AROUND_CONTENT:
        return True
    names = f"{element.get('class') or ''} {element.get('id') or ''}".split()
    is_section = tag == "section" or str(tag) in _KINDS  # whose id comes from its heading
    return not is_section and any(map(_NAVIGATION_NAME.fullmatch, names))
