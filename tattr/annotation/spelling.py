"""One spelling for each word, whatever the publisher's conventions."""

import re
import unicodedata
from functools import cache, lru_cache

from tattr.languages import Language, without_accents
from tattr.languages.scripts import POINTS

APOSTROPHES = "'’‘ʼ`´"
UNSEEN = "_*\u00ad\u200b\u2060\u200c\u200d\u200e\u200f\u061c\u0640"
"""Italics marks, invisible characters and Arabic's stretching stroke, which can fall inside a word."""
FILLER = "\x01"
"""Stands where a note or its mark was set aside."""


class Spelling:
    """A language's spelling.toml, ready for use."""

    def __init__(self, language: Language) -> None:
        rules = language.data("spelling")
        self._strips_accents: bool = rules["strip_accents"]
        self._variants: dict[str, str] = rules["variants"]
        self.letters = str.maketrans(
            dict.fromkeys(APOSTROPHES, "'")
            | dict.fromkeys(UNSEEN + POINTS + FILLER + " \n", "")
            | rules["letters"]
        )
        self._word_rules, self._stem_rules = (
            {re.compile(language.expand("spelling", old)): new for old, new in rules[key].items()}
            for key in ("word_rules", "stem_rules")
        )
        self._clitic = re.compile(language.expand("spelling", "(?<=.)(?:$clitics|$fused)$"))
        self.plain = lru_cache(maxsize=200_000)(self._plain)
        self.parts = lru_cache(maxsize=200_000)(self._parts)

    def _plain(self, word: str) -> str:
        """In lower case, without ligatures, points or italics marks, or accents if the language says so."""
        word = unicodedata.normalize("NFC", word).replace("İ", "I")
        word = unicodedata.normalize("NFKC", word.lower().translate(self.letters)) or word
        return without_accents(word) if self._strips_accents else word

    def _parts(self, word: str) -> tuple[str, ...]:
        """A plain word respelt, and split from its clitic: in English "don't" gives "do", "n't"."""
        word = self._respelt(word, self._word_rules)
        if clitic := self._clitic.search(word):
            return self._respelt(word[: clitic.start()], self._stem_rules), clitic.group()
        return (self._respelt(word, self._stem_rules),)

    def _respelt(self, word: str, rules: dict[re.Pattern[str], str]) -> str:
        word = self._variants.get(word, word)
        for pattern, replacement in rules.items():
            word = pattern.sub(replacement, word)
        return word


spelling_of = cache(Spelling)
