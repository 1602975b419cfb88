"""Paths between sources in one language and translations in another.

Placing, searching and learning take turns. The first turn has only lengths and terms that sound alike. All
the pairs teach one lexicon, so a close translation helps a free one, and a long one a short one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import logit

from tattr.alignment.keys import KEY_SHARE, path_by_keys
from tattr.alignment.lexicon import Direction, Lexicon, cognates, learn
from tattr.alignment.lexicon_scorer import LexiconScorer, LinkPrior, Side
from tattr.alignment.paths import Path
from tattr.alignment.placing import DRIFT, Blocks, Placement
from tattr.alignment.search import band_around, best_path
from tattr.alignment.terms import Terms, incidence, row_of_entries, terms_of
from tattr.alignment.units import Stretch, words_along
from tattr.alignment.verification import renderings, tested
from tattr.arrays import Floats, Ints, position_in_group, totals_before
from tattr.corpus.text import Text
from tattr.runtime import progress

MOST_TURNS = 7
SETTLED = 0.05
"""The share of new links at which the turns end."""
SURE = 0.5
"""The confidence from which a link teaches."""
OVERSHOOT = 500
"""How many words past a placement's last anchor the search goes on."""
PROBE_UNITS = 120
PROBE_RATIOS = (0.8, 1.0, 1.25, 1.55)
PROBE_GAP_COST = 0.3
"""For each unit of the probe."""
MOST_PROBED = 12_000
"""Units of the sources. More texts are probed where they have fewer."""
NEAR_EDGE = 2000
CHANCE_PASSAGES = 2
PASSAGE = 25
"""Units of the source that are left out together, when links are verified."""
TOO_SHORT_TO_TELL = 800


class Pairing(NamedTuple):
    """What is known of a translation's source beforehand."""

    allowed: tuple[int, ...]
    likely: int | None = None
    """The source to try from end to end, if no term shows where the translation belongs."""
    is_stated: bool = False
    """Whether the user, or a table, says that it renders the likely one."""
    is_whole: bool = False
    """Whether the two are known to render each other from end to end, whatever their keys."""


class CrossAligner:
    """A path's texts are the number of a source and that of a translation."""

    def __init__(self, sources: Sequence[Text], texts: Sequence[Text], pairings: Sequence[Pairing]) -> None:
        (self.sources, ours), (self.texts, theirs) = terms_of(sources), terms_of(texts)
        self._pairings = pairings
        counts = [sum(each.has.sum(axis=0) for each in side) for side in (self.sources, self.texts)]
        self._rarity = [(count.sum() / (count + 0.5)).astype(np.float32) for count in counts]
        self._alike = cognates([ours, theirs], counts)
        self._blocks = Blocks(self.sources)
        self._trials: dict[int, Placement] = {}

    def paths(self) -> list[Path]:
        keyed = {text: path for text in range(len(self.texts)) if (path := self._by_keys(text))}
        free = [text for text in range(len(self.texts)) if text not in keyed and self.texts[text].length]
        paths = list(keyed.values())
        if not free:
            return paths
        self._learn(paths)
        self._trials = self._first_trials(free)
        before: set[tuple[int, ...]] = set()
        for _ in progress.track(range(MOST_TURNS), "Aligning with the source", MOST_TURNS):
            found = [path for text in free for path in self._search(text)]
            self._learn([*paths, *found])
            ends = {(*path.texts, *end) for path in found for end in path.bounds[1:][path.is_link].tolist()}
            if len(ends - before) <= SETTLED * len(ends):
                break
            before = ends
        self._leave_out_passages()
        return paths + [path for text in free for path in self._verified(text)]

    def _by_keys(self, text: int) -> Path | None:
        """Equal keys are believed if a table has them side by side, or if their units' lengths agree."""
        pairing, b = self._pairings[text], self.texts[text]
        best, likeness = None, 0.7
        for source in () if pairing.is_whole else pairing.allowed:
            a = self.sources[source]
            ours, theirs = set(a.units.labels), set(b.units.labels)
            if len(ours & theirs) < max(KEY_SHARE * min(len(ours), len(theirs)), 1):
                continue
            path = path_by_keys(a.stretch(source, 0, a.length), b.stretch(text, 0, b.length))
            lengths = words_along(path, a.units, b.units)[:, path.is_link]
            if pairing.is_stated and (ours == theirs or lengths.shape[1] < 10):
                return path
            is_varied = lengths.shape[1] >= 10 and lengths.std(axis=1).all()
            if is_varied and (agreement := np.corrcoef(lengths)[0, 1]) > likeness:
                best, likeness = path, agreement
        return best

    def _learn(self, paths: Sequence[Path]) -> None:
        self._taught: dict[int, list[tuple[Path, Ints]]] = defaultdict(list)
        tables = [[side[0].has[:0]] for side in (self.sources, self.texts)]
        shapes, ends, count = [np.zeros((0, 2), dtype=np.int64)], [np.zeros((0, 2), dtype=np.int64)], 0
        for path in paths:
            teaches = path.is_link & (path.confidence > SURE)
            self._taught[path.texts[1]].append((path, np.where(teaches, count + np.cumsum(teaches) - 1, -1)))
            count += teaches.sum()
            starts, stops = path.bounds[:-1][teaches], path.bounds[1:][teaches]
            pair = self.sources[path.texts[0]], self.texts[path.texts[1]]
            for table, terms, start, stop in zip(tables, pair, starts.T, stops.T, strict=True):
                table.append(_joined(terms.has, start, stop))
            shapes.append(np.diff(path.bounds, axis=0)[path.is_link])
            ends.append(np.stack([pair[side].bound_kind[stops[:, side]] for side in (0, 1)], axis=1))
        ours, theirs = (sparse.vstack(table, format="csr") for table in tables)
        self._lexicon = learn(ours, theirs, self._alike)
        kinds = [np.concatenate([each.bound_kind for each in side]) for side in (self.sources, self.texts)]
        self._prior = LinkPrior.of(np.concatenate(shapes), np.concatenate(ends), kinds)

    def _leave_out_passages(self) -> None:
        """Translations confirm each other's links to any text at all, so none may vouch for its own passage."""
        firsts = totals_before(np.array([len(source.units) // PASSAGE + 1 for source in self.sources]))
        groups = []
        for path, links in chain.from_iterable(self._taught.values()):
            passage = firsts[path.texts[0]] + path.bounds[:-1, 0] // PASSAGE
            groups.append(passage[links >= 0])
            links[:] = passage
        group = np.concatenate([np.zeros(0, dtype=np.int64), *groups])
        # A pair of rare terms can be met in two passages just because the search looked for it.
        discount = CHANCE_PASSAGES * self._versions()
        self._lexicon = Lexicon(
            *(direction.grouped(group, firsts[-1], discount) for direction in self._lexicon)
        )

    def _versions(self) -> float:
        """How many translations a linked unit of a source has, on average."""
        covered = [np.zeros(len(source.units), dtype=np.int64) for source in self.sources]
        for path, _ in chain.from_iterable(self._taught.values()):
            covered[path.texts[0]][path.bounds[0, 0] : path.bounds[-1, 0]] += 1
        versions = np.concatenate(covered)
        return float(versions.sum() / max(np.count_nonzero(versions), 1))

    def _search(self, text: int) -> Iterator[Path]:
        terms = self.texts[text]
        expected = self._expected_sources(text, range(len(terms.units)))
        for a, b, anchors in self._stretches(text, self._placements(text, expected)):
            entries = slice(terms.has.indptr[b.part.start], terms.has.indptr[b.part.stop])
            scorer = self._scorer(a, b, expected[entries], self._length_ratio(a, b, anchors))
            path = best_path(a, b, band_around(anchors, a.words_before, b.words_before), scorer)
            if path.is_link.any():
                yield path.trimmed()

    def _verified(self, text: int) -> Iterator[Path]:
        terms, pairing = self.texts[text], self._pairings[text]
        by_source = defaultdict(list)
        for path, _ in self._taught.get(text, ()):
            (first, last), source = path.bounds[[0, -1]], self.sources[path.texts[0]]
            if pairing.is_whole or (
                pairing.is_stated and max(source.length, terms.length) < TOO_SHORT_TO_TELL
            ):
                yield path
                continue
            a = Stretch(path.texts[0], source.units, range(first[0], last[0]))
            b = Stretch(text, terms.units, range(first[1], last[1]))
            evidence = self._scorer(a, b, self._expected_sources(text, b.part), 1).evidence(
                path.bounds - first
            )
            at_edges = (b.part.start == 0, b.part.stop == len(b.units))
            if found := tested(path, evidence, words_along(path, a.units, b.units), at_edges):
                by_source[a.text].append(found)
        for number, own in by_source.items():
            yield from renderings(own, np.array([self.sources[number].length, terms.length]))

    def _expected_sources(self, text: int, part: range) -> sparse.csr_array:
        own = [(path.bounds[:, 1], links) for path, links in self._taught.get(text, ())]
        return _expected(self._lexicon.from_translation, self.texts[text], part, own)

    def _scorer(
        self, a: Stretch, b: Stretch, expected: sparse.csr_array, length_ratio: float
    ) -> LexiconScorer:
        source, taught = self.sources[a.text], self._taught.get(b.text, ())
        own = [(path.bounds[:, 0], links) for path, links in taught if path.texts[0] == a.text]
        return LexiconScorer(
            _side(source, a, self._rarity[0], _expected(self._lexicon.from_source, source, a.part, own)),
            _side(self.texts[b.text], b, self._rarity[1], expected),
            self._prior,
            length_ratio,
        )

    def _placements(self, text: int, expected: sparse.csr_array) -> list[Placement]:
        terms, pairing, trial = self.texts[text], self._pairings[text], self._trials.get(text)
        found = self._blocks.place(terms, expected, pairing.allowed)
        if trial is None:
            return found
        if pairing.is_whole:
            is_long = found and terms.length > 10 * DRIFT
            return [max(found, key=lambda each: len(each.anchors)) if is_long else trial]
        return found if self._hold_most(text, found) else [trial]

    def _hold_most(self, text: int, placements: Sequence[Placement]) -> bool:
        """Of the translation, or of a source."""
        spans = [np.ptp(each.anchors, axis=0) for each in placements]
        return sum(span[1] for span in spans) > self.texts[text].length / 2 or any(
            span[0] > self.sources[each.source].length / 2
            for each, span in zip(placements, spans, strict=True)
        )

    def _first_trials(self, free: Sequence[int]) -> dict[int, Placement]:
        """Where to search for a translation while no terms show its place."""
        trials = {}
        for text in free:
            pairing = self._pairings[text]
            if pairing.likely is not None:
                lengths = np.array([self.sources[pairing.likely].length, self.texts[text].length])
                if pairing.is_whole or lengths.max() < 2 * lengths.min():
                    trials[text] = Placement.round_line(pairing.likely, np.zeros(2), lengths)
        if trials or any(self._hold_most(text, self._placed(text)) for text in free):
            return trials
        count = max(MOST_PROBED // (sum(len(source.units) for source in self.sources) + 1), 2)
        longest = sorted(free, key=lambda text: -self.texts[text].length)[:count]
        return {text: trial for text in longest if (trial := self._probe(text))}

    def _placed(self, text: int) -> list[Placement]:
        expected = self._expected_sources(text, range(len(self.texts[text].units)))
        return self._blocks.place(self.texts[text], expected, self._pairings[text].allowed)

    def _probe(self, text: int) -> Placement | None:
        """Where some sentences from its middle fit best without a gap, by little more than their lengths."""
        terms, best, trial = self.texts[text], -np.inf, None
        first = max((len(terms.units) - PROBE_UNITS) // 2, 0)
        b = Stretch(text, terms.units, range(first, min(first + PROBE_UNITS, len(terms.units))))
        expected = self._expected_sources(text, b.part)
        for number, ratio in product(self._pairings[text].allowed, PROBE_RATIOS):
            source = self.sources[number]
            if not source.length:
                continue
            a = source.stretch(number, 0, source.length)
            band = band_around(np.zeros((0, 2), dtype=np.int64), a.words_before, b.words_before)
            path = best_path(
                a, b, band, self._scorer(a, b, expected, ratio), PROBE_GAP_COST * len(b.part)
            ).trimmed()
            if (
                path.is_link.any()
                and (score := logit(path.confidence[path.is_link].clip(0.01, 0.99)).sum()) > best
            ):
                here = np.array(
                    [a.units.words_before[path.bounds[0, 0]], b.units.words_before[path.bounds[0, 1]]]
                )
                slope = words_along(path, a.units, b.units) @ path.is_link + 1
                ahead = np.array([source.length, terms.length]) - here
                start, end = here - slope * (here / slope).min(), here + slope * (ahead / slope).min()
                best, trial = score, Placement.round_line(number, start, end)
        return trial

    def _stretches(self, text: int, placements: list[Placement]) -> Iterator[tuple[Stretch, Stretch, Ints]]:
        """Each placement, and a little more. No unit of the translation is in two."""
        terms, done = self.texts[text], 0
        for at, (number, anchors) in enumerate(placements):
            source, first, last = self.sources[number], anchors.min(axis=0), anchors.max(axis=0)
            before, after = first[1], terms.length - last[1]
            reach = np.inf if self._pairings[text].is_whole else NEAR_EDGE
            start = first - (OVERSHOOT + 2 * before if at == 0 and before < reach else OVERSHOOT)
            is_final = at == len(placements) - 1
            end = last + (OVERSHOOT + 2 * after if is_final and after < reach else OVERSHOOT)
            if self._pairings[text].is_whole:
                start, end = np.zeros(2), np.array([source.length, terms.length])
            if not is_final:
                end[1] = min(end[1], (last[1] + placements[at + 1].anchors[0, 1]) // 2)
            b = terms.stretch(text, start[1], end[1])
            b = b._replace(part=range(max(b.part.start, done), b.part.stop))
            if b.part and source.length:
                done = b.part.stop
                yield source.stretch(number, start[0], end[0]), b, anchors

    def _length_ratio(self, a: Stretch, b: Stretch, anchors: Ints) -> float:
        """That of the links so far; before there are any, that of the anchors."""
        lengths = np.zeros(2)
        for path, _ in self._taught.get(b.text, ()):
            lengths += words_along(path, self.sources[path.texts[0]].units, b.units) @ path.is_link
        if not lengths.all():
            lengths = np.ptp(anchors, axis=0) + 1.0
        return float(np.clip(lengths[1] / lengths[0], 0.4, 2.5))


def _joined(has: sparse.csr_array, starts: Ints, stops: Ints) -> sparse.csr_array:
    """By run of units and term: 1 if it has it."""
    sizes = stops - starts
    units = np.repeat(starts, sizes) + position_in_group(sizes)
    joined = incidence(np.repeat(np.arange(len(sizes)), sizes), units, (len(sizes), has.shape[0])) @ has
    return joined.sign().sorted_indices()


def _expected(
    direction: Direction, terms: Terms, part: range, taught: Sequence[tuple[Ints, Ints]]
) -> sparse.csr_array:
    """`taught` has the bounds of paths in this text, and the number under which each step taught, or -1."""
    link = np.full(len(terms.units), -1)
    for bounds, links in taught:
        link[bounds[0] : bounds[-1]] = np.repeat(links, np.diff(bounds))
    has = terms.has[part.start : part.stop]
    return direction.expected(has.indices, link[part.start + row_of_entries(has)])


def _side(terms: Terms, stretch: Stretch, rarity: Floats, expected: sparse.csr_array) -> Side:
    has = terms.has[stretch.part.start : stretch.part.stop]
    return Side(
        has=sparse.csr_array((rarity[has.indices], has.indices, has.indptr), has.shape),
        expected=expected,
        words_before=stretch.words_before,
        bound_kind=terms.bound_kind[stretch.part.start : stretch.part.stop + 1],
    )
