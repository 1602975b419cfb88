import numpy as np
import pytest

from benchmarks import plain
from tattr.annotation import model
from tattr.annotation.annotate import annotate
from tattr.annotation.published import published_tokens
from tattr.annotation.stock import tag_with_spacy
from tattr.annotation.tagging import tag_tokens
from tattr.annotation.tokens import Depth, Reading, Tokens
from tattr.corpus.loading import read_text
from tattr.corpus.text import Corpus, Text
from tattr.errors import InputError
from tattr.languages import ENGLISH

LINES = [
    "There is a lamp that I can't light, as you know. What did she give it to? Let's ask Mr. Holm.",
    "Yes",
    '"Won\'t you sit?" he said. A letter came yesterday which nobody has read, for we had no time.',
]


def agreement(ours, theirs):
    return np.mean(np.array(ours) == np.array(theirs))


def test_the_matrix_products_give_spacys_own_answers():
    tokens = Tokens.join([published_tokens(Text(name="", content=line), False) for line in LINES])
    fast, obvious = tag_tokens(tokens, parse=True), tag_with_spacy(tokens, parse=True)
    assert fast.tag.strings() == obvious.tag.strings()
    assert fast.pos.strings() == obvious.pos.strings()
    assert fast.head.tolist() == obvious.head.tolist()
    assert tag_tokens(tokens, parse=False).tag.strings() == obvious.tag.strings()


def test_a_real_chapter_agrees_with_the_stock_pipeline(corpora):
    text = read_text("Ormsby_p2_ch10.txt", (corpora / "quixote" / "Ormsby_p2_ch10.txt").read_bytes())
    ((string, _),) = plain.samples(Corpus(name="", texts=(text,)))
    with model.pipeline(ENGLISH) as nlp:
        doc = nlp(string)
    ours = tag_tokens(published_tokens(text, False), parse=True)
    assert ours.form.strings() == [token.text for token in doc]
    assert agreement(ours.tag.strings(), [token.tag_ for token in doc]) > 0.999
    assert agreement(ours.pos.strings(), [token.pos_ for token in doc]) > 0.999
    assert agreement(ours.head, [token.head.i - token.i for token in doc]) > 0.99


def test_another_model_is_run_through_spacy(tmp_path, monkeypatch):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("tagger").add_label("ZZ")
    nlp.initialize()
    nlp.to_disk(tmp_path / "en_other-1.0")
    monkeypatch.setenv("TATTR_MODEL", str(tmp_path))
    text = Text(name="", content="Any words at all")
    assert tag_tokens(published_tokens(text, False), parse=False).tag.strings() == ["ZZ"] * 4
    with pytest.raises(InputError, match="no parser"):
        annotate([text], Reading(), Depth.PARSE)
