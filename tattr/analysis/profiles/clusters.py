"""Do the texts group by translator, when nothing is told who translated them?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.analysis import counting
from tattr.analysis.profiles import compared_samples, twinned, work_titles_of
from tattr.analysis.profiles.distinctive import WORDS, commonest_counts
from tattr.arrays import Floats, Ints
from tattr.corpus.text import Corpus
from tattr.datasets.groups import tenths
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.errors import InputError
from tattr.features.sets import FEATURE_SETS, set_names
from tattr.models import trees
from tattr.models.delta import DELTAS, ZScores
from tattr.runtime.cache import cached

KINDS = ("tree", "consensus", "map")
READABLE_LEAVES = 48
MOST_LEAVES = 120
CONSENSUS_FEATURES = 1000
CONSENSUS_TREES = 10


@dataclass(frozen=True, kw_only=True)
class Grouping:
    """What to group, and how."""

    kind: str = "tree"
    """One of KINDS."""
    by_sample: bool = False
    """Otherwise whole works. A tree pools neighbouring samples until it can be read."""
    shared_content: bool = False
    """Whether to leave in what the translations of a passage have in common."""
    features: str = WORDS
    distance: str = "cosine"

    def __post_init__(self) -> None:
        for value, choices in ((self.kind, KINDS), (self.distance, DELTAS)):
            if value not in choices:
                raise InputError(f"There is no “{value}” here. Choose from: {', '.join(choices)}.")


@dataclass(frozen=True, kw_only=True)
class Clusters:
    grouping: Grouping
    protocol: Protocol
    inputs: str
    unit: str
    """What is grouped: "translation", "section" or "sample"."""
    units: pd.DataFrame
    """`translator`, `work`, `part` (0 for all of it), `words` and the `nearest` unit; on a map, `x`, `y`."""
    samples: pd.DataFrame
    """Each sample's `text`, `start`, `end` and `unit`."""
    tree: trees.Tree
    variance: tuple[float, ...]
    """The share that each axis of a map explains."""
    sizes: tuple[int, ...]
    """How many features each tree, or the map, used."""
    twinned: float
    """The share of the words that another translator also renders."""


@cached()
def outline(corpus: Corpus, protocol: Protocol) -> tuple[int, bool]:
    """How many works there are, and whether any passage has two translators."""
    samples = compared_samples(corpus, protocol)
    return samples["work"].nunique(), bool(twinned(samples).any())


@cached()
def clusters(corpus: Corpus, protocol: Protocol = CONTROLLED, grouping: Grouping | None = None) -> Clusters:
    grouping = grouping or Grouping()
    counting.annotate_for(corpus, protocol, [grouping.features])
    samples = compared_samples(corpus, protocol)
    most = protocol.commonest or max(FEATURE_SETS[name].commonest for name in set_names(grouping.features))
    if grouping.kind == "consensus":
        most = max(most, CONSENSUS_FEATURES)
    counts = commonest_counts(corpus, protocol, grouping.features, most)
    words = samples["words"].to_numpy()
    rates = counts.matrix.astype(np.float32).toarray() / words[:, None].astype(np.float32)
    if not grouping.shared_content:
        rates = without_shared_content(rates, samples)

    unit_name, part = _parts(samples, protocol, grouping)
    named = samples.assign(work=work_titles_of(samples, corpus), part=part)
    grouped = named.groupby(["translator", "work", "part"], sort=False)
    units, unit = grouped["words"].sum().reset_index(), grouped.ngroup().to_numpy()
    kept = units.index if grouping.kind == "map" else units["words"].nlargest(MOST_LEAVES).index.sort_values()
    if len(kept) < 3 or rates.shape[1] < 3:
        raise InputError(
            "Grouping needs at least three texts and three features. Group samples, or add more text."
        )
    z_scores = _pooled(rates, unit, words)[kept]
    z_scores = ZScores.learn(z_scores)(z_scores)
    if not z_scores.any():
        raise InputError("These texts do not differ in any of the features. Choose another feature set.")
    units = units.loc[kept].reset_index(drop=True)

    tree: trees.Tree = {}
    variance: Floats = np.empty(0)
    sizes = [rates.shape[1]]
    if grouping.kind == "map":
        units[["x", "y"]], variance, units["nearest"] = _map(z_scores, protocol.seed)
    else:
        if grouping.kind == "consensus":
            sizes = np.unique(np.linspace(0, sizes[0], CONSENSUS_TREES + 1).astype(int).clip(2)[1:]).tolist()
        tables = [DELTAS[grouping.distance].distances(z_scores[:, :n], z_scores[:, :n]) for n in sizes]
        grown = [trees.ward_tree(table) for table in tables]
        tree = trees.consensus(grown) if grouping.kind == "consensus" else grown[0]
        apart = sum(table / max(table.mean(), 1e-12) for table in tables) + np.diag([np.inf] * len(units))
        units["nearest"] = apart.argmin(axis=1)
    return Clusters(
        grouping=grouping,
        protocol=protocol,
        inputs=corpus.cache_key,
        unit=unit_name,
        units=units,
        samples=samples[["text", "start", "end"]].assign(unit=kept.get_indexer(unit)),
        tree=tree,
        variance=tuple(variance.tolist()),
        sizes=tuple(sizes),
        twinned=float(words[twinned(samples)].sum() / words.sum()),
    )


def without_shared_content(rates: Floats, samples: pd.DataFrame) -> Floats:
    """Each sample less the mean of its passage's translations; with no twin, less the mean of the corpus."""
    passage = pd.factorize(samples["passage"])[0]
    shared = _pooled(rates, passage, np.ones(len(rates)))[passage]
    return np.asarray(rates - np.where(twinned(samples)[:, None], shared, rates.mean(axis=0)))


def _pooled(rates: Floats, group: Ints, weights: Floats) -> Floats:
    shares = (weights / np.bincount(group, weights)[group]).astype(rates.dtype)
    return np.asarray(sparse.csr_array((shares, (group, np.arange(len(group))))) @ rates)


def _parts(samples: pd.DataFrame, protocol: Protocol, grouping: Grouping) -> tuple[str, Ints]:
    """What a unit is, and for each sample its unit's number within its translation. Twins share it."""
    if not grouping.by_sample:
        return "translation", np.zeros(len(samples), dtype=np.int64)
    if grouping.kind == "map" or len(samples) <= READABLE_LEAVES:
        within = ["work"] if protocol.aligned_samples else ["work", "translator"]
        return "sample", samples.groupby(within)["passage"].rank("dense").to_numpy(dtype=np.int64)
    translations = samples.groupby(["work", "translator"]).ngroups
    count = next((count for count in (10, 5) if count * translations <= READABLE_LEAVES), 2)
    return "section", tenths(samples, protocol) * count // 10 + 1


def _map(z_scores: Floats, seed: int) -> tuple[Floats, Floats, Ints]:
    """The first two principal components, their shares of the variance, and each point's neighbour."""
    from scipy.sparse.linalg import svds
    from scipy.spatial import KDTree

    directions, sizes, _ = svds(z_scores.astype(float), k=2, rng=seed)
    points = (directions * sizes)[:, np.argsort(-sizes)]
    two = KDTree(points).query(points, k=2)[1]
    nearest = np.where(two[:, 0] == np.arange(len(points)), two[:, 1], two[:, 0])
    return points, (points**2).sum(axis=0) / (z_scores**2).sum(), nearest
