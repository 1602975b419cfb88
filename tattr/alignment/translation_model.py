"""What some paths teach about a pair of languages, and scorers that use it."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tattr.alignment.lexicon import learn
from tattr.alignment.lexicon_scorer import LexiconScorer, LinkPrior, Side
from tattr.alignment.paths import Path
from tattr.alignment.terms import Terms, Vocabulary, incidence, row_of_entries
from tattr.alignment.units import Stretch, words_along
from tattr.arrays import Ints, position_in_group, totals_before

SOURCE, TRANSLATION = 0, 1
SURE = 0.5
"""The confidence from which a link teaches."""
PASSAGE = 25
"""Units of a source that are held out together."""
CHANCE_PASSAGES = 2
"""Two rare terms can meet so often just because the search looked for it."""


class _Taught(NamedTuple):
    path: Path
    left_out: Ints
    """For each step: the link, or the passage, that the lexicon must not use to judge it; or -1."""


class TranslationModel:
    def __init__(
        self, sides: Sequence[Vocabulary], cognates: sparse.csr_array, paths: Sequence[Path]
    ) -> None:
        self._sides, self._paths = sides, paths
        teaches = [path.is_link & (path.confidence > SURE) for path in paths]
        firsts = totals_before(np.array([each.sum() for each in teaches], dtype=np.int64))
        self._leave_out(
            [
                np.where(each, first + np.cumsum(each) - 1, -1)
                for each, first in zip(teaches, firsts[:-1], strict=True)
            ]
        )
        self._teaches = _stacked(teaches, np.zeros(0, dtype=bool))
        tables, ends = [], []
        for side, vocabulary in enumerate(sides):
            has, kinds = [vocabulary.texts[0].has[:0]], []
            for path, chosen in zip(paths, teaches, strict=True):
                terms, bounds = self._terms(side, path.texts[side]), path.bounds[:, side]
                has.append(_joined(terms.has, bounds[:-1][chosen], bounds[1:][chosen]))
                kinds.append(terms.bound_kind[bounds[1:][chosen]])
            tables.append(sparse.vstack(has, format="csr"))
            ends.append(_stacked(kinds, np.zeros(0, dtype=np.int64)))
        self._lexicon = learn(tables[SOURCE], tables[TRANSLATION], cognates)
        shapes = [np.diff(path.bounds, axis=0)[path.is_link] for path in paths]
        self._prior = LinkPrior.of(
            shapes=_stacked(shapes, np.zeros((0, 2), dtype=np.int64)),
            ends=np.stack(ends, axis=1),
            bounds=[np.concatenate([terms.bound_kind for terms in side.texts]) for side in sides],
        )

    @cached_property
    def held_out(self) -> "TranslationModel":
        """One that judges a passage by the others alone. Translations confirm each other's links to anything."""
        sources = self._sides[SOURCE].texts
        firsts = totals_before(np.array([len(source.units) // PASSAGE + 1 for source in sources]))
        passages = [firsts[path.texts[SOURCE]] + path.bounds[:-1, SOURCE] // PASSAGE for path in self._paths]
        group = _stacked(passages, np.zeros(0, dtype=np.int64))[self._teaches]
        visits = [np.unique(each) for each in passages]
        versions = sum(map(len, visits)) / max(len(np.unique(_stacked(visits, firsts[:0]))), 1)
        model = copy(self)
        model._leave_out(passages)
        model._lexicon = [
            each.grouped(group, firsts[-1], CHANCE_PASSAGES * versions) for each in self._lexicon
        ]
        return model

    def paths_of(self, text: int) -> list[Path]:
        return [each.path for each in self._taught.get(text, ())]

    def linked_words(self, text: int) -> Ints:
        """In the sources, and in this translation."""
        words, units = np.zeros(2, dtype=np.int64), self._terms(TRANSLATION, text).units
        for path in self.paths_of(text):
            words += words_along(path, self._terms(SOURCE, path.texts[SOURCE]).units, units) @ path.is_link
        return words

    def expected_in_source(self, b: Stretch) -> sparse.csr_array:
        """For each term in each unit of a translation, the chances of the source's terms."""
        return self._side(TRANSLATION, b, b.text).expected

    def scorer(self, a: Stretch, b: Stretch, length_ratio: float) -> LexiconScorer:
        sides = self._side(SOURCE, a, b.text), self._side(TRANSLATION, b, b.text)
        return LexiconScorer(*sides, self._prior, length_ratio)

    def _leave_out(self, numbers: Sequence[Ints]) -> None:
        self._taught: dict[int, list[_Taught]] = defaultdict(list)
        for path, left_out in zip(self._paths, numbers, strict=True):
            self._taught[path.texts[TRANSLATION]].append(_Taught(path, left_out))

    def _terms(self, side: int, text: int) -> Terms:
        return self._sides[side].texts[text]

    def _side(self, side: int, stretch: Stretch, translation: int) -> Side:
        terms, part = self._terms(side, stretch.text), stretch.part
        left_out = np.full(len(terms.units), -1)
        for path, numbers in self._taught.get(translation, ()):
            if path.texts[side] == stretch.text:
                bounds = path.bounds[:, side]
                left_out[bounds[0] : bounds[-1]] = np.repeat(numbers, np.diff(bounds))
        has = terms.has[part.start : part.stop]
        return Side(
            has=sparse.csr_array((self._sides[side].rarity[has.indices], has.indices, has.indptr), has.shape),
            expected=self._lexicon[side].expected(has.indices, left_out[part.start + row_of_entries(has)]),
            words_before=stretch.words_before,
            bound_kind=terms.bound_kind[part.start : part.stop + 1],
        )


def _stacked(arrays: Sequence[np.ndarray], empty: np.ndarray) -> np.ndarray:
    """Also if there are none."""
    return np.concatenate([empty, *arrays])


def _joined(has: sparse.csr_array, starts: Ints, stops: Ints) -> sparse.csr_array:
    """By run of units and term: 1 if it has it."""
    sizes = stops - starts
    units = np.repeat(starts, sizes) + position_in_group(sizes)
    joined = incidence(np.repeat(np.arange(len(sizes)), sizes), units, (len(sizes), has.shape[0])) @ has
    return joined.sign().sorted_indices()
