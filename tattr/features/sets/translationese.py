"""The features of Tolochinsky et al. (2017), after Volansky, Ordan and Wintner."""

import tomllib
from importlib.resources import files

from tattr.annotation import english
from tattr.annotation.tokens import Tokens
from tattr.features.markers import OTHER, Markers
from tattr.features.occurrences import Occurrences, ngrams
from tattr.features.sets.cohesion import marker_occurrences

PROPER_NOUN = "NNP"

_LISTS = tomllib.loads((files("tattr.features") / "translationese.toml").read_text(encoding="utf-8"))
_WORDS = english.FUNCTION_WORDS | frozenset[str](_LISTS["words"].split())
_PHRASES = Markers.of((phrase, OTHER) for phrase in _LISTS["phrases"])


def function_words(tokens: Tokens) -> Occurrences:
    """Single ones, and those that are written as several words, such as “in order to”."""
    single = ngrams(tokens, tokens.word, 1, keep=tokens.word.among(*_WORDS))
    return Occurrences.join([single, marker_occurrences(tokens, _PHRASES, in_use=False, punctuation=False)])


def tag_ngrams(tokens: Tokens, n: int) -> Occurrences:
    """Runs of Penn Treebank tags, in which each mark stands for itself.

    The paper counts these finer tags; the universal ones don't even make 400 pairs.
    """
    assert tokens.tag is not None, "needs Depth.TAGS"
    tags = tokens.tag.replaced(tokens.is_name, PROPER_NOUN).replaced(~tokens.is_word, tokens.form)
    return ngrams(tokens, tags, n)
