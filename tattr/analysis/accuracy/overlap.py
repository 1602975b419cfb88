"""Keeping a model from learning the texts that it is tested on."""

from dataclasses import replace

import numpy as np
import pandas as pd

from tattr.alignment.align import align
from tattr.analysis.accuracy.verdicts import work_of
from tattr.arrays import Bools, Ints
from tattr.corpus.text import Corpus
from tattr.datasets.folds import LeftOut, Plan, train_and_test
from tattr.datasets.protocol import Protocol
from tattr.errors import InputError


def unseen_test(samples: pd.DataFrame, tested: Bools, corpus: Corpus, protocol: Protocol) -> Plan:
    """Learn from the samples that are not `tested`. `corpus` has the texts of both sides.

    With content apart, the folds hold out every version of a tested passage. Otherwise a translation that is
    on both sides leaves the training texts; or the test, if its translator has nothing else to learn from.
    """
    plan = train_and_test(samples, tested, protocol)
    is_tested = np.isin(np.arange(len(samples)), np.concatenate([fold.test for fold in plan.folds]))
    untested = np.zeros(len(samples), dtype=bool)
    if not protocol.content_apart:
        translation = _translations(corpus)[samples["text"]]
        shared = np.isin(translation, translation[is_tested]) & np.isin(translation, translation[~tested])
        has_other = samples["translator"].isin(samples["translator"][~tested & ~shared]).to_numpy()
        needed = np.isin(translation, translation[~tested & ~has_other])
        untested = is_tested & needed
        plan = plan.without(untested | (shared & ~tested & ~needed))
        if not plan.folds:
            raise InputError(
                "Every test text is also a training text, and the model has nothing else to learn from. "
                "Test on other texts, or let Tattr hold out each part in turn."
            )
    times_learned = np.bincount(np.concatenate([fold.train for fold in plan.folds]), minlength=len(samples))
    unlearned = ~tested & (times_learned < len(plan.folds))
    left_out = LeftOut(_titles(samples[unlearned], corpus), _titles(samples[untested], corpus))
    return replace(plan, left_out=left_out)


def without_repeats(plan: Plan, samples: pd.DataFrame, corpus: Corpus) -> Plan:
    """Shuffled folds would test one copy of a translation on another, so only the longest is kept."""
    checksums = {text.checksum for text in corpus.texts}
    titles = {(text.translator, work_of(text), text.part) for text in corpus.texts}
    if len(checksums) == len(titles) == len(corpus.texts):  # no sign of a copy: spare the aligner
        return plan
    words = samples.groupby("text")["words"].sum()
    longest = words.groupby(_translations(corpus)[words.index]).idxmax()
    repeated = ~samples["text"].isin(longest).to_numpy()
    return replace(plan.without(repeated), left_out=LeftOut(as_repeats=_titles(samples[repeated], corpus)))


def _translations(corpus: Corpus) -> Ints:
    """For each text, a number that it shares with its copies and other editions, whole or in part."""
    number: Ints = np.unique([text.checksum for text in corpus.texts], return_inverse=True)[1]
    for copies in align(corpus).copies:
        number[np.isin(number, number[list(copies)])] = number[copies[0]]
    return number


def _titles(samples: pd.DataFrame, corpus: Corpus) -> tuple[str, ...]:
    return tuple(dict.fromkeys(work_of(corpus.texts[place]) for place in samples["text"].unique()))
