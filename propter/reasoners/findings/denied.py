"""One event both asserted and denied.

Mostly a text that does both tells of two occasions: the pump did not start, was mended, and
started. So the two claims need a sign of being about one occasion, and no sign of two.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from propter.kb.records import DocumentRecord
from propter.reasoners.findings.claims import DATE, Claim
from propter.reasoners.findings.results import Contradiction, Statement

NEARBY = 12  # sentences: further apart, a story may have moved on without saying so
MOST_COMPARED = 200  # assertions for each denial


class Made(NamedTuple):
    record: DocumentRecord
    claim: Claim


def denied_events(claims: list[Made]) -> Iterator[Contradiction]:
    """Each denial with the first assertion that it clashes with."""
    asserted: Mapping[object, list[Made]] = defaultdict(list)
    for made in claims:
        for setting in settings(made) if not made.claim.is_denial else ():
            asserted[made.claim.gist, setting].append(made)
    reported = set()
    for denial in (made for made in claims if made.claim.is_denial):
        for setting in settings(denial):
            rivals = asserted[denial.claim.gist, setting][:MOST_COMPARED]
            if rival := next((each for each in rivals if clash(each, denial)), None):
                key = rival.record.name, rival.claim.sentence, rival.claim.gist
                if key not in reported:
                    reported.add(key)
                    sides = [Statement.from_dict(each.claim.statement) for each in (rival, denial)]
                    yield Contradiction("denied", sides)
                break


def settings(made: Made) -> Iterator[tuple[str, ...]]:
    """What two claims must share to be about one event: a document, or a day and an identity."""
    record, claim = made
    yield "document", record.name
    dates = [time for time in claim.times if DATE.fullmatch(time)]
    if dates and (claim.is_named or all(re.search(r"\d{4}", date) for date in dates)):
        has_year = any(re.search(r"\d{4}", date) for date in dates)
        yield "date", *dates, "" if has_year else (record.date or "")[:4]
    if record.date and claim.is_named:
        yield "day", record.date
    if record.date and record.title:
        yield "title", record.date, record.title


def clash(asserted: Made, denied: Made) -> bool:
    yes, no = asserted.claim, denied.claim
    # "It did not ring in the hall" leaves room for "it rang"; "it did not ring" for no ringing.
    if not set(no.qualifiers) <= set(yes.qualifiers) or not set(no.times) <= set(yes.times):
        return False
    is_worded_alike = bool(no.qualifiers) and no.qualifiers == yes.qualifiers
    if yes.is_shifted != no.is_shifted or (no.is_shifted and not is_worded_alike):
        return False
    if asserted.record.name != denied.record.name:
        return True
    is_one_moment = no.times == yes.times and any(":" in time for time in no.times)
    if yes.repairs != no.repairs and not is_one_moment:
        return False
    return bool(no.times) or yes.is_firm or no.is_firm or is_uneventful(yes, no)


def is_uneventful(yes: Claim, no: Claim) -> bool:
    """Between the two, nothing breaks what worked, and nothing is done about what did not."""
    if abs(yes.sentence - no.sentence) > NEARBY or yes.times != no.times:
        return False
    first, second = (
        (yes.troubles, no.troubles) if yes.sentence < no.sentence else (no.acts, yes.acts)
    )
    return yes.sentence != no.sentence and first[1] == second[0]
