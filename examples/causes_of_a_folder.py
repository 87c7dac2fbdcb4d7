"""Prints the causes that recur in a folder: python examples/causes_of_a_folder.py FOLDER"""

import sys

import propter

with propter.temporary() as kb:
    for problem in kb.ingest(sys.argv[1:] or "examples/incidents").problems:
        print(problem, file=sys.stderr)
    for cause in kb.causes(limit=10):
        print(f"{cause.label} (documents: {cause.documents})")
        for each in cause.instances[:3]:
            print(
                " ", *f"{each.document}: [{each.effect.text}] because [{each.cause.text}]".split()
            )
