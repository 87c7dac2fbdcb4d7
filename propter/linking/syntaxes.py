"""Reads an RDF file in any common syntax. Nothing that it refers to is fetched."""

import bz2
import codecs
import gzip
import lzma
import zlib
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from propter.errors import PropterError
from propter.linking.entries import Statement

SYNTAXES = {
    **dict.fromkeys((".ttl", ".trig", ".nt"), ox.RdfFormat.TRIG),  # which includes the other two
    ".nq": ox.RdfFormat.N_QUADS,
    ".n3": ox.RdfFormat.N3,
    **dict.fromkeys((".jsonld", ".json"), ox.RdfFormat.JSON_LD),
    **dict.fromkeys((".rdf", ".owl", ".xml", ".skos"), ox.RdfFormat.RDF_XML),
}
_PACKERS: dict[str, Any] = {".gz": gzip, ".bz2": bz2, ".xz": lzma}


def read_statements(path: Path, base: str, predicates: Container[str]) -> Iterator[Statement]:
    """Those with one of these predicates, from all the file's graphs."""
    packer = _PACKERS.get(path.suffix.lower())
    syntax = SYNTAXES.get((path.with_suffix("") if packer else path).suffix.lower())
    if syntax is None:
        raise PropterError(
            f"Cannot tell the RDF syntax of {path}. Its name must end in one of: "
            f"{' '.join(SYNTAXES)}, which {', '.join(_PACKERS)} may follow."
        )
    try:
        data = packer.decompress(path.read_bytes()) if packer else path.read_bytes()
        data = data.removeprefix(codecs.BOM_UTF8)
        if syntax == ox.RdfFormat.RDF_XML:
            if data.lstrip().startswith((b"@", b"#", b"PREFIX")):  # Turtle is often named .owl
                syntax = ox.RdfFormat.TRIG
            else:
                data = _plain_xml(data)
        for subject, predicate, value, _ in ox.parse(data, syntax, base_iri=base):
            if predicate.value not in predicates or isinstance(value, ox.Triple):
                continue
            if isinstance(value, ox.Literal):
                yield _node(subject), predicate.value, value.value, value.language or ""
            else:
                yield _node(subject), predicate.value, _node(value), None
    except (OSError, EOFError, ValueError, SyntaxError, zlib.error, lzma.LZMAError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        if "remote context" in reason.lower():
            reason = "it has a remote @context, which is never fetched. Put the context in the file"
        raise PropterError(f"Cannot read the catalogue {path}: {reason.rstrip('.')}.") from error


def _node(term: Any) -> str:
    return str(term.value if isinstance(term, ox.NamedNode) else term)


def _plain_xml(data: bytes) -> bytes:
    """In UTF-8, with internal entities expanded within libxml2's limits and no external one."""
    from lxml import etree

    options: dict[str, Any] = {"resolve_entities": "internal", "no_network": True}
    return etree.tostring(etree.fromstring(data, etree.XMLParser(**options)), encoding="utf-8")
