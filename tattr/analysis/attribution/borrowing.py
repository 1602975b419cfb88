"""Whether an unknown text took its wording from a translation in the corpus. This is no evidence of style."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from tattr.analysis.accuracy.verdicts import work_of
from tattr.analysis.attribution.versions import RUNS_SHOWN, Run, Usual, Version
from tattr.analysis.passages import writer_of
from tattr.arrays import Bools
from tattr.corpus.text import Corpus
from tattr.reuse.wording import COPY_SHARE, REVISED_SHARE

# Set by eye.
VERBATIM = 0.9
LEAST_REVISED = 0.2
TIMES_USUAL = 3
"""A revision shares this many times what the corpus's translators do, within LEAST_REVISED and REVISED_SHARE."""
STRETCH = 200


class Kinship(StrEnum):
    SAME = "same translation"
    PART = "copied in part"
    REVISION = "revision"
    INDEPENDENT = "independent"


@dataclass(frozen=True)
class Relative:
    """One translation of the same work, which may come as many files."""

    translator: str
    work: str
    kinship: Kinship
    words: int
    """How much of the unknown text it renders too."""
    shared: float
    """The share of the six-word phrases in that part which it has too."""
    runs: tuple[Run, ...]


def relatives(corpus: Corpus, versions: Sequence[Version], usual: Usual | None) -> list[Relative]:
    """Those that share most wording come first."""
    groups: dict[tuple[str, str], list[Version]] = {}
    for version in versions:
        text = corpus.texts[version.text]
        groups.setdefault((writer_of(text), work_of(text)), []).append(version)
    revised = (
        float(np.clip(TIMES_USUAL * usual.most, LEAST_REVISED, REVISED_SHARE)) if usual else REVISED_SHARE
    )
    found = []
    for (translator, work), group in groups.items():
        shared = np.concatenate([version.shared for version in group])
        runs = [run for version in group for run in version.runs]
        longest = tuple(sorted(runs, key=lambda run: -run.words)[:RUNS_SHOWN])
        found.append(
            Relative(translator, work, _kinship(shared, revised), len(shared), float(shared.mean()), longest)
        )
    return sorted(found, key=lambda each: (each.kinship is Kinship.INDEPENDENT, -each.shared * each.words))


def _kinship(shared: Bools, revised: float) -> Kinship:
    stretches = np.array([part.mean() for part in np.array_split(shared, max(len(shared) // STRETCH, 1))])
    if np.sum(stretches >= VERBATIM) > 1 and np.mean(stretches < revised) > 0.25:
        return Kinship.PART
    if shared.mean() >= COPY_SHARE:
        return Kinship.SAME
    return Kinship.REVISION if shared.mean() >= revised else Kinship.INDEPENDENT
