"""Universal parts of speech, from the model's attribute ruler.

Its rules look at a token's tag, word and relation, and at the relation before. Few combinations of these
matter, so the ruler itself is asked once about each and its answers are looked up.
"""

from typing import Any

import numpy as np
import pandas as pd

from tattr.annotation.model import pipeline
from tattr.annotation.tokens import Labels, Tokens
from tattr.languages import Language


class Ruler:
    def __init__(self, component: Any) -> None:
        self.component = component
        patterns = [
            (pattern, rule["index"])
            for rule in component.patterns
            for pattern in rule["patterns"]
            if "POS" in rule["attrs"]
        ]
        self.words = {word for pattern, at in patterns for word in _named(pattern[at].get("LOWER"))}
        self.relations = {dep for pattern, at in patterns for dep in _named(pattern[at].get("DEP"))}
        self.relations_before = {
            dep for pattern, at in patterns if at for dep in _named(pattern[at - 1].get("DEP"))
        }
        self.answers: dict[tuple[str, ...], str] = {}

    def parts_of_speech(self, tokens: Tokens, tag: Labels, relation: Labels) -> Labels:
        """An empty relation stands for an unparsed token."""
        before = Labels(np.roll(relation.codes, 1), relation.values)
        columns = [
            _only(tokens.lower, self.words),
            tag,
            _only(relation, self.relations),
            _only(before, self.relations_before),
        ]
        sizes = [len(column.values) for column in columns]
        which, cases = pd.factorize(np.ravel_multi_index([column.codes for column in columns], sizes))
        strings = [
            Labels(codes, column.values).strings()
            for column, codes in zip(columns, np.unravel_index(cases, sizes), strict=True)
        ]
        return Labels(which, ()).renamed(
            [self._answer(tokens.language, *case) for case in zip(*strings, strict=True)]
        )

    def _answer(self, language: Language, word: str, tag: str, relation: str, relation_before: str) -> str:
        from spacy.tokens import Doc

        case = (word, tag, relation, relation_before)
        if case not in self.answers:
            with pipeline(language) as nlp:
                doc = Doc(nlp.vocab, words=["other", word], tags=["XX", tag])
                doc[0].dep_, doc[1].dep_ = relation_before, relation
                self.answers[case] = self.component(doc)[1].pos_
        return self.answers[case]


def _named(condition: str | dict[str, list[str]] | None) -> list[str]:
    """The strings that one condition of a pattern mentions."""
    if isinstance(condition, dict):
        return [*condition.get("IN", []), *condition.get("NOT_IN", [])]
    return [condition] if condition else []


def _only(labels: Labels, mentioned: set[str]) -> Labels:
    return labels.renamed([value if not value or value in mentioned else "other" for value in labels.values])
