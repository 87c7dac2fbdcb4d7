from dataclasses import replace

from click import unstyle

from propter.cli.replies import CAUSES, EFFECTS, View, reply_lines
from propter.reasoners.replies import Answer, Mention, Quote, Referent, Reply

SENTENCE = Quote("It fell because\nit broke.", 0, 25, 1, None)
BROKE = Answer(
    document="a.txt",
    origin="in/a.txt",
    effect=Quote("It fell", 0, 7, 1, None),
    cause=Quote("it broke", 16, 24, 2, None),
    kind="explicit",
    confidence=0.9,
    link="urn:link",
    evidence=[SENTENCE],
    cause_modality="actual",
    effect_modality="actual",
    referents=[],
)


def shown(*answers: Answer, view: View = CAUSES) -> list[str]:
    return [unstyle(line) for line in reply_lines(Reply("?", "answered", list(answers)), view)]


def test_a_chain_is_a_tree_and_further_answers_are_brief():
    assert shown(replace(BROKE, because=[BROKE]), BROKE) == [
        "it broke",
        "  explicit · 0.90 · in/a.txt, line 2",
        '  "It fell because it broke."',
        "  because: it broke",
        "    explicit · 0.90 · in/a.txt, line 2",
        '    "It fell because it broke."',
        "",
        "Also: it broke",
        "  explicit · 0.90 · in/a.txt, line 2",
    ]


def test_effects_shows_the_other_end_and_a_page_where_there_is_one():
    answer = replace(BROKE, effect=replace(BROKE.effect, page=4))
    assert shown(answer, view=EFFECTS)[:2] == ["It fell", "  explicit · 0.90 · in/a.txt, page 4"]


def test_several_documents_are_announced():
    lines = shown(BROKE, replace(BROKE, document="b.txt"))
    assert lines[0].startswith("2 documents") and {"In a.txt:", "In b.txt:"} <= set(lines)


def test_a_supposed_cause_is_marked():
    lines = shown(replace(BROKE, cause_modality="possible"))
    assert "  The text gives the cause only as a possibility." in lines


def test_an_event_without_a_cause_is_quoted():
    reply = Reply("?", "no-cause-stated", event=Mention("a.txt", None, SENTENCE))
    assert [unstyle(line) for line in reply_lines(reply, CAUSES)] == [
        "The text tells of this, but no cause of it was found.",
        "  a.txt, line 1",
        '  "It fell because it broke."',
    ]


def test_a_pronoun_is_explained_without_a_possessive_ending():
    referent = Referent(Quote("it", 16, 18, 2, None), Quote("the crane's", 30, 41, 3, None))
    assert "  it = the crane" in shown(replace(BROKE, referents=[referent]))
