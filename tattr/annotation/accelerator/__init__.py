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
from tattr.annotation.morphology import fine_tag, universal_tag
from tattr.annotation.stock import forms_for_model, sentence_starts, set_norms, special_norms, with_tags
from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Floats, Ints
from tattr.languages import Language

_BLOCK = 256
# What Encoder, Parser and Ruler can stand in for: spaCy's small and medium models.
_NEEDED_PIPES = {"tok2vec", "parser", "attribute_ruler"}
_LABELLING_PIPES = {"tagger", "morphologizer"}
_FAST_SETTINGS = {
    "tok2vec.model.embed.@architectures": "spacy.MultiHashEmbed.v2",
    "tok2vec.model.encode.@architectures": "spacy.MaxoutWindowEncoder.v2",
    "tok2vec.model.encode.window_size": 1,
    "tagger.model.@architectures": "spacy.Tagger.v2",
    "tagger.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "morphologizer.model.@architectures": "spacy.Tagger.v2",
    "morphologizer.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "parser.model.@architectures": "spacy.TransitionBasedParser.v2",
    "parser.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "parser.model.extra_state_tokens": False,
    "parser.model.maxout_pieces": 2,
    "parser.model.use_upper": True,
    "parser.learn_tokens": False,
}


class Network:
    def __init__(self, nlp: Any) -> None:
        tok2vec = nlp.get_pipe("tok2vec").model
        self.embed = tok2vec.get_ref("embed")
        self.encoder = Encoder(tok2vec.get_ref("encode"))
        self.labellers = {name: nlp.get_pipe(name) for name in _LABELLING_PIPES.intersection(nlp.pipe_names)}
        self.parser = Parser(nlp.get_pipe("parser"))
        self.ruler = Ruler(nlp.get_pipe("attribute_ruler"))

    def tag(self, tokens: Tokens, parse: bool) -> Tokens:
        vectors = self.encoder.encode(*self._embeddings(tokens), tokens.text)
        analyses = self._labels("morphologizer", vectors) if "morphologizer" in self.labellers else None
        if analyses and not tokens.language.data("tags")["from_tagger"]:
            tag = analyses.mapped(lambda analysis: fine_tag(analysis, tokens.language))
        else:
            tag = self._labels("tagger", vectors)

        def parts_of_speech(relation: Labels) -> Labels:
            if analyses:
                return analyses.mapped(universal_tag)
            return self.ruler.parts_of_speech(tokens, tag, relation)

        unparsed = Labels(np.zeros(len(tokens), np.int32), ("",))
        tagged = with_tags(tokens, tag, parts_of_speech(unparsed))
        if not parse:
            return tagged
        head, relation = self.parser.parse(vectors, sentence_starts(tokens), tokens.text)
        return replace(tagged, pos=parts_of_speech(relation), head=head)

    def _labels(self, pipe: str, vectors: Floats) -> Labels:
        softmax = self.labellers[pipe].model.get_ref("softmax")
        weights, bias = softmax.get_param("W").T, softmax.get_param("b")
        # A morphologizer has hundreds of labels, and all their scores would not fit the processor's cache.
        blocks = np.split(vectors, range(_BLOCK, len(vectors), _BLOCK))
        best = np.concatenate([(block @ weights + bias).argmax(axis=1) for block in blocks])
        return Labels(best.astype(np.int32), tuple(self.labellers[pipe].labels))

    def _embeddings(self, tokens: Tokens) -> tuple[Floats, Ints]:
        """An embedding for each distinct token, and which of them each token is."""
        from spacy.tokens import Doc

        with pipeline(tokens.language) as nlp:
            form, norm = forms_for_model(tokens), special_norms(nlp, tokens)
            kinds = pd.factorize(
                (form.codes.astype(np.int64) * len(norm.values) + norm.codes) * 2 + tokens.space
            )[0]
            example = np.zeros(kinds.max() + 1, dtype=np.int64)
            example[kinds] = np.arange(len(kinds))
            doc = Doc(nlp.vocab, words=form.take(example).strings(), spaces=tokens.space[example].tolist())
            set_norms(doc, norm.take(example).strings())
            return self.embed.predict([doc])[0], kinds


@cache
def network_of(nlp: Any, language: Language) -> Network | None:
    """None if the model is built in another way."""
    from spacy.util import dict_to_dot

    settings = dict_to_dot(nlp.config["components"])
    pipes = set(nlp.pipe_names)
    source_of_tags = "tagger" if language.data("tags")["from_tagger"] else "morphologizer"
    fits = pipes - _LABELLING_PIPES == _NEEDED_PIPES and source_of_tags in pipes
    wanted = {name: value for name, value in _FAST_SETTINGS.items() if name.partition(".")[0] in pipes}
    return Network(nlp) if fits and wanted.items() <= settings.items() else None
