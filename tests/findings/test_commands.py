import csv
import io
import json

import pytest
from click.testing import CliRunner

from propter.cli import cli


def run(knowledge_base, *arguments: str):
    result = CliRunner().invoke(
        cli, [*arguments, "--kb", str(knowledge_base.path)], catch_exceptions=False
    )
    assert result.exit_code == 0, result.stderr
    return result


@pytest.mark.parametrize("verb", ["causes", "contradictions", "unexplained"])
def test_every_format_gives_what_the_api_does(incidents, verb):
    found = [each.to_dict() for each in getattr(incidents, verb)()]
    assert found == json.loads(run(incidents, verb, "--format", "json").stdout)
    rows = list(csv.DictReader(io.StringIO(run(incidents, verb, "--format", "csv").stdout)))
    assert len(rows) >= len(found) > 0
    assert f"{rows[0]['document']}, line {rows[0]['line']}" in run(incidents, verb).stdout


@pytest.mark.parametrize("verb", ["causes", "contradictions", "unexplained"])
def test_finding_nothing_is_a_result(incidents, verb):
    result = run(incidents, verb, "--since", "2030", "--format", "json")
    assert json.loads(result.stdout) == []
    assert "was found" in result.stderr


def test_a_claimed_cause_is_shown_with_its_claimant(stored):
    knowledge_base = stored(
        {"claim": "The captain said that the ferry sank because the hull had cracked."}
    )
    (instance,) = knowledge_base.causes()[0].instances
    assert (instance.claimed_by.text, instance.stance) == ("The captain", "stated")
    assert "(according to The captain)" in run(knowledge_base, "causes").stdout
    table = run(knowledge_base, "causes", "--format", "csv").stdout
    assert next(csv.DictReader(io.StringIO(table)))["claimed_by"] == "The captain"
