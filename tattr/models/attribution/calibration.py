"""From a classifier's scores to probabilities, by how it scored works that it had not seen.

The scores are taken as normal, with a random effect for each work, and Bayes's rule gives the probabilities.
The constants were chosen on the corpora that docs/attribution.md names.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tattr.arrays import Bools, Floats, Ints

KEPT_IN_NEW_WORK = 0.7
"""A passage from a work that the model knows flatters it: a new work keeps this much of such a score."""
LEAST_WORK_EFFECT = (0.25, 0.45)
"""How far a whole work strays from the usual lead, as a share of that lead. Few works can't show less.
This pair and the next run from a corpus whose works can all be held out, to one where none can."""
SURPRISE = (0.004, 0.05)
"""The share of every answer that is spread evenly, for what the held-out texts could not show."""


@dataclass(frozen=True)
class Calibration:
    """A text's scores are its translator's usual lead, plus an effect of the work, plus each passage's noise."""

    lead: float
    between_works: float
    noise: float
    """Both are variances; this one is for a passage of `words`."""
    words: float
    within_works: float
    """The share of the held-out text that came from works which the model knew in part."""

    @classmethod
    def learn(cls, scores: Floats, labels: Ints, samples: pd.DataFrame, known_work: Bools) -> "Calibration":
        """`scores` are held out; `samples` needs `words` and `work`. Translators weigh the same."""
        count = scores.shape[1]
        weights = 1 / np.bincount(labels)[labels]
        target = np.eye(count)[labels] - 1 / count
        scores = scores - scores.mean(axis=1, keepdims=True)
        leads = (scores * target).sum(axis=1) / (1 - 1 / count)
        seen_lead = max(float(np.average(leads, weights=weights)), 0.0)
        errors = pd.DataFrame(scores - seen_lead * target)
        by_text = errors.groupby([labels, samples["work"].to_numpy()])
        shared, sizes = by_text.transform("mean").to_numpy(), by_text[0].transform("size").to_numpy()

        def variance(values: Floats) -> float:
            return float(np.average((values**2).sum(axis=1), weights=weights) / (count - 1))

        # A work's mean holds this share of its passages' noise. Near 1, the two can't be told apart.
        alone = float(np.average(1 / sizes, weights=weights))
        total = variance(errors.to_numpy())
        noise = min(variance(errors.to_numpy() - shared) / (1 - alone), total) if alone < 0.9 else total
        within_works = float(np.average(known_work, weights=weights))
        lead = seen_lead * float(np.interp(within_works, (0, 1), (1, KEPT_IN_NEW_WORK)))
        least = float(seen_lead * np.interp(within_works, (0, 1), LEAST_WORK_EFFECT)) ** 2 / 2
        return cls(
            lead, max(total - noise, least, 1e-12), noise, float(samples["words"].mean()), within_works
        )

    def evidence(self, scores: Floats, words: Floats | Ints) -> Floats:
        """Texts by translators: log-likelihoods, from each text's mean scores and its length."""
        variance = self.between_works + self.noise * self.words / np.maximum(words, 1)
        return np.asarray(self.lead * (scores - scores.mean(axis=1, keepdims=True)) / variance[:, None])

    def probabilities(self, scores: Floats, words: Floats | Ints) -> Floats:
        """Texts by translators, supposing that each text is by one of them."""
        evidence = self.evidence(scores, words)
        odds = np.exp(evidence - evidence.max(axis=1, keepdims=True))
        surprise = np.interp(self.within_works, (0, 1), SURPRISE)
        return np.asarray((1 - surprise) * odds / odds.sum(axis=1, keepdims=True) + surprise / odds.shape[1])
