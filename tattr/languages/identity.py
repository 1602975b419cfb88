"""Which language a name, a code or a text stands for. Names are the Unicode CLDR's, through Babel."""

import re
from collections.abc import Mapping
from functools import cache

from tattr.errors import InputError
from tattr.languages import ENGLISH, Language

UNDETERMINED = Language("und")

_LETTERS = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile(r"[^\0-\u024f]")
_PIECES, _PIECE_CHARACTERS = 20, 400
# Set by eye: the telltale words are about a third of running English.
_TELLTALE_SHARE = 0.08
# Set by eye, in the model's log probabilities. A long text's own language leads its nearest kin by 1,000 or more.
_LEAST_LEAD, _LEAD_SHARE, _MOST_LEAD = 15, 0.1, 700
# The model takes old or plain writing in a language for one of its spoken varieties.
_WRITTEN_AS = {"wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar", "pcm": "en", "ext": "es"}
_NO_LANGUAGE = "zxx"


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


def language_named(typed: str) -> Language:
    """For an English name, an ISO 639 code or a tag such as "pt-BR".

    >>> language_named("Ancient Greek"), language_named("pt-BR")
    (Language(code='grc'), Language(code='pt'))
    """
    words = _LETTERS.findall(typed.lower()) or [""]
    code = code_of("".join(words)) or code_of(words[0])
    if not code and not re.fullmatch("[a-z]{3}", typed):
        raise InputError(f"Tattr knows no language “{typed}”. Give its English name, or its ISO 639 code.")
    return Language(code or typed)


def identify(text: str) -> Language:
    """By py3langid: naive Bayes on byte n-grams, after Lui and Baldwin's langid.py (2012).

    Its model takes over half a second and 100 MB to load, which plain English is spared.
    English also gets the benefit of the doubt over a few words.
    """
    return ENGLISH if may_be_in(ENGLISH, text) else Language(next(iter(_scores(_sample(text)))))


def may_be_in(language: Language, text: str) -> bool:
    """Whether no other language is clearly likelier. Of one that the model lacks, only English is ruled out."""
    sample = _sample(text)
    words = _LETTERS.findall(sample.lower())
    if language == ENGLISH and not _is_latin("".join(words)):
        return False
    telltales = sum(map(ENGLISH.words("cleaning", "telltale_words").__contains__, words))
    if telltales >= _TELLTALE_SHARE * len(words) and (language == ENGLISH or telltales > 2):
        return language == ENGLISH
    scores = _scores(sample)
    best = max(scores.values())
    lead = best - scores.get(language.code, best)
    return lead <= min(_LEAST_LEAD + _LEAD_SHARE * abs(best), _MOST_LEAD)


def is_likelier_than_english(code: str, text: str) -> bool:
    """A few words can't pick their language out of all, but they can out of two."""
    scores = _scores(_sample(text))
    return code in scores and scores[code] > scores[ENGLISH.code]


def _is_latin(letters: str) -> bool:
    return len(_NOT_LATIN.findall(letters)) <= len(letters) / 2


def _scores(sample: str) -> dict[str, float]:
    """By code, the likeliest first."""
    import py3langid

    scores: dict[str, float] = {}
    for code, score in py3langid.rank(sample):
        if code != _NO_LANGUAGE:
            scores.setdefault(_WRITTEN_AS.get(code, code), score)
    return scores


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
