"""Can the translators be told apart?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import pandas as pd

from tattr.analysis import counting
from tattr.analysis.accuracy import overlap
from tattr.corpus.text import Corpus
from tattr.datasets import folds
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.errors import InputError
from tattr.features.counts import Counts
from tattr.features.sets import DEFAULT_FEATURES, set_names, title_of
from tattr.models.classifiers import DEFAULT_CLASSIFIER, classifier_named
from tattr.models.evaluation import Evaluation, accuracy_of, judge
from tattr.runtime import cache
from tattr.runtime.parallel import spread


def evaluate(
    corpus: Corpus,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
    test: Corpus | None = None,
) -> Evaluation:
    """Cross-validate one model, or train it on `corpus` and test it on `test`.

    With `test`, the verdicts' `text` is a place in `joined(corpus, test)`.
    """
    return next(evaluate_all(corpus, protocol, [features], [classifier], test))


def evaluate_all(
    corpus: Corpus,
    protocol: Protocol,
    features: Sequence[str],
    classifiers: Sequence[str],
    test: Corpus | None = None,
) -> Iterator[Evaluation]:
    """Each feature set with each classifier, as they are finished."""
    features = ["+".join(set_names(choice)) for choice in features]
    for name in classifiers:
        classifier_named(name)
    counting.require_translators(corpus)

    def place(choice: str, name: str) -> cache.Entry:
        return cache.entry(evaluate_all, corpus, protocol, choice, name, test)

    def missing(choice: str) -> list[str]:
        return [name for name in classifiers if place(choice, name).load() is cache.MISSING]

    def row(choice: str) -> list[Evaluation]:
        with cache.alone(cache.entry(evaluate_all, corpus, protocol, choice, test)):
            results = {name: place(choice, name).load() for name in classifiers}
            if names := [name for name, result in results.items() if result is cache.MISSING]:
                for result in _evaluate(corpus, protocol, choice, names, test):
                    place(choice, result.classifier).store(result)
                    results[result.classifier] = result
        return list(results.values())

    if unfinished := [choice for choice in features if missing(choice)]:
        counting.annotate_for(joined(corpus, test), protocol, unfinished)
    if len(unfinished) < 2:
        yield from chain.from_iterable(map(row, features))
        return
    plan_of(corpus, protocol, test)  # before the threads, which can't report its progress
    rows = spread(row, features, label="Testing on unseen text", total=len(features), threads=True)
    yield from chain.from_iterable(rows)


def is_evaluated(
    corpus: Corpus, protocol: Protocol, features: str, classifier: str, test: Corpus | None
) -> bool:
    """Whether `evaluate` would answer at once."""
    return cache.entry(evaluate_all, corpus, protocol, features, classifier, test).load() is not cache.MISSING


def joined(corpus: Corpus, test: Corpus | None) -> Corpus:
    """The training texts, then the test texts."""
    if test is None:
        return corpus
    return replace(corpus, texts=corpus.texts + test.texts, row_edits=corpus.row_edits + test.row_edits)


def plan_of(
    corpus: Corpus, protocol: Protocol, test: Corpus | None = None
) -> tuple[pd.DataFrame, folds.Plan]:
    """The samples, and the folds that a model is judged by."""
    counting.require_translators(corpus)
    samples = counting.samples_of(joined(corpus, test), protocol)
    tested = (samples["text"] >= len(corpus.texts)).to_numpy()
    counting.require_enough_text(corpus, samples[~tested], protocol)
    if test is None:
        plan = folds.cross_validation(samples, protocol)
        return samples, plan if protocol.content_apart else overlap.without_repeats(plan, samples, corpus)
    if not samples["label"][tested].isin(corpus.translators).any():
        raise InputError(
            f"The test corpus has no sample by {' or '.join(corpus.translators)}. "
            "Check that it has enough text, and that its translators' names are spelt the same."
        )
    return samples, overlap.unseen_test(samples, tested, joined(corpus, test), protocol)


def _evaluate(
    corpus: Corpus, protocol: Protocol, features: str, classifiers: Sequence[str], test: Corpus | None
) -> Iterator[Evaluation]:
    samples, plan = plan_of(corpus, protocol, test)
    whole = joined(corpus, test)
    counts = counting.counts_of(whole, protocol, features)
    # Plain accuracy can be had by always naming the commonest of the tested translators.
    tested = pd.concat(samples["label"].iloc[fold.test] for fold in plan.folds)
    shares = tested.value_counts(normalize=True)
    chance = (
        1 / len(corpus.translators) if protocol.balance_classes or len(shares) == 1 else float(shares.max())
    )
    return evaluations(counts, samples, plan, features, classifiers, protocol, whole.cache_key, chance)


def evaluations(
    counts: Counts,
    samples: pd.DataFrame,
    plan: folds.Plan,
    features: str,
    classifiers: Sequence[str],
    protocol: Protocol,
    inputs: str,
    chance: float,
) -> Iterator[Evaluation]:
    """Judge samples that are counted already, whatever they came from."""
    label = f"Testing on unseen text: {title_of(features).lower()}"
    for name, verdicts in zip(
        classifiers, judge(counts, samples, plan, classifiers, protocol, label), strict=True
    ):
        accuracy, low, high = accuracy_of(verdicts, protocol)
        yield Evaluation(
            features=features,
            classifier=name,
            protocol=protocol,
            inputs=inputs,
            accuracy=accuracy,
            low=low,
            high=high,
            chance=chance,
            held_out=plan.held_out,
            verdicts=verdicts,
            left_out=plan.left_out,
        )
