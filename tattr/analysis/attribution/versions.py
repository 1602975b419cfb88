"""The texts of a corpus that render the same thing as an unknown text, and how much wording they share with it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from zlib import crc32

import numpy as np
from scipy import sparse

from tattr.alignment.align import COPY_SHARE, align
from tattr.alignment.candidates import BLOCK, LEAST_STRETCH, Echo, find_echoes
from tattr.alignment.pairs import COPY_PHRASE, among, phrases_of
from tattr.alignment.words import Words, words_of
from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import Bools, Floats, Ints, pair_hash
from tattr.corpus.text import Corpus, Text
from tattr.runtime import progress
from tattr.runtime.cache import cached

PAGE = 500
"""The index says on which stretch of so many words a pair of words occurs."""
RARE = 12
SHORTLIST = 12
"""How many pages of the corpus are compared with each page of the text."""
LEAST_WEIGHT = (10, 0.005)
"""An echo needs so much, and so much more for each word. Chance and stock phrases stay below it."""
RUNS_SHOWN = 5
PAIRS_MEASURED = 12


@dataclass(frozen=True)
class Version:
    """What one text of the corpus has in common with the unknown one."""

    text: int
    stretches: tuple[Ints, ...]
    """For each matching stretch, rows of two offsets that correspond: in the unknown text, and in this one."""
    weight: float
    shared: Bools
    """For each of the unknown text's six-word phrases in those stretches, whether this text has it too."""
    runs: Ints
    """The longest runs of the same words: how many, and their start and end in the unknown text."""


@dataclass(frozen=True, repr=False)
class Index:
    pairs: Ints
    """The rare pairs of neighbouring content words, as ascending numbers."""
    pages: sparse.csr_array
    """Pairs by pages."""
    first_pages: Ints
    """Each text's first page; last, the number of pages."""
    usual: tuple[float, float] | None
    """The least and the most share of six-word phrases that two translators in the corpus have in common."""


@dataclass(frozen=True, repr=False)
class _Wording:
    words: Ints
    """A number for each word that is the same in any text. Unlike the aligner's, it tells "fist" from "fists"."""
    phrases: Ints
    starts: Ints
    ends: Ints

    @classmethod
    def of(cls, text: Text) -> "_Wording":
        tokens = neutral_tokens(text)
        numbers = [crc32(word.encode("utf-8", "replace")) for word in tokens.lower.values]
        words = np.array(numbers, dtype=np.int64)[tokens.lower.codes[tokens.is_word]]
        return cls(words, phrases_of(words), tokens.start[tokens.is_word], tokens.end[tokens.is_word])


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
    searched = [Words(theirs[place].stem[part], theirs[place].is_content[part]) for place, part in stretches]
    echoes: dict[int, list[Echo]] = {}
    for echo in find_echoes([own, *searched]) if searched else []:
        if echo.texts[0] == 0 and echo.weight >= np.dot(
            LEAST_WEIGHT, (1, np.ptp(echo.anchors[:, 0]) + BLOCK)
        ):
            place, part = stretches[echo.texts[1] - 1]
            anchors = echo.anchors[echo.anchors[:, 0].argsort()] + [0, part.start]
            echoes.setdefault(place, []).append(Echo((0, place), anchors, echo.weight))
    ours = _Wording.of(text)
    versions = [_version(ours, _Wording.of(corpus.texts[place]), found) for place, found in echoes.items()]
    return sorted(versions, key=lambda version: (-version.weight, version.text))


def _pairs(words: Words) -> tuple[Ints, Ints]:
    """Content words that are neighbours or have one between, in either order, and where they stand."""
    at = np.flatnonzero(words.is_content)
    first, second = np.append(at[:-1], at[:-2]), np.append(at[1:], at[2:])
    low, high = np.sort([words.stem[first], words.stem[second]], axis=0)
    return pair_hash(low, high).astype(np.uint32), first


def _shortlist(index: Index, words: Words, more: int) -> Iterator[tuple[int, slice]]:
    """Stretches of the corpus's texts, round the pages that share most rare pairs with each page of ours."""
    pairs, at = _pairs(words)
    known = among(pairs, index.pairs)
    rows, ours = np.searchsorted(index.pairs, pairs[known]), at[known] // PAGE
    shape = (len(words) // PAGE + 1, len(index.pairs))
    shared = sparse.csr_array((np.ones(len(rows), np.int32), (ours, rows)), shape=shape) @ index.pages
    chosen = np.zeros(index.first_pages[-1], dtype=bool)
    for first, stop in zip(shared.indptr, shared.indptr[1:], strict=False):
        chosen[shared.indices[first:stop][np.argsort(-shared.data[first:stop])[: max(SHORTLIST, more)]]] = (
            True
        )
    for text, own in enumerate(np.split(chosen, index.first_pages[1:-1])):
        widened = np.convolve(own, [1, 1, 1])[1:-1] > 0
        for first, stop in np.flatnonzero(np.diff(widened, prepend=0, append=0)).reshape(-1, 2).tolist():
            yield text, slice(first * PAGE, stop * PAGE)


def _version(ours: _Wording, theirs: _Wording, echoes: list[Echo]) -> Version:
    anchors = [echo.anchors for echo in echoes]
    covered = np.zeros(len(ours.words), dtype=bool)
    for each in anchors:
        covered[max(each[0, 0] - BLOCK // 2, 0) : each[-1, 0] + BLOCK // 2] = True
    order = np.argsort(theirs.phrases)
    ascending = theirs.phrases[order]
    found = among(ours.phrases, ascending)
    seeds = np.flatnonzero(found)
    matches = order[np.searchsorted(ascending, ours.phrases[seeds])]
    length, here, _ = _longest_runs(ours.words, theirs.words, seeds, matches).T
    return Version(
        text=echoes[0].texts[1],
        stretches=tuple(
            np.stack([ours.starts[each[:, 0]], theirs.starts[each[:, 1]]], axis=1) for each in anchors
        ),
        weight=sum(echo.weight for echo in echoes),
        shared=found[covered[: len(found)]],
        runs=np.stack([length, ours.starts[here], ours.ends[here + length - 1]], axis=1),
    )


def _longest_runs(ours: Ints, theirs: Ints, here: Ints, there: Ints) -> Ints:
    """Rows of a length and two starts, grown from the longest rows of phrases that match `here` and `there`."""
    firsts = np.flatnonzero((np.diff(here, prepend=-2) != 1) | (np.diff(there, prepend=-2) != 1))
    runs = set()
    for seed in firsts[np.argsort(-np.diff(firsts, append=len(here)))[: 4 * RUNS_SHOWN]]:
        a, b = int(here[seed]), int(there[seed])
        back, on = _agreeing(ours[:a][::-1], theirs[:b][::-1]), _agreeing(ours[a:], theirs[b:])
        runs.add((back + on, a - back, b - back))
    longest = sorted((run for run in runs if run[0] >= COPY_PHRASE), reverse=True)[:RUNS_SHOWN]
    return np.array(longest, dtype=np.int64).reshape(-1, 3)


def _agreeing(first: Ints, second: Ints) -> int:
    length = min(len(first), len(second))
    return int(np.append(first[:length] != second[:length], True).argmax())


def _usual(corpus: Corpus) -> tuple[float, float] | None:
    """Over the longest parallels of the corpus, for each two translators whose texts are not copies."""
    shares: list[float] = []
    for parallel in sorted(align(corpus).parallels, key=len, reverse=True)[:PAIRS_MEASURED]:
        phrases = {}
        for text, bounds in zip(parallel.texts, parallel.bounds[[0, -1]].T, strict=True):
            wording = _Wording.of(corpus.texts[text])
            phrases[text] = np.sort(
                phrases_of(wording.words[slice(*np.searchsorted(wording.starts, bounds))])
            )
        for a, b in combinations(parallel.texts[:PAIRS_MEASURED], 2):
            if corpus.texts[a].translator != corpus.texts[b].translator and len(phrases[a]) >= LEAST_STRETCH:
                shares.append(float(among(phrases[a], phrases[b]).mean()))
    independent: Floats = np.array([share for share in shares if share < COPY_SHARE])
    return (float(independent.min()), float(independent.max())) if len(independent) else None
