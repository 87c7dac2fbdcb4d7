"""Writes links and facts. The writer's lock is held only here, and never while waiting."""

import os
import zlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from propter.errors import PropterError
from propter.kb.base import DocumentRecord, Graphs, Writer
from propter.kb.facts import FactGraph, Facts
from propter.kb.identities import (
    Identification,
    identification_triples,
    identifications,
    linked_nodes,
    mentions_of_entities,
)
from propter.kb.terms import Iri, companion_iri, escape, span_of
from propter.linking.choosing import Link
from propter.linking.services import SERVICES

_CATALOGUES = "SELECT * { ?catalogue propter:catalogueName ?name }"


class Source(NamedTuple):
    """A catalogue, as the graph names it."""

    iri: Iri
    name: str

    @classmethod
    def of(cls, graphs: Graphs, target: str | os.PathLike[str]) -> "Source":
        """Two files of one name are told apart by their paths from the knowledge base."""
        if isinstance(target, str) and target in SERVICES:
            return cls(Iri(f"{graphs.base}catalogue/{target}"), target)
        path, home = Path(target).expanduser().resolve(), graphs.path.resolve()
        way = os.path.relpath(path, home) if path.drive == home.drive else path
        mark = f"{zlib.crc32(os.fsencode(way)):08x}"
        return cls(Iri(f"{graphs.base}catalogue/{escape(path.name)}-{mark}"), path.name)


class Linked(NamedTuple):
    record: DocumentRecord  # when the document was read
    links: list[Link]


def store(graphs: Graphs, source: Source, done: list[Linked], facts: Iterable[Facts]) -> list[str]:
    """Replaces the documents' links to one catalogue. Gives those that have changed meanwhile."""
    with graphs.writing() as writer:
        records, shared = graphs.records(), FactGraph(graphs.select, graphs.base)
        shared.name_catalogue(*source)
        for each in facts:
            shared.put(each, source.iri)
        wanted = {
            record.name: _identified(graphs, record.name, links, source)
            for record, links in done
            if (now := records.get(record.name))
            and (now.fingerprint, now.model) == (record.fingerprint, record.model)
        }
        _replace(graphs, writer, shared, wanted, lambda link: link.catalogue == source.iri)
    return [record.name for record, _ in done if record.name not in wanted]


def drop(graphs: Graphs, names: list[str], target: str | os.PathLike[str] | None) -> int:
    """Removes the documents' links to one catalogue, or to all. Gives their number."""
    catalogues = None if target is None else _catalogues(graphs, Source.of(graphs, target))
    with graphs.writing() as writer:
        return _replace(
            graphs,
            writer,
            FactGraph(graphs.select, graphs.base),
            {name: [] for name in names},
            lambda link: catalogues is None or link.catalogue in catalogues,
        )


def _catalogues(graphs: Graphs, source: Source) -> set[Iri]:
    """A file that has been moved is still known by its name."""
    names = {row["catalogue"]: row["name"] for row in graphs.select(_CATALOGUES)}
    fitting = {source.iri} & names.keys() or {iri for iri in names if names[iri] == source.name}
    if not fitting:
        known = ", ".join(sorted(set(names.values()))) or "none"
        raise PropterError(f"Nothing is linked to {source.name}. The catalogues in use: {known}.")
    return fitting


def _replace(
    graphs: Graphs,
    writer: Writer,
    shared: FactGraph,
    new: Mapping[str, list[Identification]],
    is_replaced: Callable[[Identification], bool],
) -> int:
    base, nodes, changed, removed = graphs.base, linked_nodes(graphs), {}, 0
    for name, links in new.items():
        old = identifications(graphs, name) if name in nodes else []
        kept = [link for link in old if not is_replaced(link)]
        removed += len(old) - len(kept)
        nodes[name] = {node for link in kept + links for node in (link.identity, link.catalogue)}
        if old or links:
            changed[name] = identification_triples(base, name, kept + links)
    # The facts go first, so that no reader finds a link without them.
    writer.put_graph(shared.iri, shared.triples(set().union(*nodes.values())))
    for name, triples in changed.items():
        writer.put_graph(companion_iri(base, "identities", name), triples)
    return removed


def _identified(
    graphs: Graphs, name: str, links: list[Link], source: Source
) -> list[Identification]:
    """Finds the nodes of each link's entity and mentions by their spans."""
    stored = mentions_of_entities(graphs, name) if links else {}
    entities = {frozenset(map(span_of, mentions)): entity for entity, mentions in stored.items()}
    found: dict[tuple[Iri, str], Identification] = {}
    for link in links:
        if entity := entities.get(frozenset(mention.span for mention in link.entity.mentions)):
            spans = {mention.span for mention in link.mentions}
            mentions = tuple(each for each in stored[entity] if span_of(each) in spans)
            confidence = round(min(link.confidence, 0.99), 2)
            facts = (Iri(link.identity), source.iri, link.wording, confidence, link.is_main)
            found.setdefault((entity, link.identity), Identification(entity, *facts, mentions))
    return list(found.values())
