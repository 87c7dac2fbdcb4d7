"""Puts a document's own name for an entity in place of the one that a question uses."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

LONGEST_ALIAS = 6  # words
MOST_REWORDINGS = 4

Aliases = Mapping[str, Mapping[str, str]]  # by case-folded alias and document: its own wording


def rewordings(
    question: str, aliases: Aliases, documents: Collection[str] | None
) -> dict[str, list[str]]:
    """Each new wording, with the documents to ask it of. The longest alias at a place wins."""
    changes: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
    words = list(re.finditer(r"\w+", question)) if aliases else []
    for at, first in enumerate(words):
        for last in reversed(words[at : at + LONGEST_ALIAS]):
            alias = question[first.start() : last.end()].casefold()
            for name, wording in aliases.get(alias, {}).items():
                is_free = all(end <= first.start() for _, end, _ in changes[name])
                if is_free and (documents is None or name in documents):
                    changes[name].append((first.start(), last.end(), wording))
    asked = defaultdict(list)
    for name, own in sorted(changes.items()):
        text = question
        for start, end, wording in reversed(own):
            text = text[:start] + wording + text[end:]
        if text.casefold() != question.casefold():
            asked[text].append(name)
    return dict(sorted(asked.items(), key=lambda each: -len(each[1]))[:MOST_REWORDINGS])
