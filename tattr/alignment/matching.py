"""From an echo between two texts to a path through them, if they really do render the same thing."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from tattr.alignment.belief import is_rendering
from tattr.alignment.echoes import BLOCK, LEAST_STRETCH, Echo, find_echoes
from tattr.alignment.paths import Path, best_path, path_by_keys
from tattr.alignment.units import Units, units_of
from tattr.alignment.words import paired, words_of
from tattr.arrays import Ints
from tattr.corpus.text import Text

OVERSHOOT = 500
"""How many words past an echo's last anchor the search goes on."""
COPY_PHRASE = 6
COPY_SHARE = 0.55
"""Two editions of a translation share this much of their six-word phrases; two translations do not."""
KEY_SHARE = 0.8


class Matcher:
    """Answers questions about pairs of texts, doing each piece of work when it is first needed."""

    def __init__(self, texts: Sequence[Text]) -> None:
        self.words = [words_of(text) for text in texts]
        self.echoes = find_echoes(self.words)
        self.units = cache(lambda text: units_of(texts[text], self.words[text]))
        self._is_keyed = [bool(text.keys) for text in texts]

    def is_copy(self, echo: Echo) -> bool:
        fewer, more = sorted(
            (
                _phrases(self.words[text].stem[_around(places)])
                for text, places in zip(echo.texts, echo.anchors.T, strict=True)
            ),
            key=len,
        )
        if not len(fewer):
            return False
        found = more[np.minimum(np.searchsorted(more, fewer), len(more) - 1)] == fewer
        return bool(found.mean() >= COPY_SHARE)

    def share_keys(self, first: int, second: int) -> bool:
        if not (self._is_keyed[first] and self._is_keyed[second]):
            return False
        a, b = set(self.units(first).labels), set(self.units(second).labels)
        return len(a & b) >= KEY_SHARE * min(len(a), len(b))

    def path(self, echo: Echo) -> Path | None:
        """None if the likeness proves to be chance, or a shared source rather than a shared original."""
        a, b = map(self.units, echo.texts)
        if not len(echo.anchors) or (self.share_keys(*echo.texts) and _keys_agree(a, b, echo.anchors)):
            return path_by_keys(a, b)
        rows, columns = _searched(a, echo.anchors[:, 0]), _searched(b, echo.anchors[:, 1])
        path = best_path(a, b, rows, columns, echo.anchors).trimmed()
        words = np.diff([a.words_before[path.points[:, 0]], b.words_before[path.points[:, 1]]])
        lengths = np.array([a.words_before[-1], b.words_before[-1]])
        return path if is_rendering(path.is_link, words, lengths) else None

    def fill(self, first: int, second: int, rows: range, columns: range) -> Path:
        """The path through two stretches that are known to stand in the same place."""
        a, b = self.units(first), self.units(second)
        if self.share_keys(first, second):
            return path_by_keys(a, b, rows, columns)
        anchors = [np.empty((0, 2), dtype=np.int64)]
        if a.words_between(rows.start, rows.stop) > LEAST_STRETCH:
            both_ways = [each for echo in self.echoes for each in (echo, echo.turned())]
            anchors += [echo.anchors for echo in both_ways if echo.texts == (first, second)]
        return best_path(a, b, rows, columns, np.concatenate(anchors))


def _searched(units: Units, anchors: Ints) -> range:
    first, last = units.holding(np.array([anchors.min() - OVERSHOOT, anchors.max() + OVERSHOOT])).tolist()
    return range(first, last + 1)


def _keys_agree(a: Units, b: Units, anchors: Ints) -> bool:
    """Whether equal labels mark the same content, as they would not if each file numbered its own rows."""
    by_keys = path_by_keys(a, b).points
    expected = np.interp(anchors[:, 0], a.words_before[by_keys[:, 0]], b.words_before[by_keys[:, 1]])
    return bool(np.mean(np.abs(expected - anchors[:, 1]) < 40) > 0.7)


def _around(anchors: Ints) -> slice:
    return slice(max(anchors.min() - BLOCK, 0), anchors.max() + BLOCK) if len(anchors) else slice(None)


def _phrases(stems: Ints) -> Ints:
    phrases = stems[: max(len(stems) - COPY_PHRASE + 1, 0)]
    for offset in range(1, COPY_PHRASE):
        phrases = paired(phrases, stems[offset : offset + len(phrases)])
    return np.sort(phrases)
