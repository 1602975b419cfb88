"""From a candidate to a path through its two texts, if they really do render the same thing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations, pairwise

import numpy as np

from tattr.alignment.candidates import (
    BLOCK,
    LEAST_STRETCH,
    LONGEST_EVEN_GAP,
    Candidate,
    find_candidates,
    shingles,
)
from tattr.alignment.filters import is_rendering
from tattr.alignment.keys import are_shared, path_by_keys
from tattr.alignment.neighbours import Neighbours
from tattr.alignment.paths import Path
from tattr.alignment.scorers import MakeScorer, WordingScorer
from tattr.alignment.search import find_path
from tattr.alignment.units import Stretch, units_of, words_along
from tattr.alignment.words import Words, words_of
from tattr.arrays import Bools, Ints
from tattr.corpus.text import Text
from tattr.reuse.wording import Wording, containment
from tattr.runtime import progress

OVERSHOOT = 500
"""How many words past a candidate's last anchor the search goes on, at least."""
WHOLE_SHARE = 0.9
MOSTLY = 0.5
"""The share of a text that must be linked for another to stand for it, or to lead to it."""
FEW_TEXTS = 8
SHORT_TEXT = 10_000
"""A text of fewer words is searched whole, unless the other is only a part of it."""
_NO_ANCHORS = np.empty((0, 2), dtype=np.int64)


@dataclass(frozen=True, kw_only=True)
class Input:
    """Texts without metadata, and numbers that say which have the same: a corrected name changes none."""

    texts: tuple[Text, ...]
    translators: tuple[int, ...]
    titles: tuple[int, ...]
    files: tuple[int, ...]


class Aligner:
    """Answers questions about pairs of texts, doing each piece of work once, when it is first needed."""

    def __init__(self, given: Input, scorer: MakeScorer = WordingScorer) -> None:
        self._given, self._scorer, self.texts = given, scorer, given.texts
        self.words = cache(lambda text: words_of(given.texts[text]))
        self.units = cache(lambda text: units_of(given.texts[text], self.words(text)))
        self._wording = cache(lambda text: Wording.of(given.texts[text]))
        self._keys_agree, self.path = cache(self._check_keys), cache(self._find_path)
        self.between = cache(self._between)

    @cached_property
    def neighbours(self) -> Neighbours:
        texts = range(len(self.texts))
        read = progress.track(texts, "Finding the texts that render the same work", len(texts))
        return Neighbours([shingles(words.stem[words.is_content], 1) for words in map(self.words, read)])

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Texts with the same title and shared keys are parallel, and need no anchors.

        What a representative accounts for is left out of the search among all the texts.
        """
        texts, represented = range(len(self.texts)), self._represented
        found = find_candidates([self._unlinked(text, represented.get(text, [])) for text in texts])
        by_title = defaultdict(list)
        for text in texts:
            if text not in represented:
                by_title[self._given.titles[text]].append(text)
        found += self._on_trust([list(texts), *by_title.values()], {each.texts for each in found})
        keyed = {
            pair for group in by_title.values() for pair in combinations(group, 2) if self._share_keys(*pair)
        }
        found = [each for each in found if each.texts not in keyed] + list(map(self._whole, sorted(keyed)))
        for text, own in represented.items():
            # Two texts by one translator stand in the same rows only if they are compared themselves.
            earlier = [
                at for at in range(text) if self._given.translators[at] == self._given.translators[text]
            ]
            twin = self.neighbours.nearest(text, earlier)
            found += own if twin in (None, own[0].texts[0]) else [*own, *self.between(twin, text)]
        return found

    def candidates_of(self, first: int, second: int) -> list[Candidate]:
        if first in self._represented or second in self._represented:
            return self.between(first, second)
        found = [each for each in self.candidates if each.texts == (first, second)]
        return found + [each.turned() for each in self.candidates if each.texts == (second, first)]

    def likely_copies(self) -> Iterator[Candidate]:
        """Among many versions few pairs are candidates, so each is also set beside those likest to it."""
        if many := self.neighbours.with_many():
            likest = Neighbours([self._wording(text).phrases() for text in many])
            for at, text in enumerate(many):
                yield from (self._whole((text, many[other])) for other in likest.adjacent(at) if other > at)

    @cached_property
    def _represented(self) -> dict[int, list[Candidate]]:
        """For each of many versions, its candidates with one that stands for them all.

        This is greedy incremental clustering (Li and Godzik 2006), so the work grows in step with the versions.
        """
        representatives: list[int] = []
        represented, many = {}, self.neighbours.with_many()
        for text in progress.track(many, "Aligning the translations", len(many)):
            nearest = self.neighbours.nearest(text, representatives)
            found = (
                [] if nearest is None else [each for each in self.between(nearest, text) if self.path(each)]
            )
            if self._is_linked(text, found).mean() > MOSTLY:
                represented[text] = found
            else:
                representatives.append(text)
        return represented

    def _between(self, first: int, second: int) -> list[Candidate]:
        """The candidates of two texts, as if there were no others."""
        pair = first, second
        if self._given.titles[first] == self._given.titles[second] and self._share_keys(*pair):
            return [self._whole(pair)]
        found = [replace(each, texts=pair) for each in find_candidates([self.words(text) for text in pair])]
        lengths = self._lengths(pair)
        if not found and lengths.all() and lengths.max() < SHORT_TEXT:
            return [Candidate(pair, np.array([[0, 0], lengths]), 1.0)]
        return found

    def _whole(self, pair: tuple[int, int]) -> Candidate:
        return Candidate(pair, _NO_ANCHORS, self._lengths(pair).min())

    def _is_linked(self, text: int, candidates: list[Candidate]) -> Bools:
        """For each word of the text, which is the second of each candidate."""
        is_linked = np.zeros(len(self.words(text)), dtype=bool)
        for path in filter(None, map(self.path, candidates)):
            before = self.units(text).words_before[path.bounds[:, 1]]
            is_linked[before[0] : before[-1]] |= np.repeat(path.is_link, np.diff(before))
        return is_linked

    def _unlinked(self, text: int, candidates: list[Candidate]) -> Words:
        """The text with no content words where these candidates link it."""
        words = self.words(text)
        return replace(words, is_content=words.is_content & ~self._is_linked(text, candidates))

    def shared_wording(self, candidate: Candidate) -> float:
        """How much of the shorter stretch the other contains."""
        stretches = [
            self._wording(text)[max(at.min() - BLOCK, 0) : at.max() + BLOCK]
            if len(at)
            else self._wording(text)
            for text, at in zip(candidate.texts, candidate.anchors.T, strict=True)
        ]
        return containment(*sorted(stretches, key=lambda stretch: len(stretch.words)))

    def renders_whole(self, candidate: Candidate) -> bool:
        """Whether nearly all of one text has its counterpart in the other, with little between."""
        spans = np.ptp(candidate.anchors, axis=0) if len(candidate.anchors) else np.zeros(2)
        lengths = self._lengths(candidate.texts)
        if not (spans > lengths / 2).any() or (path := self.path(candidate)) is None:
            return False
        words = words_along(path, *map(self.units, path.texts))
        linked = words @ path.is_link
        return bool(all(linked > WHOLE_SHARE * words.sum(axis=1)) and any(linked > WHOLE_SHARE * lengths))

    def fill(self, first: int, second: int, rows: range, columns: range) -> Path:
        """The path through two stretches that are known to stand in the same place."""
        a, b = Stretch(first, self.units(first), rows), Stretch(second, self.units(second), columns)
        if self._share_keys(first, second):
            return path_by_keys(a, b)
        anchors: list[Ints] = [_NO_ANCHORS]
        if np.ptp(a.words_before) > LEAST_STRETCH:
            anchors += [each.anchors for each in self.between(first, second)]
        return find_path(a, b, np.concatenate(anchors), self._scorer, at_edges=(True, True))

    def _find_path(self, candidate: Candidate) -> Path | None:
        """None if the likeness proves to be chance, or a shared source rather than a shared original."""
        if self._share_keys(*candidate.texts):
            return self.fill(*candidate.texts, *(range(len(self.units(text))) for text in candidate.texts))
        a, b = map(self._searched, candidate.texts, candidate.texts[::-1], candidate.anchors.T)
        at_edges = (
            a.part.start == b.part.start == 0,
            (a.part.stop, b.part.stop) == (len(a.units), len(b.units)),
        )
        path = find_path(a, b, candidate.anchors, self._scorer, at_edges).trimmed()
        lengths = np.array([a.units.words_before[-1], b.units.words_before[-1]])
        return path if is_rendering(path.is_link, words_along(path, a.units, b.units), lengths) else None

    def _searched(self, text: int, other: int, anchors: Ints) -> Stretch:
        units = self.units(text)
        if units.words_before[-1] < min(SHORT_TEXT, 1.5 * len(self.words(other))):
            return Stretch(text, units, range(len(units)))
        beyond = np.clip(np.ptp(anchors) // 2, OVERSHOOT, LONGEST_EVEN_GAP)
        first, last = units.holding(np.array([anchors.min() - beyond, anchors.max() + beyond])).tolist()
        return Stretch(text, units, range(first, last + 1))

    def _on_trust(self, groups: list[list[int]], found: set[tuple[int, int]]) -> Iterator[Candidate]:
        """Pairs to try although they have no anchors: equal texts, and short ones in a small group."""
        texts = self._given.texts
        equal = {(at, at + 1) for at, (a, b) in enumerate(pairwise(texts)) if a.checksum == b.checksum}
        pairs = set(equal)
        for group in groups:
            if len(group) <= FEW_TEXTS:
                pairs.update(combinations([at for at in group if len(self.words(at)) < SHORT_TEXT], 2))
        for pair in sorted(pairs - found):
            if (lengths := self._lengths(pair)).all():
                count = 2 + (lengths[0] // BLOCK if pair in equal else 0)
                yield Candidate(pair, np.linspace([0, 0], lengths, count).astype(np.int64), 1.0)

    def _lengths(self, texts: tuple[int, int]) -> Ints:
        return np.array([len(self.words(text)) for text in texts])

    def _share_keys(self, *pair: int) -> bool:
        return all(self._given.texts[text].keys for text in pair) and self._keys_agree(*sorted(pair))

    def _check_keys(self, a: int, b: int) -> bool:
        return are_shared(
            self.units(a), self.units(b), one_table=self._given.files[a] == self._given.files[b]
        )
