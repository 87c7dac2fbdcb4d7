"""Why-questions, asked at default settings of a knowledge base made from the original files."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from propter import api
from propter.corpora.overlap import RIGHT, token_f1
from propter.corpora.question_sets import QUESTION_SETS, Case
from propter.errors import PropterError
from propter.evaluation.measures import Figures, interval, share
from propter.kb.base import Graphs
from propter.kb.index import SearchIndex, edition
from propter.neural.analysis import index_sections
from propter.neural.runtime import Runtime
from propter.reasoners.replies import Reply

CALIBRATION_BINS = 10


def is_right(case: Case, answer: str | None) -> bool:
    return answer is not None and any(token_f1(answer, each) >= RIGHT for each in case.answers)


def score_answers(cases: Sequence[Case], answers: Sequence[str | None]) -> Figures:
    """None stands for a question that was declined."""
    replies = list(zip(cases, answers, strict=True))
    marks = [(case, is_right(case, answer)) for case, answer in replies if case.answers]
    right = [mark for _, mark in marks]
    low, high = interval(right)
    figures = {"right": share(right), "right, 95% interval from": low, "right, to": high}
    for group in sorted({name for case, _ in marks for name in (case.kind, case.genre) if name}):
        figures[f"right, {group}"] = share(
            m for case, m in marks if group in (case.kind, case.genre)
        )
    if declined := [answer is None for case, answer in replies if not case.answers]:
        figures["declined"] = share(declined)
    return figures


def calibration_error(cases: Sequence[Case], replies: Sequence[Reply]) -> float:
    """The expected gap between the confidence of first answers and their precision."""
    given = [
        (case, reply.answers[0])
        for case, reply in zip(cases, replies, strict=True)
        if reply.answers
    ]
    confidence = np.array([answer.confidence for _, answer in given])
    gaps = confidence - [is_right(case, answer.cause.text) for case, answer in given]
    bins = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return float(100 * np.abs(np.bincount(bins, gaps)).sum() / max(len(given), 1))


def first_causes(replies: Sequence[Reply]) -> list[str | None]:
    return [reply.answers[0].cause.text if reply.answers else None for reply in replies]


def stock(knowledge_base: api.KnowledgeBase, cases: Sequence[Case]) -> None:
    problems = knowledge_base.ingest(sorted({case.file for case in cases})).problems
    if problems:
        raise PropterError(str(problems[0]))


def forget_stand_ins(knowledge_base: api.KnowledgeBase, runtime: Runtime) -> None:
    """Indexes the documents again, without their pronouns' names and implicit arguments."""
    index = SearchIndex(Graphs(knowledge_base.path).index_path)
    for record in knowledge_base.docs():
        document = knowledge_base.document(record.name)
        index.put(edition(record, runtime.name), document, index_sections(document, runtime))


def effects_found(knowledge_base: api.KnowledgeBase, cases: Sequence[Case]) -> float:
    """How often a link's effect is among the answers when `effects` is given its cause."""
    return share(
        any(
            token_f1(answer.effect.text, case.effect) >= RIGHT
            for answer in knowledge_base.effects(case.answers[0], str(case.file)).answers
        )
        for case in cases
        if case.answers
    )


def why_questions(name: str, data: Path, split: str, runtime: Runtime) -> Figures:
    def ask(named: bool = True) -> list[Reply]:
        return [store.why(case.question, str(case.file) if named else None) for case in cases]

    def in_brief(setting: str, replies: list[Reply]) -> Figures:
        scores = score_answers(cases, first_causes(replies))
        return {f"{key}, {setting}": scores[key] for key in ("right", "declined")}

    with TemporaryDirectory() as scratch, api.temporary(model=runtime.folder) as store:
        cases = QUESTION_SETS[name](data, split, Path(scratch))
        stock(store, cases)
        replies = ask()
        figures = score_answers(cases, first_causes(replies))
        figures["calibration error"] = calibration_error(cases, replies)
        if name == "explained":
            figures |= in_brief("no document named", ask(named=False))
            figures["effects of a quoted cause, found"] = effects_found(store, cases)
            rules = [each.rule for each in store.infer().rules]
            store.infer(off=rules)
            figures |= in_brief("without rules", ask())
            store.infer(on=rules)
            forget_stand_ins(store, runtime)
            figures |= in_brief("without coreference and implicit arguments", ask())
    return figures
