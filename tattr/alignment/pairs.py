"""From an echo between two texts to a path through them, if they really do render the same thing."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise

import numpy as np

from tattr.alignment.candidates import BLOCK, LEAST_STRETCH, LONGEST_EVEN_SILENCE, Echo, find_echoes
from tattr.alignment.filters import is_rendering
from tattr.alignment.keys import are_shared
from tattr.alignment.search import Path, best_path, path_by_keys
from tattr.alignment.units import Units, units_of
from tattr.alignment.words import Words, words_of
from tattr.arrays import Bools, Ints, pair_hash
from tattr.corpus.text import Text
from tattr.runtime import progress

OVERSHOOT = 500
"""How many words past an echo's last anchor the search goes on, at least."""
COPY_PHRASE = 6
WHOLE_SHARE = 0.9
FEW_TEXTS = 8
SHORT_TEXT = 10_000
"""A text of fewer words is searched whole."""


class Matcher:
    """Answers questions about pairs of texts, doing each piece of work when it is first needed."""

    def __init__(
        self, texts: Sequence[Text], namesakes: Sequence[Sequence[int]], files: Sequence[int]
    ) -> None:
        """`namesakes` are groups of texts with the same title, and `files` numbers each text's file."""
        read = progress.track(texts, "Finding the texts that render the same work", len(texts))
        self.words = [words_of(text) for text in read]
        self.echoes = find_echoes(self.words)
        self.echoes += _on_trust(texts, self.words, namesakes, {echo.texts for echo in self.echoes})
        self.units = cache(lambda text: units_of(texts[text], self.words[text]))
        self._is_keyed = [bool(text.keys) for text in texts]
        self._files = files
        self._shared_keys: dict[tuple[int, int], bool] = {}

    def sameness(self, echo: Echo) -> float:
        """The share of the shorter stretch's six-word phrases that the other has too."""
        fewer, more = sorted(
            (
                np.sort(phrases_of(self.words[text].stem[_around(places)]))
                for text, places in zip(echo.texts, echo.anchors.T, strict=True)
            ),
            key=len,
        )
        if not len(fewer):
            return 0.0
        return float(among(fewer, more).mean())

    def renders_whole(self, echo: Echo) -> bool:
        """Whether nearly all of one text has its counterpart in the other, with little between."""
        spans = np.ptp(echo.anchors, axis=0) if len(echo.anchors) else np.zeros(2)
        lengths = np.array([len(self.words[text]) for text in echo.texts])
        if not (spans > lengths / 2).any() or (path := self.path(echo)) is None:
            return False
        words = self._words_along(echo, path)
        linked = words[:, path.is_link].sum(axis=1)
        return bool(
            (linked > WHOLE_SHARE * words.sum(axis=1)).all() and (linked > WHOLE_SHARE * lengths).any()
        )

    def share_keys(self, first: int, second: int) -> bool:
        if not (self._is_keyed[first] and self._is_keyed[second]):
            return False
        a, b = sorted((first, second))
        if (a, b) not in self._shared_keys:
            words, one_table = (self.words[a], self.words[b]), self._files[a] == self._files[b]
            self._shared_keys[a, b] = are_shared(self.units(a), self.units(b), words, one_table=one_table)
        return self._shared_keys[a, b]

    def path(self, echo: Echo) -> Path | None:
        """None if the likeness proves to be chance, or a shared source rather than a shared original."""
        a, b = map(self.units, echo.texts)
        if self.share_keys(*echo.texts):
            return path_by_keys(a, b)
        rows, columns = _searched(a, echo.anchors[:, 0]), _searched(b, echo.anchors[:, 1])
        at_edges = (rows.start, columns.start) == (0, 0), (rows.stop, columns.stop) == (len(a), len(b))
        path = best_path(a, b, rows, columns, echo.anchors, at_edges).trimmed()
        lengths = np.array([a.words_before[-1], b.words_before[-1]])
        return path if is_rendering(path.is_link, self._words_along(echo, path), lengths) else None

    def fill(self, first: int, second: int, rows: range, columns: range) -> Path:
        """The path through two stretches that are known to stand in the same place."""
        a, b = self.units(first), self.units(second)
        if self.share_keys(first, second):
            return path_by_keys(a, b, rows, columns)
        anchors: list[Ints] = [np.empty((0, 2), dtype=np.int64)]
        if a.words_between(rows.start, rows.stop) > LEAST_STRETCH:
            both_ways = [each for echo in self.echoes for each in (echo, echo.turned())]
            anchors += [echo.anchors for echo in both_ways if echo.texts == (first, second)]
        return best_path(a, b, rows, columns, np.concatenate(anchors), (True, True))

    def _words_along(self, echo: Echo, path: Path) -> Ints:
        """For each text, the words in each step."""
        bounds = zip(echo.texts, path.points.T, strict=True)
        return np.diff(np.stack([self.units(text).words_before[column] for text, column in bounds]))


def _on_trust(
    texts: Sequence[Text],
    words: Sequence[Words],
    namesakes: Sequence[Sequence[int]],
    found: set[tuple[int, int]],
) -> list[Echo]:
    """Pairs to try although no echo joins them: equal texts, and short ones that are few or share a title."""
    equal = {(at, at + 1) for at, (a, b) in enumerate(pairwise(texts)) if a.checksum == b.checksum}
    pairs = set(equal)
    for group in (range(len(texts)), *namesakes):
        if len(group) <= FEW_TEXTS:
            pairs.update(combinations([at for at in group if len(words[at]) < SHORT_TEXT], 2))
    echoes = []
    for a, b in sorted(pairs - found):
        if len(words[a]) and len(words[b]):
            count = 2 + (len(words[a]) // BLOCK if (a, b) in equal else 0)
            diagonal = np.linspace([0, 0], [len(words[a]), len(words[b])], count)
            echoes.append(Echo((a, b), diagonal.astype(np.int64), 1.0))
    return echoes


def _searched(units: Units, anchors: Ints) -> range:
    if units.words_before[-1] < SHORT_TEXT:
        return range(len(units))
    beyond = np.clip(np.ptp(anchors) // 2, OVERSHOOT, LONGEST_EVEN_SILENCE)
    first, last = units.holding(np.array([anchors.min() - beyond, anchors.max() + beyond])).tolist()
    return range(first, last + 1)


def _around(anchors: Ints) -> slice:
    return slice(max(anchors.min() - BLOCK, 0), anchors.max() + BLOCK) if len(anchors) else slice(None)


def among(values: Ints, ascending: Ints) -> Bools:
    if not len(ascending):
        return np.zeros(len(values), dtype=bool)
    return np.asarray(ascending[np.searchsorted(ascending, values) % len(ascending)] == values)


def phrases_of(stems: Ints) -> Ints:
    """A number for each run of six words, in order."""
    length = min(COPY_PHRASE, len(stems))
    phrases = stems[: len(stems) - length + 1]
    for offset in range(1, length):
        phrases = pair_hash(phrases, stems[offset : offset + len(phrases)])
    return phrases
