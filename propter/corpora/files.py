"""Opens annotated files, and says where one is malformed."""

from pathlib import Path
from typing import Any

from lxml import etree

from propter.errors import UnreadableInput
from propter.text.characters import decode, one_line


class Malformed(UnreadableInput):
    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Malformed(path, None, f"cannot be opened ({error.strerror})") from None


def read_text(path: Path, encoding: str | None = None) -> str:
    """With line feeds as line ends, and no byte order mark."""
    data = read_bytes(path)
    try:
        return decode(data, encoding)
    except UnreadableInput as problem:
        raise Malformed(path, None, str(problem)) from None


def read_xml(path: Path) -> etree._Element:
    """Nothing outside the file is read: a reference to an external entity is an error."""
    options: dict[str, Any] = {"resolve_entities": "internal"}  # lxml's stubs lack this value
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, **options)
    try:
        return etree.fromstring(read_bytes(path), parser)
    except etree.XMLSyntaxError as error:
        cause = one_line(error.msg.rpartition(", line ")[0] or error.msg)
        raise Malformed(path, error.lineno, f"not well-formed XML ({cause})") from None


def line_of(element: Any) -> int:
    return int(element.sourceline or 1)


def attribute(path: Path, element: etree._Element, name: str) -> str:
    if (value := element.get(name)) is None:
        tag = etree.QName(element).localname
        raise Malformed(path, line_of(element), f"<{tag}> lacks its {name}")
    return value
