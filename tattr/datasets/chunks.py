"""Cutting originals and translations into chunks of whole sentences, as Tolochinsky et al. do."""

from dataclasses import replace

import numpy as np
import pandas as pd

from tattr.annotation.tokens import Tokens
from tattr.arrays import Bools, Ints

SHORT = 0.75
"""A group with less than this share of a chunk is pooled with others like it. Set by eye, as is `LEAST`."""
LEAST = 0.5
"""A pool with less than this is left out."""
MIXED = "mixed"


def cut(
    tokens: Tokens, texts: pd.DataFrame, kept: Bools, words: int, *, mixing_seed: int | None = None
) -> tuple[Ints, pd.DataFrame]:
    """Each sentence's chunk or -1, and each chunk's `language`, `year`, `groups` and `words`.

    `texts` gives each text's `language`, `year`, `group` and `band`, and `kept` the sentences to use. With a seed,
    the sentences of each band are shuffled together, originals apart from translations.
    """
    count = len(kept)
    sentences = texts.iloc[tokens.text[np.searchsorted(tokens.sentence, np.arange(count))]]
    sentences = sentences.reset_index(drop=True).assign(
        words=np.bincount(tokens.sentence[tokens.is_word], minlength=count)
    )[kept]
    if mixing_seed is None:
        is_short = sentences.groupby(["language", "group"])["words"].transform("sum") < SHORT * words
        sentences["pool"] = sentences["group"].mask(is_short, -1)
    else:
        sentences = sentences.sample(frac=1, random_state=mixing_seed % 2**32)
        is_original = sentences["language"] == tokens.language.code
        sentences["language"] = sentences["language"].where(is_original, MIXED)
        sentences["pool"] = sentences["group"] = sentences["band"]
    pools = sentences.groupby(["pool", "language"])
    total, middle = pools["words"].transform("sum"), pools["words"].cumsum() - sentences["words"] / 2
    if mixing_seed is None:  # a short group is not cut, so that it lies in one chunk
        middle = middle.mask(
            is_short, middle.groupby([sentences["language"], sentences["group"]]).transform("mean")
        )
    sentences["share"] = _share_at(middle, total, words)
    sentences = sentences[total >= LEAST * words]
    grouped = sentences.groupby(["pool", "language", "share"])
    chunk = np.full(count, -1)
    chunk[sentences.index] = grouped.ngroup()
    chunks = grouped.agg(year=("year", "median"), groups=("group", "unique"), words=("words", "sum"))
    return chunk, chunks.reset_index()[["language", "year", "groups", "words"]]


def _share_at(position: pd.Series, total: pd.Series, words: int) -> pd.Series:
    """Which share a position is in, when a total is cut into equal shares of about so many words.

    >>> _share_at(pd.Series([100, 110, 210]), pd.Series([210, 210, 210]), 100).tolist()
    [0.0, 1.0, 1.0]
    """
    shares = np.maximum((total / words).round(), 1)
    return np.minimum(position * shares // np.maximum(total, 1), shares - 1)


def by_chunk(tokens: Tokens, chunk: Ints) -> tuple[Tokens, Ints]:
    """A table in which each chunk is a text, and each of its rows' place in the old one."""
    of_token = chunk[tokens.sentence]
    order = np.flatnonzero(of_token >= 0)
    order = order[np.argsort(of_token[order], kind="stable")]
    taken = tokens.take(order)
    sentence = np.cumsum(np.diff(taken.sentence, prepend=-1) != 0, dtype=np.int32) - 1
    return replace(taken, text=of_token[order].astype(np.int32), sentence=sentence), order
