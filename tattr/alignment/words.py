"""A text's words, reduced to what two translators are likely to share."""

import re
import tomllib
import zlib
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

import numpy as np

from tattr.annotation import english
from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import Bools, Ints
from tattr.corpus.text import Text

STEM_LETTERS = 5
_ENDING = re.compile(r"(?<=\w{3})(?:eth|est|ing|ed|ly|es|e|(?<!s)s)$")
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_MODERN_FORMS: dict[str, str] = {
    form: modern
    for modern, forms in tomllib.loads((files("tattr.alignment") / "forms.toml").read_text("utf-8")).items()
    for form in forms.split()
}


@dataclass(frozen=True)
class Words:
    stem: Ints
    """A number for each word's stem, the same in every text."""
    is_content: Bools

    def __len__(self) -> int:
        return len(self.stem)


def words_of(text: Text) -> Words:
    tokens = neutral_tokens(text)
    codes = tokens.form.codes[tokens.is_word]
    numbers = np.fromiter(map(_number_of, tokens.form.values), dtype=np.uint64)[codes]
    return Words(numbers >> np.uint64(1), numbers & np.uint64(1) > 0)


def stem_of(word: str) -> str:
    word = word.lower()
    return _ENDING.sub("", _MODERN_FORMS.get(word, word))[:STEM_LETTERS]


def paired(first: Ints, second: Ints) -> Ints:
    """One well-mixed number for each ordered pair of numbers."""
    mixed = (first.astype(np.uint64) * _MIXER + second.astype(np.uint64)) * _MIXER
    return np.asarray(mixed ^ (mixed >> np.uint64(31)))


@lru_cache(maxsize=200_000)
def _number_of(form: str) -> int:
    """The stem's number, and as the last bit whether this is a content word."""
    stem = zlib.crc32(stem_of(form).encode("utf-8", "surrogatepass"))
    return stem << 1 | (form.lower() not in english.FUNCTION_WORDS)
