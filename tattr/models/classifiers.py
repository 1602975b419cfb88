"""The classifiers. One entry here makes a classifier appear on every page and in every command."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from tattr.arrays import Floats, Ints
from tattr.datasets.protocol import Protocol
from tattr.errors import InputError
from tattr.models.delta import DELTAS, Delta, nearness

CONTRAST = DEFAULT_CLASSIFIER = "contrast"
LARGEST_KERNEL = 8000
"""With more samples a table of all their products is too large, so libsvm works them out as it goes."""


class Input(Enum):
    """What a classifier is given for each sample and feature."""

    COUNTS = auto()
    RATES = auto()
    """Counts a word; under the published protocol, raw counts."""
    RELATIVE = auto()
    """Counts a word under either protocol."""
    STANDARD = auto()
    """Square roots of rates, standardised; under the published protocol, counts of unit variance."""


@dataclass(frozen=True)
class Fitted:
    scores: Callable[[Floats], Floats]
    """From samples by features to samples by classes. The highest score is the verdict."""
    weights: Floats
    """Classes by features: how much each feature speaks for each class."""


@dataclass(frozen=True)
class Classifier:
    title: str
    description: str
    input: Input
    fit: Callable[[Floats, Ints, Protocol], Fitted] | None
    """None for the contrast model, which needs the features' names too: see `train_contrast`."""
    signed: bool = True
    """False where the weights are importances, the same for every class."""
    by_text: bool = False
    """Its classes are the known texts, and a translator scores as the best of theirs."""


def linear(weights: Floats, intercepts: Floats) -> Fitted:
    if len(weights) == 1:
        weights, intercepts = np.vstack([-weights, weights]), np.append(-intercepts, intercepts)
    return Fitted(lambda inputs: inputs @ weights.T + intercepts, weights)


def _logistic_regression(inputs: Floats, labels: Ints, protocol: Protocol) -> Fitted:
    from sklearn.linear_model import LogisticRegression

    if protocol.regularised:
        model = LogisticRegression(C=0.01, class_weight="balanced", max_iter=200, tol=1e-3).fit(
            inputs, labels
        )
        return linear(model.coef_, model.intercept_)
    classes = np.unique(labels)
    rivals: list[Any] = [
        LogisticRegression(solver="liblinear", random_state=protocol.seed).fit(inputs, labels == each)
        for each in (classes[1:] if len(classes) == 2 else classes)
    ]
    return linear(np.vstack([one.coef_ for one in rivals]), np.hstack([one.intercept_ for one in rivals]))


def _support_vectors(inputs: Floats, labels: Ints, protocol: Protocol) -> Fitted:
    from sklearn.svm import SVC, LinearSVC

    if protocol.regularised:
        primal = LinearSVC(C=0.001, class_weight="balanced", dual=False, tol=0.03).fit(inputs, labels)
        return linear(primal.coef_, primal.intercept_)
    if len(inputs) > LARGEST_KERNEL:
        model = SVC(kernel="linear").fit(inputs, labels)
    else:  # the same model: libsvm's own dot products are many times slower than one matrix product
        model = SVC(kernel="precomputed").fit(inputs @ inputs.T, labels)
    count = len(model.classes_)
    pairs = list(combinations(range(count), 2))
    support, owner = inputs[model.support_], labels[model.support_]
    planes = np.stack(
        [
            (model.dual_coef_[second - 1] * (owner == first) + model.dual_coef_[first] * (owner == second))
            @ support
            for first, second in pairs
        ]
    )
    if count == 2:
        return linear(planes, model.intercept_)
    firsts, seconds = (np.eye(count)[list(side)] for side in zip(*pairs, strict=True))

    def votes(unseen: Floats) -> Floats:
        wins = unseen @ planes.T + model.intercept_ > 0
        return np.asarray(wins @ firsts + ~wins @ seconds)

    return Fitted(votes, (firsts - seconds).T @ planes / (count - 1))


def _naive_bayes(inputs: Floats, labels: Ints, protocol: Protocol) -> Fitted:
    """Multinomial, with one added to every count."""
    from sklearn.naive_bayes import MultinomialNB

    model = MultinomialNB(fit_prior=not protocol.balance_classes).fit(inputs, labels)
    return linear(model.feature_log_prob_ - model.feature_log_prob_.mean(axis=0), model.class_log_prior_)


def _decision_tree(inputs: Floats, labels: Ints, protocol: Protocol) -> Fitted:
    from sklearn.tree import DecisionTreeClassifier

    balance = "balanced" if protocol.balance_classes else None
    model = DecisionTreeClassifier(class_weight=balance, random_state=protocol.seed)
    model.fit(inputs.astype(np.float32), labels, check_input=False)
    return Fitted(
        lambda unseen: model.predict_proba(unseen.astype(np.float32), check_input=False),
        np.tile(model.tree_.compute_feature_importances(), (len(model.classes_), 1)),
    )


def _delta(delta: Delta, inputs: Floats, labels: Ints, protocol: Protocol) -> Fitted:
    return Fitted(*nearness(delta, inputs, labels))


PAPER_CLASSIFIERS = {
    "svc": Classifier(
        "Support vector machine",
        "Draws the widest border between translators.",
        Input.STANDARD,
        _support_vectors,
    ),
    "nb": Classifier(
        "Naive Bayes", "Asks who is likeliest to use these features.", Input.COUNTS, _naive_bayes
    ),
    "dt": Classifier(
        "Decision tree", "Asks a few yes-or-no questions.", Input.RATES, _decision_tree, signed=False
    ),
    "lr": Classifier(
        "Logistic regression", "Adds up a weight for each feature.", Input.STANDARD, _logistic_regression
    ),
}

CLASSIFIERS = {
    CONTRAST: Classifier(
        "Contrast model",
        "Adds up many small habits, and above all choices such as “upon” for “on”.",
        Input.COUNTS,
        None,
    ),
    **PAPER_CLASSIFIERS,
    **{
        name: Classifier(delta.title, delta.description, Input.RELATIVE, partial(_delta, delta), by_text=True)
        for name, delta in DELTAS.items()
    },
}


def classifier_named(name: str) -> Classifier:
    if name not in CLASSIFIERS:
        raise InputError(f"There is no classifier “{name}”. Choose from: {', '.join(CLASSIFIERS)}.")
    return CLASSIFIERS[name]
