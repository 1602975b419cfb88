"""The language that a document was written in, as its cover page gives it: “Original: FRENCH”."""

import re
import tomllib
import unicodedata
from importlib.resources import files

from tattr.languages import without_accents

ENGLISH = "en"
LANGUAGES = ("fr", "es", "ru", "ar", "zh")
"""Those that the corpus pairs with English."""
LABEL_STEMS = ("rigin", "RIGIN")
"""The part of “Original” that has no Russian look-alikes, and so can be searched for quickly."""

_DATA = tomllib.loads((files("tattr.datasets.un") / "languages.toml").read_text(encoding="utf-8"))
_TO_LATIN = str.maketrans(_DATA["look_alikes"]["cyrillic"], _DATA["look_alikes"]["latin"])
_LABEL = re.compile("Original|ORIGINAL")


def _unaccented(text: str) -> str:
    return without_accents(unicodedata.normalize("NFKC", text)).lower()


# Where an accent went missing, it may have taken its letter along.
_CODES = {
    form: code
    for code, names in _DATA["names"].items()
    for name in names
    for form in (_unaccented(name), name.encode("ascii", "ignore").decode().lower())
}


def languages_named(sentence: str) -> frozenset[str] | None:
    """The codes of the languages after “Original”, or None if the sentence lacks that word."""
    if not any(stem in sentence for stem in LABEL_STEMS):
        return None
    latin = sentence.translate(_TO_LATIN)
    if not (label := _LABEL.search(latin)):
        return None
    words = re.findall("[a-z]+", _unaccented(latin[label.end() :]))
    return frozenset(_CODES[word] for word in words if word in _CODES)
