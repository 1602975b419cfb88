"""What can sway each family of feature sets. Confounds' verdicts and Fingerprints' flags both follow it."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from tattr.features.sets import FEATURE_SETS


@dataclass(frozen=True, kw_only=True)
class Family:
    title: str
    sets: Sequence[str] = ()
    strongly: Sequence[str] = ("period", "genre", "topic", "author", "source language", "edition")
    slightly: Sequence[str] = ()
    flags: Sequence[str] = ("period", "topic", "edition")
    """The only flags that its features can get. Each is also a cause that sways it."""
    nature: str = ""


_TABLE = tomllib.loads((files("tattr.models") / "confounders.toml").read_text(encoding="utf-8"))
_FAMILIES = {name: Family(**family) for family in _TABLE["families"] for name in family["sets"]}


def family_of(set_name: str) -> Family:
    return _FAMILIES.get(set_name.rstrip("0123456789")) or Family(title=FEATURE_SETS[set_name].title)
