"""The General Impostors method with stylo's defaults: a baseline for "none of these"."""

from dataclasses import replace

import numpy as np

from tattr.analysis.profiles.frequencies import frequency_table
from tattr.models.delta import DELTAS, ZScores

WORDS = 300
ROUNDS = 100


def impostor_scores(corpus, unknown):
    """For each translator, the share of rounds in which one of their texts is nearer than any impostor's.

    A round uses half of the words and half of the other translators' texts, with Burrows's Delta.
    """
    together = replace(corpus, texts=(*corpus.texts, replace(unknown, name="unknown")))
    table = frequency_table(together, most=WORDS).to_numpy().T
    z_scores = ZScores.learn(table[:-1])(table)
    labels, chance = np.array([text.translator for text in corpus.texts]), np.random.default_rng(0)
    wins = dict.fromkeys(corpus.translators, 0)
    for _ in range(ROUNDS):
        half = z_scores[:, chance.choice(table.shape[1], table.shape[1] // 2, replace=False)]
        distances = DELTAS["burrows"].distances(half[-1:], half[:-1])[0]
        for name in wins:
            others = distances[labels != name]
            drawn = chance.choice(others, max(len(others) // 2, 1), replace=False)
            wins[name] += distances[labels == name].min() < drawn.min()
    return {name: count / ROUNDS for name, count in wins.items()}
