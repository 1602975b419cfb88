"""From matching stretches of texts to the links between their tokens."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tattr.alignment.links.evidence import support
from tattr.alignment.links.hmm import posteriors
from tattr.alignment.links.lexicon import Side
from tattr.alignment.words import stem_of
from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Ints, position_in_group
from tattr.corpus.text import Text
from tattr.languages import without_accents
from tattr.runtime.cache import cached

LONGEST_SEGMENT = 250
"""A row of more tokens is cut into equal parts, so that time and memory stay in step with the text."""
ROOT_LETTERS = 3
_BY_STEM = 1
_COLUMNS = {"first": np.int32, "second": np.int32, "probability": np.float32, "confidence": np.float32}


@cached()
def train(firsts: Sequence[Text], seconds: Sequence[Text], rows: Sequence[Sequence[int]]) -> pd.DataFrame:
    """The `rows` and the result are as in `Links`: positions count through the tokens of a side's texts."""
    tables = joined_tokens(firsts), joined_tokens(seconds)
    return link_tokens(tables, np.array(rows, dtype=np.int64).reshape(-1, 4))


def link_tokens(tables: tuple[Tokens, Tokens], rows: Ints) -> pd.DataFrame:
    """As `train`, for any two tables of tokens."""
    segments = _shortened(rows)
    if not len(segments):
        return pd.DataFrame(columns=list(_COLUMNS)).astype(_COLUMNS)
    sides, positions, stems = [], [], []
    for tokens, classes, (starts, stops) in zip(
        tables, _classes(*tables), segments.T.reshape(2, 2, -1), strict=True
    ):
        is_mark = np.bincount(tokens.lower.codes, tokens.is_word, len(tokens.lower.values)) == 0
        positions.append(np.repeat(starts, stops - starts) + position_in_group(stops - starts))
        sides.append(Side(tokens.lower.codes[positions[-1]], stops - starts, classes, is_mark))
        stems.append(classes[_BY_STEM][sides[-1].words])
    found = posteriors(*sides)
    probability = np.minimum((found.first_from_second + found.second_from_first) / 2, 1)
    confidence = probability * support(found.first, found.second, probability, (stems[0], stems[1]))
    table = {"first": positions[0][found.first], "second": positions[1][found.second]}
    links = pd.DataFrame(table).assign(probability=probability, confidence=confidence).astype(_COLUMNS)
    return links.sort_values(["first", "second"], ignore_index=True)


@cached(disk=False)
def joined_tokens(texts: Sequence[Text]) -> Tokens:
    return Tokens.join([neutral_tokens(text) for text in texts])


def stems_of(tokens: Tokens) -> list[str]:
    """For each of `tokens.lower.values`, without accents."""
    return [stem_of(without_accents(form), tokens.language) for form in tokens.lower.values]


def _classes(first: Tokens, second: Tokens) -> list[Ints]:
    """For each side, its words grouped by form, by stem and by the stem's first letters."""
    stems = stems_of(first) + stems_of(second)
    groupings = first.lower.values + second.lower.values, stems, [stem[:ROOT_LETTERS] for stem in stems]
    return np.split(
        np.array([Labels.of(each).codes for each in groupings]), [len(first.lower.values)], axis=1
    )


def _shortened(segments: Ints) -> Ints:
    """With each long one cut into equal parts. A part with nothing on one side is left out.

    >>> _shortened(np.array([[0, 5, 0, 6], [5, 305, 6, 106]])).tolist()
    [[0, 5, 0, 6], [5, 155, 6, 56], [155, 305, 56, 106]]
    """
    lengths = segments[:, 1::2] - segments[:, ::2]
    parts = -(-lengths.max(axis=1) // LONGEST_SEGMENT)
    whole = np.repeat(np.arange(len(segments)), parts)
    edges = position_in_group(parts)[:, None] + [0, 1, 0, 1]
    cut = segments[whole][:, [0, 0, 2, 2]] + lengths[whole][:, [0, 0, 1, 1]] * edges // parts[whole, None]
    return np.asarray(cut[(cut[:, ::2] < cut[:, 1::2]).all(axis=1)])
