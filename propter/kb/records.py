"""The catalogue: what is known of each document without opening its graph.

It holds what is particular to this machine, so that the same file always gives the same graph.
"""

import json
import os
import posixpath
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any

from propter.kb.terms import document_iri
from propter.text.layers import Treatment

USUAL = Treatment()
FIELDS_OF_FORMAT_1 = 9
NO_MODEL = "none"  # in the record of a document that has only its gold layers


@dataclass(frozen=True, slots=True)
class DocumentRecord:
    """`Writer.put` fills in the fields up to `words`, and takes the rest as given."""

    name: str = ""
    iri: str = ""
    title: str | None = None
    date: str | None = None
    origin: str | None = None  # the path to cite, as the user gave it
    words: int = 0
    path: str | None = None  # the resolved path of the file
    fingerprint: str = ""  # changes when the file does
    model: str = ""  # changes when the annotations would
    companions: tuple[str, ...] = ()  # the resolved paths of all its files, if it is annotated
    treatment: Treatment = USUAL


def base_of(record: DocumentRecord) -> str:
    return record.iri.removesuffix(document_iri("", record.name))


def file_name(record: DocumentRecord) -> str:
    """For `ud/dev.conllu/doc-7`, one of several documents in a file: `ud/dev.conllu`."""
    holder = posixpath.dirname(record.name)
    is_file = record.path is not None and posixpath.basename(holder) == os.path.basename(
        record.path
    )
    return holder if is_file else record.name


_as_row = attrgetter(*(column.name for column in fields(DocumentRecord)))


def _record(row: list[Any]) -> DocumentRecord:
    """JSON has lists for tuples."""
    record = DocumentRecord(*row)
    if len(row) == FIELDS_OF_FORMAT_1:  # it lacks today's layers, even if its model is today's
        return replace(record, model=f"{record.model}+format-1")
    gold_only, tokens, predict = record.treatment
    treatment = Treatment(gold_only, tokens, tuple(predict))
    return replace(record, companions=tuple(record.companions), treatment=treatment)


@dataclass
class Catalogue:
    documents: dict[str, DocumentRecord] = field(default_factory=dict)
    ontology: int = 0  # a checksum of the ontology that the store holds
    patterns: dict[str, str] = field(default_factory=dict)  # a checksum for each graph of them
    prebuilt: dict[str, str] = field(default_factory=dict)  # the file of each long document

    def to_json(self) -> str:
        rows = [_as_row(self.documents[name]) for name in sorted(self.documents)]
        return json.dumps(vars(self) | {"documents": rows})

    @classmethod
    def from_json(cls, text: str) -> "Catalogue":
        data = json.loads(text)
        documents = {row[0]: _record(row) for row in data["documents"]}
        return cls(documents, data["ontology"], data.get("patterns", {}), data.get("prebuilt", {}))
