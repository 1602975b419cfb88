"""Tags and heads from spaCy's own pipeline: the plain path, which suits any model.

The accelerator is tested against it, and shares its reading of the tokens.
"""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from tattr.annotation.model import pipeline
from tattr.annotation.morphology import fine_tag
from tattr.annotation.tokens import Case, Labels, Tokens
from tattr.arrays import Ints
from tattr.errors import InputError

LONGEST_SENTENCE = 300
"""In tokens. A longer one is parsed in parts."""


def tag_with_spacy(tokens: Tokens, parse: bool) -> Tokens:
    from spacy.tokens import Doc

    opens: list[Any] = [None] * len(tokens)
    for start in sentence_starts(tokens).tolist():
        opens[start] = True
    words, spaces = forms_for_model(tokens).strings(), tokens.space.tolist()
    with pipeline(tokens.language) as nlp:
        if parse and "parser" not in nlp.pipe_names:
            raise InputError("The model in TATTR_MODEL has no parser. Choose one that has, or unset it.")
        norms = special_norms(nlp, tokens).strings()
        docs = []
        for text in np.unique(tokens.text).tolist():
            places = tokens.range_of(text)
            part = slice(places.start, places.stop)
            docs.append(Doc(nlp.vocab, words=words[part], spaces=spaces[part], sent_starts=opens[part]))
            set_norms(docs[-1], norms[part])
        tagged = [token for doc in nlp.pipe(docs) for token in doc]
    pos = Labels.of([token.pos_ for token in tagged])
    head = np.array([token.head.i - token.i for token in tagged], dtype=np.int32)
    if tokens.language.data("tags")["from_tagger"]:
        tag = Labels.of([token.tag_ for token in tagged])
    else:
        analyses = Labels.of([f"POS={token.pos_}|{token.morph}" for token in tagged])
        tag = analyses.mapped(lambda analysis: fine_tag(analysis, tokens.language))
    tokens = with_tags(tokens, tag, pos)
    return replace(tokens, pos=pos, head=head) if parse else tokens


def forms_for_model(tokens: Tokens) -> Labels:
    """The tokens with the capitals, marks and characters that the model learnt from."""
    rules, form = tokens.language.data("tags"), tokens.form
    if rules["nouns_take_capitals"] and tokens.case is not None:
        form = form.replaced(tokens.case == Case.CAPITAL, form.mapped(str.capitalize))
    if marks := rules["marks"]:
        form = form.mapped(lambda each: marks.get(each, each))
    return form.mapped(_converter(rules["conversion"]).convert) if rules["conversion"] else form


@cache
def _converter(conversion: str) -> Any:
    from opencc import OpenCC

    return OpenCC(conversion)


def sentence_starts(tokens: Tokens) -> Ints:
    """Where the parser starts afresh."""
    positions = np.arange(len(tokens))
    starts = np.maximum.accumulate(np.where(np.diff(tokens.sentence, prepend=-1) != 0, positions, 0))
    return np.flatnonzero((positions - starts) % LONGEST_SENTENCE == 0)


def with_tags(tokens: Tokens, tag: Labels, pos: Labels) -> Tokens:
    return replace(tokens, tag=tag, is_word=~pos.among("PUNCT"), is_name=pos.among("PROPN"))


def special_norms(nlp: Any, tokens: Tokens) -> Labels:
    """How the tokenizer's exceptions would have the model read a token ("can" in "ca" "n't"), or ""."""
    from spacy.attrs import NORM, ORTH  # type: ignore[import-not-found]

    rules, forms, codes = getattr(nlp.tokenizer, "rules", None) or {}, tokens.form.values, tokens.form.codes

    def norms(*parts: str) -> list[str]:
        rule = rules.get("".join(parts), ())
        fits = tuple(piece[ORTH] for piece in rule) == parts
        return [piece.get(NORM, "") for piece in rule] if fits else [""] * len(parts)

    strings = [norms(form)[0] if form in rules else "" for form in forms]
    joined = np.flatnonzero(~tokens.space[:-1] & (np.diff(tokens.text) == 0))
    which, pairs = pd.factorize(codes[joined].astype(np.int64) * len(forms) + codes[joined + 1])
    norm_of = codes.astype(np.int64)
    for index, pair in enumerate(pairs.tolist()):
        first, second = forms[pair // len(forms)], forms[pair % len(forms)]
        if first + second in rules:
            at = joined[which == index]
            norm_of[at], norm_of[at + 1] = len(strings), len(strings) + 1
            strings += norms(first, second)
    return Labels(norm_of, ()).renamed(strings)


def set_norms(doc: Any, norms: list[str]) -> None:
    for index, norm in enumerate(norms):
        if norm:
            doc[index].norm_ = norm
