"""Gathers the contradictions within each document, and those between documents."""

from propter.reasoners.findings.claims import Claim, Claims
from propter.reasoners.findings.clashes import clashes
from propter.reasoners.findings.denied import Made, denied_events
from propter.reasoners.findings.digests import Digest
from propter.reasoners.findings.results import Contradiction, Statement
from propter.reasoners.findings.survey import Source, Survey


def contradictions(survey: Survey) -> list[Contradiction]:
    """In the order of the documents and their text."""
    found, claims = [], []
    for name, digest in survey.each("claims", claim_digest).items():
        own, clashing = digest.rows
        claims += [Made(survey.records[name], Claim(*row)) for row in own]
        found += [
            Contradiction(each["kind"], list(map(Statement.from_dict, each["statements"])))
            for each in clashing
        ]
    found += denied_events(claims)
    return sorted(
        found, key=lambda each: (each.statements[0].document, each.statements[0].quote.start)
    )


def claim_digest(source: Source) -> Digest:
    if not source.events:
        return Digest([[], []])
    return Digest([list(Claims(source)), [each.to_dict() for each in clashes(source)]])
