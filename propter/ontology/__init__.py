"""The vocabulary of the graph: its namespaces, the OWL ontology and the SHACL shapes."""

from pathlib import Path

ONTOLOGY = "https://w3id.org/propter/ontology"

# Declared for every query and used in exports.
PREFIXES = {
    "propter": ONTOLOGY + "#",
    "role": "https://w3id.org/propter/role/",
    "roleset": "https://w3id.org/propter/roleset/",
    "sense": "https://w3id.org/propter/sense/",
    "dcterms": "http://purl.org/dc/terms/",
    "geo": "http://www.w3.org/2003/01/geo/wgs84_pos#",
    "itsrdf": "http://www.w3.org/2005/11/its/rdf#",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "oa": "http://www.w3.org/ns/oa#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "pdtb": "http://purl.org/olia/discourse/discourse.PDTB.owl#",
    "pmopb": "http://premon.fbk.eu/ontology/pb#",
    "prov": "http://www.w3.org/ns/prov#",
    "rst": "http://purl.org/olia/discourse/discourse.RST.owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "sem": "http://semanticweb.cs.vu.nl/2009/11/sem/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "time": "http://www.w3.org/2006/time#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

_FOLDER = Path(__file__).parent


def ontology_turtle() -> str:
    return _joined(_FOLDER)


def shapes_turtle() -> str:
    return _joined(_FOLDER / "shapes")


def _joined(folder: Path) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.ttl")))
