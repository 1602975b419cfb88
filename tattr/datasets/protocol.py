"""A protocol is a value: every setting that decides a result, apart from features and classifier."""

from dataclasses import dataclass, replace

from tattr.annotation.tokens import Reading
from tattr.errors import InputError
from tattr.features.counts import MOST_FEATURES
from tattr.features.sets import MarkerRule

DEFAULT_WORDS = 1000
PAPER_K = 25
LIMITS = {"words": (50, 100_000), "k": (1, MOST_FEATURES), "commonest": (1, MOST_FEATURES), "folds": (2, 200)}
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
    passages: bool = True
    """Samples are aligned passages, frequencies are relative and translators weigh the same.
    Otherwise samples are chapters or 5,000 characters, and counts are raw."""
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
        return "controlled" if self.passages and self.content_apart else "published"

    @property
    def private(self) -> bool:
        """A single struck feature may be a word of a private text, so the cache keeps it off the disk."""
        return any(set_name != "all" for set_name, _ in self.struck)

    @property
    def for_counting(self) -> "Protocol":
        """Only the settings that change a count, so that the others share it in the cache."""
        return replace(self, content_apart=True, k=None, commonest=None, folds=10, seed=42, struck=())

    @property
    def for_sampling(self) -> "Protocol":
        return replace(self.for_counting, marker_rule=MarkerRule())


CONTROLLED = Protocol()
PUBLISHED = Protocol(
    reading=Reading(body_only=False, neutral_style=False, mask_names=False),
    marker_rule=MarkerRule(in_use=False),
    passages=False,
    content_apart=False,
)
PROTOCOLS = {"controlled": CONTROLLED, "published": PUBLISHED}
