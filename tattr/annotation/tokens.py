"""The token table: a text, or a whole corpus, as columns of arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from tattr.arrays import Bools, Ints
from tattr.corpus.text import checksum_of
from tattr.errors import InputError
from tattr.languages import Language

NAME = "PROPN"
"""What a masked name reads as."""


class Depth(IntEnum):
    """How much annotation is needed. Each step costs more than the one before."""

    WORDS = 0
    TAGS = 1
    PARSE = 2


class Case(IntEnum):
    """What a token's first letter shows about whether its word is a name."""

    UNTELLING = 0
    """A mark, or a capital that any word would have in that place."""
    LOWER = 1
    CAPITAL = 2


@dataclass(frozen=True, repr=False)
class Names:
    """The words to mask, in lower case and neutral spelling."""

    words: frozenset[str]
    private: bool = True
    """Unless they are known to come from public texts alone."""

    @cached_property
    def cache_key(self) -> str:
        return checksum_of(" ".join(sorted(self.words)))

    def __repr__(self) -> str:
        return f"<Names {self.cache_key}>"


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How a text becomes tokens. With all three off it is read as Caballero et al. read it."""

    body_only: bool = True
    neutral_style: bool = True
    mask_names: bool = True
    """Otherwise the tagger masks what it takes for proper nouns, use by use."""
    names: Names | None = None
    """Given where the texts in hand are not all the texts compared. Otherwise they decide it together."""


@dataclass(frozen=True)
class Labels:
    """A column of strings, kept as codes into its distinct values."""

    codes: Ints
    values: tuple[str, ...]

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Labels":
        codes, values = pd.factorize(np.array(strings, dtype=object))
        return cls(codes.astype(np.int32), tuple(values))

    @classmethod
    def join(cls, columns: Sequence["Labels"]) -> "Labels":
        merged = cls.of([value for column in columns for value in column.values])
        firsts = np.cumsum([0, *(len(column.values) for column in columns)])
        parts = [merged.codes[first + column.codes] for first, column in zip(firsts, columns, strict=False)]
        return cls(np.concatenate(parts), merged.values)

    def renamed(self, values: Sequence[str]) -> "Labels":
        """The column with each distinct value replaced; values that become equal are merged."""
        merged = Labels.of(values)
        return Labels(merged.codes[self.codes], merged.values)

    def replaced(self, where: Bools, other: "Labels | str") -> "Labels":
        """The column with another's strings, or one string, in the chosen places."""
        if isinstance(other, str):
            other = Labels(np.zeros(len(self.codes), np.int32), (other,))
        codes = np.where(where, other.codes + len(self.values), self.codes)
        return Labels(codes, ()).renamed(self.values + other.values)

    def compact(self) -> "Labels":
        """The column without the values that it never uses."""
        codes, used = pd.factorize(self.codes)
        return Labels(codes.astype(np.int32), tuple(self.values[code] for code in used.tolist()))

    def take(self, positions: Ints | Bools | slice) -> "Labels":
        return Labels(self.codes[positions], self.values)

    def mapped(self, function: Callable[[str], str]) -> "Labels":
        return self.renamed([function(value) for value in self.values])

    def satisfies(self, test: Callable[[str], bool]) -> Bools:
        """The test's result for each row, worked out once for each distinct value."""
        return np.fromiter(map(test, self.values), bool, len(self.values))[self.codes]

    def among(self, *wanted: str) -> Bools:
        return self.satisfies(set(wanted).__contains__)

    def strings(self) -> list[str]:
        return list(np.array(self.values, dtype=object)[self.codes])


@dataclass(frozen=True, kw_only=True, repr=False)
class Tokens:
    """One row a token, in reading order. Under a neutral reading a form can differ from its characters."""

    language: Language
    text: Ints
    """Which text the token is in, counted from 0."""
    start: Ints
    """Its offsets in that text's content."""
    end: Ints
    form: Labels
    """The token as the tagger sees it. Under a neutral reading only "I" and a sentence open with a capital."""
    space: Bools
    """Whether the tagger sees a space after it."""
    is_word: Bools
    """False for punctuation."""
    is_name: Bools
    """Set by `annotate`, which sees the texts together."""
    in_direction: Bools
    """Whether it is part of a stage direction."""
    sentence: Ints
    """Rises by one with each sentence, across texts too."""
    case: Ints | None = None
    """Its `Case`, under a neutral reading."""
    pos: Labels | None = None
    """Universal part of speech, from Depth.TAGS."""
    tag: Labels | None = None
    """The model's fine tag, from Depth.TAGS."""
    head: Ints | None = None
    """The distance to the token's head, 0 for a root, from Depth.PARSE."""

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def lower(self) -> Labels:
        return self.form.mapped(str.lower)

    @cached_property
    def word(self) -> Labels:
        """What features count: the form in lower case, with names masked."""
        return self.lower.replaced(self.is_name, NAME)

    def masked(self, is_name: Bools) -> "Tokens":
        """The table in which these tokens, and no others, are names and proper nouns."""
        tags = self.language.data("tags")
        return replace(
            self,
            is_word=self.is_word | is_name,
            is_name=is_name,
            pos=self.pos and _with_names(self.pos, is_name, NAME, {NAME: "NOUN"}),
            tag=self.tag and _with_names(self.tag, is_name, tags["proper_noun"], tags["common_nouns"]),
        )

    def range_of(self, text: int) -> range:
        """The positions of one text's tokens."""
        first, stop = np.searchsorted(self.text, np.array([text, text + 1], dtype=self.text.dtype))
        return range(int(first), int(stop))

    def take(self, positions: Ints | Bools | slice) -> "Tokens":
        """Some rows of the table. Heads stay right only if whole sentences are taken."""
        columns: dict[str, Any] = {
            name: column.take(positions) if isinstance(column, Labels) else column[positions]
            for name in _COLUMNS
            if (column := getattr(self, name)) is not None
        }
        return replace(self, **columns)

    @classmethod
    def join(cls, tables: Sequence["Tokens"]) -> "Tokens":
        """One table for several texts' tables, with the columns that all of them have."""
        if len(codes := sorted({table.language.code for table in tables})) > 1:
            raise InputError(
                f"The texts are in several languages ({', '.join(codes)}). Compare those of one."
            )
        columns: dict[str, Any] = {}
        for name in _COLUMNS:
            parts = [getattr(table, name) for table in tables]
            if all(part is not None for part in parts):
                columns[name] = Labels.join(parts) if isinstance(parts[0], Labels) else np.concatenate(parts)
        lengths = [len(table) for table in tables]
        sentences = [int(table.sentence[-1]) + 1 if len(table) else 0 for table in tables]
        columns["text"] = np.repeat(np.arange(len(tables), dtype=np.int32), lengths)
        columns["sentence"] += np.repeat(np.cumsum([0, *sentences[:-1]], dtype=np.int32), lengths)
        return cls(language=tables[0].language, **columns)


_COLUMNS = [field.name for field in fields(Tokens) if field.name != "language"]


def _with_names(tags: Labels, is_name: Bools, proper_noun: str, common_nouns: dict[str, str]) -> Labels:
    return tags.mapped(lambda tag: common_nouns.get(tag, tag)).replaced(is_name, proper_noun)
