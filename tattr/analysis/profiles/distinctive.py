"""Which words does each translator favour, or avoid?"""

from dataclasses import replace

import numpy as np
import pandas as pd

from tattr.analysis import counting
from tattr.analysis.profiles import compared_samples, twinned
from tattr.arrays import Bools, Floats
from tattr.corpus.text import Corpus
from tattr.datasets.groups import stretches
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.errors import InputError
from tattr.features.counts import Counts
from tattr.models.distinctive import craig_zeta, log_odds
from tattr.models.fingerprints import PER, direction_by_part
from tattr.models.flags import flagged
from tattr.models.leanings import Leanings
from tattr.models.selection import Selector
from tattr.runtime.cache import cached

WORDS = "frequent-words"
CANDIDATES = 5000
LISTED = 50
TELLING_SHARE = 0.1
"""A smaller share of a translator's words in parallel passages is too little to overrule the rest."""
NO_PREFERENCE = {"zeta": 1, "log-odds": 0}


def commonest_counts(corpus: Corpus, protocol: Protocol, features: str, most: int) -> Counts:
    """The counts of each set's commonest features that are not struck out, the commonest first."""
    samples, counts = compared_samples(corpus, protocol), counting.counts_of(corpus, protocol, features)
    by_frequency = replace(protocol, relative_rates=True, commonest_first=True, k=None, commonest=most)
    columns = Selector(counts, samples, by_frequency).choose(np.arange(len(samples)))
    columns = columns[np.argsort(-counts.matrix[:, columns].sum(axis=0), kind="stable")]
    return counts.of_features(columns)


@cached()
def distinctive_words(corpus: Corpus, protocol: Protocol = CONTROLLED, method: str = "zeta") -> pd.DataFrame:
    """For each `translator`, the words `favoured` and not, by `rank`: `word`, `score`, `count`, `rate`,
    the `others`' rate, in how many of the translator's `parts` the preference `holds`, whether it is `clear`,
    and its `topic` flag.

    A word is listed only for whoever uses it most, or least. With content apart it must also hold in most of
    their works, and on the passages that they share with others, or it may be a plot's.
    """
    if method not in NO_PREFERENCE:
        raise InputError(f"There is no method “{method}”. Choose {' or '.join(NO_PREFERENCE)}.")
    counts = commonest_counts(corpus, protocol, WORDS, CANDIDATES)
    samples = counting.samples_of(corpus, protocol)
    members = np.stack([samples["translator"] == name for name in corpus.translators]).astype(float)
    uses, words = members @ counts.matrix, members @ samples["words"].to_numpy()
    shares, rates = members @ (counts.matrix > 0) / members.sum(axis=1)[:, None], uses / words[:, None]
    tables = []
    for own, name in enumerate(corpus.translators):
        rest = np.arange(len(members)) != own
        their_rate, their_words = rates[rest].mean(axis=0), words[rest].sum()  # each rival weighs the same
        score = (
            craig_zeta(shares[own], shares[rest].mean(axis=0))
            if method == "zeta"
            else log_odds(uses[own], words[own], their_rate * their_words, their_words)
        )
        lean = score - NO_PREFERENCE[method]
        table = pd.DataFrame(
            {"translator": name, "favoured": lean > 0, "word": counts.features["feature"], "score": score}
            | {"count": uses[own].astype(int), "rate": PER * rates[own], "others": PER * their_rate}
        ).assign(lean=lean, size=np.abs(lean), column=np.arange(len(lean)))
        outermost = np.where(
            lean > 0, rates[own] > rates[rest].max(axis=0), rates[own] <= rates[rest].min(axis=0)
        )
        if protocol.content_apart:
            outermost &= _holds_on_twins(counts, samples, name, lean)
        strongest = table[outermost & (table["size"] > 1e-9)].sort_values(
            "size", ascending=False, kind="stable"
        )
        tables.append(strongest.groupby("favoured").head(6 * LISTED))
    table = pd.concat(tables, ignore_index=True)
    table["holds"], table["parts"] = direction_by_part(
        table.assign(label=table["translator"]), table["lean"].to_numpy(), counts, samples, protocol
    )
    if protocol.content_apart:
        table = table[table["holds"] > table["parts"] / 2]
    table.insert(2, "rank", table.groupby(["translator", "favoured"]).cumcount() + 1)
    table = table[table["rank"] <= LISTED].assign(clear=False)
    leanings = Leanings(counts.matrix, samples, stretches(samples, protocol))
    for (name, more), listed in table.groupby(["translator", "favoured"]):
        table.loc[listed.index, "clear"] = leanings.clear(name, listed["column"].to_numpy(), more=more)
    table["topic"] = flagged("topic", counts, samples, protocol)[table["column"]]
    return table.drop(columns=["lean", "size", "column"]).reset_index(drop=True)


def _holds_on_twins(counts: Counts, samples: pd.DataFrame, translator: str, lean: Floats) -> Bools:
    words, own = samples["words"].to_numpy(), (samples["translator"] == translator).to_numpy()
    ours = own & twinned(samples)
    if words[ours].sum() < TELLING_SHARE * words[own].sum():
        return np.ones(len(lean), dtype=bool)
    theirs = ~own & samples["passage"].isin(samples["passage"][ours]).to_numpy()
    return np.asarray((ours / words[ours].sum() - theirs / words[theirs].sum()) @ counts.matrix * lean > 0)
