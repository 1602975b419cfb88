"""A protocol is a value: every setting that decides a result, apart from features and classifier."""

from dataclasses import dataclass, replace

from tattr.annotation.tokens import Reading
from tattr.errors import InputError
from tattr.features.counts import MOST_FEATURES
from tattr.features.sets import MarkerRule

DEFAULT_WORDS = 1000
PAPER_K = 25
LIMITS = {"words": (50, 100_000), "k": (1, MOST_FEATURES), "commonest": (1, MOST_FEATURES), "folds": (2, 200)}
_STATISTICS = (
    "aligned_samples",
    "relative_rates",
    "commonest_first",
    "balance_classes",
    "regularised",
    "single_precision",
)
_MEANINGS = {
    "words": "The sample length in words",
    "k": "The number of features to select (k)",
    "commonest": "The number of commonest features",
    "folds": "The number of folds",
}


@dataclass(frozen=True, kw_only=True)
class Protocol:
    """The defaults are the controlled protocol."""

    reading: Reading = Reading()
    marker_rule: MarkerRule = MarkerRule()
    aligned_samples: bool = True
    """Samples are cut at the same places in every translation. Otherwise they are chapters, or 5 kB."""
    relative_rates: bool = True
    """Counts are divided by the sample's words. Otherwise they are raw."""
    commonest_first: bool = True
    """A model takes each set's commonest features. Otherwise chi-squared chooses among them all."""
    balance_classes: bool = True
    """Each class weighs the same, in learning and in the accuracy. Otherwise each sample does."""
    regularised: bool = True
    """Linear models get standardised square roots and a strong penalty. Otherwise, the paper's solvers."""
    single_precision: bool = True
    """Halves the memory of a wide table. The paper's figures need double precision."""
    content_apart: bool = True
    """Folds hold out whole works or runs of passages. Otherwise they are shuffled."""
    find_twins: bool = True
    """Whether to align. Off only for corpora known to hold no two versions of anything."""
    words: int | None = None
    """The sample length; None is the protocol's own."""
    k: int | None = None
    """How many features chi-squared selects; None is the protocol's own."""
    commonest: int | None = None
    """How many of each set's commonest features to use; None is the set's own."""
    folds: int = 10
    seed: int = 42
    struck: tuple[tuple[str, str], ...] = ()
    """Features that no model may use, each as its set and its name, or as "all" and a flag."""

    def __post_init__(self) -> None:
        for setting, (least, most) in LIMITS.items():
            value = getattr(self, setting)
            if value is not None and not least <= value <= most:
                raise InputError(f"{_MEANINGS[setting]} is {value:,}. Choose from {least:,} to {most:,}.")

    @property
    def name(self) -> str:
        return "controlled" if self.aligned_samples and self.content_apart else "published"

    @property
    def private(self) -> bool:
        """A single struck feature may be a word of a private text, so the cache keeps it off the disk."""
        return any(set_name != "all" for set_name, _ in self.struck)

    def with_statistics_of(self, other: "Protocol") -> "Protocol":
        """This protocol, but with the other's way from tokens to a fitted model."""
        return replace(self, **{name: getattr(other, name) for name in _STATISTICS})

    @property
    def for_counting(self) -> "Protocol":
        """Only the settings that change a count, so that the others share it in the cache."""
        return Protocol(
            reading=self.reading,
            marker_rule=self.marker_rule,
            aligned_samples=self.aligned_samples,
            find_twins=self.find_twins,
            words=self.words,
        )

    @property
    def for_sampling(self) -> "Protocol":
        return replace(self.for_counting, marker_rule=MarkerRule())


CONTROLLED = Protocol()
PUBLISHED = Protocol(
    reading=Reading(body_only=False, neutral_style=False, mask_names=False),
    marker_rule=MarkerRule(in_use=False),
    content_apart=False,
    aligned_samples=False,
    relative_rates=False,
    commonest_first=False,
    balance_classes=False,
    regularised=False,
    single_precision=False,
)
PROTOCOLS = {"controlled": CONTROLLED, "published": PUBLISHED}
