"""What a writing system decides, whatever the language. Constants are the insides of character classes."""

import re
import unicodedata
from functools import cache
from itertools import chain

HAN = "々-〇\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
KANA = "\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9f"
SOUTHEAST_ASIAN = "\u0e01-\u0eff\u1000-\u1049\u1050-\u109f\u1780-\u17d3"
"""Thai, Lao, Burmese and Khmer."""
UNSPACED = HAN + KANA + SOUTHEAST_ASIAN
"""The scripts that put no spaces between words."""
POINTS = "".join(
    character
    for character in map(chr, chain(range(0x591, 0x5C8), range(0x64B, 0x653), [0x670]))
    if unicodedata.combining(character)
)
"""The vowel points and accents of Hebrew and Arabic, which an edition may print or not."""

_UNSPACED = re.compile(f"[{UNSPACED}]")


@cache
def combining_marks() -> str:
    """Accents and vowel signs. They are parts of words, though `\\w` doesn't match them."""
    blocks = chain(range(0x300, 0x3100), range(0xA600, 0xAC00), range(0xFB00, 0xFE30))
    marks = "".join(c for c in map(chr, blocks) if unicodedata.category(c)[0] == "M")
    return marks + "\U000e0100-\U000e01ef"  # and what selects a variant of an ideograph


def is_unspaced(text: str) -> bool:
    """Whether any of it is in a script that puts no spaces between words."""
    return not text.isascii() and _UNSPACED.search(text) is not None


def is_caseless(letter: str) -> bool:
    """Whether it is a letter with no capital to begin a sentence or a name.

    >>> [is_caseless(letter) for letter in "aЯ1שა他"]
    [False, False, False, True, True, True]
    """
    return letter.isalpha() and not letter.title()[0].istitle()


def dictionary_words(run: str) -> list[str]:
    """A run of unspaced letters as words, by the dictionaries that ICU has for each of these scripts.

    >>> dictionary_words("門徒看見耶穌")
    ['門徒', '看見', '耶穌']
    """
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, "und"))
