"""What Tattr knows of each language: a folder of data, named by its code. Every list is model-compiled.

A language without a folder, or without one of the files, gets what the folder `generic` has.
The files there say what each key is for.
"""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tattr.errors import InputError
from tattr.languages.length import worth_of
from tattr.languages.scripts import is_unspaced

_FOLDERS = {path.name: path for path in Path(__file__).parent.iterdir() if path.is_dir()}
_NOTHING = r"[^\s\S]"
_SHORT_WORD = 3
_NEEDED = {
    "flags": "list of archaic words",
    "habits": "list of reporting verbs",
    "markers": "list of cohesive markers",
    "tagger": "model of parts of speech",
    "words": "list of function words",
}


@dataclass(frozen=True)
class Language:
    code: str
    """As BCP 47 has it, without script or region: "en", "de", "grc"."""

    def has(self, topic: str) -> bool:
        """Whether the language's own folder has this file."""
        return bool(_table(self.code, topic))

    def lacks(self, *topics: str) -> str:
        """A clause that names those of these files that are missing, or "".

        >>> Language("eu").lacks("tagger")
        'Tattr has no model of parts of speech for Basque'
        """
        if not (missing := [topic for topic in topics if not self.has(topic)]):
            return ""
        from tattr.languages.identity import language_name  # which imports this module

        name = "this language" if self == GENERIC else language_name(self.code)
        things = " and no ".join(_NEEDED[topic] for topic in dict.fromkeys(missing))
        return f"Tattr has no {things} for {name}"

    def require(self, *topics: str) -> None:
        """Refuse work that would mean nothing without these files."""
        if reason := self.lacks(*topics):
            raise InputError(
                f"{reason}. Choose the controlled protocol, and features that need none, such as Style."
            )

    def data(self, topic: str) -> Mapping[str, Any]:
        """The file `topic`.toml. Keys that it lacks come from the generic one."""
        return _table("generic", topic) | _table(self.code, topic)

    @cache  # noqa: B019 (languages are few, and last)
    def words(self, topic: str, key: str) -> frozenset[str]:
        """A list of that file: a string of words, an array of phrases, or a table's keys."""
        return frozenset(self._entries(topic, key))

    @cache  # noqa: B019
    def expand(self, topic: str, pattern: str) -> str:
        """A regular expression, with each $name replaced by any entry of the file's list `name`.

        The entries are regular expressions too, and may name other lists. An empty list matches nothing.

        >>> ENGLISH.expand("spelling", "$prefixes-")
        '(?:re|co|pre)-'
        """

        def any_entry(name: re.Match[str]) -> str:
            return f"(?:{self.expand(topic, '|'.join(self._entries(topic, name[1])) or _NOTHING)})"

        return re.sub(r"\$([a-z_]+)", any_entry, pattern)

    def _entries(self, topic: str, key: str) -> list[str]:
        listed = self.data(topic)[key]
        return listed.split() if isinstance(listed, str) else list(listed)

    @property
    def function_words(self) -> frozenset[str]:
        return self.words("words", "function_words")

    def is_function_word(self, word: str) -> bool:
        """By the list. Without one it is a guess, by Zipf's law of abbreviation: common words are short.

        >>> [GENERIC.is_function_word(word) for word in ("und", "haus", "的", "門徒", "から")]
        [True, False, True, False, True]
        """
        if listed := self.function_words:
            return word in listed
        return worth_of(word) < 1 if is_unspaced(word) else len(word) <= _SHORT_WORD


ENGLISH = Language("en")
GENERIC = Language("und")
"""BCP 47's "undetermined", which has no folder."""


def languages_with(topic: str) -> list[Language]:
    """Those whose own folders have this file."""
    return [Language(code) for code in sorted(_FOLDERS) if code != "generic" and _table(code, topic)]


def without_accents(text: str) -> str:
    """Without combining marks. Normalise to NFKC first if ligatures and the like should go too.

    >>> without_accents("Señor Brontë")
    'Senor Bronte'
    """
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c)) or text


@cache
def _table(folder: str, topic: str) -> dict[str, Any]:
    if folder not in _FOLDERS or not (path := _FOLDERS[folder] / f"{topic}.toml").exists():
        return {}
    return tomllib.loads(path.read_text(encoding="utf-8"))
