"""Annotated documents, built without a model."""

import random
from pathlib import Path

from propter.kb.base import Graphs
from propter.text.document import (
    Argument,
    Block,
    CausalLink,
    Centers,
    DiscourseRelation,
    Document,
    Entity,
    Event,
    Mark,
    Mention,
    MissingRole,
    Span,
)

TEXT = (
    "Harbour\n\nThe ferry was cancelled. A storm had torn the ramp.\n"
    "The alarm did not sound because the fuse may have blown."
)


def at(words: str) -> Span:
    start = TEXT.index(words)
    return Span(start, start + len(words))


def harbour(name: str = "notes/harbour.md") -> Document:
    def argument(role: str, words: str) -> Argument:
        return Argument(role, at(words), at(words.split()[-1]))

    ferry, storm = at("The ferry was cancelled"), at("A storm had torn the ramp")
    alarm, fuse = at("The alarm did not sound"), at("the fuse may have blown")
    sentences = [
        at("Harbour"),
        at("The ferry was cancelled."),
        at("A storm had torn the ramp."),
        Span(alarm.start, len(TEXT)),
    ]
    tearers = [argument("ARG0", "A storm"), argument("ARG1", "the ramp")]
    silent = [argument("ARG1", "The alarm"), argument("ARGM-NEG", "not")]
    reason = "Contingency.Cause.Reason"
    return Document(
        name,
        TEXT,
        blocks=[Block("heading", at("Harbour"), 1), Block("paragraph", Span(9, len(TEXT)))],
        title="Harbour",
        date="2024-03-05",
        metadata={"author": "Ada"},
        origin=name,
        lines=[Mark(0, 1), Mark(9, 3), Mark(alarm.start, 4)],
        pages=[Mark(0, 1)],
        sources={
            "sentences": "model-1",
            "roles": "model-1",
            "factuality": "rules-1",
            "units": "model-1",
            "relations": "model-1",
            "causes": "model-1",
        },
        sentences=sentences,
        events=[
            Event(at("cancelled"), "cancel", "cancel.01", [argument("ARG1", "The ferry")]),
            Event(at("torn"), "tear", "tear.01", tearers),
            Event(at("sound"), "sound", "sound.02", silent, polarity="negative"),
            Event(at("blown"), "blow", modality="possible"),
        ],
        units=[*sentences[:3], alarm, at("because the fuse may have blown.")],
        relations=[
            DiscourseRelation("implicit", reason, sentences[1], sentences[2], None, 0.7),
            DiscourseRelation("explicit", reason, alarm, fuse, at("because"), 0.95),
        ],
        causes=[
            CausalLink(ferry, storm, at("cancelled"), at("torn"), "implicit", 0.84),
            CausalLink(alarm, fuse, at("sound"), at("blown"), "explicit", 0.9),
        ],
    )


def board(name: str = "board.txt") -> Document:
    """With entities, centers and missing roles."""
    text = "The board met in Oslo. It approved its budget. The vote was praised by them."

    def span(words: str) -> Span:
        start = text.index(words)
        return Span(start, start + len(words))

    def mention(words: str) -> Mention:
        return Mention(span(words), span(words.split()[-1]))

    def event(word: str, roleset: str, **roles: str) -> Event:
        arguments = [Argument(role, *mention(words)) for role, words in roles.items()]
        return Event(span(word), roleset[:-3], roleset, arguments)

    the_board, oslo, it, its, budget, vote, them = map(
        mention, ["The board", "Oslo", "It", "its", "its budget", "The vote", "them"]
    )
    first, second = span("The board met in Oslo."), span("It approved its budget.")
    third = span("The vote was praised by them.")
    voting = event("vote", "vote.01")
    voting.missing = [
        MissingRole("ARG0", True, it, 0.75, "learnt"),
        MissingRole("ARG1", True),
        MissingRole("ARG2", False),
    ]
    return Document(
        name,
        text,
        sources=dict.fromkeys(["entities", "centering", "implicit"], "model-1"),
        sentences=[first, second, third],
        events=[
            event("met", "meet.03", ARG0="The board"),
            event("approved", "approve.01", ARG0="It", ARG1="its budget"),
            voting,
            event("praised", "praise.01", ARG1="The vote", ARG0="by them"),
        ],
        relations=[DiscourseRelation("implicit", "EntRel", first, second, None, 0.5, "06XXX")],
        entities=[
            Entity("organization", [the_board, it, its, them]),
            Entity("place", [oslo]),
            Entity("abstract", [budget]),
            Entity("event", [vote]),
        ],
        centering=[
            Centers(first, (the_board, oslo), None, "null"),
            Centers(second, (it, budget), it, "establishment"),
            Centers(third, (vote, them), them, "retain"),
        ],
    )


def typical(name: str, words: int) -> Document:
    """Nonsense with as many annotations a word as real text has."""
    chance = random.Random(name)
    text = " ".join(f"w{chance.randrange(10_000):04}" for _ in range(words))
    document = Document(name, text, sources={"sentences": "random"})

    def span(first: int, count: int = 1) -> Span:
        return Span(first * 6, (first + count) * 6 - 1)

    for first in range(0, words - 19, 20):
        document.sentences.append(span(first, 20))
        if first % 80 == 0:
            document.blocks.append(Block("paragraph", span(first, min(80, words - first))))
        units = [span(first, 10), span(first + 10, 10)]
        document.units += units + [span(first + 15, 5)] * (chance.random() < 0.4)
        for head in range(first + 2, first + 20, 5):
            subject = first if chance.random() < 0.3 else head - 2  # some are shared
            arguments = [
                Argument("ARG0", span(subject, 2), span(subject + 1)),
                Argument("ARG1", span(head + 1, chance.choice((1, 2))), span(head + 1)),
            ] + [Argument("ARGM-TMP", span(head + 2), span(head + 2))] * (chance.random() < 0.1)
            event = Event(span(head), document[span(head)], "run.01", arguments)
            event.modality = "possible" if chance.random() < 0.2 else "actual"
            document.events.append(event)
        for index in range(1 + (chance.random() < 0.4)):
            connective = span(first + 10) if index else None
            document.relations.append(
                DiscourseRelation("implicit", "EntRel", *units, connective, chance.random())
            )
        for index in range(1 + (chance.random() < 0.2)):
            heads = span(first + 2 + 5 * index), span(first + 12)
            document.causes.append(
                CausalLink(units[0], span(first + 11, 9), *heads, "implicit", chance.random())
            )
    add_unsaid(document, chance)
    return document


def add_unsaid(document: Document, chance: random.Random) -> None:
    """Mentions, of which some are no arguments, with centers and missing roles."""
    for number, sentence in enumerate(document.sentences):
        events = document.events[4 * number : 4 * number + 4]
        fillers = sorted({Mention(*each[1:]) for event in events for each in event.arguments})
        others = [
            Mention(Span(event.head.start - 6, event.head.end + 6), event.head) for event in events
        ]
        mentions = sorted(fillers[:3] + others[: 2 + (chance.random() < 0.6)])
        for mention in mentions:
            if document.entities and chance.random() < 0.35:
                chance.choice(document.entities[-8:]).mentions.append(mention)
            else:
                document.entities.append(Entity("object", [mention]))
        document.centering.append(Centers(sentence, tuple(mentions[:5]), mentions[0], "continue"))
        events[0].missing = [MissingRole("ARG2", True, mentions[0], chance.random(), "learnt")]
        events[1].missing = [MissingRole("ARG2", True), MissingRole("ARG3", False)]
    document.relations = [each._replace(chains="06XXX") for each in document.relations]


def stored(path: Path, *documents: Document) -> Graphs:
    graphs = Graphs(path)
    with graphs.writing() as writer:
        for document in documents:
            writer.put(document)
    return graphs
