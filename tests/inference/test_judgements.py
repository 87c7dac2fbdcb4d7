"""Confirming and rejecting links."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import propter
from propter.cli import inference
from propter.errors import PropterError
from propter.kb.terms import short_id

from .samples import Text, build, iri, links

EXTRACTED, INFERRED = ("The build failed", "a key expired"), ("The failure", "a key expired")


def test_a_rejection_takes_what_follows_and_survives_edits(tmp_path: Path):
    kb = build().link("The *build", "a *key", 0.2).store(tmp_path)
    judgement = kb.reject(short_id(iri(kb, *EXTRACTED)), by="Ada", note="It was the disk.")
    assert not links(kb) and len(judgement.links) == 2
    assert kb.check(consistency=False).ok
    moved = Text("It was late.", "The build failed because a\nkey expired.")
    moved.link("build *failed", "because a\nkey *expired").store(tmp_path)
    assert not links(kb)
    (kept,) = kb.judgements()
    assert (kept.by, kept.note, kept.idle) == ("Ada", "It was the disk.", False)


def test_a_judgement_whose_quotes_are_gone_is_idle_until_they_return(tmp_path: Path):
    kb = build().store(tmp_path)
    kb.reject(iri(kb, *EXTRACTED))
    other = Text("The build failed because a disk filled.")
    other.link("The build *failed", "a disk *filled").store(tmp_path)
    assert len(links(kb)) == 1 and kb.judgements()[0].idle
    assert not links(build("Hello.").store(tmp_path))
    kb.withdraw(kb.judgements()[0].id)
    assert set(links(kb)) == {EXTRACTED, INFERRED} and not kb.judgements()


def test_a_judgement_does_not_pass_to_a_twin(tmp_path: Path):
    monday, friday = (f"On {day} it failed as a key expired." for day in ("Monday", "Friday"))
    kb = Text(monday, friday).link("it *failed", "a key *expired").store(tmp_path)
    kb.confirm(iri(kb, "it failed", "a key expired"))
    assert not links(Text(friday).store(tmp_path))
    assert len(links(Text(monday).store(tmp_path))) == 1


def test_a_confirmed_link_outlasts_the_model_that_found_it(tmp_path: Path):
    kb = build().store(tmp_path)
    kb.confirm(iri(kb, *EXTRACTED))
    assert links(kb)[EXTRACTED].confidence == 1 > links(kb)[INFERRED].confidence
    blind = build("Hello.")
    blind.document.causes, blind.document.events = [], []
    blind.store(tmp_path)
    assert links(kb)[EXTRACTED].confidence == 1 and INFERRED in links(kb)
    assert kb.explain(iri(kb, *EXTRACTED)).judgement.verdict == "confirmed"
    assert kb.check(consistency=False).ok


def test_a_confirmed_inference_keeps_its_iri_and_proof(tmp_path: Path):
    kb = build().store(tmp_path)
    link = iri(kb, *INFERRED)
    kb.confirm(link)
    assert kb.explain(link).rule.name == "same-effect"
    kb.reject(iri(kb, *EXTRACTED))
    assert list(links(kb)) == [INFERRED]


def test_the_last_word_counts(tmp_path: Path):
    kb = build().store(tmp_path)
    for judge in (kb.reject, kb.confirm):
        judge(iri(kb, *EXTRACTED))
    assert [each.verdict for each in kb.judgements()] == ["confirmed"] and EXTRACTED in links(kb)
    with pytest.raises(PropterError, match="has not been"):
        kb.withdraw(iri(kb, *INFERRED))
    with pytest.raises(PropterError, match="no link"):
        kb.confirm("> } nonsense")


def test_the_commands_change_the_answer(here: Path):
    def run(command: str, *arguments: str) -> str:
        result = CliRunner().invoke(getattr(inference, command), arguments, catch_exceptions=False)
        assert result.exit_code == 0
        return result.stdout

    def causes() -> list[str]:
        return [each.cause.text for each in kb.why("Why was the ferry cancelled?").answers]

    text = "The ferry was cancelled because a storm had torn the ramp."
    (here / "a.txt").write_text(text)
    kb = propter.open()
    kb.ingest("a.txt")
    link = short_id(kb.why("Why was the ferry cancelled?").answers[0].link)
    assert "storm" in run("explain", link)
    run("reject", link, "--by", "=Ada")
    (here / "a.txt").write_text(f"The port was quiet.\n\n{text}")
    assert kb.ingest("a.txt").updated and not causes()
    assert "'=Ada" in run("judgements", "--format", "csv")
    run("withdraw", json.loads(run("judgements", "--format", "json"))[0]["id"])
    assert "storm" in causes()[0] and "later-cause" in run("infer")
