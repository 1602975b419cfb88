"""One spelling for each word, whatever the publisher's conventions."""

import re
import unicodedata
from functools import lru_cache

from tattr.annotation import english
from tattr.languages import without_accents

APOSTROPHES = "'’‘ʼ`´"
UNSEEN = "_*\u00ad\u200b\u2060"
"""Italics marks and invisible characters, which can fall inside a word."""

_PLAIN = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(UNSEEN + " ", "") | {"æ": "ae", "œ": "oe", "ø": "o"}
)
_RULES = [
    (
        re.compile(
            rf"^({'|'.join(english.OUR_STEMS)})or(?=(s|ed|ing|ings|abl[ey]|ites?|less|hood|ers?|ful|y)?$)"
        ),
        r"\1our",
    ),
    (re.compile(rf"^({'|'.join(english.DOUBLED_STEMS)})(?=(ed|ing|ers?|ors?)$)"), r"\1l"),
    (
        re.compile(
            rf"^(?!{'|'.join(word[:-1] for word in english.ALWAYS_IZE)})(\w{{3,}}i)z(?=(e[sdr]?|ers|ing|ations?|able)$)"
        ),
        r"\1s",
    ),
]
_CLITIC = re.compile(r"(?<=.)(n't|'(s|m|re|ve|ll|d)|(?<=^can)not)$")


@lru_cache(maxsize=200_000)
def plain(word: str) -> str:
    """In lower case, without accents, ligatures or italics marks."""
    return without_accents(unicodedata.normalize("NFKC", word.lower().translate(_PLAIN)))


@lru_cache(maxsize=200_000)
def neutral_parts(word: str) -> tuple[str, ...]:
    """A plain word respelt, and split from its clitic as spaCy splits it: "don't" gives "do", "n't"."""
    word = english.VARIANTS.get(word, word)
    if word.endswith("'d") and word[:-2] not in english.CONTRACTING:
        word = word[:-2].removesuffix("e") + "ed"
    clitic = _CLITIC.search(word)
    stem = word[: clitic.start()] if clitic else word
    stem = english.VARIANTS.get(stem, stem)
    for pattern, replacement in _RULES:
        stem = pattern.sub(replacement, stem)
    return (stem, clitic.group()) if clitic else (stem,)
