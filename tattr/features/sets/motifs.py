"""Three-word motifs of the word-adjacency network, after El-Fiqi, Petraki and Abbass (2019).

A network has a node for each distinct word, and an arrow from each word to the next in its sentence. Any
three connected nodes form one of 13 motifs. Each stretch of 100 words has its own network, so that a motif
is a place in the text, and counts grow in step with its length.
"""

from itertools import pairwise, permutations, product

import numpy as np
import pandas as pd

from tattr.annotation.tokens import Tokens
from tattr.arrays import Ints, position_in_group
from tattr.features.occurrences import Occurrences

STRETCH = 100
_STRETCHES_AT_ONCE = 200

# A link is two bits: 1 for an arrow forwards, and 2 for one back.
_ARROWS = ("", "→", "←", "↔")
_REVERSED = np.array([0, 2, 1, 3], dtype=np.int8)


def motif_name(ab: int, bc: int, ca: int) -> str:
    """The same name for three links between nodes a, b and c, whichever node is which."""
    link = {(0, 1): ab, (1, 2): bc, (2, 0): ca}
    link |= {(second, first): int(_REVERSED[bits]) for (first, second), bits in link.items()}
    first, second, closing = min(
        (link[a, b], link[b, c], link[c, a])
        for a, b, c in permutations(range(3))
        if link[a, b] and link[b, c]
    )
    return f"A{_ARROWS[first]}B{_ARROWS[second]}C{_ARROWS[closing] + 'A' if closing else ''}"


_CODES, _NAMES = pd.Index(
    [motif_name(*links) for links in product((1, 2, 3), (1, 2, 3), range(4))]
).factorize()
_MOTIF = _CODES.astype(np.int32).reshape(3, 3, 4)


def network_motifs(tokens: Tokens) -> Occurrences:
    """An occurrence is the first use, in its stretch, of two of the motif's links."""
    words = np.flatnonzero(tokens.is_word).astype(np.int32)
    opens = position_in_group(np.bincount(tokens.text[words])) % STRETCH == 0
    cuts = [0, *np.flatnonzero(opens)[_STRETCHES_AT_ONCE::_STRETCHES_AT_ONCE].tolist(), len(words)]
    stretch = np.cumsum(opens)
    parts = [_census(tokens, words[first:stop], stretch[first:stop]) for first, stop in pairwise(cuts)]
    features, positions = zip(*parts, strict=True)
    return Occurrences(np.concatenate(features), np.concatenate(positions), _NAMES)


def _census(tokens: Tokens, words: Ints, stretch: Ints) -> tuple[Ints, Ints]:
    """Each motif and its tokens. Every two links that meet at a node are a motif, open or closed."""
    node = pd.factorize(stretch * len(tokens.word.values) + tokens.word.codes[words])[0]
    at = np.flatnonzero(
        (np.diff(stretch) == 0) & (np.diff(tokens.sentence[words]) == 0) & (np.diff(node) != 0)
    )

    # Each link is listed from both its ends, and the list is sorted by that end.
    size = len(words) + 1
    seen_from_both = np.stack([node[at] * size + node[at + 1], node[at + 1] * size + node[at]], axis=1)
    links, first_use, which = np.unique(seen_from_both.ravel(), return_index=True, return_inverse=True)
    bits = np.zeros(len(links), dtype=np.int8)
    bits[which[::2]] |= 1
    bits[which[1::2]] |= 2
    centre, other = np.divmod(links, size)

    left, right = _pairs_of_equals(centre)
    closing = np.append(bits, 0)[pd.Index(links).get_indexer(other[right] * size + other[left])]
    once = (closing == 0) | (centre[left] < other[left])  # a triangle is met at each of its corners
    left, right, closing = left[once], right[once], closing[once]

    place = at[first_use // 2]
    early, late = np.minimum(place[left], place[right]), np.maximum(place[left], place[right])
    positions = words[np.stack([early, early + 1, late, late + 1], axis=1)]
    return _MOTIF[_REVERSED[bits[left]] - 1, bits[right] - 1, closing], positions


def _pairs_of_equals(ascending: Ints) -> tuple[Ints, Ints]:
    """The places of every two equal values.

    >>> np.transpose(_pairs_of_equals(np.array([4, 7, 7, 7]))).tolist()
    [[1, 2], [1, 3], [2, 3]]
    """
    later = np.searchsorted(ascending, ascending, side="right") - np.arange(len(ascending)) - 1
    left = np.repeat(np.arange(len(ascending)), later)
    return left, left + 1 + position_in_group(later)
