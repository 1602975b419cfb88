import numpy as np
import pandas as pd
from scipy import sparse

from tattr.features.counts import Counts
from tattr.languages import ENGLISH
from tattr.models.estimator import CountTable


def table_of(rows, names=None, set_name="word1", **columns):
    matrix = sparse.csr_array(np.array(rows))
    features = pd.DataFrame({"set": set_name, "feature": names or [f"f{n}" for n in range(matrix.shape[1])]})
    samples = pd.DataFrame({"words": 1000, "work": 0, "passage": range(len(rows))} | columns)
    return CountTable(Counts(matrix, features, ENGLISH), samples)
