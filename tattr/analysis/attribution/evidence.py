"""The features that pushed a verdict each way, and where they stand in the text."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tattr.analysis import concordance, counting
from tattr.analysis.attribution.scoring import Scored, alone
from tattr.arrays import Floats
from tattr.corpus.text import Text
from tattr.datasets.protocol import Protocol
from tattr.features.readable import describe
from tattr.models.attribution.panel import Judgement
from tattr.models.fingerprints import PER

CLUES_A_SIDE = 10


@dataclass(frozen=True, repr=False)
class Clues:
    sides: tuple[str, str]
    """The leader and the runner-up."""
    table: pd.DataFrame
    """`set`, `feature`, `name`, whom it `favours`, its `push` as a share of all the pushing either way, its
    `count` and `rate` in the text, and whether it tells by being `frequent` rather than scarce."""
    usual: pd.DataFrame
    """For each row of `table`, each translator's rate. Rates are per 10,000 words."""
    hits: pd.DataFrame
    """Each with its `clue`, a row of `table`."""


def clues_of(text: Text, scored: Scored, judgement: Judgement, protocol: Protocol) -> Clues | None:
    """None if the classifier's score is no sum over its features."""
    panel, odds = scored.panel, judgement.probabilities
    sides = judgement.leader, max((name for name in odds if name != judgement.leader), key=odds.__getitem__)
    if (push := _pushes(scored, sides)) is None:
        return None
    order = np.argsort(-push, kind="stable")
    first, second = order[:CLUES_A_SIDE], order[::-1][:CLUES_A_SIDE]
    columns = np.append(first[push[first] > 0], second[push[second] < 0])
    counts = scored.table.counts.matrix.sum(axis=0)[columns].astype(np.int64)
    usual = pd.DataFrame(PER * panel.rates[:, columns].T, columns=list(panel.translators))
    is_for = push[columns] > 0
    table = panel.features.iloc[columns].reset_index(drop=True)
    table = table.assign(
        name=[
            describe(kind, name, text.language)
            for kind, name in zip(table["set"], table["feature"], strict=True)
        ],
        favours=np.where(is_for, *sides),
        push=np.abs(push[columns]) / max(np.abs(push).sum(), 1e-12),
        count=counts,
        rate=PER * counts / judgement.words,
        frequent=((usual[sides[0]] > usual[sides[1]]) == is_for) & (counts > 0),
    )
    return Clues(sides, table, usual, _hits(text, table, protocol))


def _pushes(scored: Scored, sides: tuple[str, str]) -> Floats | None:
    """What each feature adds to the first translator's lead over the second."""
    folds, push = scored.windows.fold, np.zeros(scored.table.shape[1])
    for fold in np.unique(folds):
        model = scored.panel.models[fold]
        table = scored.table[folds == fold].with_columns(model.columns)
        if (parts := model.classifier.contributions(table)) is None:
            return None
        by_name = dict(zip(model.classifier.classes_, parts, strict=True))
        push[model.columns] += table.words.sum() * (by_name.get(sides[0], 0) - by_name.get(sides[1], 0))
    return push


def _hits(text: Text, table: pd.DataFrame, protocol: Protocol) -> pd.DataFrame:
    found = []
    for set_name, clues in table.groupby("set"):
        tokens, occurrences = counting.occurrences_of(alone(text), protocol, str(set_name))
        for clue, feature in clues["feature"].items():
            found.append(concordance.hits_at(tokens, occurrences.of(feature)).assign(clue=clue))
    return pd.concat(found or [concordance.NO_HITS.assign(clue=0)], ignore_index=True)
