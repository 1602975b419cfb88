"""Ways of saying much the same thing, such as "on" and "upon"."""

from functools import cache

from tattr.languages import Language


@cache
def choices(language: Language) -> tuple[tuple[str, ...], ...]:
    lines = language.data("choices")["choices"].splitlines()
    return tuple(tuple(line.split(" | ")) for line in lines if line and not line.startswith("#"))


@cache
def choice_of(language: Language) -> dict[str, int]:
    """For each way, its choice's place in `choices`."""
    return {way: place for place, ways in enumerate(choices(language)) for way in ways}


def alternatives(feature: str, language: Language) -> tuple[str, ...]:
    """What a translator might have written in place of this; nothing, if it is in no choice."""
    place = choice_of(language).get(feature)
    return () if place is None else tuple(way for way in choices(language)[place] if way != feature)
