"""The four classifiers of Caballero et al. (2021), and the list of them all.

One entry in CLASSIFIERS makes a classifier appear on every page and in every command.
"""

from abc import abstractmethod
from itertools import combinations

import numpy as np

from tattr.arrays import Floats, Ints
from tattr.datasets.protocol import Protocol
from tattr.errors import InputError
from tattr.models.contrast import ContrastModel
from tattr.models.delta import DELTAS
from tattr.models.estimator import Classifier, CountTable

LARGEST_KERNEL = 8000
"""With more samples a table of all their products is too large, so libsvm works them out as it goes."""


class _FromScikitLearn(Classifier):
    """Scores as a linear model does, unless a subclass says otherwise."""

    @classmethod
    def method(cls, protocol: Protocol) -> str:
        basis = "with the translators weighted equally" if protocol.balance_classes else "on raw counts"
        return f"“{cls.title}” (scikit-learn; Pedregosa et al. 2011), {basis}"

    def _inputs(self, table: CountTable) -> Floats:
        return table.rates(self.protocol) if self.protocol.relative_rates else table.dense(self.protocol)

    def _training_inputs(self, table: CountTable) -> Floats:
        return self._inputs(table)

    @abstractmethod
    def _learn(self, inputs: Floats, labels: Ints) -> None: ...

    def _fit(self, table: CountTable, labels: Ints) -> None:
        from sklearn import config_context

        with config_context(assume_finite=True, skip_parameter_validation=True):  # checks outlast small fits
            self._learn(self._training_inputs(table), labels)

    def _keep(self, weights: Floats, intercepts: Floats) -> None:
        """With two classes scikit-learn gives only the second's row."""
        if len(weights) == 1:
            weights, intercepts = np.vstack([-weights, weights]), np.append(-intercepts, intercepts)
        self.weights_, self.intercepts_ = weights, intercepts

    def class_scores(self, table: CountTable) -> Floats:
        return np.asarray(self._inputs(table) @ self.weights_.T + self.intercepts_)


class _Standardised(_FromScikitLearn):
    """Takes z-scores of the square roots of rates; under the published protocol, counts of unit variance."""

    def _unscaled(self, table: CountTable) -> Floats:
        values = super()._inputs(table)
        return np.sqrt(values) if self.protocol.regularised else values

    def _inputs(self, table: CountTable) -> Floats:
        return np.asarray((self._unscaled(table) - self.centre_) / self.spread_)

    def _training_inputs(self, table: CountTable) -> Floats:
        values = self._unscaled(table)
        spread = values.std(axis=0)
        self.centre_ = values.mean(axis=0) if self.protocol.regularised else 0.0
        self.spread_ = np.where(spread > 1e-6, spread, 1)
        return np.asarray((values - self.centre_) / self.spread_)

    def contributions(self, table: CountTable) -> Floats:
        return np.asarray(self.weights_ * self._inputs(table).mean(axis=0))


class Logistic(_Standardised):
    title = "Logistic regression"
    description = "Adds up a weight for each feature."

    def _learn(self, inputs: Floats, labels: Ints) -> None:
        from sklearn.linear_model import LogisticRegression

        if self.protocol.regularised:
            model = LogisticRegression(C=0.01, class_weight="balanced", max_iter=200, tol=1e-3)
            models = [model.fit(inputs, labels)]
        else:  # each class against the rest
            count, seed = len(self.classes_), self.protocol.seed
            models = [
                LogisticRegression(solver="liblinear", random_state=seed).fit(inputs, labels == label)
                for label in ([1] if count == 2 else range(count))
            ]
        self._keep(np.vstack([one.coef_ for one in models]), np.hstack([one.intercept_ for one in models]))


class SupportVectors(_Standardised):
    """Under the published protocol, libsvm draws a plane between each pair of classes, and the planes vote."""

    title = "Support vector machine"
    description = "Draws the widest border between translators."

    def _learn(self, inputs: Floats, labels: Ints) -> None:
        from sklearn.svm import SVC, LinearSVC

        if self.protocol.regularised:
            model = LinearSVC(C=0.001, class_weight="balanced", dual=False, tol=0.03).fit(inputs, labels)
            return self._keep(model.coef_, model.intercept_)
        if len(inputs) > LARGEST_KERNEL:
            model = SVC(kernel="linear").fit(inputs, labels)
        else:  # the same model: libsvm's own dot products are many times slower than one matrix product
            model = SVC(kernel="precomputed").fit(inputs @ inputs.T, labels)
        count = len(self.classes_)
        pairs = list(combinations(range(count), 2))
        support, owner, dual = inputs[model.support_], labels[model.support_], model.dual_coef_
        self.planes_ = np.stack(
            [(dual[b - 1] * (owner == a) + dual[a] * (owner == b)) @ support for a, b in pairs]
        )
        self.firsts_, self.seconds_ = np.eye(count)[np.transpose(pairs)]  # pairs by classes
        by_class = (self.firsts_ - self.seconds_).T @ self.planes_ / (count - 1)
        return self._keep(self.planes_ if count == 2 else by_class, model.intercept_)

    def class_scores(self, table: CountTable) -> Floats:
        if self.protocol.regularised or len(self.classes_) == 2:
            return super().class_scores(table)
        first_wins = self._inputs(table) @ self.planes_.T + self.intercepts_ > 0
        return np.asarray(first_wins @ self.firsts_ + ~first_wins @ self.seconds_)


class NaiveBayes(_FromScikitLearn):
    """Multinomial, with one added to every count."""

    title = "Naive Bayes"
    description = "Asks who is likeliest to use these features."

    def _inputs(self, table: CountTable) -> Floats:
        return table.dense(self.protocol)

    def _learn(self, inputs: Floats, labels: Ints) -> None:
        from sklearn.naive_bayes import MultinomialNB

        model = MultinomialNB(fit_prior=not self.protocol.balance_classes).fit(inputs, labels)
        self._keep(model.feature_log_prob_ - model.feature_log_prob_.mean(axis=0), model.class_log_prior_)


class DecisionTree(_FromScikitLearn):
    title = "Decision tree"
    description = "Asks a few yes-or-no questions."
    signed = False

    def _learn(self, inputs: Floats, labels: Ints) -> None:
        from sklearn.tree import DecisionTreeClassifier

        balance = "balanced" if self.protocol.balance_classes else None
        self.model_ = DecisionTreeClassifier(class_weight=balance, random_state=self.protocol.seed)
        self.model_.fit(inputs.astype(np.float32), labels, check_input=False)
        self.weights_ = np.tile(self.model_.tree_.compute_feature_importances(), (len(self.classes_), 1))

    def class_scores(self, table: CountTable) -> Floats:
        inputs = self._inputs(table).astype(np.float32)
        return np.asarray(self.model_.predict_proba(inputs, check_input=False))


DEFAULT_CLASSIFIER = "contrast"
PAPER_CLASSIFIERS = {"svc": SupportVectors, "nb": NaiveBayes, "dt": DecisionTree, "lr": Logistic}
CLASSIFIERS: dict[str, type[Classifier]] = {"contrast": ContrastModel, **PAPER_CLASSIFIERS, **DELTAS}


def classifier_named(name: str) -> type[Classifier]:
    if name not in CLASSIFIERS:
        raise InputError(f"There is no classifier “{name}”. Choose from: {', '.join(CLASSIFIERS)}.")
    return CLASSIFIERS[name]
