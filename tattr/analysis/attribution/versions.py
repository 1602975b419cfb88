"""The texts of a corpus that render the same thing as an unknown text, and how much wording they share with it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tattr.alignment.align import align
from tattr.alignment.candidates import BLOCK, LEAST_STRETCH, Candidate, find_candidates, shingles
from tattr.alignment.words import Words, words_of
from tattr.arrays import Bools, Ints, is_among, true_runs
from tattr.corpus.text import Corpus, Text
from tattr.reuse.wording import COPY_SHARE, Wording, containment, shared_wording
from tattr.runtime import progress
from tattr.runtime.cache import cached

PAGE = 500
"""The index says on which stretch of so many words a pair of words occurs."""
RARE = 12
SHORTLIST = 12
"""How many pages of the corpus are compared with each page of the text."""
LEAST_WEIGHT, WEIGHT_PER_WORD = 10, 0.005
"""What a candidate needs. Set by eye, so that chance and stock phrases stay below it."""
RUNS_SHOWN = 5
PAIRS_MEASURED = 12


class Run(NamedTuple):
    """The same words in a row, in one `text` of the corpus and at these offsets of the unknown text."""

    text: int
    words: int
    start: int
    end: int


@dataclass(frozen=True)
class Version:
    """What one text of the corpus has in common with the unknown one."""

    text: int
    stretches: tuple[Ints, ...]
    """For each matching stretch, rows of two offsets that correspond: in the unknown text, and in this one."""
    weight: float
    shared: Bools
    """For each of the unknown text's six-word phrases in those stretches, whether this text has it too."""
    runs: tuple[Run, ...]


class Usual(NamedTuple):
    """The share of six-word phrases that two translators in the corpus have in common."""

    least: float
    most: float


@dataclass(frozen=True, repr=False)
class Index:
    pairs: Ints
    """The rare pairs of neighbouring content words, as ascending numbers."""
    pages: sparse.csr_array
    """Pairs by pages."""
    first_pages: Ints
    """Each text's first page; last, the number of pages."""
    usual: Usual | None


@cached()
def index_of(corpus: Corpus) -> Index:
    words = [words_of(text) for text in progress.track(corpus.texts, "Indexing", len(corpus.texts))]
    first_pages = np.cumsum([0, *(len(each) // PAGE + 1 for each in words)])
    found = [_pairs(each) for each in words]
    page = np.concatenate([at // PAGE + first for (_, at), first in zip(found, first_pages, strict=False)])
    pairs, row, counts = np.unique(
        np.concatenate([p for p, _ in found]), return_inverse=True, return_counts=True
    )
    is_rare = counts <= max(RARE, 2 * len(corpus.translators))
    places = (row.astype(np.int32), page.astype(np.int32))
    pages = sparse.csr_array((np.ones(len(row), dtype=bool), places), shape=(len(pairs), first_pages[-1]))
    return Index(pairs[is_rare], pages[is_rare], first_pages, _usual(corpus))


def find_versions(corpus: Corpus, text: Text) -> list[Version]:
    """The strongest come first. Only the pages that the index suggests are searched."""
    own = words_of(text)
    stretches = list(_shortlist(index_of(corpus), own, 2 * len(corpus.translators)))
    theirs = {place: words_of(corpus.texts[place]) for place in {place for place, _ in stretches}}
    searched = [theirs[place][part] for place, part in stretches]
    by_text: dict[int, list[Candidate]] = {}
    for found in find_candidates([own, *searched]) if searched else []:
        needed = LEAST_WEIGHT + WEIGHT_PER_WORD * (np.ptp(found.anchors[:, 0]) + BLOCK)
        if found.texts[0] == 0 and found.weight >= needed:
            place, part = stretches[found.texts[1] - 1]
            anchors = found.anchors[found.anchors[:, 0].argsort()] + [0, part.start]
            by_text.setdefault(place, []).append(Candidate((0, place), anchors, found.weight))
    ours = Wording.of(text)
    versions = [_version(ours, Wording.of(corpus.texts[place]), each) for place, each in by_text.items()]
    return sorted(versions, key=lambda version: (-version.weight, version.text))


def _pairs(words: Words) -> tuple[Ints, Ints]:
    """Content words that are neighbours or have one between, in either order, and where they stand."""
    at = np.flatnonzero(words.is_content)
    pairs = np.concatenate([shingles(words.stem[at], gap) for gap in (1, 2)])
    return pairs.astype(np.uint32), np.append(at[:-1], at[:-2])


def _shortlist(index: Index, words: Words, more: int) -> Iterator[tuple[int, slice]]:
    """Stretches of the corpus's texts, round the pages that share most rare pairs with each page of ours."""
    pairs, at = _pairs(words)
    known = is_among(pairs, index.pairs)
    rows, ours = np.searchsorted(index.pairs, pairs[known]), at[known] // PAGE
    shape = (len(words) // PAGE + 1, len(index.pairs))
    shared = sparse.csr_array((np.ones(len(rows), np.int32), (ours, rows)), shape=shape) @ index.pages
    chosen = np.zeros(index.first_pages[-1], dtype=bool)
    for first, stop in zip(shared.indptr, shared.indptr[1:], strict=False):
        best = np.argsort(-shared.data[first:stop])[: max(SHORTLIST, more)]
        chosen[shared.indices[first + best]] = True
    for text, own in enumerate(np.split(chosen, index.first_pages[1:-1])):
        for first, stop in true_runs(np.convolve(own, [1, 1, 1])[1:-1] > 0):  # with the pages beside them
            yield text, slice(first * PAGE, stop * PAGE)


def _version(ours: Wording, theirs: Wording, candidates: list[Candidate]) -> Version:
    text, anchors = candidates[0].texts[1], [each.anchors.T for each in candidates]
    covered = np.zeros(len(ours.words), dtype=bool)
    for here, _ in anchors:
        covered[max(here[0] - BLOCK // 2, 0) : here[-1] + BLOCK // 2] = True
    is_shared, runs = shared_wording(ours, theirs, RUNS_SHOWN)
    return Version(
        text=text,
        stretches=tuple(np.stack([ours.starts[a], theirs.starts[b]], axis=1) for a, b in anchors),
        weight=sum(each.weight for each in candidates),
        shared=is_shared[covered[: len(is_shared)]],
        runs=tuple(Run(text, n, int(ours.starts[at]), int(ours.ends[at + n - 1])) for n, at, _ in runs),
    )


def _usual(corpus: Corpus) -> Usual | None:
    """Over the longest parallels of the corpus, for each two translators whose texts are not copies."""
    shares: list[float] = []
    for parallel in sorted(align(corpus).parallels, key=len, reverse=True)[:PAIRS_MEASURED]:
        parts = {}
        for text, bounds in zip(parallel.texts[:PAIRS_MEASURED], parallel.bounds[[0, -1]].T, strict=False):
            wording = Wording.of(corpus.texts[text])
            parts[text] = wording[slice(*np.searchsorted(wording.starts, bounds))]
        for a, b in combinations(parts, 2):
            is_long = len(parts[a].sorted_phrases) >= LEAST_STRETCH
            if is_long and corpus.texts[a].translator != corpus.texts[b].translator:
                shares.append(containment(parts[a], parts[b]))
    independent = [share for share in shares if share < COPY_SHARE]
    return Usual(min(independent), max(independent)) if independent else None
