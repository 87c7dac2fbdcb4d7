"""Time expressions and their values, with no model."""

from datetime import datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from propter.reasoners.time.entries import log_entries
from propter.reasoners.time.normalise import normalise
from propter.text.document import Document
from propter.text.markdown import read_markdown
from propter.text.periods import period_of

TUESDAY = "2024-03-05"
quick = settings(max_examples=150, deadline=None, derandomize=True)


def read(text: str, date: str | None = TUESDAY, tense: str = "past") -> Document:
    document = read_markdown("note.md", text)
    document.date = date
    document.times, document.order = normalise(document, lambda _: tense)
    return document


def values(text: str, date: str | None = TUESDAY, tense: str = "past") -> list[str]:
    return [time.value for time in read(text, date, tense).times]


def test_an_undated_report_takes_its_year_from_its_log():
    assert values("It broke on January 21st.\n\n- 2020-01-21 15:36 alert", None)[0] == "2020-01-21"
    assert values("It broke on January 21st. It was built on 2 May 1990.", None)[0] == "XXXX-01-21"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("It broke on 2023-12-24.", "2023-12-24"),
        ("It broke on Friday, 1 March 2024.", "2024-03-01"),
        ("It broke on December 30th.", "2023-12-30"),
        ("It broke on 24/12/2023.", "2023-12-24"),
        ("It broke on 01/02/2021.", "2021-XX-XX"),
        ("It broke on 01/02/2021 and 13/02/2021.", "2021-02-01 2021-02-13"),
        ("It broke at 8 PM on the 3rd.", "2024-03-03T20:00"),
        ("It was down until midnight.", "2024-03-06T00:00"),
        ("It broke at 23:04.\n\nWe saw it at 02:50.", "2024-03-05T23:04 2024-03-06T02:50"),
        ("It broke on Friday.", "2024-03-01"),
        ("It broke yesterday evening.", "2024-03-04TEV"),
        ("It broke last week, and last year.", "2024-W09 2023"),
        ("It broke three days ago.", "2024-03-02"),
        ("It broke in May 2019, in 2020 and in November.", "2019-05 2020 2023-11"),
        ("It broke on 28 February. It was fixed two days later.", "2024-02-28 2024-03-01"),
        ("It broke on 1 March, and the next day.", "2024-03-01 2024-03-02"),
        ("It broke at 2:05 p.m. on March 1, 2024.", "2024-03-01T14:05"),
        ("It broke at 12:10 am.", "2024-03-05T00:10"),
        ("It broke at 2024-03-01T14:05:09-05:00.", "2024-03-01T14:05:09-05:00"),
        ("It broke at 2024-03-01T14:05:09Z.", "2024-03-01T14:05:09Z"),
        ("It broke at 14:05 UTC+5:30.", "2024-03-05T14:05+05:30"),
        ("It broke on July 4, 2023 at 9am Pacific time.", "2023-07-04T09:00-07:00"),
        ("It was down from 23:50 to 00:20 UTC.", "2024-03-05T23:50Z 2024-03-06T00:20Z"),
        ("It was down from 4:00 to 5:30 pm.", "2024-03-05T16:00 2024-03-05T17:30"),
        ("It broke at 23:55, and again ten minutes later.", "2024-03-05T23:55 2024-03-06T00:05"),
        ("It took 1 hour and 48 minutes, then several days.", "PT1H48M PXD"),
        ("It runs daily, and every Monday.", "P1D XXXX-WXX-1"),
    ],
)
def test_values(text: str, wanted: str):
    assert values(text) == wanted.split()


@pytest.mark.parametrize(
    "text",
    [
        "We may march on.",
        "Theresa May spoke to a 33-year-old man.",
        "It listens on 10.0.0.12:80 and on host:2020.",
        "The pool grew to 2000 connections, in version 1.20.2019.",
        "They are mixed in a ratio of 1:10.",
        "A second attempt failed on 2023-02-30.",
    ],
)
def test_what_only_looks_like_a_time(text: str):
    assert values(text) == []


def test_tense_tells_which_friday_is_meant():
    assert values("We ship on Friday.", tense="future") == ["2024-03-08"]


def test_without_a_date_nothing_is_made_up():
    found = values("It broke yesterday, on Friday, on 3 May, and at 14:05.", None)
    assert found[:3] == ["XXXX-XX-XX", "XXXX-WXX-5", "XXXX-05-03"]
    assert not any(map(period_of, found))


def test_a_log_takes_its_day_from_headings_and_its_zone_from_a_note():
    log = "All times in CET.\n\n## 1 March\n\n- 23:50 a\n- 00:10 b\n\n## 4 March\n\n- 09:00 c"
    clocks = [value for value in values(log) if ":" in value]
    assert clocks == ["2024-03-01T23:50+01:00", "2024-03-02T00:10+01:00", "2024-03-04T09:00+01:00"]


@pytest.mark.parametrize(
    ("stamps", "wanted"),
    [
        ("11:50, 12:30, 1:10, 1:40", "05T11:50 05T12:30 05T13:10 05T13:40"),
        ("14:05, 14:20, 14:10, 14:30", "05T14:05 05T14:20 05T14:10 05T14:30"),
        ("00:40, 00:10, 23:50, 23:30", "05T00:40 05T00:10 04T23:50 04T23:30"),
        ("19:47, 11:07", "05T19:47 06T11:07"),
        ("17:00 PST, 01:30 UTC", "05T17:00-08:00 06T01:30Z"),
    ],
)
def test_a_log_runs_on(stamps: str, wanted: str):
    log = "\n".join(f"- {stamp} checked" for stamp in stamps.split(", "))
    assert [value[8:] for value in values(log)] == wanted.split()


@pytest.mark.parametrize(
    "layout",
    [
        "- {} {}\n",
        "{} - {}\n",
        "* [{}] {}\n",
        "### {}\n\n{}\n\n",
        "| {} | {} |\n",
        "| {1} | {0} |\n",
        "    {} {}\n",
    ],
)
def test_the_layouts_of_a_log(layout: str):
    rows = [("14:05", "pods restarted"), ("14:20", "alert cleared")]
    header = "| a | b |\n|---|---|\n" if layout.startswith("|") else ""
    document = read(header + "".join(layout.format(*row) for row in rows))
    assert [(document[stamp], document[body]) for stamp, body in log_entries(document)] == rows


@quick
@given(st.integers(0, 1439), st.lists(st.integers(1, 700), min_size=1, max_size=8), st.booleans())
def test_a_log_keeps_its_moments_over_any_midnights(start: int, gaps: list[int], is_dated: bool):
    first = datetime(2024, 3, 5) + timedelta(minutes=start)
    moments = [first + timedelta(minutes=sum(gaps[:n])) for n in range(len(gaps) + 1)]
    document = read("\n".join(f"- {m:%H:%M} checked" for m in moments), TUESDAY * is_dated or None)
    if is_dated:
        assert [period_of(time.value).start for time in document.times] == moments
    else:
        spans = [time.span for time in document.times]
        assert [(link.first, link.second) for link in document.order] == list(pairwise(spans))


PIECES = (
    "24:00|0:00|12 pm|noon|31 February|Feb 29|9999-12-31|1000-01-01|9999 years|0 days|ago|later"
    "|UTC+99|UTC|PT|Europe/Nowhere|+14:00|to|at|on|last|May|Friday|the next day|every|99/99/2020"
    "|half an hour|fourth quarter|of last year|\n|\n\n# |\n- |,|:|ſecond|Frİday|٣ days"
)


@quick
@given(
    st.lists(st.sampled_from(PIECES.split("|"))),
    st.sampled_from([None, TUESDAY, "0001-01-01", "9999-12-31"]),
)
def test_no_text_breaks_it(pieces: list[str], date: str | None):
    document = read(" ".join(pieces), date)
    assert all(one.span.end <= other.span.start for one, other in pairwise(document.times))
    assert all(body.start <= body.end for _, body in log_entries(document))
