"""Markdown (CommonMark, with what GitHub, MyST, MkDocs and site generators add) as prose."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from propter.errors import UnreadableInput
from propter.text import cues
from propter.text.characters import clean
from propter.text.dates import iso_date
from propter.text.document import BlockKind, Document
from propter.text.front_matter import split_front_matter
from propter.text.prose import Prose

_CONTAINERS: dict[str, BlockKind] = {"list_item": "item", "th": "cell", "td": "cell"}
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
_CODE_DIRECTIVE = re.compile("code|literal|math|mermaid|graphviz|raw|toctree|include|eval-rst")
_DIRECTIVE_OPTIONS = re.compile(r"(?::[\w-]+:.*\n)+")
_TITLED_DIRECTIVES = {"admonition", "dropdown", "note", "warning", "tip", "important", "topic"}
_BOX_OR_ALERT = re.compile(r"\[(?:[ xX]|![A-Za-z]+)\](?:\s+|$)")
# Template tags, the ids of headings, and references to footnotes.
_NOT_PROSE = re.compile(r"\{\{[<%][^{}]*[>%]\}\}|\{%[^{}]*%\}|\{#[\w-]+\}$|\[\^[\w-]+\]")
_ROLE = re.compile(r"\{[\w:-]+\}$")  # of MyST: {ref}`the text <target>`
_ROLE_TARGET = re.compile(r" <[^<>]*>$")
_LINE_BREAK = re.compile(r"<(?:br|/?li|/?p)\b", re.IGNORECASE)
_MAX_NESTING = 40  # a list takes two levels; each level slows the parsing of brackets
_MAX_DIRECTIVE_NESTING = 20


class _Line(NamedTuple):
    pieces: list[tuple[str, int]]  # text, and its line within the paragraph
    after_hard_break: bool


def read_markdown(name: str, text: str) -> Document:
    fields, body = split_front_matter(clean(text))
    prose = Prose()
    _add_markdown(prose, body, first_line=1, depth=0)
    document = prose.finish(name)
    document.lines = prose.marks
    document.title = fields.pop("title", document.title)
    document.date = iso_date(fields["date"]) if "date" in fields else None
    if document.date:
        del fields["date"]
    document.metadata = fields
    return document


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    parser.disable("footnote_ref")  # which takes quadratic time; see _NOT_PROSE
    for plugin in (admon_plugin, colon_fence_plugin, myst_block_plugin):
        parser.use(plugin)
    parser.inline.ruler.before("text", "line", _note_line)
    return parser


def _note_line(state: StateInline, silent: bool) -> bool:
    """An inline rule that consumes nothing: links and code spans hide line ends from tokens."""
    if not silent:
        cursors = state.env.setdefault("cursors", {})
        position, line = cursors.get(state, (0, 0))
        passed = state.src.count("\n", position, state.pos)
        cursors[state] = (state.pos, line + passed)
        if passed:
            state.push("line", "", 0).meta["line"] = line + passed
    return False


def _add_markdown(prose: Prose, text: str, first_line: int, depth: int) -> None:
    kinds: list[tuple[BlockKind, int]] = [("paragraph", 0)]
    line = first_line
    for token in _parser().parse(text):
        if token.level >= _MAX_NESTING - 1:
            raise UnreadableInput(f"nested more than {_MAX_NESTING} levels deep, the limit")
        line = first_line + token.map[0] if token.map else line
        if token.type == "heading_open":
            kinds.append(("heading", int(token.tag[1])))
        elif token.nesting == 1:
            kind = _CONTAINERS.get(token.type.removesuffix("_open"))
            kinds.append((kind, 0) if kind else kinds[-1])
        elif token.nesting == -1:
            kinds.pop()
        elif token.type == "inline":
            prose.begin(*kinds[-1])
            _add_inline(prose, token, line)
        elif token.type in ("fence", "colon_fence"):
            _add_fence(prose, token, line, depth)
        elif token.type == "code_block":
            prose.begin("code")
            prose.add_lines(token.content, line)
        elif token.type == "html_block":
            from propter.text.html import add_fragment

            add_fragment(prose, token.content, line)


def _add_fence(prose: Prose, token: Token, line: int, depth: int) -> None:
    """A fence holds code, unless it is a directive such as a note, which holds Markdown."""
    directive = _DIRECTIVE.match(token.info.strip())
    if _CODE_DIRECTIVE.search(directive[1]) if directive else token.type == "fence":
        prose.begin("code")
        prose.add_lines(token.content, line + 1)
        return
    if depth == _MAX_DIRECTIVE_NESTING:
        raise UnreadableInput(f"directives nested more than {depth} levels deep, the limit")
    if directive and directive[1] in _TITLED_DIRECTIVES:
        _add_markdown(prose, directive[2], line, depth + 1)
    body = split_front_matter(token.content)[1]
    if options := _DIRECTIVE_OPTIONS.match(body):
        body = "\n" * options[0].count("\n") + body[options.end() :]
    _add_markdown(prose, body, line + 1, depth + 1)


def _add_inline(prose: Prose, token: Token, first_line: int) -> None:
    previous = ""
    for pieces, after_hard_break in _lines(token.children or []):
        text = "".join(piece for piece, _ in pieces).strip()
        is_meant = after_hard_break and not cues.runs_on(previous, text)
        if is_meant or cues.starts_entry(previous, text):
            prose.split()
        prose.add(" ")
        for piece, line in pieces:
            prose.add(piece, first_line + line)
        previous = text


def _lines(tokens: list[Token]) -> Iterator[_Line]:
    current = _Line([], False)
    line = 0
    for index, token in enumerate(tokens):
        is_tag_break = token.type == "html_inline" and _LINE_BREAK.match(token.content)
        if token.type == "line":
            line = token.meta["line"]
        elif token.type in ("softbreak", "hardbreak") or is_tag_break:
            if current.pieces or token.type != "softbreak":
                yield current
                current = _Line([], token.type != "softbreak")
        elif token.type == "text":
            box = _BOX_OR_ALERT.match(token.content) if index == 0 else None
            words = _NOT_PROSE.sub("", token.content[box.end() if box else 0 :])
            current.pieces.append((words, line))
        elif token.type == "code_inline":
            code = token.content
            if current.pieces and (role := _ROLE.search(current.pieces[-1][0])):
                before, its_line = current.pieces.pop()
                current.pieces.append((before[: role.start()], its_line))
                code = _ROLE_TARGET.sub("", code)
            current.pieces.append((code, line))
    yield current
