"""Everything learned from a corpus in order to judge unknown texts, and the rule that gives a verdict.

A panel is the models of a cross-validation, kept so that any passage can be judged by one that has not seen
it. The thresholds were set on splits of the Bibles, Don Quixote and Europarl's speakers.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import fmean

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.arrays import Floats, Ints
from tattr.datasets.folds import Fold, cross_validation
from tattr.datasets.protocol import Protocol
from tattr.features.counts import Counts
from tattr.models.attribution.calibration import Calibration
from tattr.models.attribution.open_set import Choices, OpenSetModel, columns_named
from tattr.models.estimator import CountTable, Model
from tattr.models.evaluation import fold_models
from tattr.models.verdicts import Band, Doubt, first_doubt

ALL = -1
"""In place of a fold: the model that has learned the whole corpus."""
SURE = 0.9
"""The probability that a name needs."""
LEAST_FIT = 0.2
"""The fit that a name needs, however long the text."""
FIT_UNTRIED = 0.4
"""And so much more where the choices are not those that LEAST_FIT was set on. Set on the Gospels."""
CLEAR = 3.0
"""The log-odds by which a text must pass either line: 20 to 1. This is what holds back a short text."""
FEWEST_WORDS = 200
LENGTHS = (500, 1000, 2000, 3000, 5000, 10_000, 20_000)
MOSTLY = 0.8
"""One of LENGTHS is enough if this share of the held-out excerpts so long are named rightly."""
EXCERPTS_TRIED = 40


class Verdict(StrEnum):
    NAMED = "named"
    UNDECIDED = "undecided"
    NONE = "none"


@dataclass(frozen=True)
class Windows:
    """Stretches of a text, each scored by a model that has not seen what it renders."""

    scores: Floats
    ways: Floats
    """Their `Choices.count`."""
    words: Ints
    fold: Ints

    def take(self, rows: Ints | slice) -> "Windows":
        return Windows(self.scores[rows], self.ways[rows], self.words[rows], self.fold[rows])


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    doubt: Doubt
    """Why the leader is not named."""
    leader: str
    probabilities: dict[str, float]
    """Supposing that the text is by one of the candidates."""
    fits: dict[str, float]
    """How well its choices fit each: 0 is no better than a stranger's, and about 1 is as well as can be."""
    band: Band
    """At this length, the fit below which a translator is ruled out, and the fit that a name needs."""
    words: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Panel:
    translators: tuple[str, ...]
    samples: pd.DataFrame
    """With the `fold` that holds each out."""
    features: pd.DataFrame
    """The `set` and `feature` of each column that any of the models uses."""
    rates: Floats
    """Translators by features, per word."""
    models: tuple[Model, ...]
    open_set: tuple[OpenSetModel, ...]
    """Like `models`, one for each fold and then one for ALL."""
    calibration: Calibration
    held_out: pd.DataFrame
    """For each translator's each work: its first `text`, its `translator` and its `fit` when held out."""
    named_share: dict[int, float]
    """By length in words, the share of held-out excerpts that were named rightly."""

    @property
    def enough_words(self) -> int | None:
        return min((words for words, share in self.named_share.items() if share >= MOSTLY), default=None)

    def lay_out(self, counts: Counts) -> Counts:
        """Another text's counts, in the models' columns."""
        by_set = self.features.groupby("set", sort=False)["feature"]
        parts = [columns_named(counts, pd.Index(names), str(set_name)) for set_name, names in by_set]
        return Counts(sparse.csr_array(sparse.hstack(parts, format="csr")), self.features, counts.language)

    def score(self, table: CountTable, style: Counts, fold: Ints) -> Windows:
        scores = np.zeros((len(fold), len(self.translators)))
        for each in np.unique(fold):
            model, rows = self.models[each], fold == each
            found = model.classifier.class_scores(table[rows].with_columns(model.columns))
            scores[rows] = _for_all(found, model, self.translators)
        return Windows(scores, self.open_set[ALL].choices.count(style), table.words, fold)

    def judge(self, windows: Windows, *, wary: bool = False) -> Judgement:
        """`wary` is for a text of a kind that the held-out works can't speak for: it must fit twice as well."""
        words = int(windows.words.sum())
        mean = np.average(windows.scores, axis=0, weights=windows.words)
        probabilities = self.calibration.probabilities(mean[None], np.array([words]))[0]
        leader = int(mean.argmax())
        fits, weight = _fits(self.open_set, windows)
        line = LEAST_FIT * (2 if wary else 1)
        caution = 0 if self.open_set[ALL].choices.are_tried else FIT_UNTRIED
        # One work can't show how far a translator's choices range, so then it takes more to rule them out.
        floor = np.interp(1 if wary else self.calibration.within_works, (0, 1), (line / 2, -LEAST_FIT))
        band = Band(float(floor - CLEAR / weight), line + caution + CLEAR / weight)
        doubts = {
            Doubt.SHORT: words < FEWEST_WORDS,
            Doubt.CLOSE: probabilities[leader] < SURE,
            Doubt.UNLIKE: fits[leader] < max(band.high, fits.max()),
        }
        doubt = Doubt(first_doubt(doubts).item())
        verdict = Verdict.UNDECIDED if doubt else Verdict.NAMED
        if doubt is not Doubt.SHORT and fits.max() < band.low:
            verdict = Verdict.NONE
        return Judgement(
            verdict,
            doubt,
            self.translators[leader],
            dict(zip(self.translators, probabilities.tolist(), strict=True)),
            dict(zip(self.translators, fits.tolist(), strict=True)),
            band,
            words,
        )


def learn(counts: Counts, style: Counts, samples: pd.DataFrame, classifier: str, protocol: Protocol) -> Panel:
    """`counts` are the classifier's and `style` is that set's. Both have a row for each sample."""
    choices = Choices.for_corpus(style)
    ways = choices.count(style)
    labels, names = pd.factorize(samples["translator"], sort=True)
    translators, work = tuple(names), samples["work"].to_numpy()
    folds = [*cross_validation(samples, protocol).folds, Fold(np.arange(len(samples)), np.arange(1))]
    scores = np.zeros((len(samples), len(translators)))
    fold_of, known_work = np.zeros(len(samples), dtype=np.int64), np.zeros(len(samples), dtype=bool)
    models, open_set = list[Model](), list[OpenSetModel]()
    trained = fold_models(counts, samples, folds, [classifier], protocol, "Learning from held-out works")
    for fold, (model,), (found,) in trained:
        if fold is not folds[ALL]:
            scores[fold.test], fold_of[fold.test] = _for_all(found, model, translators), len(models)
            known_work[fold.test] = np.isin(work[fold.test], work[fold.train])
        models.append(model)
        rows = fold.train
        open_set.append(OpenSetModel.learn(ways[rows], samples.iloc[rows], labels[rows], len(names), choices))

    used = np.unique(np.concatenate([model.columns for model in models]))
    windows = Windows(scores, ways, samples["words"].to_numpy(), fold_of)
    texts = list(samples.groupby(["translator", "work"]).indices.values())
    members = sparse.csr_array(labels == np.arange(len(names))[:, None], dtype=np.float32)
    panel = Panel(
        translators=translators,
        samples=samples.assign(fold=fold_of, known_work=known_work),
        features=counts.features.iloc[used].reset_index(drop=True),
        rates=(members @ counts.matrix[:, used]).toarray() / (members @ windows.words)[:, None],
        models=tuple(replace(model, columns=np.searchsorted(used, model.columns)) for model in models),
        open_set=tuple(open_set),
        calibration=Calibration.learn(scores, labels, samples, known_work),
        held_out=samples.iloc[[rows[0] for rows in texts]][["text", "translator"]].assign(
            fit=[_fits(open_set, windows.take(rows))[0][labels[rows[0]]] for rows in texts]
        ),
        named_share={},
    )
    return replace(panel, named_share=_named_share(panel, windows, texts))


def _fits(open_set: Sequence[OpenSetModel], windows: Windows) -> tuple[Floats, float]:
    """Each translator's fit, and the log-odds that a fit of 1 is worth for a text of this length."""
    folds = np.unique(windows.fold)
    parts = [open_set[fold].log_odds(windows.ways[windows.fold == fold].sum(axis=0)) for fold in folds]
    found, expected = np.sum(parts, axis=0)
    # The parts of one text are of one work, so together they are worth less than their sum.
    whole = open_set[folds[0]].log_odds(windows.ways.sum(axis=0)).expected if len(folds) > 1 else expected
    return found / np.maximum(expected, 1e-6), max(float(whole.mean()), 1e-6)


def _named_share(panel: Panel, windows: Windows, texts: list[Ints]) -> dict[int, float]:
    """`texts` lists the rows of `windows` that each translation has."""
    truth, shares = panel.samples["translator"].to_numpy(), dict[int, float]()
    for words in LENGTHS:
        size = round(words / panel.calibration.words)
        if words >= 0.75 * panel.calibration.words:
            excerpts = [rows[at : at + size] for rows in texts for at in range(0, len(rows) - size + 1, size)]
            tried = excerpts[:: len(excerpts) // EXCERPTS_TRIED + 1]
            judged = [(panel.judge(windows.take(rows)), truth[rows[0]]) for rows in tried]
            if judged:
                shares[words] = fmean(
                    each.verdict is Verdict.NAMED and each.leader == by for each, by in judged
                )
    return shares


def _for_all(scores: Floats, model: Model, translators: tuple[str, ...]) -> Floats:
    """A translator whom the model never met scores as its least likely one."""
    full = np.tile(scores.min(axis=1, keepdims=True), len(translators))
    full[:, [translators.index(name) for name in model.classifier.classes_]] = scores
    return full
