"""Asks the HermiT reasoner whether the documents contradict the ontology."""

import io
import shutil
from collections.abc import Iterator

from propter.errors import PropterError
from propter.kb.records import DocumentRecord, base_of
from propter.kb.store import Store, parse_turtle
from propter.kb.terms import Iri, companion_iri, expand
from propter.ontology import ONTOLOGY

WORDS_PER_RUN = 20_000  # starting Java takes a second, and its memory is limited

_TYPE = expand("rdf:type")
_OBJECT_PROPERTY = expand("owl:ObjectProperty")


class ReasonerUnavailable(PropterError):
    """Java or owlready2 is missing, or failed."""


def checked_graphs(record: DocumentRecord) -> list[Iri]:
    """A document's own graph, with its inferences and judgements."""
    base = base_of(record)
    inferences = companion_iri(base, "inferences", record.name)
    return [Iri(record.iri), inferences, companion_iri(base, "judgements", record.name)]


def inconsistent_documents(
    store: Store, records: list[DocumentRecord], ontology: str
) -> list[DocumentRecord]:
    if not shutil.which("java"):
        raise ReasonerUnavailable("it needs Java.")
    axioms = "".join(f"{s} {p} {o} .\n" for s, p, o in parse_turtle(ontology))

    def search(batch: list[DocumentRecord]) -> list[DocumentRecord]:
        """Documents share no individuals but rolesets and senses, so halving finds the culprits."""
        if _is_consistent(axioms + "".join(_assertions(store, batch))):
            return []
        half = len(batch) // 2
        return (search(batch[:half]) + search(batch[half:]) or batch) if half else batch

    return [record for batch in _batches(records) for record in search(batch)]


def _batches(records: list[DocumentRecord]) -> Iterator[list[DocumentRecord]]:
    batch: list[DocumentRecord] = []
    words = 0
    for record in records:
        if batch and words + record.words > WORDS_PER_RUN:
            yield batch
            batch, words = [], 0
        batch.append(record)
        words += record.words
    yield batch


def _assertions(store: Store, records: list[DocumentRecord]) -> Iterator[str]:
    """The triples between IRIs, as N-Triples. The shapes see to the literals."""
    properties = set()
    for graph in (graph for record in records for graph in checked_graphs(record)):
        for subject, predicate, value in store.triples(graph):
            if isinstance(value, Iri):
                properties.add(predicate)
                yield f"<{subject}> <{predicate}> <{value}> .\n"
    for predicate in properties - {_TYPE}:  # a corpus may bring roles of its own
        yield f"<{predicate}> <{_TYPE}> <{_OBJECT_PROPERTY}> .\n"


def _is_consistent(ntriples: str) -> bool:
    try:
        import owlready2  # type: ignore[import-untyped,unused-ignore]
    except ImportError:
        raise ReasonerUnavailable("it needs owlready2 (pip install owlready2).") from None
    world = owlready2.World()
    try:
        world.get_ontology(ONTOLOGY).load(fileobj=io.BytesIO(ntriples.encode()), format="ntriples")
        owlready2.sync_reasoner_hermit(world, debug=0)
    except owlready2.OwlReadyInconsistentOntologyError:
        return False
    except owlready2.OwlReadyJavaError as error:
        raise ReasonerUnavailable(f"the reasoner failed. {str(error)[:300]}") from error
    finally:
        world.close()
    return True
