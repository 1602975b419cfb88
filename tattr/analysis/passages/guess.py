"""An exercise: a passage without its translator's name, and the clues that were in it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.analysis import concordance, counting
from tattr.analysis.passages import Cell, parallel_corpus
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import Protocol
from tattr.features.counts import token_ranges
from tattr.features.readable import describe
from tattr.features.sets import DEFAULT_FEATURES
from tattr.runtime.cache import cached

CHARACTERS = 650
MOST_CLUES = 5
ENOUGH_CLUES = 3
LEAST_RATIO = 1.6
"""How many times any other translator's rate a clue must have. All these were set by eye."""
_SMOOTHING = 0.5
"""Added to each count, so that a ratio to no uses is finite."""


@dataclass(frozen=True)
class Question:
    passage: Cell
    rows: list[int]
    sample: int


class Clue(NamedTuple):
    feature: str
    name: str
    rate: float
    """The translator's, per 1,000 words."""
    others: float
    """The highest of the others' rates."""
    hits: pd.DataFrame


@cached(disk=False)
def question(corpus: Corpus, protocol: Protocol, number: int) -> Question:
    """The same for everyone with the same number and seed. Each translator is as likely as the next."""
    counting.require_translators(corpus)
    samples = counting.samples_of(corpus, protocol)
    counting.require_enough_text(corpus, samples, protocol)
    random = np.random.default_rng([protocol.seed, number])
    own = samples[samples["translator"] == random.choice(samples["translator"].unique().tolist())]
    for _ in range(8):  # a passage with nothing to go on teaches nothing
        drawn = _drawn(corpus, own.iloc[random.integers(len(own))], random)
        if len(clues(corpus, protocol, drawn)) >= ENOUGH_CLUES:
            break
    return drawn


def _drawn(corpus: Corpus, sample: pd.Series, random: np.random.Generator) -> Question:
    aligned = parallel_corpus(corpus)
    rows = aligned.rows_over([Cell(sample["text"], sample["start"], sample["end"])])
    rows = rows[random.integers(len(rows) // 2 + 1) % len(rows) :]
    rows = rows[: aligned.fitting(rows, CHARACTERS, 30)]
    first, last = (
        next(cell for cell in aligned.cells(row) if cell.text == sample["text"]) for row in rows[[0, -1]]
    )
    return Question(first._replace(end=last.end), rows.tolist(), int(sample.name))


def clues(corpus: Corpus, protocol: Protocol, asked: Question) -> list[Clue]:
    """The passage's features that most set its translator apart in the rest of the corpus."""
    samples = counting.samples_of(corpus, protocol)
    counts = counting.counts_of(corpus, protocol, DEFAULT_FEATURES)
    tokens, occurrences = counting.occurrences_of(corpus, protocol, DEFAULT_FEATURES)
    (first,), (stop,) = token_ranges(tokens, pd.DataFrame([asked.passage]))
    here = occurrences.take((occurrences.positions[:, 0] >= first) & (occurrences.positions[:, -1] < stop))
    found = counts.features[counts.features["feature"].isin(here.names[here.feature])]

    rest = (samples["passage"] != samples["passage"][asked.sample]).to_numpy()
    by_translator = pd.get_dummies(samples["translator"]).mul(rest, axis=0).astype(float)
    uses = by_translator.T.to_numpy() @ counts.matrix[:, found.index] + _SMOOTHING
    thousands = (by_translator.T @ samples["words"]).to_numpy() / 1000
    rates = uses / thousands[:, None]
    own = by_translator.columns == corpus.texts[asked.passage.text].translator
    ratio = rates[own][0] / rates[~own].max(axis=0)
    # The log rate ratio less two of its (Wald) standard errors, so that a handful of uses doesn't lead.
    lower_bound = np.log(ratio) - 2 * np.sqrt(1 / uses[own][0] + 1 / uses[~own].max(axis=0))

    records, covered = [], set[int]()
    for place in np.argsort(-lower_bound, kind="stable"):
        feature = found["feature"].iloc[place]
        positions = here.of(feature)
        if (
            lower_bound[place] > 0
            and ratio[place] >= LEAST_RATIO
            and covered.isdisjoint(positions.ravel().tolist())
        ):
            covered.update(positions.ravel().tolist())
            rate = (uses[:, place] - _SMOOTHING) / thousands
            hits = concordance.hits_at(tokens, positions)
            name = describe(DEFAULT_FEATURES, feature, tokens.language)
            records.append(Clue(feature, name, rate[own][0], rate[~own].max(), hits))
            if len(records) == MOST_CLUES:
                break
    return records
