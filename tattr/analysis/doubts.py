"""Long stretches that were kept as translation and may not be, and what the user says of them.

There are two kinds of evidence: an editor's voice, and that no other version has the stretch. Neither sets
anything aside here, since an author can sound like an editor, and the other versions can be abridged.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tattr.alignment.align import align
from tattr.analysis.study import Study
from tattr.corpus import boundaries, corrections
from tattr.corpus.cleaning.paragraphs import Paragraph
from tattr.corpus.cleaning.vocabulary import vocabulary_of
from tattr.corpus.cleaning.voice import Voice, author_named
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Corpus, DoubtAnswer, Extent, Region, Text
from tattr.languages.length import count_words
from tattr.runtime.cache import cached

_FEWEST_WORDS = 400
_LEAST_SHARE = 0.01
_EDITORIAL_AT_AN_END = 15
_EDITORIAL_WITHIN = 60
"""Weights of `Voice`. Editors seldom write at length in the middle of a book."""
_NEAR_AN_END = 0.005
_MOSTLY = 0.5
_LONGEST_ADDITION = 0.2
"""Of a text. If more than this is unmatched, and in no editor's voice, the other versions are excerpts."""


class Doubt(NamedTuple):
    text: Text
    start: int
    end: int
    words: int
    sounds_editorial: bool
    is_unmatched: bool
    """Other versions match most of the text, but not this."""

    @property
    def extent(self) -> Extent:
        return Extent(self.text.checksum, self.start, self.end)


class _Weighed(NamedTuple):
    start: int
    end: int
    words: int
    weight: float


def open_doubts(corpus: Corpus, answers: Sequence[DoubtAnswer], *, aligned: bool) -> list[Doubt]:
    """The longest first. `aligned` asks the aligner too, which is slow unless a result needs it anyway."""
    settled = [answer.extent for answer in answers if answer.is_translation]

    def is_settled(doubt: Doubt) -> bool:
        own = (each for each in settled if each.checksum == doubt.text.checksum)
        shared = sum(max(min(each.end, doubt.end) - max(each.start, doubt.start), 0) for each in own)
        return shared > 0.9 * (doubt.end - doubt.start)

    found = (Doubt(corpus.texts[place], *rest) for place, rest in _doubts(corpus, aligned))
    return sorted((each for each in found if not is_settled(each)), key=lambda each: -each.words)


def doubts_of(study: Study) -> list[Doubt]:
    """In the texts that it learns from or tests on. None if its protocol counts prefaces and notes anyway."""
    protocol = study.protocol
    if not protocol.reading.body_only:
        return []
    found = open_doubts(
        study.corpus, study.snapshot.answers, aligned=protocol.aligned_samples and protocol.find_twins
    )
    if study.other and (test := study.split.test):
        found += open_doubts(test, study.other.snapshot.answers, aligned=False)
    return found


def answered(base: Snapshot, doubt: Doubt, is_translation: bool) -> Snapshot:
    others = (each for each in base.answers if each.extent != doubt.extent)
    base = replace(base, answers=(*others, DoubtAnswer(doubt.extent, is_translation)))
    if is_translation:
        return base
    (text,) = (each for each in base.corpus.all_texts if each.name == doubt.text.name)
    region = Region.PREFACE if doubt.start < len(text.content) - doubt.end else Region.BACK
    return corrections.set_spans(base, text.name, boundaries.mark(text, doubt.start, doubt.end, region))


@cached()
def _doubts(corpus: Corpus, aligned: bool) -> list[tuple[int, tuple[int, int, int, bool, bool]]]:
    """By the text's place and without the text, which the cache should not copy."""
    links = _linked_stretches(corpus) if aligned else {}
    return [
        (place, doubt[1:])
        for place, text in enumerate(corpus.texts)
        if not text.keys
        for doubt in _doubts_in(text, links.get(place, []))
    ]


def _linked_stretches(corpus: Corpus) -> dict[int, list[tuple[int, int]]]:
    """For each text, the rows in which another version has words too."""
    stretches: dict[int, list[tuple[int, int]]] = {}
    for parallel in align(corpus).parallels:
        has_words = np.diff(parallel.bounds, axis=0) > 0
        is_shared = has_words.sum(axis=1) > 1
        for column, place in enumerate(parallel.texts):
            rows, bounds = np.flatnonzero(is_shared & has_words[:, column]), parallel.bounds[:, column]
            stretches.setdefault(place, []).extend(
                zip(bounds[rows].tolist(), bounds[rows + 1].tolist(), strict=True)
            )
    return stretches


def _doubts_in(text: Text, links: Sequence[tuple[int, int]]) -> list[Doubt]:
    is_linked = np.zeros(len(text.content), dtype=bool)
    for start, end in links:
        is_linked[start:end] = True
    is_open = ~is_linked
    for start, end, region in text.spans:
        is_open[start:end] &= not region.is_set_aside
    if is_open.sum() < 2 * _FEWEST_WORDS:  # in characters, so too few in any script
        return []
    paragraphs = _weighed(text.bare)
    sizes = np.array([each.words for each in paragraphs])
    total = int(sizes.sum())
    is_matched = np.array(
        [is_linked[each.start : each.end].mean() > _MOSTLY for each in paragraphs], dtype=bool
    )
    is_compared = sizes[is_matched].sum() > _MOSTLY * total

    def stretch(first: int, stop: int, sounds_editorial: bool) -> Doubt:
        words = int(sizes[first:stop].sum())
        return Doubt(
            text,
            paragraphs[first].start,
            paragraphs[stop - 1].end,
            words,
            sounds_editorial,
            bool(is_compared),
        )

    found = []
    for matched, group in groupby(range(len(paragraphs)), key=lambda place: is_matched[place]):
        if matched:
            continue
        run = list(group)
        weights = [paragraphs[place].weight for place in run]
        # An abridgement lacks long stretches anywhere, whereas an editor's stand at an end.
        is_at_an_end = (run[0] == 0 or run[-1] == len(paragraphs) - 1) and not text.part
        if is_compared and (
            sum(weights) > 0 or (is_at_an_end and sizes[run].sum() < _LONGEST_ADDITION * total)
        ):
            found.append(stretch(run[0], run[-1] + 1, sum(weights) > 0))
            continue
        for first, stop in _heaviest_runs(weights):
            from_an_end = min(sizes[: run[0] + first].sum(), sizes[run[0] + stop :].sum())
            needed = _EDITORIAL_AT_AN_END if from_an_end < _NEAR_AN_END * total else _EDITORIAL_WITHIN
            if sum(weights[first:stop]) > needed:
                found.append(stretch(run[0] + first, run[0] + stop, True))
    return [each for each in found if each.words >= max(_FEWEST_WORDS, _LEAST_SHARE * total)]


def _heaviest_runs(weights: Sequence[float]) -> Iterator[tuple[int, int]]:
    """Each run from a rise of the running sum to its peak, as in Kadane's algorithm.

    >>> list(_heaviest_runs([-1, 3, -1, 2, -9, 1, -0.5]))
    [(1, 4), (5, 6)]
    """
    first, stop, total, peak = 0, 0, 0.0, 0.0
    for place, weight in enumerate([*weights, -np.inf]):
        total += weight
        if total > peak:
            peak, stop = total, place + 1
        if total <= max(peak - _EDITORIAL_WITHIN, 0):
            if peak:
                yield first, stop
            first, total, peak = place + 1, 0.0, 0.0


@cached(disk=False)
def _weighed(text: Text) -> tuple[_Weighed, ...]:
    """The paragraphs that are kept, each without what is set aside within it."""
    vocabulary = vocabulary_of(text.language)
    kept = [piece for piece in boundaries.paragraphs(text) if piece.region is None]
    content = list(text.content)
    for start, end, region in text.spans:
        if region.is_set_aside:
            content[start:end] = " " * (end - start)
    raws = ["".join(content[start:end]) for start, end, _ in kept]
    paragraphs = [
        Paragraph(piece.start, raw, 0, 0, count_words(raw), vocabulary)
        for piece, raw in zip(kept, raws, strict=True)
    ]
    voice = Voice(paragraphs, vocabulary, author_named(text.content, vocabulary))
    return tuple(
        _Weighed(each.start, each.end, each.size, voice.weight(each) if vocabulary.knows_editors else 0)
        for each in paragraphs
    )
