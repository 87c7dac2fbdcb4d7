"""Python values as RDF terms, written as N-Triples and SPARQL both read them."""

import base64
import datetime
import hashlib
import re
from functools import cache
from json.encoder import encode_basestring
from typing import Literal
from urllib.parse import quote, unquote

from propter.errors import PropterError
from propter.ontology import PREFIXES
from propter.text.document import Span

_ABSOLUTE_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\]*')
_SURROGATE = re.compile("[\ud800-\udfff]")


class Iri(str):
    """A string that is an IRI. Any other string is a literal."""

    __slots__ = ()


Value = Iri | str | bool | int | float | datetime.date
Companion = Literal["inferences", "judgements", "identities"]
Triple = tuple[str, str, str]  # three terms


def term(value: Value) -> str:
    match value:
        case Iri():
            if not _ABSOLUTE_IRI.fullmatch(value):
                raise PropterError(f"{value!r} is not an absolute IRI.")
            return f"<{value}>"
        case str():
            return string(value)
        case bool():
            return typed(str(value).lower(), "boolean")
        case int():
            return typed(value, "integer")
        case float():
            return typed(str(value).replace("inf", "INF").replace("nan", "NaN"), "double")
        case datetime.datetime():
            return typed(value.isoformat(), "dateTime")
        case datetime.date():
            return typed(value.isoformat(), "date")
    raise PropterError(f"{value!r} is not a string, number, truth value, date or Iri.")


def string(text: str) -> str:
    """RDF has no lone surrogates: each becomes U+FFFD, which keeps the offsets."""
    return encode_basestring(text if text.isascii() else _SURROGATE.sub("\ufffd", text))


def typed(value: object, datatype: str) -> str:
    return f"{string(str(value))}^^{known('xsd:' + datatype)}"


def expand(prefixed: str) -> Iri:
    """The IRI of a prefixed name, such as `nif:isString` or `roleset:cancel.01`."""
    prefix, name = prefixed.split(":", 1)
    return Iri(PREFIXES[prefix] + escape(name))


@cache
def known(prefixed: str) -> str:
    """The term of a prefixed name."""
    return f"<{expand(prefixed)}>"


def local_name(iri: str, prefix: str) -> str:
    """The reverse of `expand`."""
    return unquote(iri.removeprefix(PREFIXES[prefix]))


def escape(name: str) -> str:
    """Any string as one segment of a path; no two strings give the same."""
    escaped = quote(name, safe="+", errors="surrogatepass")
    return escaped.replace(".", "%2E") if escaped in (".", "..") else escaped


def document_iri(base: str, name: str) -> Iri:
    """Names the document, which is also its `nif:Context`, and its graph."""
    return Iri(f"{base}document/" + "/".join(map(escape, name.split("/"))))


def companion_iri(base: str, kind: Companion, name: str) -> Iri:
    """Names a graph that goes with a document, and is removed with it."""
    return Iri(f"{base}{kind}/" + document_iri("", name).partition("/")[2])


def short_id(iri: str) -> str:
    """Nine characters that stand for a link: four for its document, and five for its place."""
    document, _, place = iri.partition("#")
    return digest(document, 4) + digest(place, 5)


def digest(text: str, length: int) -> str:
    """Digits and lower-case letters that stand for a text."""
    hashed = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
    return base64.b32hexencode(hashed)[:length].decode().lower()


def span_iri(document: str, span: Span) -> Iri:
    return Iri(f"{document}#offset_{span.start}_{span.end}")


def span_of(iri: str) -> Span:
    """The reverse of `span_iri`."""
    parts = iri.rpartition("#")[2].split("_")
    return Span(int(parts[1]), int(parts[2]))
