"""What the common vocabularies' properties and classes mean for linking."""

from propter.ontology import PREFIXES

NAMESPACES = PREFIXES | {
    "dbo": "http://dbpedia.org/ontology/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "geo": "http://www.w3.org/2003/01/geo/wgs84_pos#",
    "geosparql": "http://www.opengis.net/ont/geosparql#",
    "gn": "http://www.geonames.org/ontology#",
    "obo": "http://purl.obolibrary.org/obo/",
    "oboInOwl": "http://www.geneontology.org/formats/oboInOwl#",
    "schema": "http://schema.org/",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "wikibase": "http://wikiba.se/ontology#",
}


def iri(prefixed: str) -> str:
    prefix, name = prefixed.split(":")
    return NAMESPACES[prefix] + name


def _table(groups: dict[str, str]) -> dict[str, str]:
    """From each IRI to its group. schema.org is in use with both schemes."""
    table = {iri(name): group for group, names in groups.items() for name in names.split()}
    return table | {key.replace("http://schema.", "https://schema."): table[key] for key in table}


FIELDS = _table(
    {
        "preferred": "skos:prefLabel skosxl:prefLabel",
        "label": "rdfs:label schema:name gn:name",
        "title": "foaf:name dcterms:title dc:title",
        "alias": "skos:altLabel skos:hiddenLabel skosxl:altLabel skosxl:hiddenLabel"
        " schema:alternateName gn:alternateName gn:officialName gn:shortName"
        " oboInOwl:hasExactSynonym",
        "literal": "skosxl:literalForm rdf:value",
        "description": "skos:definition schema:description rdfs:comment dcterms:description"
        " dc:description dbo:description obo:IAO_0000115",
        "note": "skos:scopeNote dbo:abstract",
        "type": "rdf:type wdt:P31",
        "broader": "skos:broader skos:broaderTransitive rdfs:subClassOf wdt:P279",
        "narrower": "skos:narrower",
        "within": "propter:within schema:containedInPlace gn:parentFeature gn:parentADM1"
        " gn:parentADM2 gn:parentCountry geosparql:sfWithin dcterms:isPartOf wdt:P131"
        " dbo:isPartOf dbo:subdivision dbo:state dbo:county dbo:region dbo:locatedInArea",
        "site": "wdt:P17 dbo:country dbo:location dbo:city",
        "contains": "schema:containsPlace geosparql:sfContains",
        "related": "skos:related schema:memberOf schema:worksFor schema:location"
        " schema:parentOrganization foaf:member foaf:based_near wdt:P19 wdt:P27 wdt:P54 wdt:P108"
        " wdt:P159 wdt:P361 wdt:P749 dbo:birthPlace dbo:headquarter dbo:team",
        "latitude": "geo:lat schema:latitude",
        "longitude": "geo:long schema:longitude",
        "point": "wdt:P625 geosparql:asWKT",
        "geometry": "schema:geo geo:location geosparql:hasGeometry",
        "geonames": "propter:geonamesId wdt:P1566",
        "same": "owl:sameAs skos:exactMatch schema:sameAs",
        "popularity": "propter:popularity",
        "sitelinks": "wikibase:sitelinks",
        "inlinks": "dbo:wikiPageInDegree",
        "population": "gn:population",
        "deprecated": "owl:deprecated",
    }
)

# The count at which an entry is as well known as any.
FULL_FAME = {"popularity": 100, "sitelinks": 200, "inlinks": 10_000, "population": 10_000_000}

KINDS = _table(
    {
        "person": "foaf:Person schema:Person dbo:Person prov:Person wd:Q5",
        "place": "schema:Place schema:City schema:State schema:Country schema:AdministrativeArea"
        " dbo:Place gn:Feature geo:SpatialThing dcterms:Location",
        "organization": "foaf:Organization schema:Organization schema:Corporation"
        " dbo:Organisation prov:Organization",
        "event": "schema:Event dbo:Event",
        # Parts of the catalogue itself; Wikidata's pages about a name, lists and articles.
        "none": "skos:ConceptScheme skos:Collection owl:Ontology rdf:Property owl:ObjectProperty"
        " owl:DatatypeProperty owl:AnnotationProperty skosxl:Label wd:Q4167410 wd:Q4167836"
        " wd:Q13406463 wd:Q101352 wd:Q202444 wd:Q12308941 wd:Q11879590 wd:Q3409032 wd:Q13442814",
    }
)
CONCEPTS = frozenset(map(iri, ("skos:Concept", "owl:Class", "rdfs:Class")))
