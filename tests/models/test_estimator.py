import pickle

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_predict, cross_val_score
from sklearn.svm import SVC

from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.models.classifiers import CLASSIFIERS
from tests.models.tables import table_of

CODES, WORKS = np.arange(48) % 3, np.arange(48) // 12
LABELS = np.array(["Cole", "Ames", "Bell"])[CODES]
COUNTS = np.random.default_rng(0).poisson(5 + 40 * np.eye(5)[CODES])
TABLE = table_of(COUNTS, work=WORKS)
every_classifier = pytest.mark.parametrize("kind", CLASSIFIERS.values(), ids=CLASSIFIERS)


@every_classifier
@pytest.mark.parametrize("protocol", [CONTROLLED, PUBLISHED], ids=["controlled", "published"])
def test_scikit_learn_can_cross_validate_it(kind, protocol):
    found = cross_val_predict(kind(protocol), TABLE, LABELS, groups=WORKS, cv=GroupKFold(2))
    assert found.tolist() == LABELS.tolist()


@every_classifier
def test_a_clone_keeps_the_settings_and_a_pickle_what_was_learned(kind):
    model = kind(PUBLISHED).fit(TABLE, LABELS)
    fresh = clone(model)
    assert is_classifier(fresh)
    assert vars(fresh) == {"protocol": PUBLISHED}
    assert model.weights_.shape == (3, 5)
    assert (pickle.loads(pickle.dumps(model)).class_scores(TABLE) == model.class_scores(TABLE)).all()


@every_classifier
def test_with_two_classes_a_positive_decision_is_for_the_second(kind):
    two = CODES < 2
    assert cross_val_score(kind(), TABLE[two], LABELS[two], cv=2, scoring="roc_auc").tolist() == [1, 1]


def test_a_search_can_set_the_protocol():
    search = GridSearchCV(CLASSIFIERS["lr"](), {"protocol": [PUBLISHED]}, cv=2).fit(TABLE, LABELS)
    assert (search.best_estimator_.protocol, search.best_score_) == (PUBLISHED, 1)


def test_the_published_machine_votes_as_libsvm_does():
    known, unseen = np.random.default_rng(1).poisson(9, (2, 48, 5))
    plain = SVC(kernel="linear").fit(known / known.std(axis=0), LABELS).predict(unseen / known.std(axis=0))
    found = CLASSIFIERS["svc"](PUBLISHED).fit(table_of(known), LABELS).predict(table_of(unseen))
    assert found.tolist() == plain.tolist()
