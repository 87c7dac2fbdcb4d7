"""Bytes to text, and text to the one form in which it is stored."""

import codecs
import re
import unicodedata

from propter.errors import UnreadableInput

# Control characters but tab and line feed, and what XML and UTF-8 cannot carry.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;]{0,30}[A-Za-z]")  # colours, in a pasted log
_SAMPLE = 4096
_BINARY = "a binary file, not text"


def decode(data: bytes, encoding: str | None) -> str:
    """`data` as text, with line feeds as line ends and no byte order mark."""
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        raise UnreadableInput(f"unknown encoding {encoding!r}; try cp1252 or utf-16") from None
    except UnicodeError as error:
        raise UnreadableInput(_why_undecodable(data, encoding or "UTF-8", error)) from None
    if _is_binary(text):
        raise UnreadableInput(f"{_BINARY} (if it is UTF-16, pass --encoding utf-16)")
    return unify_line_ends(text.removeprefix("\ufeff"))


def unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def clean(text: str) -> str:
    """`text` in NFC, with a space for each control character. Clean text is left as it is."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", _TERMINAL_CODE.sub("", text)))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE]
    return "\0" in sample and len(_UNPRINTABLE.findall(sample)) > len(sample) / 6


def _why_undecodable(data: bytes, encoding: str, error: UnicodeError) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return f"not {encoding} text; it looks like UTF-16, so pass --encoding utf-16"
    if b"\0" in data[:_SAMPLE]:
        return _BINARY
    line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
    return f"not {encoding} text (line {line}); name its encoding, as in --encoding cp1252"
