"""The coreference corpora and their scoring."""

from pathlib import Path

import pytest

from propter.corpora.coreference import read_gap, read_litbank, read_winobias
from propter.evaluation.coreference import chain_figures, ontonotes_chains
from propter.text.document import Span

from .samples import parsed

A, B, C, D = (Span(number, number + 1) for number in range(4))


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True)
    path.write_text(text, "utf-8")


def test_counts_are_summed_over_documents():
    figures = chain_figures([[[A, B, C, D]], []], [[[A, B, C, D]], [[A, B]]])
    assert figures["MUC"] == pytest.approx(200 * 0.75 / 1.75)
    assert figures["B3"] == figures["mentions"] == pytest.approx(80)
    assert figures["CEAF-e"] == pytest.approx(200 / 3)


def test_ontonotes_merges_appositions_and_drops_singletons():
    document = parsed("Nora/nsubj/n skipper/appos/n *hired Paul/obj/p", "She/nsubj/n *sails")
    document.words[1].head = 0
    chains = [[document[span] for span in chain] for chain in ontonotes_chains(document)]
    assert chains == [["Nora skipper", "She"]]


def test_litbank(tmp_path: Path):
    rows = (
        "#begin\na\t0\t0\tOld\t(0\na\t0\t1\tNed\t0)\n\na\t0\t0\tHe\t(0)\na\t0\t1\tran\t\n\n#end\n"
    )
    write(tmp_path / "litbank/dev/coref_conll/a.conll", rows)
    [(document, [chain])] = read_litbank(tmp_path, "dev")
    assert [document[span] for span in chain] == ["Old Ned", "He"]
    assert [document[span] for span in document.sentences] == ["Old Ned", "He ran"]


def test_gap(tmp_path: Path):
    header = ["ID", "Text", "Pronoun", "Pronoun-offset"]
    header += [name + column for name in "AB" for column in ("", "-offset", "-coref")]
    row = ["1", "Ida told Eve she won.", "she", "13", "Ida", "0", "FALSE", "Eve", "9", "TRUE"]
    write(tmp_path / "gap/dev/a.tsv", "\t".join(header) + "\n" + "\t".join(row))
    [(document, pronoun, candidates)] = read_gap(tmp_path, "dev")
    assert document[pronoun] == "she"
    assert {document[span]: yes for span, yes in candidates.items()} == {"Ida": False, "Eve": True}


def test_winobias(tmp_path: Path):
    write(tmp_path / "winobias/dev/a.txt.dev", "1 The cook paid [the pilot] for [her] help.\n")
    [(document, pronoun, candidates)] = read_winobias(tmp_path, "dev", "a")
    assert [document[span] for span in (*candidates, pronoun)] == ["the pilot", "her"]
