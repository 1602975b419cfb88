"""A text's words, reduced to what two translators are likely to share."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from zlib import crc32

import numpy as np

from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import Bools, Ints
from tattr.corpus.text import Text
from tattr.languages import Language


@dataclass(frozen=True)
class Words:
    stem: Ints
    """A number for each word's stem, the same in every text."""
    is_content: Bools

    def __len__(self) -> int:
        return len(self.stem)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.stem[part], self.is_content[part])


def words_of(text: Text) -> Words:
    tokens = neutral_tokens(text)
    numbers = np.fromiter(map(_stemmer(text.language).number, tokens.form.values), dtype=np.uint64)
    stem, is_content = np.divmod(numbers, np.uint64(2))
    codes = tokens.form.codes[tokens.is_word]
    return Words(stem[codes], is_content.astype(bool)[codes])


def stem_of(word: str, language: Language) -> str:
    """By the rules of the language's forms.toml: in English, "Saith" gives "say" and "walked" "walk"."""
    return _stemmer(language).stem(word)


class _Stemmer:
    def __init__(self, language: Language) -> None:
        rules = language.data("forms")
        self._standard = {form: word for word, forms in rules["variants"].items() for form in forms.split()}
        self._ending: re.Pattern[str] = re.compile(rules["ending"])
        self._letters, self._language = rules["stem_letters"], language
        self.number = lru_cache(maxsize=200_000)(self._number)

    def stem(self, word: str) -> str:
        word = word.lower()
        return self._ending.sub("", self._standard.get(word, word))[: self._letters]

    def _number(self, word: str) -> int:
        """Twice the stem's number, and one more for a content word."""
        stem = crc32(self.stem(word).encode("utf-8", "surrogatepass"))
        return 2 * stem + (not self._language.is_function_word(word.lower()))


_stemmer = cache(_Stemmer)
