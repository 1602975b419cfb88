"""Where features occur. Counts, concordances and highlights all derive from this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Protocol

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Bools, Ints


class Spelling(Protocol):
    """Features' names, which are distinct. A pandas index is one."""

    def __len__(self) -> int: ...

    def take(self, ascending: Ints, /) -> pd.Index: ...


@dataclass(frozen=True, repr=False)
class _Template:
    """Most long runs occur once and are never counted, so a name is only put together when it is wanted."""

    between: Sequence[str]
    labels: tuple[str, ...]
    codes: Ints
    """For each feature, a row of places in `labels`."""

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, ascending: Ints, /) -> pd.Index:
        labels, pieces = pa.array(self.labels, type=pa.string()), [self.between[0]]
        for column, after in zip(self.codes[ascending].T, self.between[1:], strict=True):
            pieces += [labels.take(column), after]
        return pd.Index(pc.binary_join_element_wise(*pieces, ""), dtype="str")


@dataclass(frozen=True, repr=False)
class _Several:
    parts: tuple[Spelling, ...]

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def take(self, ascending: Ints, /) -> pd.Index:
        bounds = pairwise(np.cumsum([0, *map(len, self.parts)]))
        first, *rest = (
            part.take(ascending[slice(*np.searchsorted(ascending, ends))] - ends[0])
            for part, ends in zip(self.parts, bounds, strict=True)
        )
        return first.append(rest)


@dataclass(frozen=True, repr=False)
class Occurrences:
    feature: Ints
    """For each occurrence, its feature's place in `names`."""
    positions: Ints
    """For each occurrence, a row of its tokens' positions, ascending. A short row repeats its last."""
    spelling: Spelling

    @cached_property
    def names(self) -> pd.Index:
        return self.spelling.take(np.arange(len(self.spelling)))

    def __len__(self) -> int:
        return len(self.feature)

    def take(self, chosen: Ints | Bools) -> "Occurrences":
        return Occurrences(self.feature[chosen], self.positions[chosen], self.spelling)

    def of(self, name: str) -> Ints:
        """The rows of `positions` for one feature."""
        return np.asarray(self.positions[np.isin(self.feature, np.flatnonzero(self.names == name))])

    @classmethod
    def join(cls, parts: Sequence["Occurrences"]) -> "Occurrences":
        """All the parts' occurrences. No two parts may share a name."""
        width = max(part.positions.shape[1] for part in parts)
        firsts = np.cumsum([0, *(len(part.spelling) for part in parts)], dtype=np.int32)
        padded = [p.positions[:, np.minimum(np.arange(width), p.positions.shape[1] - 1)] for p in parts]
        return cls(
            np.concatenate([part.feature + first for part, first in zip(parts, firsts, strict=False)]),
            np.concatenate(padded),
            _Several(tuple(part.spelling for part in parts)),
        )


def patterns(labels: Labels, slots: Ints, template: Sequence[str], *, ordered: bool = False) -> Occurrences:
    """One occurrence for each row of token positions in `slots`, named by its labels.

    The template is the text before, between and after the labels: ("", "[", "]") gives "head[child]".
    Say `ordered` when the rows ascend already.
    """
    feature: Ints = np.zeros(len(slots), dtype=np.int64)
    for column in slots.T:
        if int(feature.max(initial=0)) * len(labels.values) > 2**62:
            feature = pd.factorize(feature)[0]
        feature *= len(labels.values)
        feature += labels.codes[column]
    feature = pd.factorize(feature, size_hint=min(len(labels.values) ** slots.shape[1], len(slots) // 2))[0]
    example = np.zeros(int(feature.max(initial=-1)) + 1, dtype=np.int64)
    example[feature] = np.arange(len(slots))
    spelling = _Template(template, labels.values, labels.codes[slots[example]])
    positions = slots if ordered else _ascending(slots)
    return Occurrences(feature.astype(np.int32), positions.astype(np.int32, copy=False), spelling)


def _ascending(slots: Ints) -> Ints:
    """Each row sorted. For so few columns, swapping whole ones is far quicker than `np.sort`."""
    columns = list(slots.T)
    for a, b in combinations(range(len(columns)), 2):
        columns[a], columns[b] = np.minimum(columns[a], columns[b]), np.maximum(columns[a], columns[b])
    return np.stack(columns).T


def ngrams(tokens: Tokens, labels: Labels, n: int, keep: Bools | None = None) -> Occurrences:
    """Runs of `n` labels within a text, skipping the tokens that are not kept."""
    kept = (np.arange(len(tokens)) if keep is None else np.flatnonzero(keep)).astype(np.int32)
    count, text = max(len(kept) - n + 1, 0), tokens.text[kept]
    whole = text[:count] == text[n - 1 :]
    slots = np.stack([kept[offset : offset + count][whole] for offset in range(n)]).T
    return patterns(labels, slots, ["", *[" "] * (n - 1), ""], ordered=True)
