"""Material to a matrix of chunks by features, a shard at a time, so that no process holds all the tokens."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice, pairwise
from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from tattr.annotation.annotate import annotate
from tattr.annotation.names import case_counts, names_beside, names_in, pooled
from tattr.annotation.tokens import Depth, Names, Reading, Tokens
from tattr.arrays import Bools, Ints
from tattr.corpus.text import Text
from tattr.datasets import chunks as chunking
from tattr.datasets.material import Document, Material, to_read
from tattr.datasets.partitions import linked, stratified
from tattr.features.counts import MOST_FEATURES, Counts, count
from tattr.features.sets import FEATURE_SETS, MarkerRule
from tattr.features.shortcuts import sentence_checksums, without_shortcuts
from tattr.runtime import cache, progress
from tattr.runtime.parallel import spread

SHARD_WORDS = 300_000
LEAST_BANDS = 10
"""A band is the groups whose sentences may be mixed. Each is held out whole, so ten folds need ten."""
VOCABULARY_SHARDS = 8
"""So many shards, whatever their labels, settle which features are common enough to keep."""
WORTH_SPREADING = 5
"""Fewer shards are counted in this process."""
MOST_GROUPS = 2000
"""With more, what is held out and resampled is a shard of them, so that folds stay quick to plan."""


@dataclass(frozen=True, kw_only=True)
class Cutting:
    """The settings that change a count."""

    words: int
    controlled: bool = True
    """Shortcuts and repeated sentences are left out."""
    mixing_seed: int | None = None
    marker_rule: MarkerRule = field(default_factory=MarkerRule)


@dataclass(frozen=True)
class Shard:
    documents: tuple[Document, ...]
    places: pd.DataFrame
    """Each document's `language` and `year`, and the numbers of its `group` and `band`."""
    is_one_of_many: bool
    """If so, its tokens are not kept in memory."""
    repeats: Ints | None = None
    """The sentences that have come before."""
    names: Names | None = None
    """Those of the whole material, once it has been surveyed."""

    def read(self, controlled: bool, depth: Depth) -> tuple[list[Text], Tokens]:
        texts = [document.text() for document in self.documents]
        with cache.passing() if self.is_one_of_many else nullcontext(), progress.listening(None):
            texts = [without_shortcuts(text) for text in texts] if controlled else texts
            return texts, annotate(texts, Reading(names=self.names), depth)

    def chunked(self, tokens: Tokens, cutting: Cutting) -> tuple[Tokens, Ints, pd.DataFrame]:
        """A table with each chunk as a text, its rows' places in `tokens`, and the chunks."""
        kept: Bools = np.ones(int(tokens.sentence.max(initial=-1)) + 1, dtype=bool)
        if self.repeats is not None:
            kept[self.repeats] = False
        chunk, chunks = chunking.cut(
            tokens, self.places, kept, cutting.words, mixing_seed=cutting.mixing_seed
        )
        return *chunking.by_chunk(tokens, chunk), chunks


class Counted(NamedTuple):
    chunks: pd.DataFrame
    by_set: list[Counts]


@dataclass(frozen=True)
class _Survey:
    """What no shard can tell on its own."""

    repeats: list[Ints]
    """For each shard, the sentences that an earlier sentence of the material has word for word."""
    cases: pd.DataFrame
    """The evidence of which words are names."""


def shards_of(material: Material, controlled: bool, known: Material | None = None) -> list[Shard]:
    """Material that a model of `known` is to judge has its names masked as they are there."""
    survey = _survey(material, controlled)
    names = names_beside(_survey(known, controlled).cases, survey.cases) if known else names_in(survey.cases)
    shards = [replace(shard, names=names) for shard in _deal(to_read(material, copies=not controlled))]
    if not controlled:
        return shards
    return [replace(shard, repeats=each) for shard, each in zip(shards, survey.repeats, strict=True)]


def counted(material: Material, cutting: Cutting, sets: Sequence[str]) -> tuple[pd.DataFrame, Counts]:
    """The chunks, with their `language`, `year`, `words`, `shard` and held-out `work`, and their counts."""
    places = {name: cache.entry(counted, material, cutting, name) for name in sets}
    with cache.alone(cache.entry(counted, material, cutting)):
        found = {name: place.load() for name, place in places.items()}
        if missing := [name for name in sets if found[name] is cache.MISSING]:
            chunks, parts = count_anew(material, cutting, dict.fromkeys(missing))
            for name, part in zip(missing, parts, strict=True):
                found[name] = (chunks, part)
                places[name].store(found[name])
    return found[sets[0]][0], Counts.join([part for _, part in found.values()])


def count_anew(
    material: Material, cutting: Cutting, sets: Mapping[str, pd.Index | None], known: Material | None = None
) -> Counted:
    """Count each set's given features, or with None its commonest."""
    shards = shards_of(material, cutting.controlled, known)
    tagging = depth_of(list(sets), cutting) > Depth.WORDS
    results = spread(
        partial(_count_shard, cutting, tuple(sets)),
        shards,
        label="Tagging and counting" if tagging else "Counting",
        total=len(shards),
        worth_it=len(shards) >= WORTH_SPREADING,
    )
    first = list(islice(results, VOCABULARY_SHARDS))
    names = [
        _commonest([each.by_set[place] for each in first]) if given is None else given
        for place, given in enumerate(sets.values())
    ]
    language = first[0].by_set[0].language
    tables: list[pd.DataFrame] = []
    blocks = []
    for chunks, parts in _drain(first, results):
        tables.append(chunks.assign(shard=len(tables)))
        blocks.append([_select(part, wanted) for part, wanted in zip(parts, names, strict=True)])
    by_set = [
        Counts(sparse.vstack(column, format="csr"), pd.DataFrame({"set": name, "feature": wanted}), language)
        for name, wanted, column in zip(sets, names, zip(*blocks, strict=True), strict=True)
    ]
    return Counted(_with_works(pd.concat(tables, ignore_index=True)), by_set)


def depth_of(sets: Sequence[str], cutting: Cutting) -> Depth:
    return max(FEATURE_SETS[name].depth_under(cutting.marker_rule) for name in sets)


def _drain(first: list[Counted], rest: Iterator[Counted]) -> Iterator[Counted]:
    """`itertools.chain`, but letting go of each shard's counts as it passes."""
    while first:
        yield first.pop(0)
    yield from rest


def _deal(documents: Sequence[Document]) -> list[Shard]:
    """Deal whole groups into bands that each have their share of every language, and bands into shards."""
    table = pd.DataFrame(
        [(each.language, each.group, each.words, each.year) for each in documents],
        columns=["language", "group", "words", "year"],
    ).astype({"year": float})
    table["group"] = pd.factorize(table["group"], sort=True)[0]
    shards = max(1, ceil(table["words"].sum() / SHARD_WORDS))
    bands = shards * ceil(LEAST_BANDS / shards)
    sizes = table.pivot_table("words", "group", "language", aggfunc="sum", fill_value=0).to_numpy(float)
    table["band"] = stratified(sizes, bands)[table["group"]]
    return [
        Shard(
            tuple(documents[row] for row in part.index),
            part[["language", "year", "group", "band"]],
            shards >= WORTH_SPREADING,
        )
        for _, part in table.sort_values("group", kind="stable").groupby(table["band"] % shards)
    ]


@cache.cached()
def _survey(material: Material, controlled: bool) -> _Survey:
    shards = _deal(to_read(material, copies=not controlled))
    label, worth_it = "Reading, and finding names and repeated sentences", len(shards) >= WORTH_SPREADING
    read = spread(
        partial(_survey_shard, controlled), shards, label=label, total=len(shards), worth_it=worth_it
    )
    parts, cases = zip(*read, strict=True)
    checksums = np.concatenate(parts)
    is_repeat = pd.Index(checksums).duplicated() & (checksums != 0)
    bounds = pairwise(np.cumsum([0, *map(len, parts)]))
    return _Survey([np.flatnonzero(is_repeat[start:stop]) for start, stop in bounds], pooled(cases))


def _survey_shard(controlled: bool, shard: Shard) -> tuple[NDArray[np.uint64], pd.DataFrame]:
    _, tokens = shard.read(controlled, Depth.WORDS)
    return sentence_checksums(tokens), case_counts(tokens)


def _count_shard(cutting: Cutting, sets: Sequence[str], shard: Shard) -> Counted:
    tokens, _, chunks = shard.chunked(shard.read(cutting.controlled, depth_of(sets, cutting))[1], cutting)
    whole = pd.DataFrame({"text": np.arange(len(chunks)), "start": 0, "end": np.iinfo(np.int32).max})
    by_set = [
        count(
            FEATURE_SETS[name].occurrences(tokens, cutting.marker_rule), tokens, whole, name, keep_rare=True
        )
        for name in sets
    ]
    return Counted(chunks, by_set)


def _commonest(parts: Sequence[Counts]) -> pd.Index:
    totals = pd.concat(pd.Series(part.matrix.sum(axis=0), part.features["feature"]) for part in parts)
    return totals.groupby(level=0).sum().nlargest(MOST_FEATURES).index.sort_values().rename(None)


def _select(part: Counts, names: pd.Index) -> sparse.csr_array:
    """The counts of these features, in this order, with zeros for those that the part lacks."""
    column = names.get_indexer(part.features["feature"])
    known = np.flatnonzero(column >= 0)
    kept = part.matrix[:, known]
    indices = column[known].astype(np.int32)[kept.indices]
    return sparse.csr_array((kept.data, indices, kept.indptr), shape=(kept.shape[0], len(names)))


def _with_works(chunks: pd.DataFrame) -> pd.DataFrame:
    """Groups that share a chunk are held out as one."""
    groups = chunks.pop("groups")
    firsts = [each[0] for each in groups]
    work = linked(groups, max(map(max, groups), default=0) + 1)[firsts]
    if len(np.unique(work)) > MOST_GROUPS:
        work = chunks["shard"].to_numpy()
    return chunks.assign(work=work.astype(np.int64), text=work, passage=np.arange(len(chunks)))
