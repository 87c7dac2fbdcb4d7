"""Whether a text is English. Only clear evidence of another language says no."""

import re
from collections import Counter

from propter.text.document import Document

_SAMPLE = 20_000  # characters, drawn from all over the document
# A word that leads on to another, as function words do and the items of a list do not.
_WORD = re.compile(r"(?<!\S)[(\"“„«¿¡]?([^\W\d_]++)(?=\s)")
_LATIN_END = "\u024f"
_FEWEST_WORDS = 3  # different function words that show a language
_LONG_TEXT = 40  # words
_FEWEST_LETTERS = 8  # that show a script

# Frequent function words. Few of the foreign ones are English words too, and none often.
_ENGLISH = (
    "the of and to that with for from was were is are be been has have had not this it its by at "
    "as but or which they he she we you his her their after because when would will did"
)
_FOREIGN = {
    "German": "der das und ist nicht ein eine einen einem dem den des mit von zu auf für wurde "
    "wurden weil sich auch nach bei im aus hatte sind wir sie ich dass wegen die",
    "French": "le la les des du de et est une un dans que qui pas pour sur avec été était au aux "
    "ce cette il elle nous sont parce avait ont à en",
    "Spanish": "el la los las del de que una un por para con fue se es en y su al porque había "
    "está como pero más lo",
    "Portuguese": "os da das dos de que uma um não para com foi se em na ao porque é pelo pela "
    "mais são o e",
    "Italian": "il la le gli di che una un non con della del nel nella è perché sono stato stata "
    "dal alla si ha e aveva",
    "Dutch": "de het een van en niet dat op te voor zijn werd omdat ook aan bij naar er door wij "
    "heeft uit",
    "a Scandinavian language": "och og att det som på är er inte ikke av af för med en ett et "
    "till til har var blev ble fordi eftersom den",
    "Polish or Czech": "się nie na że jest w z przez został była był ponieważ oraz dla od po je se "
    "že byl byla protože v ale jako",
    "Finnish": "ja ei oli että koska mutta ovat joka kun myös hän se sen tai",
    "Turkish": "ve bir bu için ile da de çünkü olarak daha çok sonra nedeniyle değil",
    "Indonesian": "yang dan di dengan untuk dari tidak ini itu karena pada ke adalah telah",
    "Romanian": "și în cu nu este fost pentru că din pe care la de",
    "Hungarian": "az és hogy nem egy volt mert meg csak már miatt",
    "Vietnamese": "và của là không có được trong đã vì cho những một bị",
}


def foreign_language(document: Document) -> str | None:
    """What `document` seems to be written in, or None if it may well be English."""
    sample = _sample(document)
    letters = [letter for letter in sample if letter.isalpha()]
    other_script = sum(letter > _LATIN_END for letter in letters)
    # Function words are in lower case; "La", "Des" and "DE" stand in English names and codes.
    written = _WORD.findall(sample)
    words = Counter(map(str.lower, written) if sample.isupper() else written)
    english = sum(words[word] + words[word.title()] for word in _ENGLISH.split())
    if other_script >= max(_FEWEST_LETTERS, len(letters) / 2) and english < other_script / 50:
        return "a script other than Latin"
    counts = {
        language: [words[word] for word in listed.split() if word in words]
        for language, listed in _FOREIGN.items()
    }
    language = max(counts, key=lambda each: sum(counts[each]))
    hits = counts[language]
    if len(hits) >= _FEWEST_WORDS and sum(hits) > max(2 * english, len(written) / 10):
        return language
    return None


def lacks_english(document: Document) -> bool:
    """Whether a text of some length has next to none of the function words of English."""
    words = _WORD.findall(_sample(document).lower())
    english = set(_ENGLISH.split()).intersection(words)
    return len(words) >= _LONG_TEXT and len(english) < _FEWEST_WORDS + len(words) // 400


def _sample(document: Document) -> str:
    prose = " ".join(document[block.span] for block in document.blocks if block.kind != "code")
    if len(prose) <= _SAMPLE:
        return prose
    stretch = _SAMPLE // 20
    starts = range(0, len(prose), len(prose) // 20)
    return " ".join(prose[start : start + stretch] for start in starts)
