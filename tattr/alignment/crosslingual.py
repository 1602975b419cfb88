"""Paths between sources in one language and translations in another.

Placing, searching and learning take turns. The first turn has only lengths and terms that sound alike. All
the pairs teach one lexicon, so a close translation helps a free one, and a long one a short one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tattr.alignment.filters import in_step
from tattr.alignment.keys import KEY_SHARE, path_by_keys
from tattr.alignment.lexicon import Direction, Lexicon, cognates, learn
from tattr.alignment.lexicon_scorer import LexiconScorer, LinkPrior, Side
from tattr.alignment.paths import Path
from tattr.alignment.placing import Blocks, Placement
from tattr.alignment.search import band_around, best_path
from tattr.alignment.terms import Terms, incidence, row_of_entries, terms_of
from tattr.alignment.units import Stretch, words_along
from tattr.arrays import Floats, Ints, position_in_group, totals_before
from tattr.corpus.text import Text
from tattr.runtime import progress

TURNS = 4
SURE = 0.5
"""The confidence from which a link teaches."""
OVERSHOOT = 500
"""How many words past a placement's last anchor the search goes on."""
NEAR_EDGE = 2000
DRIFT = 1500
"""How many words a path without anchors may stray from the diagonal."""
PASSAGE = 25
"""Units of the source that are left out together, when links are verified."""
LEAST_EVIDENCE = 0.16
"""For each word. A search finds some between any two texts."""
TOO_SHORT_TO_TELL = 1500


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

    def paths(self) -> list[Path]:
        keyed = {text: path for text in range(len(self.texts)) if (path := self._by_keys(text))}
        free = [text for text in range(len(self.texts)) if text not in keyed and self.texts[text].length]
        paths = list(keyed.values())
        if not free:
            return paths
        self._learn(paths)
        for _ in progress.track(range(TURNS), "Aligning with the source", TURNS):
            found = [path for text in free for path in self._search(text)]
            self._learn([*paths, *found])
        self._leave_out_passages()
        return paths + [path for path in map(self._verified, found) if path.is_link.any()]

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
        self._lexicon = Lexicon(*(direction.grouped(group, firsts[-1]) for direction in self._lexicon))

    def _search(self, text: int) -> Iterator[Path]:
        terms = self.texts[text]
        expected = self._expected_sources(text, range(len(terms.units)))
        for a, b, anchors in self._stretches(text, self._placements(text, expected)):
            entries = slice(terms.has.indptr[b.part.start], terms.has.indptr[b.part.stop])
            scorer = self._scorer(a, b, expected[entries], self._length_ratio(a, b, anchors))
            path = best_path(a, b, band_around(anchors, a.words_before, b.words_before), scorer)
            if path.is_link.any():
                yield path.trimmed()

    def _verified(self, path: Path) -> Path:
        (number, text), (first, last) = path.texts, path.bounds[[0, -1]]
        source, terms, pairing = self.sources[number], self.texts[text], self._pairings[text]
        if pairing.is_whole or (pairing.is_stated and max(source.length, terms.length) < TOO_SHORT_TO_TELL):
            return path
        a = Stretch(number, source.units, range(first[0], last[0]))
        b = Stretch(text, terms.units, range(first[1], last[1]))
        scorer = self._scorer(a, b, self._expected_sources(text, b.part), 1)
        evidence, words = scorer.evidence(path.bounds - first), words_along(path, a.units, b.units)
        at_edges = (b.part.start == 0, b.part.stop == len(b.units))
        is_kept = path.is_link & in_step(path.is_link, evidence, words, at_edges)
        if evidence @ is_kept < LEAST_EVIDENCE * words.sum(axis=1).min():
            is_kept[:] = False
        return path.with_only(is_kept).trimmed()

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
        terms, pairing = self.texts[text], self._pairings[text]
        found = self._blocks.place(terms, expected, pairing.allowed)
        if pairing.likely is None:
            return found
        lengths = np.array([self.sources[pairing.likely].length, terms.length])
        placed = sum(np.ptp(each.anchors[:, 1]) for each in found)
        if pairing.is_whole and found:
            return [Placement(pairing.likely, max((each.anchors for each in found), key=len))]
        if placed < terms.length / 2 and (pairing.is_whole or lengths.max() < 2.5 * lengths.min()):
            return [Placement(pairing.likely, _round_diagonal(lengths))]
        return found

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


def _round_diagonal(lengths: Ints) -> Ints:
    """Anchors to both sides of it, which widen the band."""
    along = np.linspace([0, 0], lengths, lengths[0] // DRIFT + 2)
    aside = [np.clip(np.add(along[1:-1], [0, drift]), 1, lengths - 1) for drift in (-DRIFT, DRIFT)]
    return np.concatenate([along, *aside]).astype(np.int64)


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
