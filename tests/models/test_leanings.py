import numpy as np
import pandas as pd
from scipy import sparse

from tattr.models.leanings import Leanings

SAMPLES = pd.DataFrame({"label": np.repeat(list("ABC"), 10), "words": 10_000})
STRETCH = np.tile(np.arange(10), 3)


def test_a_lean_is_clear_only_if_it_is_large_steady_and_ahead_of_everyone():
    uses = {
        "a habit": [30] * 10 + [10] * 20,
        "sure but slight": [5200] * 10 + [5000] * 20,
        "one burst": [300] + [10] * 29,
        "shared with a rival": [30] * 20 + [0] * 10,
        "too rare": [1] * 3 + [0] * 27,
        "avoided": [0] * 10 + [10] * 20,
    }
    leanings = Leanings(sparse.csr_array(np.array(list(uses.values())).T), SAMPLES, STRETCH)
    names, columns = np.array(list(uses)), np.arange(len(uses))
    assert names[leanings.clear("A", columns)].tolist() == ["a habit"]
    assert names[leanings.clear("A", columns, more=False)].tolist() == ["avoided"]


def test_translators_who_write_alike_seldom_have_any_clear_feature_among_thousands():
    random, lucky = np.random.default_rng(0), 0
    for _ in range(40):
        matrix = sparse.csr_array(random.poisson(300 / np.arange(1, 2001), (30, 2000)))
        leanings = Leanings(matrix, SAMPLES, STRETCH)
        lucky += any(leanings.clear(name, np.arange(2000)).any() for name in "ABC")
    assert lucky <= 2
