"""Results in a script without spaces or capitals, and in a language with no lists."""

import numpy as np
import pytest

from tattr.analysis import counting
from tattr.analysis.accuracy import evaluate
from tattr.analysis.attribution.answer import attribute
from tattr.analysis.confounds import diagram
from tattr.corpus.text import Corpus, Text
from tattr.datasets.protocol import CONTROLLED
from tattr.languages import Language
from tattr.models.attribution.panel import Verdict
from tattr.models.confounders import Status
from tattr.views.methods import methods

HINDI = Language("hi")
WORDS = [first + vowel + last for first in "कगतदपबमल" for vowel in "ािीुेो" for last in ("", "न", "रा")]


def work_by(translator, work, words=6000):
    """Words by Zipf's law, with rates that are the translator's own."""
    habits = np.random.default_rng(ord(translator)).lognormal(0, 0.5, len(WORDS)) / np.arange(
        3, len(WORDS) + 3
    )
    chosen = np.random.default_rng([ord(translator), work]).choice(WORDS, words, p=habits / habits.sum())
    content = "। ".join(map(" ".join, chosen.reshape(-1, 10)))
    return Text(
        name=f"{translator}{work}",
        content=content,
        translator=translator,
        work=f"{translator}{work}",
        language=HINDI,
        private=True,
    )


@pytest.fixture(scope="module")
def corpus():
    return Corpus(name="", texts=tuple(work_by(name, work) for name in "ABC" for work in range(3)))


def test_frequent_words_tell_a_candidate_from_a_stranger(corpus):
    own, strangers = (
        attribute(corpus, work_by("B", 9)).judgement,
        attribute(corpus, work_by("Z", 9)).judgement,
    )
    assert (own.verdict, own.leader) == (Verdict.NAMED, "B")
    assert strangers.verdict is not Verdict.NAMED


def test_no_masking_is_claimed_without_capitals(corpus):
    prose = methods(evaluate(corpus), counting.name_sign_of(corpus))
    assert "Names were not masked" in prose
    assert "spelling conventions" not in prose
    assert "no list of alternatives" in prose
    (edition,) = (each for each in diagram(corpus).confounders if each.name == "edition")
    assert edition.status is not Status.CONTROLLED
    assert "names are not masked" in edition.reason


@pytest.mark.parametrize(
    ("code", "verse"),
    [
        ("de", "Und er stand auf und ging aus der Stadt hinaus an den See, und seine Jünger folgten ihm. "),
        ("zh", "他就起來出城，往海邊去，他的門徒也都跟從了他。"),
        ("ja", "そして彼は立ち上がって町を出て海べに行かれたので、弟子たちも従った。"),
    ],
)
def test_a_sample_is_as_much_text_in_any_script(code, verse):
    text = Text(name="", content=verse * 560, translator="A", language=Language(code), private=True)
    assert 9 <= len(counting.samples_of(Corpus(name="", texts=(text,)), CONTROLLED)) <= 11
