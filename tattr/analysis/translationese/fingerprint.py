"""What gives a translation away, with the passages that show it."""

import numpy as np
import pandas as pd

from tattr.analysis import concordance
from tattr.analysis.fingerprints import Evidence, evidence_for, top_features
from tattr.analysis.translationese import accuracy
from tattr.arrays import Ints
from tattr.datasets.material import Material
from tattr.datasets.protocol import Protocol
from tattr.datasets.shards import depth_of, shards_of
from tattr.features.sets import FEATURE_SETS, set_names
from tattr.runtime import progress
from tattr.runtime.cache import cached

USES = 12
"""How many examples of each feature are looked for."""
SHARDS_SEARCHED = 3
"""Further shards are read only while a feature has no example."""


@cached()
def evidence(material: Material, protocol: Protocol, features: str, classifier: str) -> Evidence:
    """The ten features that weigh most for originals, and for translations."""
    dataset = accuracy.dataset_of(material, protocol, features)
    return evidence_for(top_features(dataset, classifier), dataset, classifier)


@cached()
def uses(material: Material, protocol: Protocol, features: str, classifier: str) -> pd.DataFrame:
    """Counted uses of each `row` of the evidence: a `concordance.Line`, its `work`,
    and the class that it is `by`. Those of the row's own class come first, from as many texts as can be."""
    top = evidence(material, protocol, features, classifier).table
    cutting = accuracy.cutting_of(protocol)
    found: list[tuple[int | str, ...]] = []
    shards = shards_of(material, cutting.controlled)
    for number, shard in enumerate(shards, start=1):
        progress.report("Finding examples", number / (SHARDS_SEARCHED + 1))
        texts, whole = shard.read(cutting.controlled, depth_of(set_names(features), cutting))
        tokens, place, chunks = shard.chunked(whole, cutting)
        classes = accuracy.labelled(chunks, material)["label"].to_numpy()
        for name, rows in top.groupby("set"):
            occurrences = FEATURE_SETS[name].occurrences(tokens, cutting.marker_rule)
            for row in rows.itertuples():
                ends = occurrences.of(row.feature)[:, [0, -1]]
                by, (first, last) = classes[tokens.text[ends[:, 0]]], place[ends].T
                within_text = whole.text[first] == whole.text[last]
                own = within_text & (by == row.label)
                hits = np.flatnonzero(own if own.any() else within_text)
                for hit in _evenly_spaced(hits, USES):
                    text = texts[whole.text[first[hit]]]
                    line = concordance.line(text, int(whole.start[first[hit]]), int(whole.end[last[hit]]))
                    found.append((row.Index, *line, text.work or text.author.title() or text.name, by[hit]))
        if number >= SHARDS_SEARCHED and len({use[0] for use in found}) == len(top):
            break
    table = pd.DataFrame(found, columns=["row", *concordance.Line._fields, "work", "by"])
    table = table.sample(frac=1, random_state=0)
    table["other"] = table["by"] != table["row"].map(top["label"])
    table["turn"] = table.groupby(["row", "work"]).cumcount()
    table = table.sort_values(["row", "other", "turn"], kind="stable").groupby("row").head(USES)
    return table.drop(columns=["other", "turn"]).reset_index(drop=True)


def _evenly_spaced(items: Ints, most: int) -> Ints:
    """Leaving out both ends.

    >>> _evenly_spaced(np.arange(12), 3).tolist()
    [3, 6, 9]
    """
    return items[np.unique(np.linspace(0, len(items), most + 2)[1:-1].astype(int))] if len(items) else items
