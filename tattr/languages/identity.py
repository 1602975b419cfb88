"""Which language a name, a code or a text stands for. Names are the Unicode CLDR's, through Babel."""

import re
from collections.abc import Mapping
from functools import cache

from tattr.languages import ENGLISH, Language

UNDETERMINED = Language("und")

_LETTERS = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile(r"[^\0-\u024f]")
_PIECES, _PIECE_CHARACTERS = 20, 400
# Set by eye: the telltale words are about a third of running English.
_TELLTALE_SHARE, _TELLTALES_EXCUSED = 0.08, 2


@cache
def names_in(code: str) -> Mapping[str, str]:
    """What one language calls each of them, by code."""
    from babel import Locale

    return {each: name for each, name in Locale(code).languages.items() if "_" not in each}


def language_name(code: str) -> str:
    """In English. What is no code is taken for a name already."""
    return code and names_in(ENGLISH.code).get(code, code.title())


def code_of(letters: str) -> str | None:
    """For an English name or any ISO 639 code, in lower case and without spaces.

    >>> code_of("french"), code_of("fre"), code_of("oldnorse"), code_of("elvish")
    ('fr', 'fr', 'non', None)
    """
    return _codes().get(letters)


def identify(text: str) -> Language:
    """By py3langid: naive Bayes on byte n-grams, after Lui and Baldwin's langid.py (2012).

    Its model takes over half a second and 100 MB to load, which plain English is spared.
    """
    return ENGLISH if passes_for_english(text) else Language(next(iter(_scores(text))))


def passes_for_english(text: str) -> bool:
    """By its commonest words. Up to 25 words in Latin letters get the benefit of the doubt."""
    words = _LETTERS.findall(_sample(text).lower())
    letters = "".join(words)
    telltales = sum(map(ENGLISH.words("cleaning", "telltale_words").__contains__, words))
    is_latin = len(_NOT_LATIN.findall(letters)) <= len(letters) / 2
    return is_latin and telltales + _TELLTALES_EXCUSED >= _TELLTALE_SHARE * len(words)


def is_likelier_than_english(code: str, text: str) -> bool:
    """A few words can't pick their language out of all, but they can out of two."""
    scores = _scores(text)
    return code in scores and scores[code] > scores[ENGLISH.code]


def _scores(text: str) -> dict[str, float]:
    """By code, the likeliest first."""
    import py3langid

    return dict(py3langid.rank(_sample(text)))


def _sample(text: str) -> str:
    step = max(len(text) // _PIECES, _PIECE_CHARACTERS)
    return "".join(text[start : start + _PIECE_CHARACTERS] for start in range(0, len(text), step))


@cache
def _codes() -> dict[str, str]:
    from babel.core import get_global

    names = names_in(ENGLISH.code)
    aliases = {alias: code for alias, code in get_global("language_aliases").items() if code in names}
    by_name = {"".join(_LETTERS.findall(name.lower())): code for code, name in names.items()}
    return by_name | aliases | {code: code for code in names}
