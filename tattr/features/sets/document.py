"""Measures of a whole sample, in the manner of Lynch and Vogel (2018).

Each is something that can be pointed to, so that its rate is the measure: sentences a word for sentence
length, words by their letters for word length, fresh words for the type/token ratio.
"""

import re

import numpy as np
import pandas as pd

from tattr.annotation.tokens import Labels, Tokens
from tattr.features.markers import Markers
from tattr.features.occurrences import Occurrences
from tattr.features.sets.cohesion import marker_occurrences
from tattr.features.sets.habits import SENTENCE, named, sentences_and_vocabulary

PROPOSITION = "word that asserts an idea"

_CLASSES = {
    "noun": "NOUN",
    "pronoun": "PRON",
    "preposition": "ADP",
    "conjunction": "CCONJ SCONJ",
    "determiner": "DET",
    "numeral": "NUM",
    "adjective": "ADJ",
    "adverb": "ADV",
    "content word": "NOUN VERB ADJ ADV",
    PROPOSITION: "VERB ADJ ADV ADP CCONJ SCONJ",
}
_LENGTHS = {
    "word of 1 to 3 letters": (1, 3),
    "word of 4 to 6 letters": (4, 6),
    "word of 7 to 9 letters": (7, 9),
    "word of 10 letters or more": (10, np.inf),
}


def document_measures(tokens: Tokens) -> Occurrences:
    assert tokens.pos is not None and tokens.tag is not None, "needs Depth.TAGS"
    plain = tokens.is_word & ~tokens.is_name
    letters = np.array([sum(map(str.isalpha, form)) for form in tokens.form.values])[tokens.form.codes]
    finite_tag = re.compile(tokens.language.expand("tags", "$finite_verbs"))
    finite = plain & tokens.tag.satisfies(lambda tag: bool(finite_tag.fullmatch(tag)))
    kinds = {name: tokens.pos.among(*tags.split()) for name, tags in _CLASSES.items()}
    kinds |= {name: (least <= letters) & (letters <= most) for name, (least, most) in _LENGTHS.items()}
    found = sentences_and_vocabulary(tokens)
    verbs = np.bincount(tokens.sentence, weights=finite)[tokens.sentence[found[SENTENCE]]]
    return named(
        found
        | {name: np.flatnonzero(plain & chosen) for name, chosen in kinds.items()}
        | {
            "finite verb": np.flatnonzero(finite),
            "sentence with one finite verb": found[SENTENCE][verbs == 1],
            "sentence with several finite verbs": found[SENTENCE][verbs > 1],
        }
    )


def marker_functions(tokens: Tokens, markers: Markers, *, in_use: bool) -> Occurrences:
    """Cohesive markers, each named only by what it does."""
    found = marker_occurrences(tokens, markers, in_use=in_use, punctuation=False)
    functions = Labels(found.feature, ()).renamed([markers.function_of(name) for name in found.names])
    return Occurrences(functions.codes, found.positions, pd.Index(functions.values, dtype="str"))
