"""Finds a link by its IRI or short id, and makes, lists and withdraws judgements of it."""

import re
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from propter.errors import PropterError
from propter.kb.base import Graphs
from propter.kb.inference.judgements import Anchor, StoredJudgement, Verdict
from propter.kb.inference.likeness import is_same_link
from propter.kb.inference.wording import Wording
from propter.kb.terms import Iri, digest, short_id
from propter.text.document import CausalLink

DECIDED = "SELECT * { ?link propter:decidedBy ?judgement }"
_SHORT_ID = re.compile("[0-9a-v]{9}")


class UnknownLink(PropterError):
    def __init__(self, link: str) -> None:
        super().__init__(
            f"There is no link {link!r}. Give the id or IRI that `propter why` shows; "
            "it changes when the document or the model does."
        )


@dataclass(frozen=True)
class Judgement:
    id: str  # the short form of `iri`
    iri: str
    document: str
    verdict: Verdict
    effect: str
    cause: str
    by: str | None
    note: str | None
    at: str
    idle: bool  # a quote is no longer in the text
    links: list[str]  # the IRIs of those that it now decides

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class Found(NamedTuple):
    document: str
    iri: Iri
    link: CausalLink | None  # none for a judgement


def find(graphs: Graphs, given: str, judgements_too: bool = False) -> Found:
    given = given.strip().removeprefix("<").removesuffix(">")
    is_short = bool(_SHORT_ID.fullmatch(given.lower()))
    wanted = given.lower() if is_short else short_id(given)
    found = []
    for name, record in graphs.records().items():
        if short_id(record.iri)[:4] == wanted[:4]:
            found += [Found(name, iri, link) for iri, link in graphs.every_link(name)]
            if judgements_too:
                found += [Found(name, each.iri, None) for each in graphs.judgements(name)]
    found = [f for f in found if (short_id(f.iri) == wanted if is_short else f.iri == given)]
    if not found:
        raise UnknownLink(given)
    if len(found) > 1:
        iris = ", ".join(each.iri for each in found)
        raise PropterError(f"The id {given} stands for several links. Give the IRI: {iris}")
    return found[0]


def judge(
    graphs: Graphs, given: str, verdict: Verdict, by: str | None, note: str | None
) -> Judgement:
    """It replaces any earlier judgement of that link."""
    graphs.version()  # raises where there is no knowledge base
    with graphs.writing() as writer:
        name, iri, link = find(graphs, given)
        assert link is not None
        wording = Wording(graphs.document(name, layers=False))
        text, now = wording.document.text, datetime.now(UTC).isoformat().replace("+00:00", "Z")
        judgement = StoredJudgement(
            Iri(f"{iri.partition('#')[0]}#judgement_{digest(iri + now, 10)}"),
            verdict,
            Anchor.of(text, link.effect, link.effect_head),
            Anchor.of(text, link.cause, link.cause_head),
            link.kind,
            now,
            by,
            note,
        )
        earlier = ((each, each.link(wording)) for each in graphs.judgements(name))
        kept = [each for each, judged in earlier if not (judged and is_same_link(judged, link))]
        triples = [triple for each in (*kept, judgement) for triple in each.triples(graphs.base)]
        writer.put_judgements(name, triples)
    return next(each for each in listed(graphs, name) if each.iri == judgement.iri)


def withdraw(graphs: Graphs, given: str) -> Judgement:
    """Given a judgement, or a link that one decides."""
    graphs.version()
    with graphs.writing() as writer:
        name, iri, _ = find(graphs, given, judgements_too=True)
        gone = next((j for j in listed(graphs, name) if iri == j.iri or iri in j.links), None)
        if gone is None:
            raise PropterError(f"The link {given} has not been confirmed or rejected.")
        kept = [each for each in graphs.judgements(name) if each.iri != gone.iri]
        writer.put_judgements(name, [t for each in kept for t in each.triples(graphs.base)])
    return gone


def listed(graphs: Graphs, name: str) -> list[Judgement]:
    stored = graphs.judgements(name)
    if not stored:
        return []
    wording = Wording(graphs.document(name, layers=False))
    return [
        Judgement(
            short_id(each.iri),
            str(each.iri),
            name,
            each.verdict,
            each.effect.exact,
            each.cause.exact,
            each.by,
            each.note,
            each.at,
            each.link(wording) is None,
            sorted(str(row["link"]) for row in graphs.select(DECIDED, judgement=each.iri)),
        )
        for each in stored
    ]
