"""Texts and catalogues written for the tests. The identifiers are made up."""

TEXTS = {
    "nome.txt": "The airport in Nome was closed because a storm had flooded the runway.\n",
    "juneau.txt": "The school in Juneau was evacuated because a pipe had burst. "
    "Passengers praised Ngozi Okafor, and she thanked them.\n",
    "portland.txt": "The ferry from Portland was cancelled because fog covered the coast of "
    "Maine. Lobster boats stayed in the port.\n",
    "stranger.txt": "The report was written by Karen Okafor. Two centrifugal pumps failed, and "
    "the engineer sent us a gift.\n",
}

PREFIXES = """
@prefix : <https://example.org/x/> .
@prefix dbo: <http://dbpedia.org/ontology/> .
@prefix dbr: <http://dbpedia.org/resource/> .
@prefix geo: <http://www.w3.org/2003/01/geo/wgs84_pos#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <http://schema.org/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix skosxl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix wd: <http://www.wikidata.org/entity/> .
@prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix wikibase: <http://wikiba.se/ontology#> .
"""

WIKIDATA = """
wd:Q1 rdfs:label "Nome"@en, "Ном"@ru ; skos:altLabel "Anvil City"@en, "NO"@en ;
    schema:description "city in Alaska"@en ; wikibase:sitelinks 60 ; wdt:P31 wd:Q10 ;
    wdt:P131 wd:Q2 ; wdt:P625 "Point(-165.4 64.5)" ; wdt:P1566 "1001" .
wd:Q2 rdfs:label "Nome Census Area"@en ; wdt:P131 wd:Q3 .
wd:Q3 rdfs:label "Alaska"@en ; wdt:P17 wd:Q4 .
wd:Q4 rdfs:label "United States"@en ; wdt:P17 wd:Q4 .
wd:Q5001 rdfs:label "Juneau"@mul ; schema:description "capital of Alaska"@en ;
    wikibase:sitelinks 90 ; wdt:P31 wd:Q10 ; wdt:P131 wd:Q3 .
wd:Q6 rdfs:label "Portland"@en ; schema:description "largest city of Oregon"@en ;
    wikibase:sitelinks 130 .
wd:Q7 rdfs:label "Portland"@en ; schema:description "port city on the coast of Maine"@en ;
    wikibase:sitelinks 70 ; wdt:P131 wd:Q8 .
wd:Q8 rdfs:label "Maine"@en ; schema:description "state of the United States"@en ;
    wikibase:sitelinks 180 ; wdt:P17 wd:Q4 .
wd:Q9 rdfs:label "Nome"@en ; schema:description "disambiguation page"@en ; wdt:P31 wd:Q4167410 .
wd:Q10 rdfs:label "city"@en .
"""

DBPEDIA = """
dbr:Nome rdfs:label "Nome, Alaska"@en ; rdfs:comment "Nome is a city with an airport."@en ;
    a dbo:Place, owl:Thing ; dbo:subdivision dbr:Alaska ; geo:lat 64.5 ; geo:long -165.4 ;
    owl:sameAs <http://sws.geonames.org/1001/>, wd:Q1 .
dbr:Alaska rdfs:label "Alaska"@en .
"""

PLACES = """
:nome a schema:City ; rdfs:label "Nome" ; schema:containedInPlace :alaska ;
    schema:geo [ schema:latitude "64.5" ; schema:longitude "-165.4" ] .
:alaska rdfs:label "Alaska" ; schema:containsPlace :juneau .
:juneau rdfs:label "Juneau" .
:okafor a schema:Person ; schema:name "Ngozi Okafor" .
"""

THESAURUS = """
:scheme a skos:ConceptScheme ; rdfs:label "report" .
:pump a skos:Concept ; skos:prefLabel "pump"@en, "Pumpe"@de .
:centrifugal a skos:Concept ; skos:prefLabel "Pumps, centrifugal"@en ; skos:broader :pump .
:poison a skos:Concept ; skos:prefLabel "poison"@en, "Gift"@de .
:storm a skos:Concept ; skos:prefLabel "tempest"@en-GB, "Tempête"@fr ; skos:altLabel "storm"@en ;
    skos:definition "Violent weather with strong wind and rain."@en .
:pipe a skos:Concept ; skosxl:prefLabel [ skosxl:literalForm "pipe"@en ] .
:fog a skos:Concept ; skos:prefLabel "fog"@en ; owl:deprecated true .
:usa skos:prefLabel "US" .
"""
