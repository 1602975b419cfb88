"""Features' names in words that a student can read."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from tattr.features.sets import FEATURE_SETS, Notation
from tattr.languages import Language

_MARKS_AROUND = r"(?s)((?:(?!$elided)\W)*)(.*?)((?:(?<!\.\w)\W)?\W*)"
_CLITIC = r"$clitics(?![\w'])"
_TREES = (
    (re.compile(r"(.+?)\[(.+)\[(.+)\]\]"), "{} governing {}, which governs {}"),
    (re.compile(r"(.+?)\[(.+?)(?<!\\),(.+)\]"), "{} governing {} and {}"),
    (re.compile(r"(.+?)\[(.+)\]"), "{} governing {}"),
)


def describe(set_name: str, feature: str, language: Language) -> str:
    """Plain text for a feature: "said PROPN" is "“said” + name", and "NOUN ," is "noun + comma"."""
    notation = FEATURE_SETS[set_name].notation if set_name in FEATURE_SETS else Notation.PLAIN
    if notation is Notation.TOKENS:
        return _sequence(feature.split(), language) or feature
    if notation is Notation.PHRASE and (
        parts := re.fullmatch(language.expand("readable", _MARKS_AROUND), feature)
    ):
        return _sequence(" ".join(parts.groups()).split(), language)
    if notation is Notation.LETTERS:
        return f"characters “{feature.replace('_', '␣')}”"
    if notation is Notation.TREE:
        for pattern, template in _TREES:
            if nodes := pattern.fullmatch(feature):
                return template.format(
                    *(_sequence([node.replace(r"\,", ",")], language) for node in nodes.groups())
                )
    return feature


def _sequence(tokens: Iterable[str], language: Language) -> str:
    """Neighbouring words share one pair of quote marks."""
    names = _names(language)
    parts: list[str] = []
    for is_named, group in groupby(tokens, names.__contains__):
        run = list(group)
        while run and re.fullmatch(language.expand("spelling", _CLITIC), run[0]):
            parts.append(f"the ending {_as_printed(run.pop(0), language)}")
        if is_named:
            parts += [names[token] for token in run]
        elif run:
            parts.append(f"“{_as_printed(' '.join(run), language)}”")
    return " + ".join(parts)


@cache
def _names(language: Language) -> dict[str, str]:
    """Of tags and marks."""
    lists = language.data("readable")
    kinds = {
        f"{tag}-{kind}": f"{kind.lower()} {name}"
        for tag, name in lists["classes"].items()
        for kind in language.data("tags")["kinds"].values()
    }
    return {**kinds, **lists["classes"], **lists["tags"], **lists["marks"]}


def _as_printed(words: str, language: Language) -> str:
    lists = language.data("readable")
    stumps = lists["stumps"]
    words = re.sub(language.expand("spelling", f" (?={_CLITIC})"), "", words)
    words = re.sub(r"\b\w+$", lambda last: stumps.get(last[0], last[0]), words)
    words = re.sub(
        language.expand("spelling", r"\b$capitalised\b(?!\.)"), lambda word: word[0].title(), words
    )
    noun = language.expand("readable", r"\b(?!$not_nouns\b)$nouns\b")
    words = re.sub(noun, lambda word: word[0].title(), words)
    for neutral, printed in lists["respellings"].items():
        words = re.sub(neutral, printed, words)
    return words.replace("'", "’")
