"""What to call the parts of a dataset, so that one sentence or chart serves every kind."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Terms:
    """Nouns in the singular. The defaults are for comparing translators."""

    label: str = "translator"
    """What a model names."""
    sample: str = "sample"
    passage: str = "passage"
    """What a work is cut into, where it can't be held out whole."""
    work: str = "work"
    whole_works: str = "whole works"
    truth: str = "Really by"
    """The heading for a sample's true label."""


TRANSLATORS = Terms()
