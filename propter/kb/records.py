"""The catalogue: what is known of each document without opening its graph.

It holds what is particular to this machine, so that the same file always gives the same graph.
"""

import json
from dataclasses import dataclass, field, fields
from operator import attrgetter


@dataclass(frozen=True, slots=True)
class DocumentRecord:
    """`Writer.put` takes `path`, `fingerprint` and `model` as given, and fills in the rest."""

    name: str = ""
    iri: str = ""
    title: str | None = None
    date: str | None = None
    origin: str | None = None  # the path to cite, as the user gave it
    words: int = 0
    path: str | None = None  # the resolved path of the file
    fingerprint: str = ""  # changes when the file does
    model: str = ""  # changes when the annotations would


_as_row = attrgetter(*(column.name for column in fields(DocumentRecord)))


@dataclass
class Catalogue:
    documents: dict[str, DocumentRecord] = field(default_factory=dict)
    ontology: int = 0  # a checksum of the ontology that the store holds
    patterns: dict[str, str] = field(default_factory=dict)  # a checksum for each graph of them

    def to_json(self) -> str:
        rows = [_as_row(self.documents[name]) for name in sorted(self.documents)]
        return json.dumps({"ontology": self.ontology, "patterns": self.patterns, "documents": rows})

    @classmethod
    def from_json(cls, text: str) -> "Catalogue":
        data = json.loads(text)
        documents = {row[0]: DocumentRecord(*row) for row in data["documents"]}
        return cls(documents, data["ontology"], data.get("patterns", {}))
