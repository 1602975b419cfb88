"""Word frequencies by text, for other programs."""

import numpy as np
import pandas as pd

from tattr.analysis import counting
from tattr.analysis.profiles.distinctive import CANDIDATES, WORDS
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.features.counts import count


def frequency_table(corpus: Corpus, protocol: Protocol = CONTROLLED, most: int = CANDIDATES) -> pd.DataFrame:
    """The commonest words (rows) in each text (columns, by name), as percentages of all its words."""
    tokens, occurrences = counting.occurrences_of(corpus, protocol, WORDS)
    words = np.bincount(tokens.text[tokens.is_word], minlength=len(corpus.texts))
    places = np.flatnonzero(words)
    ends = [len(corpus.texts[place].content) for place in places]
    counts = count(occurrences, tokens, pd.DataFrame({"text": places, "start": 0, "end": ends}), WORDS)
    names = counts.features["feature"].to_numpy()
    columns = np.lexsort((names, -counts.matrix.sum(axis=0)))[:most]
    return pd.DataFrame(
        100 * counts.matrix[:, columns].toarray().T / words[places],
        index=pd.Index(names[columns], name="word"),
        columns=[corpus.texts[place].name for place in places],
    )
