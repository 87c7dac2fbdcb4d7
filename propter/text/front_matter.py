"""The YAML or TOML header of a Markdown file."""

import re
import tomllib
from typing import Any

import yaml

from propter.text.characters import one_line

_HEADER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_FIELD = re.compile(r"^([\w-]+) ?[:=][ \t]*(.*)$", re.MULTILINE)
_LONGEST = 20_000


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The header's simple fields, and `text` with blank lines in place of the header."""
    match = _HEADER.match(text[:_LONGEST])
    fields = _parse(match[1], match[2]) if match else None
    if not match or not isinstance(fields, dict):
        return {}, text
    values = {one_line(str(key)).lower(): _as_text(value) for key, value in fields.items()}
    body = "\n" * match[0].count("\n") + text[match.end() :]
    return {key: value for key, value in values.items() if value}, body


def _parse(fence: str, header: str) -> Any:
    try:
        return yaml.load(header, yaml.BaseLoader) if fence == "---" else tomllib.loads(header)
    except (yaml.YAMLError, ValueError, RecursionError):
        # Most often a title with a colon in it and no quotes.
        return dict(_FIELD.findall(header)) if _FIELD.match(header) else None


def _as_text(value: object) -> str:
    items = value if isinstance(value, list) else [value]
    simple = dict.fromkeys(str(item) for item in items if not isinstance(item, list | dict))
    return one_line(", ".join(simple))
