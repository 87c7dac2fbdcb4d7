"""Builds HTML in which every string is text, unless `tag` made it."""

from collections.abc import Iterable
from html import escape
from pathlib import Path


class Html(str):
    __slots__ = ()


Content = str | None | Iterable["Content"]


def joined(*content: Content) -> Html:
    return Html("".join(map(_written, content)))


def tag(name: str, *content: Content, **attributes: str) -> Html:
    """`name` may carry classes, as in `p.note`."""
    name, *classes = name.split(".")
    attributes |= {"class": " ".join(classes)} if classes else {}
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return Html(f"<{name}{written}>{joined(*content)}</{name}>")


def styled(*content: Content) -> Html:
    """With its own style. The last two classes keep a notebook from reading $ as mathematics."""
    style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    return tag("div.propter.tex2jax_ignore.mathjax_ignore", tag("style", Html(style)), *content)


def _written(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else escape(content)
    return joined(*content or ())
