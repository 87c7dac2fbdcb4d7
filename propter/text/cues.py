"""What the wording at a line's two ends says about whether a block goes on."""

import re

_BULLET = re.compile(r"(?:[-*+–—]\s+|[•◦▪▫■□●○‣⁃·➢►✓☐☑☒\ue000-\uf8ff]++\s*)(?=\S)")
_NUMBER = re.compile(r"\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]\s+(?=\S)|\(?[A-Z]\)\s+(?=\S)")
_TIMESTAMP = re.compile(r"[\[(~]?(?:\d{4}[-/]\d\d[-/]\d\d|\d{1,2}:\d\d)(?!\d)")
_LABEL = re.compile(r"[A-Z][\w/()-]{0,20}(?: [\w/()-]{1,20}){0,3}:\s")
_SENTENCE_END = re.compile(r"""[.!?…:]["'”’)\]]*$""")
_ABBREVIATION = re.compile(r"\b(?:(?i:mrs?|dr|prof|vs)|Ms|St|No|e\.g|i\.e|(?:[A-Z]\.)+[A-Z])\.$")
_OPEN_END = re.compile(
    r"(?:[,(&/]|\w-|\b(?:an?|the|of|to|in|on|at|by|for|from|with|into|and|or|but|that|which|as"
    r"|than|because|after|before|until|since|between|about|around|is|are|was|were|its|their))$"
)
_TAIL = 24  # characters of a line's end that the patterns need


def bullet_length(line: str) -> int:
    """The length of the bullet that opens `line`, with the space after it; 0 if there is none."""
    match = _BULLET.match(line)
    return match.end() if match else 0


def marker_length(line: str) -> int:
    """As `bullet_length`, for a list's numbers and letters too."""
    match = _BULLET.match(line) or _NUMBER.match(line)
    return match.end() if match else 0


def ends_sentence(line: str) -> bool:
    tail = line[-_TAIL:]
    return bool(_SENTENCE_END.search(tail)) and not _ABBREVIATION.search(tail)


def ends_open(line: str) -> bool:
    """Whether `line` stops where no sentence does: at a comma, an article, a preposition."""
    tail = line[-_TAIL:]
    is_shouted = len(line) > _TAIL and tail.isupper()  # but not a heading such as "PLAN A"
    return bool(
        _OPEN_END.search(tail.lower() if is_shouted else tail) or _ABBREVIATION.search(tail)
    )


def starts_lower(line: str) -> bool:
    return line.lstrip("(\"'“‘")[:1].islower()


def runs_on(previous: str, line: str) -> bool:
    """Whether the wording alone shows that one sentence spans both lines."""
    if line.startswith("/") and "://" in previous.rpartition(" ")[2]:  # a wrapped address
        return True
    return ends_open(previous) or (starts_lower(line) and not ends_sentence(previous))


def starts_entry(previous: str, line: str) -> bool:
    """Whether `line` is the next entry of a log ("10:42 ...") or of a form ("Owner: ...")."""
    if ends_open(previous):
        return False
    if _TIMESTAMP.match(line):
        return bool(_TIMESTAMP.match(previous)) or not previous.endswith("ly")
    return bool(_LABEL.match(line) and (_LABEL.match(previous) or ends_sentence(previous)))
