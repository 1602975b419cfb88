"""What Tattr knows of each language: a folder of data, named by its code. Every list is model-compiled.

A language without a folder, or without one of the files, gets what the folder `generic` has.
"""

import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_FOLDERS = {path.name: path for path in Path(__file__).parent.iterdir() if path.is_dir()}


@dataclass(frozen=True)
class Language:
    code: str
    """As BCP 47 has it, without script or region: "en", "de", "grc"."""

    def has(self, topic: str) -> bool:
        """Whether the language's own folder has this file."""
        return bool(_table(self.code, topic))

    def data(self, topic: str) -> Mapping[str, Any]:
        """The file `topic`.toml. Keys that it lacks come from the generic one."""
        return _table("generic", topic) | _table(self.code, topic)

    def words(self, topic: str, key: str) -> frozenset[str]:
        """A list of that file: a string of words, or an array of phrases."""
        return _words(self, topic, key)

    @property
    def function_words(self) -> frozenset[str]:
        return self.words("words", "function_words")


ENGLISH = Language("en")


def without_accents(text: str) -> str:
    """Without combining marks. Normalise to NFKC first if ligatures and the like should go too.

    >>> without_accents("Señor Brontë")
    'Senor Bronte'
    """
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c)) or text


@cache
def _words(language: Language, topic: str, key: str) -> frozenset[str]:
    listed = language.data(topic)[key]
    return frozenset(listed.split() if isinstance(listed, str) else listed)


@cache
def _table(folder: str, topic: str) -> dict[str, Any]:
    if folder not in _FOLDERS or not (path := _FOLDERS[folder] / f"{topic}.toml").exists():
        return {}
    return tomllib.loads(path.read_text(encoding="utf-8"))
