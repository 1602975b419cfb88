"""Tags and heads for tokens that are already cut, from spaCy's model."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from tattr.annotation.accelerator.encoder import Encoder
from tattr.annotation.accelerator.parser import Parser
from tattr.annotation.accelerator.ruler import Ruler
from tattr.annotation.model import pipeline
from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Floats, Ints
from tattr.errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language

LONGEST_SENTENCE = 300
"""In tokens. A longer one is parsed in parts."""

# What Encoder, Parser and Ruler can stand in for: models built like spaCy's small English one.
_FAST_PIPES = ["tok2vec", "tagger", "parser", "attribute_ruler"]
_FAST_SETTINGS = {
    "tok2vec.model.embed.@architectures": "spacy.MultiHashEmbed.v2",
    "tok2vec.model.encode.@architectures": "spacy.MaxoutWindowEncoder.v2",
    "tok2vec.model.encode.window_size": 1,
    "tagger.model.@architectures": "spacy.Tagger.v2",
    "tagger.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "parser.model.@architectures": "spacy.TransitionBasedParser.v2",
    "parser.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "parser.model.extra_state_tokens": False,
    "parser.model.maxout_pieces": 2,
    "parser.model.use_upper": True,
    "parser.learn_tokens": False,
}


def tag_tokens(tokens: Tokens, parse: bool) -> Tokens:
    """The table with `tag`, and with `pos` and `head` if it is parsed: the model's `pos` needs the parse.

    `is_word` and `is_name` become what the tags alone say, so that parsing doesn't change them.
    """
    with pipeline() as nlp:
        network = _network(nlp)
    return network.tag(tokens, parse) if network else tag_with_spacy(tokens, parse)


def tag_with_spacy(tokens: Tokens, parse: bool) -> Tokens:
    """The same through spaCy's own pipeline, which is slower but suits any model."""
    from spacy.tokens import Doc

    opens: list[Any] = [None] * len(tokens)
    for start in sentence_starts(tokens).tolist():
        opens[start] = True
    words, spaces = tokens.form.strings(), tokens.space.tolist()
    with pipeline() as nlp:
        if parse and "parser" not in nlp.pipe_names:
            raise InputError("The model in TATTR_MODEL has no parser. Choose one that has, or unset it.")
        norms = _special_norms(nlp, tokens).strings()
        docs = []
        for text in np.unique(tokens.text).tolist():
            places = tokens.range_of(text)
            part = slice(places.start, places.stop)
            docs.append(Doc(nlp.vocab, words=words[part], spaces=spaces[part], sent_starts=opens[part]))
            _set_norms(docs[-1], norms[part])
        tagged = [token for doc in nlp.pipe(docs) for token in doc]
    pos = Labels.of([token.pos_ for token in tagged])
    head = np.array([token.head.i - token.i for token in tagged], dtype=np.int32)
    tokens = _with_tags(tokens, Labels.of([token.tag_ for token in tagged]), pos)
    return replace(tokens, pos=pos, head=head) if parse else tokens


def sentence_starts(tokens: Tokens) -> Ints:
    """Where the parser starts afresh."""
    positions = np.arange(len(tokens))
    starts = np.maximum.accumulate(np.where(np.diff(tokens.sentence, prepend=-1) != 0, positions, 0))
    return np.flatnonzero((positions - starts) % LONGEST_SENTENCE == 0)


class _Network:
    """The model's weights as plain matrix products, which run beside each other in threads."""

    def __init__(self, nlp: Any) -> None:
        tok2vec, tagger = nlp.get_pipe("tok2vec").model, nlp.get_pipe("tagger")
        self.embed = tok2vec.get_ref("embed")
        self.encoder = Encoder(tok2vec.get_ref("encode"))
        self.tags = tuple(tagger.labels)
        self.softmax = tagger.model.get_ref("softmax")
        self.parser = Parser(nlp.get_pipe("parser"))
        self.ruler = Ruler(nlp.get_pipe("attribute_ruler"))

    def tag(self, tokens: Tokens, parse: bool) -> Tokens:
        vectors = self.encoder.encode(*self._embeddings(tokens), tokens.text)
        scores = vectors @ self.softmax.get_param("W").T + self.softmax.get_param("b")
        tag, lower = Labels(scores.argmax(axis=1).astype(np.int32), self.tags), tokens.lower
        unparsed = Labels(np.zeros(len(tokens), np.int32), ("",))
        tokens = _with_tags(tokens, tag, self.ruler.parts_of_speech(lower, tag, unparsed))
        if not parse:
            return tokens
        head, relation = self.parser.parse(vectors, sentence_starts(tokens), tokens.text)
        return replace(tokens, pos=self.ruler.parts_of_speech(lower, tag, relation), head=head)

    def _embeddings(self, tokens: Tokens) -> tuple[Floats, Ints]:
        """An embedding for each distinct token, and which of them each token is."""
        from spacy.tokens import Doc

        with pipeline() as nlp:
            norm = _special_norms(nlp, tokens)
            kinds = pd.factorize(
                (tokens.form.codes.astype(np.int64) * len(norm.values) + norm.codes) * 2 + tokens.space
            )[0]
            example = np.zeros(kinds.max() + 1, dtype=np.int64)
            example[kinds] = np.arange(len(kinds))
            doc = Doc(
                nlp.vocab, words=tokens.form.take(example).strings(), spaces=tokens.space[example].tolist()
            )
            _set_norms(doc, norm.take(example).strings())
            return self.embed.predict([doc])[0], kinds


@cache
def _network(nlp: "Language") -> _Network | None:
    from spacy.util import dict_to_dot

    settings = dict_to_dot(nlp.config["components"])
    fits = all(settings.get(name) == value for name, value in _FAST_SETTINGS.items())
    return _Network(nlp) if fits and nlp.pipe_names == _FAST_PIPES else None


def _with_tags(tokens: Tokens, tag: Labels, pos: Labels) -> Tokens:
    return replace(tokens, tag=tag, is_word=~pos.among("PUNCT"), is_name=pos.among("PROPN"))


def _special_norms(nlp: Any, tokens: Tokens) -> Labels:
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
    choice = codes.astype(np.int64)
    for index, pair in enumerate(pairs.tolist()):
        first, second = forms[pair // len(forms)], forms[pair % len(forms)]
        if first + second in rules:
            at = joined[which == index]
            choice[at], choice[at + 1] = len(strings), len(strings) + 1
            strings += norms(first, second)
    return Labels(choice, ()).renamed(strings)


def _set_norms(doc: Any, norms: list[str]) -> None:
    for index, norm in enumerate(norms):
        if norm:
            doc[index].norm_ = norm
