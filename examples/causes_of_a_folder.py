"""Prints the surest causal links in a folder: python examples/causes_of_a_folder.py notes"""

import sys

import propter

SUREST = """
SELECT ?document ?effect ?cause WHERE {
  GRAPH ?graph {
    ?graph propter:name ?document .
    ?link propter:effect/nif:anchorOf ?effect ; propter:cause/nif:anchorOf ?cause ;
          propter:confidence ?confidence .
  }
}
ORDER BY DESC(?confidence) LIMIT 10
"""

with propter.temporary() as kb:
    for problem in kb.ingest(sys.argv[1:] or "notes").problems:
        print(problem, file=sys.stderr)
    for row in kb.query(SUREST):
        print(" ".join("{document}: [{effect}] because [{cause}]".format(**row).split()))
