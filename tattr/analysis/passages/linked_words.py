"""Which words of a row answer each other.

Each column is linked with the first, the source if there is one, so the work grows in step with the columns.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from tattr.alignment.links import Party, links_of, party_of
from tattr.analysis.passages import Cell, parallel_corpus
from tattr.corpus.text import Corpus
from tattr.runtime.cache import MISSING, entry


class _Run(NamedTuple):
    """The first column of some consecutive rows, and the party of another."""

    first: Cell
    parties: tuple[Party, Party]


def linked_words(corpus: Corpus, rows: Iterable[int]) -> dict[Cell, set[int]]:
    """For each word with a link, the starts of the first column's words that it renders, or is."""
    found = defaultdict(set)
    for first, parties in _runs(corpus, rows):
        table = links_of(corpus, *parties).offsets(*first)
        columns = ["start", "end", "other_text", "other_start", "other_end"]
        for start, end, *other in table[columns].to_numpy().tolist():
            found[Cell(first.text, start, end)].add(start)
            found[Cell(*other)].add(start)
    return dict(found)


def links_are_ready(corpus: Corpus, rows: Iterable[int]) -> bool:
    """Whether `linked_words` would answer at once, without training."""
    needed = {run.parties for run in _runs(corpus, rows)}
    return all(entry(links_of, corpus, *parties, disk=False).load() is not MISSING for parties in needed)


def _runs(corpus: Corpus, rows: Iterable[int]) -> Iterator[_Run]:
    aligned, ascending = parallel_corpus(corpus), np.unique(list(rows))
    is_first = (np.diff(ascending, prepend=-2) > 1) | np.isin(ascending, aligned.first_rows)
    for run in np.split(ascending, np.flatnonzero(is_first))[1:]:
        first, *others = aligned.all_cells(run[0])
        stretch, own = first._replace(end=aligned.all_cells(run[-1])[0].end), party_of(corpus, first.text)
        for party in {party_of(corpus, cell.text) for cell in others} - {own}:
            yield _Run(stretch, (own, party))
