"""The language of an annotated document. The model reads only what is clearly English."""

import re

from propter.text.document import Document
from propter.text.language import foreign_language, lacks_english

UNDETERMINED = "und"
ENGLISH = ("en", "eng", "english")
CODES = {"German": "de", "French": "fr", "Spanish": "es", "Portuguese": "pt", "Italian": "it"}
# As Universal Dependencies and DISRPT name their files: de_gsd-ud-dev, deu.rst.pcc_dev.
_NAMED = re.compile(r"([a-z]{2,3})(?:(?:_[a-z]+)?-u[dp]-|\.(?:e?rst|pdtb|sdrt|dep|iso)\.)")


def corpus_language(document: Document, file_name: str, given: str | None) -> str | None:
    """None for English. Goes by the user's word, the file's own, its name, and last the text."""
    named = _NAMED.match(file_name)
    stated = document.metadata.get("language") or document.metadata.get("lang")
    if code := given or stated or (named and named[1]):
        return None if re.split("[-_]", code.lower())[0] in ENGLISH else code
    if guess := foreign_language(document):
        return CODES.get(guess, UNDETERMINED)
    return UNDETERMINED if lacks_english(document) else None
