"""The language that a document was written in, as its cover page gives it: “Original: FRENCH”."""

import re
import unicodedata
from functools import cache

from tattr.languages import without_accents
from tattr.languages.identity import names_in

ENGLISH = "en"
LANGUAGES = ("fr", "es", "ru", "ar", "zh")
"""Those that the corpus pairs with English."""
LABEL_STEMS = ("rigin", "RIGIN")
"""The part of “Original” that has no Russian look-alikes, and so can be searched for quickly."""

_ORIGINALS = (ENGLISH, *LANGUAGES, "de", "it", "pt", "ja")
_COVER_LANGUAGES = (ENGLISH, "fr", "es")
# Typists of Russian documents used Cyrillic letters for the Latin ones that they look like.
_TO_LATIN = str.maketrans("АВЕКМНОРСТХаеорс", "ABEKMHOPCTXaeopc")
_LABEL = re.compile("Original|ORIGINAL")


def _plain(text: str) -> str:
    return without_accents(unicodedata.normalize("NFKC", text)).lower()


@cache
def _codes() -> dict[str, str]:
    """By name. Where an accent went missing, it may have taken its letter along."""
    names = {names_in(cover)[code]: code for cover in _COVER_LANGUAGES for code in _ORIGINALS}
    return {
        form: code
        for name, code in names.items()
        for form in (_plain(name), name.encode("ascii", "ignore").decode().lower())
    }


def languages_named(sentence: str) -> frozenset[str] | None:
    """The codes of the languages after “Original”, or None if the sentence lacks that word."""
    if not any(stem in sentence for stem in LABEL_STEMS):
        return None
    latin = sentence.translate(_TO_LATIN)
    if not (label := _LABEL.search(latin)):
        return None
    words = re.findall("[a-z]+", _plain(latin[label.end() :]))
    return frozenset(_codes()[word] for word in words if word in _codes())
