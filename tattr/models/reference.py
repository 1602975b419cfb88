"""The reference model: what the words of several hundred books show of translation, as a table of weights.

`python -m benchmarks.translationese_reference --learn` makes reference.npz.
"""

from dataclasses import asdict, dataclass, fields
from functools import cache
from math import ceil
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.annotation.tokens import Tokens
from tattr.arrays import Floats
from tattr.features.occurrences import Occurrences, ngrams
from tattr.models.translationese import STOCK, STRANGENESS, Domain, Trial

TABLE = Path(__file__).with_name("reference.npz")
CHUNK_WORDS = 1000
OTHER = "OTHER"
"""What a name or a rare word reads as."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Reference:
    features: pd.Index
    """Words and marks, the commonest first, and then pairs of them."""
    weights: Floats
    centre: Floats
    """A chunk's score is the weighted sum of the square roots of its counts, less these."""
    domain: Domain
    trial: Trial

    def chunks(self, counts: sparse.csr_array) -> pd.DataFrame:
        """Each chunk's `score` and STRANGENESS."""
        words = np.full(counts.shape[0], CHUNK_WORDS)
        strangeness = self.domain.strangeness(counts[:, :STOCK].toarray(), words)
        score = counts.sqrt() @ self.weights - self.centre @ self.weights
        return pd.DataFrame(strangeness, columns=STRANGENESS).assign(score=score)

    def save(self) -> None:
        arrays = {"features": self.features.to_numpy(str), "weights": self.weights, "centre": self.centre}
        arrays |= {f"domain_{name}": values for name, values in asdict(self.domain).items()}
        arrays |= {f"trial_{name}": column.to_numpy() for name, column in self.trial.chunks.items()}
        arrays["held_out"] = np.array([self.trial.languages, self.trial.periods])
        narrow = {name: a.astype(np.float32) if a.dtype == float else a for name, a in arrays.items()}
        np.savez_compressed(TABLE, allow_pickle=False, **narrow)


@cache
def load() -> Reference:
    with np.load(TABLE, allow_pickle=False) as arrays:
        chunks = {name: arrays[f"trial_{name}"] for name in ("writer", "translated", "score", *STRANGENESS)}
        return Reference(
            features=pd.Index(arrays["features"], dtype="str"),
            weights=arrays["weights"],
            centre=arrays["centre"],
            domain=Domain(*(arrays[f"domain_{field.name}"] for field in fields(Domain))),
            trial=Trial(pd.DataFrame(chunks), *arrays["held_out"].tolist()),
        )


def occurrences(tokens: Tokens, vocabulary: pd.Index) -> Occurrences:
    """Words and marks, singly and in pairs. The vocabulary is fixed, so every text is masked alike."""
    words = tokens.lower.replaced(~tokens.lower.among(*vocabulary), OTHER)
    return Occurrences.join([ngrams(tokens, words, n) for n in (1, 2)])


def chunk_counts(tokens: Tokens, features: pd.Index) -> sparse.csr_array:
    """Chunks by features, for one text of at least CHUNK_WORDS.

    The square root of a rare word's rate depends on the chunk's length, so all are of one length, and they
    overlap a little to cover the text.
    """
    found = occurrences(tokens, features)
    column = features.get_indexer(found.names)[found.feature]
    word = np.maximum(np.cumsum(tokens.is_word) - 1, 0)[found.positions[column >= 0, 0]]
    words = int(tokens.is_word.sum())
    by_word = sparse.csr_array(
        (np.ones(len(word), np.float32), (word, column[column >= 0])), shape=(words, len(features))
    )
    starts = np.linspace(0, words - CHUNK_WORDS, ceil(words / CHUNK_WORDS)).astype(int)
    members = (starts[:, None] + np.arange(CHUNK_WORDS)).ravel()
    in_chunk = sparse.csr_array(
        (np.ones(len(members), np.float32), members, np.arange(len(starts) + 1) * CHUNK_WORDS),
        shape=(len(starts), words),
    )
    return in_chunk @ by_word
