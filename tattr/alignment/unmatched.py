"""Rows for what no parallel holds, so that a text can be shown from its first word to its last."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate

import numpy as np

from tattr.alignment.rows import Alignment, Parallel
from tattr.alignment.units import PARAGRAPH_BREAK, is_block, sentence_offsets
from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import Ints
from tattr.corpus.text import Corpus, Text


def rows_in_order(corpus: Corpus, alignment: Alignment) -> Parallel:
    """A column for every text. What is set aside, unmatched or out of order stands in rows of its own."""
    texts, breaks = tuple(range(len(corpus.texts))), [row_breaks(text) for text in corpus.texts]

    def unmatched(start: Ints, end: Ints) -> Parallel:
        stops = [np.unique(np.clip(breaks[text], start[text], end[text])) for text in texts]
        rows = Parallel.gap(texts, np.zeros_like(end), np.array([len(each) - 1 for each in stops]))
        return replace(rows, bounds=np.stack([stops[text][rows.bounds[:, text]] for text in texts], axis=1))

    pieces, reached = [], np.zeros(len(texts), dtype=np.int64)
    for parallel in _in_one_order(alignment.parallels):
        rows = _notes_apart(corpus, parallel).widened(texts, reached)
        pieces += [unmatched(reached, rows.bounds[0]), rows]
        reached = rows.bounds[-1]
    return Parallel.joined([*pieces, unmatched(reached, np.array([each[-1] for each in breaks]))])


def leftovers(texts: Mapping[int, Text], parallels: Iterable[Parallel]) -> Iterator[Parallel]:
    """Every stretch of these texts, by place, that is in no parallel, set-aside matter too, as a single column."""
    taken = defaultdict(list)
    for parallel in parallels:
        for place, start, end in zip(parallel.texts, *parallel.bounds[[0, -1]].tolist(), strict=True):
            taken[place].append((start, end))
    for place, text in texts.items():
        starts, ends = zip((0, 0), *sorted(taken[place]), (len(text.content),) * 2, strict=True)
        between = zip(accumulate(ends, max), starts[1:], strict=False)  # a source's stretches can overlap
        free = [(start, end) for start, end in between if start < end]
        breaks = row_breaks(text) if free else np.empty(0, dtype=np.int64)
        for start, end in free:
            bounds = np.unique(np.clip(breaks, start, end))
            yield Parallel(texts=(place,), bounds=bounds[:, None], confidence=np.zeros(len(bounds) - 1))


def row_breaks(text: Text) -> Ints:
    """Where an unmatched row can start: at a sentence, or outside the translation at a paragraph."""
    paragraphs = [found.end() for found in PARAGRAPH_BREAK.finditer(text.content)]
    sentences = sentence_offsets(text)
    outside = [offset for offset in paragraphs if not sentences[0] < offset < sentences[-1]]
    return np.unique([0, *outside, *sentences.tolist(), len(text.content)])


def _notes_apart(corpus: Corpus, parallel: Parallel) -> Parallel:
    """With the notes and prefaces at the head or foot of a row in rows of their own."""
    old = parallel.bounds
    heads, feet = old[:-1].copy(), old[1:].copy()
    for column, place in enumerate(parallel.texts):
        text, tokens = corpus.texts[place], neutral_tokens(corpus.texts[place])
        blocks = [
            span for span in text.spans if is_block(span) and old[0, column] <= span.start < old[-1, column]
        ]
        rows = np.searchsorted(old[:, column], [span.start for span in blocks], side="right") - 1
        for (start, end, _), row in zip(blocks, rows.tolist(), strict=True):
            first, here, stop = np.searchsorted(
                tokens.start, np.array([old[row, column], start, old[row + 1, column]], dtype=np.int32)
            )
            if here == stop and text.content[start - 1].isspace():
                feet[row, column] = min(feet[row, column], start)
            elif here == first and text.content[end : end + 1].isspace():
                heads[row, column] = min(end, feet[row, column])
    # Each row becomes a step for each column's head, its own step, and a step for each column's foot.
    done = np.tri(len(parallel.texts) + 1, len(parallel.texts), -1, dtype=bool)
    bounds = np.concatenate(
        [np.where(done[1:], heads[:, None], old[:-1, None]), np.where(done, old[1:, None], feet[:, None])],
        axis=1,
    )
    confidence = np.outer(parallel.confidence, np.arange(bounds.shape[1]) == len(parallel.texts))
    return parallel.with_steps(np.concatenate([old[:1], *bounds]), confidence.ravel())


def _in_one_order(parallels: tuple[Parallel, ...]) -> list[Parallel]:
    """The parallels, longest first, that can be put in an order which holds in every text."""
    starts = [dict(zip(each.texts, each.bounds[0].tolist(), strict=True)) for each in parallels]
    sizes = [int(np.sum(each.bounds[-1] - each.bounds[0])) for each in parallels]
    earlier: dict[int, set[int]] = {}
    for new in sorted(range(len(parallels)), key=lambda place: -sizes[place]):
        trial = {old: set(before) for old, before in earlier.items()} | {new: set[int]()}
        for old in earlier:
            for text in starts[old].keys() & starts[new].keys():
                first, second = (old, new) if starts[old][text] < starts[new][text] else (new, old)
                trial[second].add(first)
        with suppress(CycleError):
            TopologicalSorter(trial).prepare()
            earlier = trial
    return [parallels[place] for place in TopologicalSorter(earlier).static_order()]
