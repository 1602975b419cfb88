"""spaCy's convolutional encoder, run from its weights on blocks that fit the processor's cache."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tattr.arrays import Floats, Ints

_BLOCK = 768


@dataclass(frozen=True)
class _Layer:
    weights: Floats
    """A row for each maxout piece of each unit; columns for the left, own and right vectors, and a bias."""
    gain: Floats
    shift: Floats


class Encoder:
    """Turns each token's embedding into a vector that knows its neighbours."""

    def __init__(self, model: Any) -> None:
        nodes = list(model.walk(order="dfs_pre"))
        maxouts = [node for node in nodes if node.name == "maxout"]
        norms = [node for node in nodes if node.name == "layernorm"]
        self.layers = []
        for maxout, norm in zip(maxouts, norms, strict=True):
            weights = np.concatenate([maxout.get_param("W"), maxout.get_param("b")[..., None]], axis=2)
            by_piece = np.concatenate(weights.transpose(1, 0, 2))
            self.layers.append(_Layer(by_piece, norm.get_param("G")[:, None], norm.get_param("b")[:, None]))

    def encode(self, embeddings: Floats, kinds: Ints, document: Ints) -> Floats:
        """A vector for each token, given its row in `embeddings`. Documents, counted from 0, stay apart."""
        reach, width = len(self.layers), embeddings.shape[1]
        table = np.vstack([embeddings, np.zeros((1, width), np.float32)])
        place = np.arange(len(kinds)) + reach * (document + 1)
        padded = np.full(place[-1] + 1 + reach, len(embeddings))
        padded[place] = kinds
        vectors = np.empty((len(padded) - 2 * reach, width), np.float32)
        for first in range(0, len(vectors), _BLOCK):
            block = np.ascontiguousarray(table[padded[first : first + _BLOCK + 2 * reach]].T)
            for layer in self.layers:
                block = _convolve(layer, block)
            vectors[first : first + _BLOCK] = block.T
        return vectors[place - reach]


def _convolve(layer: _Layer, block: Floats) -> Floats:
    """One residual layer, with tokens as columns. The first and last column serve only as context."""
    width, length = len(block), block.shape[1] - 2
    windows = np.concatenate([block[:, :-2], block[:, 1:-1], block[:, 2:], np.ones((1, length), np.float32)])
    units: Floats = (layer.weights @ windows).reshape(-1, width, length).max(axis=0)
    units -= units.mean(axis=0)
    units *= (np.einsum("ij,ij->j", units, units) / width + 1e-8) ** -0.5
    units *= layer.gain
    units += layer.shift
    units += windows[width : 2 * width]
    return units
