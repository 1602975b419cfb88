"""Whether a word or phrase works as a cohesive marker where it stands, by the rules of marker_use.toml."""

from functools import cached_property

import numpy as np

from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Bools, Ints


class Usage:
    def __init__(self, tokens: Tokens) -> None:
        assert tokens.pos and tokens.tag and tokens.head is not None, "needs Depth.TAGS"
        self.tokens, self.head = tokens, tokens.head
        rules = tokens.language.data("marker_use")
        self.conditions = rules["conditions"]
        self.uses = {
            each.strip(): rule["uses"] for rule in rules["rule"] for each in rule["markers"].split(",")
        }
        self.columns: dict[str, Labels] = {
            "word": tokens.lower,
            "pos": tokens.pos.replaced(~tokens.is_word, "PUNCT"),
            "tag": tokens.tag,
        }
        self.codes = {
            name: {value: code for code, value in enumerate(column.values)}
            for name, column in self.columns.items()
        }

    def works(self, marker: str, first: Ints, last: Ints) -> Bools:
        """For each match. A marker without a rule always works."""
        uses = self.uses.get(marker)
        whole = self.tokens.sentence[first] == self.tokens.sentence[last]
        return np.asarray(whole & self._any(uses, first, last) if uses else whole)

    def _any(self, uses: list[str], first: Ints, last: Ints) -> Bools:
        result = np.zeros(len(first), dtype=bool)
        for use in uses:
            left = np.flatnonzero(~result)
            for condition in use.split():
                holds = self._holds(condition.removeprefix("!"), first[left], last[left])
                left = left[holds != condition.startswith("!")]
            result[left] = True
        return result

    def _holds(self, condition: str, first: Ints, last: Ints) -> Bools:
        path, _, wanted = condition.partition("=")
        if not wanted:
            return self._any(self.conditions[condition], first, last)
        *steps, column = path.split(".")
        place, inside = (first if steps[:1] in (["previous"], ["first"]) else last), np.ones(len(first), bool)
        for step in steps:
            place = self._step(step, place)
            inside &= (place >= 0) & (place < len(self.head))
            place = np.where(inside, place, first)
        inside &= self.tokens.sentence[place] == self.tokens.sentence[first]
        if column == "side":
            return np.asarray(inside & (place > last if wanted == "right" else place < first))
        codes = [self.codes[column].get(value, -1) for value in wanted.split("|")]
        matched = np.isin(self.columns[column].codes[place], codes)
        return np.asarray(np.where(inside, matched, column == "pos" and "PUNCT" in wanted))

    def _step(self, step: str, place: Ints) -> Ints:
        if step == "sibling":
            return self._siblings[place]
        return place + (self.head[place] if step == "head" else {"first": 0, "previous": -1, "next": 1}[step])

    @cached_property
    def _siblings(self) -> Ints:
        """For each word the next with the same head, or -1."""
        children = np.flatnonzero(self.tokens.is_word & (self.head != 0))
        children = children[np.argsort(children + self.head[children], kind="stable")]
        same = np.diff(children + self.head[children]) == 0
        siblings = np.full(len(self.head), -1)
        siblings[children[:-1][same]] = children[1:][same]
        return siblings
