"""What every evaluation and fingerprint is made from, whatever is being told apart."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from tattr.datasets.folds import Plan, cross_validation
from tattr.datasets.protocol import Protocol
from tattr.datasets.terms import TRANSLATORS, Terms
from tattr.features.counts import Counts


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Dataset:
    """Labelled samples and their counts.

    `tattr.analysis.counting` builds one from a corpus's translators, and `tattr.analysis.translationese`
    from originals and translations.
    """

    samples: pd.DataFrame
    """At least each one's `label`, `words`, `text`, `passage`, and the `work` that is held out whole."""
    counts: Counts
    """A row for each sample."""
    classes: tuple[str, ...]
    """The labels that a model can name. A test corpus may have others."""
    features: str
    protocol: Protocol
    inputs: str
    """A checksum of the texts and their metadata."""
    terms: Terms = TRANSLATORS
    own_plan: Plan | None = None
    """In place of the protocol's cross-validation."""

    @cached_property
    def plan(self) -> Plan:
        return self.own_plan or cross_validation(self.samples, self.protocol, self.terms)

    @property
    def chance(self) -> float:
        """The accuracy of a model that knows nothing. Unless classes weigh the same, it names the commonest."""
        tested = pd.concat(self.samples["label"].iloc[fold.test] for fold in self.plan.folds)
        if self.protocol.balance_classes or tested.nunique() == 1:
            return 1 / len(self.classes)
        return float(tested.value_counts(normalize=True).max())
