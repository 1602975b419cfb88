"""Which stretch of which source each translation renders. Rows are never changed by it, only given a column.

A source's place is its place in `Corpus.all_texts`, where a translation has the one it has in `Corpus.texts`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from tattr.alignment.crosslingual import CrossAligner, Pairing
from tattr.alignment.edits import apply_edits
from tattr.alignment.keys import longest_rise
from tattr.alignment.rows import Alignment, Parallel
from tattr.alignment.unmatched import row_breaks
from tattr.arrays import Floats, Ints, totals_before
from tattr.corpus.readers.naming import natural_order
from tattr.corpus.text import Corpus, Text
from tattr.runtime.cache import MISSING, cached, entry


class SourceStretches(NamedTuple):
    """For each row of a parallel. Rows that render parts of one sentence all have that sentence."""

    source: int
    """Its place in `Corpus.all_texts`."""
    start: Ints
    end: Ints
    """Equal to `start` if the source has nothing for the row."""
    confidence: Floats


@cached(disk=False)
def source_links(corpus: Corpus) -> tuple[Parallel, ...]:
    """Two columns of offsets each, a source's and a translation's, with the user's corrections.

    A step is a link where `is_link`. A pair has several parallels if its parts are far apart or out of
    order, and none if nothing matches. No stretch of a translation is in two.
    """
    found: list[Parallel] = []
    for ours, theirs, arguments in _language_pairs(corpus):
        links = links_between(*arguments)
        found += [replace(each, texts=(ours[each.texts[0]], theirs[each.texts[1]])) for each in links]
    return _corrected(corpus, _without_overlaps(found))


def are_links_ready(corpus: Corpus) -> bool:
    """Whether `source_links` would answer at once."""
    places = (entry(links_between, *pair.arguments) for pair in _language_pairs(corpus))
    return all(place.load() is not MISSING for place in places)


class _LanguagePair(NamedTuple):
    sources: Sequence[int]
    texts: Sequence[int]
    """The places of the sources in one language, and of the translations in one."""
    arguments: tuple[tuple[Text, ...], tuple[Text, ...], tuple[Pairing, ...]]
    """For `links_between`."""


def _language_pairs(corpus: Corpus) -> Iterator[_LanguagePair]:
    for ours, theirs in product(
        _by_language(corpus.sources, len(corpus.texts)), _by_language(corpus.texts, 0)
    ):
        sources, texts = ([corpus.all_texts[place] for place in places] for places in (ours, theirs))
        shares = _shares_of_work(texts)
        pairings = tuple(_pairing(corpus, text, sources, shares[text.name]) for text in texts)
        yield _LanguagePair(ours, theirs, (tuple(map(_bare, sources)), tuple(map(_bare, texts)), pairings))


def source_stretches(corpus: Corpus, parallel: Parallel) -> SourceStretches | None:
    """By the middle one of its columns' links. None if no source is matched with these rows."""
    votes = defaultdict(list)
    for links in source_links(corpus):
        if links.texts[1] in parallel.texts:
            votes[links.texts[0]].append(
                _vote(links, parallel.bounds[:, parallel.texts.index(links.texts[1])])
            )
    rows = {source: np.count_nonzero(~np.isnan(np.array(each)[:, 0])) for source, each in votes.items()}
    if not any(rows.values()):
        return None
    source = max(rows, key=rows.__getitem__)
    starts, ends, sure = np.array(votes[source]).swapaxes(0, 1)
    voters, row = np.count_nonzero(~np.isnan(starts), axis=0), np.arange(len(parallel))
    # Where an even number of columns disagree, the earlier offset is taken, so that neighbours still meet.
    start, end = (np.sort(each, axis=0)[np.maximum(voters - 1, 0) // 2, row] for each in (starts, ends))
    last_linked = np.maximum.accumulate(np.where(voters > 0, row, -1))
    reached = np.where(last_linked < 0, start[voters > 0][0], end[last_linked])
    agree = (starts < end) & (ends > start)
    return SourceStretches(
        source=source,
        start=np.where(voters > 0, start, reached).astype(np.int64),
        end=reached.astype(np.int64),
        confidence=np.where(agree, sure, 0).sum(axis=0) / np.maximum(voters, 1),
    )


def with_source(corpus: Corpus, parallel: Parallel) -> Parallel:
    """With its source, if it has one, as a first column, which `edits` corrects like any other.

    Rows that share a sentence of the source are joined, and what no column renders has a row of its own.
    """
    if (found := source_stretches(corpus, parallel)) is None:
        return parallel
    start, end = _in_order(found)
    is_linked = end > start
    next_start = np.minimum.accumulate(np.where(is_linked, start, end[-1])[::-1])[::-1]
    firsts = np.flatnonzero(np.append(True, end[:-1] <= next_start[1:]))
    stops = np.append(firsts[1:], len(parallel))
    # Steps alternate: a run of rows, and what the source has before the next.
    edges = np.stack([start[firsts], end[stops - 1]], axis=1).ravel()
    bounds = np.column_stack([edges, parallel.bounds[np.stack([firsts, stops], axis=1).ravel()]])
    sure = np.where(is_linked, found.confidence, parallel.confidence)
    sure = np.where(parallel.confidence > 0, np.minimum(sure, parallel.confidence), sure)
    confidence = np.zeros(len(bounds) - 1)
    confidence[::2] = np.add.reduceat(sure, firsts) / (stops - firsts)
    rows = replace(parallel, texts=(found.source, *parallel.texts)).with_steps(bounds, confidence)
    return _corrected(corpus, [rows])[0]


def with_whole_source(corpus: Corpus, parallel: Parallel) -> Parallel:
    """`with_source` for a corpus with one, and a row for each of its sentences before and after."""
    rows, texts = with_source(corpus, parallel), (len(corpus.texts), *parallel.texts)
    rows = rows.widened(texts, np.zeros(len(texts), dtype=np.int64))
    breaks = row_breaks(corpus.sources[0])

    def alone(start: int, end: int, at: Ints) -> Parallel:
        bounds = np.unique(np.clip(breaks, start, end))[:, None]
        return Parallel(texts=texts[:1], bounds=bounds, confidence=np.zeros(len(bounds) - 1)).widened(
            texts, at
        )

    first, last = rows.bounds[[0, -1]]
    return Parallel.joined([alone(0, first[0], first), rows, alone(last[0], breaks[-1], last)])


@cached()
def links_between(
    sources: tuple[Text, ...], texts: tuple[Text, ...], pairings: tuple[Pairing, ...]
) -> tuple[Parallel, ...]:
    """As `source_links`, but the columns are places in these two lists. Each list is in one language."""
    aligner = CrossAligner(sources, texts, pairings)
    found = []
    for path in aligner.paths():
        pair = aligner.sources[path.texts[0]], aligner.texts[path.texts[1]]
        offsets = [terms.units.offsets[bounds] for terms, bounds in zip(pair, path.bounds.T, strict=True)]
        found.append(Parallel(texts=path.texts, bounds=np.stack(offsets, axis=1), confidence=path.confidence))
    return tuple(found)


def _by_language(texts: Sequence[Text], first_place: int) -> list[list[int]]:
    places = defaultdict(list)
    for place, text in enumerate(texts, first_place):
        places[text.language].append(place)
    return list(places.values())


def _bare(text: Text) -> Text:
    return replace(text.bare, keys=text.keys) if text.keys else text.bare


def _pairing(corpus: Corpus, text: Text, sources: Sequence[Text], shares: tuple[float, float]) -> Pairing:
    stated = corpus.source_of(text)
    allowed = tuple(at for at, source in enumerate(sources) if stated is None or source is stated)
    if len(allowed) != 1:
        return Pairing(allowed)
    is_chapter = bool(sources[allowed[0]].part)
    return Pairing(allowed, allowed[0], (0.0, 1.0) if is_chapter else shares, is_stated=stated is not None)


def _shares_of_work(texts: Sequence[Text]) -> dict[str, tuple[float, float]]:
    """By name: how far into its translator's chapters of the work each starts and ends."""
    works = defaultdict(list)
    for text in sorted(texts, key=lambda text: natural_order(text.part)):
        works[(text.translator, text.work) if text.part else text.name].append(text)
    shares: dict[str, tuple[float, float]] = {}
    for parts in works.values():
        before = totals_before(np.array([len(part.content) + 1 for part in parts]))
        shares.update(
            zip((part.name for part in parts), pairwise((before / before[-1]).tolist()), strict=True)
        )
    return shares


def _without_overlaps(found: Sequence[Parallel]) -> list[Parallel]:
    """Where sources in two languages match one stretch, as a relay translation's do, the surer is kept."""
    kept: dict[int, list[Parallel]] = defaultdict(list)
    for links in sorted(found, key=lambda each: -each.confidence @ np.diff(each.bounds[:, 1])):
        start, end = links.bounds[[0, -1], 1]
        others = kept[links.texts[1]]
        if all(other.bounds[-1, 1] <= start or end <= other.bounds[0, 1] for other in others):
            others.append(links)
    return [
        links for text in sorted(kept) for links in sorted(kept[text], key=lambda each: each.bounds[0, 1])
    ]


def _corrected(corpus: Corpus, parallels: Sequence[Parallel]) -> tuple[Parallel, ...]:
    return apply_edits(Alignment(parallels=tuple(parallels), copies=()), corpus).parallels


def _vote(links: Parallel, offsets: Ints) -> Floats:
    """For rows with these bounds in the translation: their start, end and confidence in the source, or NaN."""
    steps = np.flatnonzero(links.is_link)
    starts, ends = links.bounds[steps], links.bounds[steps + 1]
    first = np.searchsorted(ends[:, 1], offsets[:-1], side="right")
    stop = np.searchsorted(starts[:, 1], offsets[1:])
    rows = np.flatnonzero((first < stop) & (np.diff(offsets) > 0))
    first, stop, so_far = first[rows], stop[rows], totals_before(links.confidence[steps])
    vote = np.full((3, len(offsets) - 1), np.nan)
    vote[:, rows] = starts[first, 0], ends[stop - 1, 0], (so_far[stop] - so_far[first]) / (stop - first)
    return vote


def _in_order(found: SourceStretches) -> tuple[Ints, Ints]:
    """Starts and ends that never go back. The fewest rows lose their stretch for it."""
    linked = np.flatnonzero(found.end > found.start)
    kept = linked[longest_rise((found.start[linked] * len(found.start) + linked).tolist())]
    is_kept = np.isin(np.arange(len(found.start)), kept)
    end = np.maximum.accumulate(np.where(is_kept, found.end, found.start[kept[0]]))
    return np.where(is_kept, found.start, end), end
