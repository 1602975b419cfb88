"""Whether a text really has nothing for a row, or its words have only been put in the rows nearby.

The constants were set by eye.
"""

import numpy as np

from tattr.alignment.rows import Parallel
from tattr.alignment.scorers import length_mismatch
from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import Bools, Ints, totals_before, true_runs
from tattr.corpus.text import Corpus, Text

BORNE_OUT = 0.6
"""A text must be short by this share of what it seems to lack."""
SURE = 0.8
"""The confidence that the rows on both sides of a gap must have."""


def doubtful_gaps(corpus: Corpus, parallel: Parallel) -> Bools:
    """By row and column: whether the cell is empty although the text may well have those words.

    A run of rows with gaps is weighed with the row on each side. A gap is borne out if those two are sure,
    and the text is clearly shorter there than the fullest. Keys and corrections are taken on trust.
    """
    texts = [corpus.all_texts[text] for text in parallel.texts]
    words = np.stack([_words(*column) for column in zip(texts, parallel.bounds.T, strict=True)], axis=1)
    is_gap = (np.diff(parallel.bounds, axis=0) == 0) & words.any(axis=1, keepdims=True)
    usual = words[np.count_nonzero(words, axis=1) > 1].sum(axis=0) + 1
    sizes = words * np.clip(np.median(usual) / usual, 0.6, 1.6)  # as if all were equally wordy
    lacking = is_gap * sizes.max(axis=1)[:, None]
    is_doubtful = np.zeros_like(is_gap)
    for first, stop in true_runs(is_gap.any(axis=1)):
        around = slice(max(first - 1, 0), stop + 1)
        beside = [row for row in (first - 1, stop) if 0 <= row < len(parallel)]
        totals, missing = sizes[around].sum(axis=0), lacking[first:stop].sum(axis=0)
        fullest = np.median(totals[missing == missing.min()])
        is_short = (fullest - totals >= BORNE_OUT * missing) & (length_mismatch(totals, fullest) > 1)
        is_doubtful[first:stop] = ~(is_short & (parallel.confidence[beside] >= SURE).all())
    return np.asarray(is_doubtful & is_gap & ~_is_given(corpus, texts, parallel))


def _is_given(corpus: Corpus, texts: list[Text], parallel: Parallel) -> Bools:
    """By row and column: whether keys made the row, or a correction that names the text."""
    bounds = parallel.bounds
    is_keyed = all(text.keys for text in texts) and np.isin(parallel.confidence, [0, 1]).all()
    is_given = np.full((len(parallel), len(texts)), is_keyed)
    columns = {text.checksum: column for column, text in enumerate(texts)}
    for edit in corpus.row_edits:
        own = [at for at, checksum in enumerate(edit.checksums) if checksum in columns]
        named, fixed = [columns[edit.checksums[at]] for at in own], np.array(edit.bounds)[:, own]
        if len(named) > 1:
            is_inside = ((bounds[:-1, named] >= fixed[0]) & (bounds[1:, named] <= fixed[-1])).all(axis=1)
            is_given[np.ix_(is_inside, named)] = True
    return is_given


def _words(text: Text, bounds: Ints) -> Ints:
    tokens = neutral_tokens(text)
    return np.diff(totals_before(tokens.is_word)[np.searchsorted(tokens.start, bounds)])
