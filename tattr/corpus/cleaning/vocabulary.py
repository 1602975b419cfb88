"""The word lists of vocabulary.toml, compiled."""

import re
import tomllib
from importlib.resources import files

_LISTS = tomllib.loads((files("tattr.corpus.cleaning") / "vocabulary.toml").read_text(encoding="utf-8"))


def _any_of(patterns: list[str]) -> str:
    return f"(?:{'|'.join(patterns)})"


def _counted(name: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * place for place, word in enumerate(_LISTS[name].split())}


DIVISION = _any_of(_LISTS["divisions"].split())
NUMBER_WORDS = (
    _counted("cardinals", 1)
    | _counted("ordinals", 1)
    | _counted("tens", 20, 10)
    | _counted("ordinal_tens", 20, 10)
) | {"last": 999}
SMALL_WORDS = frozenset[str](_LISTS["small_words"].split())
NARRATIVE_WORDS = frozenset[str](_LISTS["narrative_words"].split())
TITLE_OPENER = re.compile(rf"{_any_of(_LISTS['title_openers'])}\b", re.I)
IMPRINT = re.compile(_any_of(_LISTS["imprint"]), re.I)
NAMED_HEADING = re.compile(
    "|".join(f"(?P<{kind}>{_any_of(patterns)})" for kind, patterns in _LISTS["headings"].items()), re.I
)

NOTE_OPENER = re.compile(rf"[_\s]{{0,3}}{_any_of(_LISTS['notes']['openers'])}", re.I)
NOTE_SIGN = re.compile(_any_of(_LISTS["notes"]["signs"]), re.I)

COURTESY_TITLE = _any_of(_LISTS["plays"]["titles"].split())
CROWDS = frozenset[str](_LISTS["plays"]["crowds"].split())
MOVEMENT = re.compile(_any_of(_LISTS["plays"]["movements"]), re.I)
NEVER_SPEAKERS = frozenset[str](_LISTS["plays"]["never_speakers"].split())
