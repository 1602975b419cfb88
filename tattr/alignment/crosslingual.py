"""Paths between sources in one language and translations in another.

Placing, searching and learning take turns. The first turn has only lengths, marks and terms that sound alike.
All the pairs teach one lexicon, so a close translation helps a free one, and a long one a short one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import logit

from tattr.alignment.keys import KEY_SHARE, path_by_keys
from tattr.alignment.lexicon import cognates
from tattr.alignment.paths import Path
from tattr.alignment.placing import DRIFT, Blocks, Placement
from tattr.alignment.search import band_around, best_path
from tattr.alignment.terms import Vocabulary, terms_of
from tattr.alignment.translation_model import TranslationModel
from tattr.alignment.units import Stretch, words_along
from tattr.alignment.verification import lengths_agree, renderings, tested
from tattr.arrays import Ints
from tattr.corpus.text import Text
from tattr.runtime import progress

MOST_TURNS = 7
TRIAL_TURNS = 3
"""After so many, a long translation that no terms have placed is given up."""
SETTLED = 0.05
"""The share of new links at which the turns end."""
OVERSHOOT = 500
"""How many words past a placement's last anchor the search goes on."""
NEAR_EDGE = 2000
LONG_TEXT = 6 * DRIFT
TOO_SHORT_TO_TELL = 800
PROBE_UNITS = 120
PROBE_RATIOS = (0.8, 1.0, 1.25, 1.55)
PROBE_GAP_COST = 0.3
"""For each unit of the probe."""
MOST_PROBED = 12_000
"""Units of the sources. More texts are probed where they have fewer."""


class Pairing(NamedTuple):
    """What is known of a translation's source beforehand."""

    allowed: tuple[int, ...]
    likely: int | None = None
    """The source to try, if no term shows where the translation belongs."""
    shares: tuple[float, float] = (0.0, 1.0)
    """Where in that source it would start and end, if it is one of a run of chapters."""
    is_stated: bool = False
    """Whether the user, a table or their titles say that it renders the likely one."""
    is_whole: bool = False
    """Whether the two are known to render each other from end to end, whatever their keys."""


class CrossAligner:
    """A path's texts are the number of a source and that of a translation."""

    def __init__(self, sources: Sequence[Text], texts: Sequence[Text], pairings: Sequence[Pairing]) -> None:
        self._sides: tuple[Vocabulary, Vocabulary] = terms_of(sources), terms_of(texts)
        self.sources, self.texts = self._sides[0].texts, self._sides[1].texts
        self._pairings = pairings

    def paths(self) -> list[Path]:
        keyed = {text: path for text in range(len(self.texts)) if (path := self._by_keys(text))}
        free = [text for text, terms in enumerate(self.texts) if text not in keyed and terms.length]
        known = list(keyed.values())
        if not free:
            return known
        model = self._learn(known)
        trials = {text: trial for text in free if (trial := self._straight_trial(text))}
        if found := self._take_turns(model, known, free, trials):
            return known + found
        # Probes are dear, and one that succeeds teaches enough to place the other texts.
        count = max(MOST_PROBED // (sum(len(source.units) for source in self.sources) + 1), 2)
        longest = sorted(free, key=lambda text: -self.texts[text].length)[:count]
        trials = {text: trial for text in longest if (trial := self._probe(model, text))}
        return known + self._take_turns(model, known, free, trials)

    @cached_property
    def _blocks(self) -> Blocks:
        return Blocks(self.sources)

    @cached_property
    def _cognates(self) -> sparse.csr_array:
        return cognates(*self._sides)

    def _learn(self, paths: Sequence[Path]) -> TranslationModel:
        return TranslationModel(self._sides, self._cognates, paths)

    def _by_keys(self, text: int) -> Path | None:
        """Equal keys are believed if a table has them side by side, or if their units' lengths agree."""
        pairing, b = self._pairings[text], self.texts[text]
        for number in () if pairing.is_whole else pairing.allowed:
            a = self.sources[number]
            ours, theirs = set(a.units.labels), set(b.units.labels)
            if len(ours & theirs) >= max(KEY_SHARE * min(len(ours), len(theirs)), 1):
                path = path_by_keys(a.whole(number), b.whole(text))
                lengths = words_along(path, a.units, b.units)[:, path.is_link]
                if (pairing.is_stated and ours == theirs) or lengths_agree(lengths, pairing.is_stated):
                    return path
        return None

    def _take_turns(
        self, model: TranslationModel, known: list[Path], free: list[int], trials: Mapping[int, Placement]
    ) -> list[Path]:
        """`trials` say where to search for a translation while no terms show its place."""
        before: set[tuple[int, ...]] = set()
        for turn in progress.track(range(MOST_TURNS), "Aligning with the source", MOST_TURNS):
            found: list[Path] = []
            for text in free:
                placements = self._placements(model, text, trials.get(text), turn < TRIAL_TURNS)
                found += self._search(model, text, placements)
            model = self._learn(known + found)
            ends = {(*path.texts, *end) for path in found for end in path.bounds[1:][path.is_link].tolist()}
            if len(ends - before) <= SETTLED * len(ends):
                break
            before = ends
        return [path for text in free for path in self._verified(model, text)]

    def _search(self, model: TranslationModel, text: int, placements: list[Placement]) -> Iterator[Path]:
        for a, b, anchors in self._stretches(text, placements):
            lengths = model.linked_words(text)
            if not lengths.all():
                lengths = np.ptp(anchors, axis=0) + 1
            scorer = model.scorer(a, b, float(np.clip(lengths[1] / lengths[0], 0.4, 2.5)))
            path = best_path(a, b, band_around(anchors, a.words_before, b.words_before), scorer)
            if path.is_link.any():
                yield path.trimmed()

    def _placements(
        self, model: TranslationModel, text: int, trial: Placement | None, is_early: bool
    ) -> list[Placement]:
        terms, pairing = self.texts[text], self._pairings[text]
        is_long = terms.length >= LONG_TEXT
        if trial and pairing.is_whole and not is_long:
            return [trial]
        expected = model.held_out.expected_in_source(terms.whole(text))
        found = self._blocks.place(terms, expected, pairing.allowed)
        if trial is None:
            return found
        # A long text grows from a small start. A short one is better searched whole.
        placed = sum(np.ptp(each.anchors[:, 1]) for each in found)
        if placed < (DRIFT if is_long else terms.length / 2):
            return [trial] if is_early or pairing.is_whole or not is_long else found
        if pairing.is_whole or (is_long and trial.holds_in_order(found)):
            return [trial.through(found)]
        return found

    def _straight_trial(self, text: int) -> Placement | None:
        pairing, length = self._pairings[text], self.texts[text].length
        if pairing.likely is None:
            return None
        start, end = np.multiply(pairing.shares, self.sources[pairing.likely].length)
        if not pairing.is_whole and not length / 2 < end - start < length * 2:
            return None
        return Placement.round_line(pairing.likely, np.array([start, 0]), np.array([end, length]))

    def _probe(self, model: TranslationModel, text: int) -> Placement | None:
        """Where the middle of the shorter text fits best without a gap, by little more than lengths."""
        terms, best, trial = self.texts[text], -np.inf, None
        sources = [number for number in self._pairings[text].allowed if self.sources[number].length]
        for number, ratio in product(sources, PROBE_RATIOS):
            a, b = self.sources[number].whole(number), terms.whole(text)
            lengths = np.array([self.sources[number].length, terms.length])
            a, b = (_middle(a), b) if 2 * lengths[0] < lengths[1] else (a, _middle(b))
            gap_cost = PROBE_GAP_COST * min(len(a.part), len(b.part))
            band = band_around(np.zeros((0, 2), dtype=np.int64), a.words_before, b.words_before)
            path = best_path(a, b, band, model.scorer(a, b, ratio), gap_cost).trimmed()
            score = logit(path.confidence[path.is_link].clip(0.01, 0.99)).sum()
            if path.is_link.any() and score > best:
                row, column = path.bounds[0]
                here = np.array([a.units.words_before[row], b.units.words_before[column]])
                slope = words_along(path, a.units, b.units) @ path.is_link + 1
                ahead = lengths - here
                start, end = here - slope * (here / slope).min(), here + slope * (ahead / slope).min()
                best, trial = score, Placement.round_line(number, start, end)
        return trial

    def _stretches(self, text: int, placements: list[Placement]) -> Iterator[tuple[Stretch, Stretch, Ints]]:
        """Each placement, and a little more. No unit of the translation is in two."""
        terms, done = self.texts[text], 0
        for at, (number, anchors) in enumerate(placements):
            first, last = anchors.min(axis=0), anchors.max(axis=0)
            start, end = first - OVERSHOOT, last + OVERSHOOT
            if at == 0 and first[1] < NEAR_EDGE:
                start -= 2 * first[1]
            if at + 1 < len(placements):
                end[1] = min(end[1], (last[1] + placements[at + 1].anchors[0, 1]) // 2)
            elif terms.length - last[1] < NEAR_EDGE:
                end += 2 * (terms.length - last[1])
            b = terms.stretch(text, start[1], end[1])
            b = b._replace(part=range(max(b.part.start, done), b.part.stop))
            if b.part and self.sources[number].length:
                done = b.part.stop
                yield self.sources[number].stretch(number, start[0], end[0]), b, anchors

    def _verified(self, model: TranslationModel, text: int) -> Iterator[Path]:
        terms, pairing = self.texts[text], self._pairings[text]
        by_source = defaultdict(list)
        for path in model.paths_of(text):
            source = self.sources[path.texts[0]]
            is_too_short = max(source.length, terms.length) < TOO_SHORT_TO_TELL
            if pairing.is_whole or (pairing.is_stated and is_too_short):
                yield path
                continue
            first, last = path.bounds[[0, -1]]
            a = Stretch(path.texts[0], source.units, range(first[0], last[0]))
            b = Stretch(text, terms.units, range(first[1], last[1]))
            evidence = model.held_out.scorer(a, b, 1).evidence(path.bounds - first)
            at_edges = (b.part.start == 0, b.part.stop == len(b.units))
            if found := tested(path, evidence, words_along(path, a.units, b.units), at_edges):
                by_source[a.text].append(found)
        for number, own in by_source.items():
            lengths = np.array([self.sources[number].length, terms.length])
            yield from renderings(own, lengths, pairing.is_stated)


def _middle(whole: Stretch) -> Stretch:
    first = max((len(whole.part) - PROBE_UNITS) // 2, 0)
    return whole._replace(part=whole.part[first : first + PROBE_UNITS])
