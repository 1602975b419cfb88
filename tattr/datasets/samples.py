"""Cutting a corpus into samples.

Samples are a data frame, in reading order, with these columns:

- `text`, `start`, `end`: the text's place in the corpus, and offsets in its content;
- `words`, `translator`;
- `label`: the class that a model is to name, which here is the translator;
- `work`: a number shared by all the texts that render the same work;
- `passage`: a number shared by twins, the samples that render the same passage. It rises through a work.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.alignment.rows import Alignment, Parallel
from tattr.annotation.tokens import Tokens
from tattr.arrays import Floats, Ints, totals_before
from tattr.corpus.text import Corpus
from tattr.datasets.partitions import linked
from tattr.features.counts import token_ranges
from tattr.languages.length import worth_of

SHORTEST_SHARE = 0.25
"""A scrap, or a passage that a translator all but left out, is too short to stand for the rest. Set by eye."""


class Range(NamedTuple):
    text: int
    start: int
    end: int
    passage: int


def passages(corpus: Corpus, tokens: Tokens, alignment: Alignment, words: int) -> pd.DataFrame:
    """Samples of about so many words, cut at the same rows in every translation of a work."""
    ruler = _Ruler(tokens)
    blocks = [*alignment.parallels, *_unaligned(corpus, tokens, alignment)]
    ranges: list[Range] = []
    passage = 0
    for block in sorted(
        blocks, key=lambda block: min(zip(block.texts, block.bounds[0].tolist(), strict=True))
    ):
        so_far = np.stack(
            [ruler.words_before(*column) for column in zip(block.texts, block.bounds.T, strict=True)]
        )
        for first, stop in pairwise(even_cuts(_typical_progress(so_far), words)):
            starts, ends = block.bounds[first].tolist(), block.bounds[stop].tolist()
            ranges += [Range(*place, passage) for place in zip(block.texts, starts, ends, strict=True)]
            passage += 1
    samples = describe(ranges, corpus, tokens, alignment)
    shortest = SHORTEST_SHARE * min(words, samples["words"].median())
    return samples[samples["words"] >= shortest].reset_index(drop=True)


def describe(ranges: Sequence[Range], corpus: Corpus, tokens: Tokens, alignment: Alignment) -> pd.DataFrame:
    """The data frame for these ranges, less those with no words or no translator."""
    samples = pd.DataFrame(np.array(ranges, dtype=np.int64).reshape(-1, 4), columns=Range._fields)
    first, stop = token_ranges(tokens, samples)
    so_far = np.append(0, np.cumsum(tokens.is_word))
    text = samples["text"].to_numpy()
    samples["words"] = so_far[stop] - so_far[first]
    samples["translator"] = pd.array([text.translator for text in corpus.texts], dtype="str")[text]
    samples["label"] = samples["translator"]
    samples["work"] = works(corpus, alignment)[text]
    samples = samples[(samples["words"] > 0) & (samples["translator"] != "")]
    return samples.sort_values(["text", "start"], ignore_index=True)


def works(corpus: Corpus, alignment: Alignment) -> Ints:
    """For each text, a number that it shares with the texts of the same title or the same content."""
    titled: dict[tuple[str, str], list[int]] = {}
    for place, text in enumerate(corpus.texts):
        if title := "".join(filter(str.isalnum, text.work.casefold())):
            titled.setdefault((title, text.author.casefold()), []).append(place)
    groups = [*titled.values(), *alignment.copies, *(parallel.texts for parallel in alignment.parallels)]
    return linked(groups, len(corpus.texts))


class _Ruler:
    """Counts the words before an offset, each at its worth, so that a sample is as much text in any script."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        worth = np.array([worth_of(form) for form in tokens.form.values])
        self._so_far = totals_before(worth[tokens.form.codes] * tokens.is_word)

    def words_before(self, text: int, offsets: Ints) -> Floats:
        own = self._tokens.range_of(text)
        return self._so_far[own.start + np.searchsorted(self._tokens.start[own.start : own.stop], offsets)]


def _typical_progress(so_far: Floats) -> Floats:
    """Words so far, taking each row at its mean length in the translations that have it."""
    lengths = np.diff(so_far, axis=1)
    return np.append(0.0, np.cumsum(lengths.sum(axis=0) / np.maximum(np.count_nonzero(lengths, axis=0), 1)))


def even_cuts(so_far: Floats, words: int) -> list[int]:
    """The bounds nearest to equal shares, each of about so many words.

    >>> even_cuts(np.array([0, 40, 90, 130, 200]), 100)
    [0, 2, 4]
    """
    shares = max(1, round(float(so_far[-1]) / words))
    midpoints = (so_far[1:] + so_far[:-1]) / 2
    inner = np.searchsorted(midpoints, so_far[-1] * np.arange(1, shares) / shares)
    return sorted({0, *inner.tolist(), len(so_far) - 1})


def _unaligned(corpus: Corpus, tokens: Tokens, alignment: Alignment) -> Iterator[Parallel]:
    """The stretches that no other text renders, each as one column with a sentence a row."""
    taken: list[list[tuple[int, int]]] = [[] for _ in corpus.texts]
    for parallel in alignment.parallels:
        for column, text in enumerate(parallel.texts):
            taken[text].append((int(parallel.bounds[0, column]), int(parallel.bounds[-1, column])))
    for text, stretches in enumerate(taken):
        own = tokens.range_of(text)
        rows = slice(own.start, own.stop)
        starts = tokens.start[rows][np.diff(tokens.sentence[rows], prepend=-1) > 0]
        length = len(corpus.texts[text].content)
        for (_, start), (end, _) in pairwise([(0, 0), *sorted(stretches), (length, length)]):
            inside = starts[(starts >= start) & (starts < end)]
            if len(inside):
                yield Parallel(
                    texts=(text,), bounds=np.append(inside, end)[:, None], confidence=np.ones(len(inside))
                )
