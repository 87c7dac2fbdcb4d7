"""Which of a document's layers are gold, and how to take a layer out."""

from dataclasses import replace
from typing import NamedTuple, get_args

from propter.errors import PropterError
from propter.text.annotations import MentionLabel
from propter.text.document import UNATTACHED, Document, Event, Layer, Span, Word

OUR_SOURCES = ("model:", "rule:", "rules:")  # any other is a corpus
FIELDS: dict[Layer, tuple[str, ...]] = {
    "tokens": ("words", "token_rows"),
    "sentences": ("sentences",),
    "units": ("units",),
    "relations": ("relations",),
    "causes": ("causes",),
    "entities": ("entities",),
    "centering": ("centering",),
    "rhetoric": ("rhetoric",),
    "time": ("times", "tenses", "order"),
}
PREDICTABLE: tuple[Layer, ...] = (
    *("sentences", "syntax", "roles", "units", "relations", "causes", "entities", "centering"),
    *("rhetoric", "time"),
)
ABSENT = ("", "_", UNATTACHED)
MODEL_COLUMNS = {"lemma": "_", "upos": "_", "features": "_", "head": UNATTACHED, "relation": "_"}


class Treatment(NamedTuple):
    """What was asked for a document, beyond the usual."""

    gold_only: bool = False
    tokens: bool = False
    predict: tuple[Layer, ...] = ()

    def checked(self) -> "Treatment":
        if unknown := set(self.predict) - set(PREDICTABLE):
            choices = ", ".join(PREDICTABLE)
            raise PropterError(f"{min(unknown)!r} cannot be predicted. Choose among: {choices}.")
        if self.gold_only and self.predict:
            raise PropterError("--predict needs the model, which --gold-only leaves out.")
        return self

    def after(self, earlier: "Treatment") -> "Treatment":
        """Tokens and predictions stay once they have been asked for."""
        predict = () if self.gold_only else tuple(sorted({*self.predict, *earlier.predict}))
        return Treatment(self.gold_only, self.tokens or earlier.tokens, predict)


def is_gold(document: Document, layer: Layer) -> bool:
    return not document.sources.get(layer, OUR_SOURCES[0]).startswith(OUR_SOURCES)


def gold_layers(document: Document) -> list[Layer]:
    return [layer for layer in document.sources if is_gold(document, layer)]


def anchored_events(document: Document) -> list[Event]:
    """The events on which gold times and gold causes rest, whoever gives the roles."""
    heads: set[Span | None] = set()
    if is_gold(document, "time"):
        heads |= {tense.head for tense in document.tenses}
        heads |= {end for link in document.order for end in (link.first, link.second)}
    if is_gold(document, "causes"):
        heads |= {head for each in document.causes for head in (each.effect_head, each.cause_head)}
    return [event for event in document.events if event.head in heads]


def given_words(document: Document) -> list[Word]:
    """The words without the columns that the model filled in."""
    return blanked(document.words, document.filled_columns)


def blanked(words: list[Word], columns: tuple[str, ...]) -> list[Word]:
    blanks = {column: MODEL_COLUMNS[column] for column in columns}
    return [replace(word, **blanks) for word in words] if blanks else words  # type: ignore[arg-type]


def drop_layers(document: Document, layers: list[Layer]) -> None:
    """Takes these layers out, with the events that only they needed."""
    for layer in layers:
        document.sources.pop(layer, None)
        for name in FIELDS.get(layer, ()):
            setattr(document, name, [])
    if "syntax" in layers:
        document.words = given_words(document)
        document.filled_columns = ()
    if "entities" in layers:
        document.labels = [
            label for label in document.labels if label.name not in get_args(MentionLabel)
        ]
    anchored = {event.head for event in anchored_events(document)}
    if "roles" not in document.sources:
        document.events = [
            replace(event, roleset=None, arguments=[], missing=[])
            for event in document.events
            if event.head in anchored
        ]
    elif "causes" not in document.sources:
        document.events = [
            event
            for event in document.events
            if event.roleset or event.arguments or event.head in anchored
        ]
