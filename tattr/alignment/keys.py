"""Whether equal keys mark the same passage in two texts, as they don't if each table numbers its own rows.

The thresholds were set by eye.
"""

import re
from bisect import bisect_left
from collections import Counter

import numpy as np
from scipy import sparse

from tattr.alignment.paths import Path
from tattr.alignment.units import Stretch, Units
from tattr.arrays import Floats, Ints

KEY_SHARE = 0.8
FEWEST_WORDS = 40
"""Fewer words can't bear keys out, though they can contradict them."""
SHIFTS = (-3, -2, -1, 1, 2, 3)
RUN = 8
"""Rows that are judged together."""
DOUBTFUL_SHARE = 0.1
"""Of the runs: two editions divide some verses differently."""
LEAD = 2.0
"""Rows with the same key share at least so many times what neighbours do."""
SLIP = 1.5
"""A shift that gains this many typical rows' likeness shows that the numbers have slipped."""

_LAST_NUMBER = re.compile(r"(\d{1,9})\D*$")


def path_by_keys(a: Stretch, b: Stretch) -> Path:
    """Link the units that have the same label, as far as they come in the same order."""
    ours, theirs = _by_label(a), _by_label(b)
    pairs = np.array(
        [(unit, theirs[label]) for label, unit in ours.items() if label in theirs], dtype=np.int64
    )
    links = pairs.reshape(-1, 2)[longest_rise([column for _, column in pairs.tolist()])]
    # Steps alternate: what lies before a link, if anything, and the link.
    inner = np.hstack([links, links + 1]).reshape(-1, 2)
    bounds = np.vstack([[a.part.start, b.part.start], inner, [a.part.stop, b.part.stop]])
    path = Path(texts=(a.text, b.text), bounds=bounds, confidence=np.arange(len(bounds) - 1.0) % 2)
    path = path.with_steps(bounds, path.confidence)
    return path.with_only(path.confidence > 0)


def longest_rise(values: list[int]) -> list[int]:
    """The places of a longest strictly rising subsequence, by patience sorting."""
    ends: list[int] = []
    previous = []
    for place, value in enumerate(values):
        length = bisect_left(ends, value, key=values.__getitem__)
        previous.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [place]
    chain = ends[-1:]
    while chain and previous[chain[-1]] >= 0:
        chain.append(previous[chain[-1]])
    return chain[::-1]


def _by_label(stretch: Stretch) -> dict[tuple[str, int], int]:
    """Each unit by its label, and by how often that label has come before."""
    seen: Counter[str] = Counter()
    units = {}
    for unit in stretch.part:
        label = stretch.units.labels[unit]
        units[label, seen[label]] = unit
        seen[label] += 1
    return units


def are_shared(a: Units, b: Units, *, one_table: bool) -> bool:
    """One table's keys are taken on trust, unless each text seems to count its own rows.

    Otherwise the wording must bear them out, and the more so the more they look like row numbers.
    """
    ours, theirs = set(a.labels), set(b.labels)
    if len(ours & theirs) < KEY_SHARE * min(len(ours), len(theirs)):
        return False
    if one_table and ours == theirs:
        return True
    numbers = [_numbers(units.labels) for units in (a, b)]
    # Shared keys have gaps where a text lacks a row. A text's own count has none.
    counted_apart = ours != theirs and all(((np.diff(each) == 1) | (each[1:] <= 1)).all() for each in numbers)
    are_row_numbers = all((np.diff(each) == 1).all() for each in numbers)
    if one_table and not are_row_numbers:
        return True
    keyed, shifted = _likeness(a, b)
    if (counted_apart or are_row_numbers) and _slips(keyed, shifted):
        return False
    if min(len(a.words), len(b.words)) < FEWEST_WORDS:
        return True
    if counted_apart and are_row_numbers and not one_table:
        return False
    is_doubtful = _run_sums(keyed) < _run_sums(shifted).max(axis=0)
    return bool(keyed.mean() > LEAD * shifted.mean() and is_doubtful.mean() <= DOUBTFUL_SHARE)


def _numbers(labels: tuple[str, ...]) -> Ints:
    return np.array([int(found[1]) if (found := _LAST_NUMBER.search(label)) else -1 for label in labels])


def _slips(keyed: Floats, shifted: Floats) -> bool:
    """Whether some stretch matches clearly better when one text is shifted."""
    gain = np.cumsum(np.pad(shifted - keyed, ((0, 0), (1, 0))), axis=1)
    return bool((gain - np.minimum.accumulate(gain, axis=1)).max() > SLIP * keyed.mean())


def _likeness(a: Units, b: Units) -> tuple[Floats, Floats]:
    """For each key in both: the weight of the content words that its two rows share, and the same at each shift."""
    places = {label: row for row, label in enumerate(b.labels)}
    rows, columns = np.array(
        [(row, places[label]) for row, label in enumerate(a.labels) if label in places]
    ).T
    ours, theirs = np.flatnonzero(a.words.is_content), np.flatnonzero(b.words.is_content)
    stems, numbers = np.unique(np.append(a.words.stem[ours], b.words.stem[theirs]), return_inverse=True)
    row = np.append(a.holding(ours), len(a) + b.holding(theirs))
    has = sparse.csr_array((np.ones(len(row), dtype=bool), (row, numbers)), (len(a) + len(b), len(stems)))
    weight = np.log((len(a) + len(b) + 1) / has.sum(axis=0))
    linked = has[rows]

    def shared(shift: int) -> Floats:
        if shift and not shift % len(b):
            return np.zeros(len(rows))
        return np.asarray(linked.multiply(has[len(a) + (columns + shift) % len(b)]) @ weight)

    return shared(0), np.stack([shared(shift) for shift in SHIFTS])


def _run_sums(values: Floats) -> Floats:
    """Along the last axis. Fewer values than a run are one run."""
    runs = np.lib.stride_tricks.sliding_window_view(values, min(RUN, values.shape[-1]), axis=-1)
    return np.asarray(runs.sum(axis=-1))
