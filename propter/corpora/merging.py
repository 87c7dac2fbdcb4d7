"""Joins the layers that several files give to one text."""

from dataclasses import replace
from typing import get_args

from propter.text.annotations import MentionLabel
from propter.text.document import Document, Layer
from propter.text.layers import FIELDS, anchored_events
from propter.text.moving import alignment, head_of, moved, settle_heads

TREE_LAYERS: tuple[Layer, ...] = ("units", "rhetoric")


def merge(base: Document, part: Document, skipped: int) -> None:
    """Gives `base` the layers of `part` that it lacks; a file that is an RST tree has the say.

    But for spaces, the text of `part` is that of `base` after so many characters.
    """
    move = alignment(part.text, base.text, skipped)
    is_tree = "rhetoric" in part.sources and not part.words
    if is_tree and base.sources.get("rhetoric") == "corpus:conllu":
        for layer in TREE_LAYERS:
            del base.sources[layer]
    new = {layer: each for layer, each in part.sources.items() if layer not in base.sources}
    if "tokens" in base.sources:
        new.pop("syntax", None)
    if "sentences" in new and not base.words:
        base.blocks = moved(part.blocks, move)
    for layer in new:
        for name in FIELDS.get(layer, ()):
            setattr(base, name, moved(getattr(part, name), move))
    taken = replace(part, sources=new)
    events = part.events if "roles" in new else anchored_events(taken)
    for event in moved(events, move):
        base.events.append(
            replace(event, roleset=None, arguments=[]) if "roles" not in new else event
        )
    for label in part.labels:
        is_of_mention = label.name in get_args(MentionLabel)
        if ("entities" if is_of_mention else "sentences") in new:
            base.labels.append(moved(label, move))
    is_repeat = part.sources.get("annotations") == "corpus:pdtb" and "relations" not in new
    if not is_repeat:
        base.annotations += moved(part.annotations, move)
    base.sources |= new
    base.title, base.date = base.title or part.title, base.date or part.date
    base.metadata = part.metadata | base.metadata


def settle(document: Document) -> None:
    """One event a head; and where there are gold trees, a head for every span that needs one."""
    words = {word.span for word in document.words}
    settle_heads(document, words, lambda span: head_of(document, span))
    document.entities.sort(key=lambda entity: entity.mentions)
