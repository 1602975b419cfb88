"""spaCy's tagger and parser, run from their weights as large matrix products that threads can share."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from tattr.annotation.accelerator.encoder import Encoder
from tattr.annotation.accelerator.parser import Parser
from tattr.annotation.accelerator.ruler import Ruler
from tattr.annotation.model import pipeline
from tattr.annotation.stock import sentence_starts, set_norms, special_norms, with_tags
from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Floats, Ints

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


class Network:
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
        tag = Labels(scores.argmax(axis=1).astype(np.int32), self.tags)
        unparsed = Labels(np.zeros(len(tokens), np.int32), ("",))
        tokens = with_tags(tokens, tag, self.ruler.parts_of_speech(tokens, tag, unparsed))
        if not parse:
            return tokens
        head, relation = self.parser.parse(vectors, sentence_starts(tokens), tokens.text)
        return replace(tokens, pos=self.ruler.parts_of_speech(tokens, tag, relation), head=head)

    def _embeddings(self, tokens: Tokens) -> tuple[Floats, Ints]:
        """An embedding for each distinct token, and which of them each token is."""
        from spacy.tokens import Doc

        with pipeline(tokens.language) as nlp:
            norm = special_norms(nlp, tokens)
            kinds = pd.factorize(
                (tokens.form.codes.astype(np.int64) * len(norm.values) + norm.codes) * 2 + tokens.space
            )[0]
            example = np.zeros(kinds.max() + 1, dtype=np.int64)
            example[kinds] = np.arange(len(kinds))
            doc = Doc(
                nlp.vocab, words=tokens.form.take(example).strings(), spaces=tokens.space[example].tolist()
            )
            set_norms(doc, norm.take(example).strings())
            return self.embed.predict([doc])[0], kinds


@cache
def network_of(nlp: Any) -> Network | None:
    """None if the model is built in another way."""
    from spacy.util import dict_to_dot

    settings = dict_to_dot(nlp.config["components"])
    fits = all(settings.get(name) == value for name, value in _FAST_SETTINGS.items())
    return Network(nlp) if fits and nlp.pipe_names == _FAST_PIPES else None
