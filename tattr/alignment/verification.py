"""Telling a translation from a text that the search has merely laid beside a source.

The evidence here comes from a lexicon that has not seen the passage. Between unrelated texts it is about 0.
Between retellings, such as two Gospels, it comes and goes. The constants were set by eye on such pairs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tattr.alignment.filters import details_added, in_step
from tattr.alignment.paths import Path
from tattr.arrays import Floats, Ints, true_runs

USUAL_EVIDENCE = 0.5
"""For each word, between translations in one language: the scale that `in_step` expects."""
RUN = 7
"""Links that are judged together."""
LEAST_STANDARD_ERRORS = 2.5
MOST_OF_A_TEXT = 0.65
MUCH_OF_A_TEXT = 0.4
"""Enough where the source is stated."""
KEYS_IN_RUN = 25
MOST_DETAIL = 0.06
LONG_STRETCH = 3000
NEARLY_ALL = 0.93


class Tested(NamedTuple):
    path: Path
    """Without the stretches that have no evidence."""
    linked: Ints
    """Words, for each text, like the next two."""
    supported: Ints
    """Those in runs of links that have evidence."""
    details: Ints
    is_long_and_steady: bool


def tested(path: Path, evidence: Floats, words: Ints, at_edges: Sequence[bool]) -> Tested | None:
    """`words` has a row for each text. None if the evidence could be chance."""
    usual = float(evidence @ path.is_link / np.maximum(words.mean(axis=0) @ path.is_link, 1))
    if usual <= 0:
        return None
    # A free or a short translation has little evidence everywhere, so a stretch is judged against the rest.
    is_kept = path.is_link & in_step(path.is_link, evidence * max(USUAL_EVIDENCE / usual, 1), words, at_edges)
    kept = evidence[is_kept]
    if _standard_errors(kept) <= LEAST_STANDARD_ERRORS:
        return None
    in_runs = np.convolve(kept, np.ones(RUN))[RUN // 2 :][: len(kept)] > 0
    supported = words[:, is_kept] @ in_runs
    is_steady = supported >= np.maximum(NEARLY_ALL * (words @ path.is_link), LONG_STRETCH)
    # Beside stretches that have evidence, links need only have none against them; between them, little.
    for first, stop in true_runs(~is_kept):
        is_between = first > 0 and stop < len(path)
        if _standard_errors(evidence[first:stop] * path.is_link[first:stop]) > (-1.5 if is_between else 0):
            is_kept[first:stop] = path.is_link[first:stop]
    return Tested(
        path=path.with_only(is_kept).trimmed(),
        linked=words @ is_kept,
        supported=supported,
        details=details_added(path.is_link, words),
        is_long_and_steady=bool(is_steady.all()),
    )


def renderings(found: Sequence[Tested], lengths: Ints, is_stated: bool) -> list[Path]:
    """Of one pair's paths: all, if they hold most of either text; or else the long and steady ones."""
    found = _without_repeats(found)
    linked, details = sum(each.linked for each in found), sum(each.details for each in found)
    # Notes or cuts are on one side. In a retelling, both texts keep adding details of their own.
    if np.all(details > MOST_DETAIL * linked):
        return []
    needed = MUCH_OF_A_TEXT if is_stated else MOST_OF_A_TEXT
    is_most = (sum(each.supported for each in found) >= needed * lengths).any()
    return [each.path for each in found if is_most or each.is_long_and_steady]


def _without_repeats(found: Sequence[Tested]) -> list[Tested]:
    """A book renders a passage once. A lesser match for it is a parallel passage."""
    kept, taken = [], np.zeros(0, dtype=np.int64)
    for each in sorted(found, key=lambda each: -each.supported.sum()):
        units = each.path.bounds[0, 0] + np.flatnonzero(
            np.repeat(each.path.is_link, np.diff(each.path.bounds[:, 0]))
        )
        if np.isin(units, taken).mean() < 0.5:
            kept.append(each)
            taken = np.append(taken, units)
    return kept


def lengths_agree(lengths: Ints, if_too_few: bool) -> bool:
    """Whether keyed units, a row for each text, grow and shrink together all along, as they don't after a slip."""
    if lengths.shape[1] < KEYS_IN_RUN / 2:
        return if_too_few
    runs = np.array_split(lengths, max(lengths.shape[1] // KEYS_IN_RUN, 1), axis=1)
    agree = [run.std(axis=1).all() and np.asarray(np.corrcoef(run))[0, 1] > 0.5 for run in runs]
    # Two editions divide some verses differently, but they come together again.
    return bool(np.mean(agree) >= 0.85 and any(agree[-2:]))


def _standard_errors(values: Floats) -> float:
    """How far their sum is above 0.

    >>> _standard_errors(np.array([3.0, 4.0]))
    1.4
    """
    return float(values.sum() / max(np.sqrt(values @ values), 1e-9))
