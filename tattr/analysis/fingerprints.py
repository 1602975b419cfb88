"""What gives each translator away?"""

import numpy as np
import pandas as pd

from tattr.analysis import study
from tattr.cache import cached
from tattr.corpus.text import Corpus
from tattr.features.sets import DEFAULT_FEATURES
from tattr.models.classifiers import DEFAULT_CLASSIFIER
from tattr.models.evaluation import fold_models
from tattr.models.fingerprints import top_weights
from tattr.models.folds import Fold
from tattr.models.protocol import CONTROLLED, Protocol


@cached()
def fingerprints(
    corpus: Corpus,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> pd.DataFrame:
    """The ten largest weights of each translator, in a model fitted on all the samples."""
    study.require_translators(corpus)
    study.annotate_for(corpus, protocol, [features])
    samples = study.samples_of(corpus, protocol)
    study.require_enough_text(corpus, samples, protocol)
    counts = study.counts_of(corpus, protocol, features)
    everything = Fold(np.arange(len(samples)), np.arange(0))
    _, (model,), _ = next(fold_models(counts, samples, [everything], [classifier], protocol))
    return top_weights(model, counts)
