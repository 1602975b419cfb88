"""Features' names in words that a student can read."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from itertools import groupby

from tattr.features.sets import FEATURE_SETS, Notation

_LISTS = tomllib.loads((files("tattr.features") / "readable.toml").read_text(encoding="utf-8"))
_NAMES: dict[str, str] = _LISTS["classes"] | _LISTS["marks"]
_STUMPS: dict[str, str] = _LISTS["stumps"]

_MARKS_AROUND = re.compile(r"((?:(?!'t[iw])\W)*)(.*?)((?:(?<!\.\w)\W)?\W*)", re.DOTALL)
_CLITIC = r"(?:n't|'(?:s|m|re|ve|ll|d))(?![\w'])"
_TREES = (
    (re.compile(r"(.+?)\[(.+)\[(.+)\]\]"), "{} governing {}, which governs {}"),
    (re.compile(r"(.+?)\[(.+?)(?<!\\),(.+)\]"), "{} governing {} and {}"),
    (re.compile(r"(.+?)\[(.+)\]"), "{} governing {}"),
)


def describe(set_name: str, feature: str) -> str:
    """Plain text for a feature: "said PROPN" is "“said” + name", and "NOUN ," is "noun + comma"."""
    notation = FEATURE_SETS[set_name].notation if set_name in FEATURE_SETS else Notation.PLAIN
    if notation is Notation.TOKENS:
        return _sequence(feature.split()) or feature
    if notation is Notation.PHRASE and (parts := _MARKS_AROUND.fullmatch(feature)):
        return _sequence(" ".join(parts.groups()).split())
    if notation is Notation.LETTERS:
        return f"characters “{feature.replace('_', '␣')}”"
    if notation is Notation.TREE:
        for pattern, template in _TREES:
            if nodes := pattern.fullmatch(feature):
                return template.format(*(_sequence([node.replace(r"\,", ",")]) for node in nodes.groups()))
    return feature


def _sequence(tokens: Iterable[str]) -> str:
    """Neighbouring words share one pair of quote marks."""
    parts: list[str] = []
    for is_named, group in groupby(tokens, _NAMES.__contains__):
        run = list(group)
        while run and re.fullmatch(_CLITIC, run[0]):
            parts.append(f"the ending {_as_printed(run.pop(0))}")
        if run:
            parts += [_NAMES[token] for token in run] if is_named else [f"“{_as_printed(' '.join(run))}”"]
    return " + ".join(parts)


def _as_printed(words: str) -> str:
    words = re.sub(rf" (?={_CLITIC})", "", words)
    words = re.sub(r"\b\w+$", lambda last: _STUMPS.get(last[0], last[0]), words)
    return re.sub(r"\bi\b(?!\.)", "I", words).replace("'", "’")
