"""How long a text is, in words that mean about the same amount of text in any script."""

import re

from tattr.languages.scripts import HAN, KANA, SOUTHEAST_ASIAN, UNSPACED, is_unspaced

# What a character is worth in words, from the Gospel of Mark in these scripts and in those with spaces.
# The last is an estimate: a Thai word has about four.
_WORTH = {
    re.compile(f"[{HAN}]"): 0.8,
    re.compile(f"[{KANA}]"): 0.35,
    re.compile(f"[{SOUTHEAST_ASIAN}]"): 0.24,
}
_SPACED_WORD = re.compile(rf"[^\W_{UNSPACED}][^\s{UNSPACED}]*")


def count_words(text: str) -> int:
    """What spaces and dashes part, or in a script without spaces what its characters are worth.

    >>> count_words("Well--he's half-mad—or so"), count_words("你們要小心，不可這樣行。")
    (5, 8)
    """
    if is_unspaced(text):
        return max(round(_worth_of_unspaced(text)), 1)
    return len(text.replace("--", " ").replace("—", " ").split())


def worth_of(word: str) -> float:
    """A token's share of a sample. A dictionary finds fewer words in Chinese, and more in Japanese.

    >>> worth_of("disciples"), worth_of("門徒"), worth_of("は")
    (1.0, 1.6, 0.35)
    """
    return _worth_of_unspaced(word) if is_unspaced(word) else 1.0


def _worth_of_unspaced(text: str) -> float:
    characters = sum(worth * len(script.findall(text)) for script, worth in _WORTH.items())
    return characters + len(_SPACED_WORD.findall(text))
