"""Ways of saying much the same thing, such as "on" and "upon"."""

from functools import cache
from importlib.resources import files


@cache
def choices() -> tuple[tuple[str, ...], ...]:
    lines = (files("tattr.features") / "choices.txt").read_text(encoding="utf-8").splitlines()
    return tuple(tuple(line.split(" | ")) for line in lines if line and not line.startswith("#"))


@cache
def choice_of() -> dict[str, int]:
    """For each way, its choice's place in `choices`."""
    return {way: place for place, ways in enumerate(choices()) for way in ways}


def alternatives(feature: str) -> tuple[str, ...]:
    """What a translator might have written in place of this; nothing, if it is in no choice."""
    ways = choices()[choice_of()[feature]] if feature in choice_of() else ()
    return tuple(way for way in ways if way != feature)
