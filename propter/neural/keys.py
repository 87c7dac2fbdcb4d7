"""The layout of a word's key, as the `keys` head gives it and the search index keeps it."""

CONTEXTUAL, LEXICAL, EVENT = 64, 128, 32
KEY_PARTS = [CONTEXTUAL, LEXICAL, EVENT]
LEXICAL_PART = slice(CONTEXTUAL, CONTEXTUAL + LEXICAL)  # in which a word looks like its synonyms
