"""The features of Tolochinsky et al. (2017), after Volansky, Ordan and Wintner."""

from functools import cache

from tattr.annotation.tokens import Tokens
from tattr.features.markers import OTHER, Markers
from tattr.features.occurrences import Occurrences, ngrams
from tattr.features.sets.cohesion import marker_occurrences
from tattr.languages import Language


def function_words(tokens: Tokens) -> Occurrences:
    """Single ones, and those that are written as several words, such as “in order to”."""
    language = tokens.language
    words = language.function_words | language.words("translationese", "words")
    single = ngrams(tokens, tokens.word, 1, keep=tokens.word.among(*words))
    return Occurrences.join(
        [single, marker_occurrences(tokens, _phrases(language), in_use=False, punctuation=False)]
    )


@cache
def _phrases(language: Language) -> Markers:
    return Markers.of(((phrase, OTHER) for phrase in language.words("translationese", "phrases")), language)


def tag_ngrams(tokens: Tokens, n: int) -> Occurrences:
    """Runs of the model's fine tags, in which each mark stands for itself.

    The paper counts these finer tags; the universal ones don't even make 400 pairs.
    """
    assert tokens.tag is not None, "needs Depth.TAGS"
    tags = tokens.tag.replaced(tokens.is_name, tokens.language.data("tags")["proper_noun"])
    return ngrams(tokens, tags.replaced(~tokens.is_word, tokens.form), n)
