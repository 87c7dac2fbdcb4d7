"""Splits text into words, by the conventions of the English Universal Dependencies treebanks."""

import re

from propter.text.document import Document, Span

MARK = r"\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\u00ad"
LETTER = rf"[\w{MARK}]"
BLANK = r"\s\x00-\x1f\x7f-\x9f\u200b\ufeff"
CLITIC = r"(?i:n['’]t|['’](?:s|re|ve|ll|d|m))(?!\w)"
ABBREVIATION = (
    "Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Sen|Rep|Gov|Lt|Col|Capt|Sgt|Inc|Corp|Ltd|Co|vs|Fig|approx"
    "|Jan|Feb|Aug|Sept|Sep|Oct|Nov|Dec"
)
PREFIX = "anti|co|counter|de|e|ex|inter|mid|mis|multi|non|over|post|pre|pro|re|semi|sub|un"
PLAIN = rf"(?:(?!{CLITIC}){LETTER})+"
WORD = re.compile(
    rf"""
      (?:https?://|www\.)[^{BLANK}<>"]*[\w/]
    | \w[\w.+-]{{0,63}}@\w[\w.-]*\w
    | (?:[A-Za-z]\.){{2,}}(?!\w) | (?:{ABBREVIATION})\. | [A-HJ-Z]\.(?=\ [A-Z])
    | (?<=\w){CLITIC}
    | (?i:can(?=not\b))
    | \d{{4}}-\d\d-\d\d(?!\w) | \d+(?:[.,:/]\d+)+(?![.\d]*[A-Za-z]\d)
    | (?:(?i:{PREFIX})-)?{PLAIN}(?:(?:\.(?=[a-z\d])|(?!{CLITIC})['’]|(?<=[A-Z])&){PLAIN})*
    | [.!?]+ | -{{2,}} | [*=#~+]{{2,}}
    | [^{BLANK}](?:[{MARK}\U0001f3fb-\U0001f3ff]|\u200d[^{BLANK}])*
    """,
    re.VERBOSE,
)


def split_words(document: Document) -> list[Span]:
    """The words of every block but code."""
    return [
        Span(*match.span())
        for block in document.blocks
        if block.kind != "code"
        for match in WORD.finditer(document.text, *block.span)
    ]
