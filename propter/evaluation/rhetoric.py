"""RST trees on GUM, by the original Parseval (Morey, Muller and Asher 2017).

Trees are made binary. Each inner node counts once, the root too, over all documents together.
"""

from pathlib import Path

from propter.corpora.gum_rst import read_gum_trees
from propter.evaluation.measures import Figures, gold_tokens, on_all_cores, raw_text
from propter.evaluation.sentences import Facts, compare
from propter.neural.analysis import parsed
from propter.neural.layers.discourse import find_units
from propter.neural.layers.rhetoric import EXPLAINING, mark_rhetoric
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.text.document import Document
from propter.text.rhetoric import Constituent, attachments, branchings, coarse


def tree_facts(tree: list[Constituent]) -> Facts:
    nodes = [(each.span, each.pattern, coarse(each.relation)) for each in branchings(tree)]
    links = [(each.unit, each.head, coarse(each.relation)) for each in attachments(tree)]
    return {
        "Span": [span for span, _, _ in nodes],
        "Nuclearity": [(span, pattern) for span, pattern, _ in nodes],
        "Relation": [(span, relation) for span, _, relation in nodes],
        "Full": list(nodes),
        "causal, explanation and purpose links": [each for each in links if each[2] in EXPLAINING],
    }


def gum_rhetoric(data: Path, split: str, runtime: Runtime) -> Figures:
    """Paragraphs and headings are given; with gold units, so are words and sentences."""

    def facts(gold: Document, units_given: bool) -> tuple[Facts, Facts]:
        document = gold_tokens(gold) if units_given else raw_text(gold)
        reading = parsed(Reading(document, runtime), runtime)
        document.units = gold.units if units_given else find_units(reading)
        mark_rhetoric(reading)
        return tree_facts(document.rhetoric), tree_facts(gold.rhetoric)

    golds = list(read_gum_trees(data, split))
    settings = {
        "gold units": on_all_cores(lambda gold: facts(gold, True), golds),
        "raw text": on_all_cores(lambda gold: facts(gold, False), golds),
    }
    return {
        f"{name}, {setting}": score
        for setting, pairs in settings.items()
        for name, score in compare(pairs).items()
    }
