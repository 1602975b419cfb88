"""Can the translators be told apart?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import pandas as pd

from tattr.analysis import counting
from tattr.analysis.accuracy import overlap
from tattr.corpus.text import Corpus
from tattr.datasets import folds
from tattr.datasets.dataset import Dataset
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.errors import InputError
from tattr.features.sets import DEFAULT_FEATURES, set_names
from tattr.models.classifiers import DEFAULT_CLASSIFIER, classifier_named
from tattr.models.evaluation import Evaluation, cross_validate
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
                for result in cross_validate(dataset_of(corpus, protocol, choice, test), names):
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


def dataset_of(corpus: Corpus, protocol: Protocol, features: str, test: Corpus | None = None) -> Dataset:
    """With folds that never test a model on a copy of what it learned from."""
    _, plan = plan_of(corpus, protocol, test)
    whole = counting.dataset_of(joined(corpus, test), protocol, features)
    return replace(whole, classes=corpus.translators, own_plan=plan)
