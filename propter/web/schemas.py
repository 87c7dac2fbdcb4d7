"""What the JSON API takes and gives, where that is not one of the API's own classes."""

import json
from dataclasses import dataclass, fields, is_dataclass
from typing import Annotated, Any, Literal

from fastapi import Response
from pydantic import BaseModel, Field, RootModel

from propter.api import Reply
from propter.errors import PropterError
from propter.reasoners.proofs import Proof
from propter.text.document import Span

DEEPEST = 10
Name = Annotated[str, Field(max_length=1000)]


class Filter(BaseModel, extra="forbid"):
    doc: list[Name] = Field([], description="Only this document; may be repeated.")
    since: str | None = Field(None, description="2024, 2024-03 or 2024-03-05.")
    until: str | None = None
    where: list[Name] = Field([], description="FIELD=VALUE, of the metadata; may be repeated.")

    def keywords(self) -> dict[str, Any]:
        """Every field, as the verb of the Python API takes it."""
        where: dict[str, str] = {}
        for each in self.where:
            key, equals, value = each.partition("=")
            if not key or not equals or where.setdefault(key, value) != value:
                raise PropterError(f"{each!r} is not FIELD=VALUE, with one value for the field.")
        return self.model_dump(exclude={"verb"}) | {"doc": self.doc or None, "where": where}


class Question(Filter):
    question: str
    depth: int = Field(1, ge=1, le=DEEPEST)
    explain: bool = Field(False, description="Give each answer its proof.")


class Report(Question):
    verb: Literal["why", "effects"] = "why"


class Ranking(Filter):
    limit: int = Field(20, ge=1, le=1000)


class Topic(Ranking):
    topic: Name | None = None


class Length(Filter):
    sentences: int | None = Field(None, ge=1)
    words: int | None = Field(None, ge=1)


class Chronicle(Filter):
    entity: Name | None = Field(None, description="Only what befell this one.")
    everything: bool = False


class Link(BaseModel, extra="forbid"):
    link: str = Field(max_length=4000, description="Its IRI or short id.")


class Verdict(Link):
    by: Name = "web"
    note: str | None = Field(None, max_length=4000)


class Sparql(BaseModel, extra="forbid"):
    query: str = Field(description="SPARQL, or the name of a named query.")
    parameters: dict[str, bool | int | float | str] = Field({}, description="Bound as literals.")


@dataclass
class Failure:
    message: str


@dataclass
class Status:
    version: str
    documents: int
    writing: bool
    timeout: float
    base: str
    prefixes: dict[str, str]


@dataclass
class Listing:
    name: str
    iri: str
    title: str | None
    date: str | None
    words: int


@dataclass
class NamedQuery:
    name: str
    description: str
    sparql: str


def plain(value: Any) -> Any:
    """Classes become objects, but a span is [start, end]."""
    if value is None or isinstance(value, str | int | float | Span):
        return value
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return plain(value._asdict()) if hasattr(value, "_asdict") else [plain(each) for each in value]


def as_json(value: object) -> Response:
    return Response(json.dumps(plain(value), separators=(",", ":")), media_type="application/json")


class Answers(RootModel[Reply]):
    """The reply to a question."""


Answers.model_rebuild(_types_namespace={"Proof": Proof})  # an answer knows it only by name
