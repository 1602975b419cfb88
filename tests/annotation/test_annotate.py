import subprocess
import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from tattr.annotation import annotate as annotating
from tattr.annotation.annotate import annotate
from tattr.annotation.tokens import Depth, Reading
from tattr.corpus.text import Region, Span, Text
from tattr.runtime import cache, progress

AS_PUBLISHED = Reading(body_only=False, neutral_style=False, mask_names=False)
READINGS = [
    Reading(body_only=b, neutral_style=n, mask_names=m) for b, n, m in product((True, False), repeat=3)
]
PLAY = Text(
    name="play",
    content="HOLM. [Rising.] “I can’t stay to-night,” said Berg — and Berg left. They thanked BERG for it.\n",
    spans=(Span(0, 5, Region.SPEAKER), Span(6, 15, Region.DIRECTION)),
)


@pytest.fixture(autouse=True)
def empty_caches(tmp_path, monkeypatch):
    monkeypatch.setenv("TATTR_HOME", str(tmp_path))
    cache.clear_memory()


@pytest.fixture
def tagged(monkeypatch):
    """The size of each batch that reaches the model."""
    sizes, tag = [], annotating.tag_tokens
    monkeypatch.setattr(
        annotating, "tag_tokens", lambda tokens, parse: sizes.append(len(tokens)) or tag(tokens, parse)
    )
    return sizes


def tale(number, sentences=3):
    return Text(
        name=f"tale {number}", content=f"The miller counted {number} sacks and went home. " * sentences
    )


@pytest.mark.parametrize("reading", READINGS)
def test_every_reading_gives_the_same_words_at_every_depth(reading):
    shallow = annotate([PLAY], reading, Depth.WORDS)
    deep = annotate([PLAY], reading, Depth.PARSE)
    assert shallow.word.strings() == deep.word.strings()
    assert shallow.is_word.tolist() == deep.is_word.tolist()
    assert shallow.pos is None
    assert deep.pos.strings()[deep.lower.strings().index("stay")] == "VERB"
    assert (deep.sentence[np.arange(len(deep)) + deep.head] == deep.sentence).all()
    assert ("holm" in deep.lower.strings()) is not reading.body_only
    assert ("tonight" in deep.lower.strings()) is reading.neutral_style
    assert deep.lower.take(deep.in_direction & deep.is_word).strings() == ["rising"]
    if reading.mask_names or not reading.neutral_style:
        assert deep.word.strings()[deep.lower.strings().index("said") + 1] == "PROPN"
    if reading.mask_names:
        assert "berg" not in deep.word.strings()


def test_restyling_changes_no_tag_or_head():
    plain = Text(name="", content='"I can\'t stay tonight," she said--and left\nthe house.')
    styled = Text(name="", content="‘I can’t stay to-night,’ she said — and left the _house_.")
    one, other = (annotate([text], Reading(), Depth.PARSE) for text in (plain, styled))
    assert one.tag.strings() == other.tag.strings()
    assert one.head.tolist() == other.head.tolist()


def test_a_text_reads_the_same_in_any_company():
    alone = annotate([replace(PLAY, private=True)], AS_PUBLISHED, Depth.PARSE)
    among = annotate([tale(1), PLAY, tale(2)], AS_PUBLISHED, Depth.PARSE)
    own = among.take(among.text == 1)
    assert own.tag.strings() == alone.tag.strings()
    assert own.head.tolist() == alone.head.tolist()


@pytest.mark.parametrize("reading", [Reading(), AS_PUBLISHED])
def test_empty_and_repeated_texts_keep_their_places(reading):
    empty = Text(name="empty", content=" \n")
    tokens = annotate([empty, tale(1), empty, tale(1)], reading, Depth.PARSE)
    assert np.bincount(tokens.text).tolist() == [0, 27, 0, 27]
    assert len(annotate([empty], reading, Depth.PARSE).head) == 0


def test_a_text_is_tagged_once_whatever_its_metadata_or_depth(tagged):
    annotate([tale(1)], AS_PUBLISHED, Depth.PARSE)
    cache.clear_memory()
    annotate([replace(tale(1), translator="Ash")], AS_PUBLISHED, Depth.WORDS)
    annotate([tale(1), tale(2, sentences=1)], replace(AS_PUBLISHED, mask_names=True), Depth.TAGS)
    assert tagged == [27, 9]


def test_private_texts_stay_off_the_disk(tmp_path):
    for reading in READINGS:
        annotate([replace(PLAY, private=True)], reading, Depth.PARSE)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_interrupted_work_keeps_the_finished_texts(monkeypatch, tagged):
    monkeypatch.setattr(annotating, "PIECE", 27)
    texts = [tale(number) for number in range(6)]

    def leave(label, share):
        if label.startswith("Parsing") and share >= 0.5:
            raise KeyboardInterrupt

    with progress.listening(leave), pytest.raises(KeyboardInterrupt):
        annotate(texts, Reading(), Depth.PARSE)
    cache.clear_memory()
    kept = [annotating._remembered(text.bare, Reading(), parse=True) is not None for text in texts]
    assert kept == [True] * 3 + [False] * 3


def test_a_long_text_is_tagged_in_pieces_and_comes_back_whole(monkeypatch, tagged):
    monkeypatch.setattr(annotating, "PIECE", 90)
    tokens = annotate([tale(7, sentences=50)], Reading(), Depth.PARSE)
    assert tagged == [90] * 5
    assert tokens.sentence.tolist() == np.repeat(np.arange(50), 9).tolist()
    assert (
        tokens.pos.strings() == ["DET", "NOUN", "VERB", "NUM", "NOUN", "CCONJ", "VERB", "ADV", "PUNCT"] * 50
    )


def test_text_without_stops_or_spaces_is_parsed_in_bounded_parts():
    tokens = annotate([Text(name="", content="and so on " * 700 + "x-" * 3000)], AS_PUBLISHED, Depth.PARSE)
    assert 0 < np.abs(tokens.head).max() < 300


def test_counting_words_never_imports_spacy():
    script = (
        "import sys; from tattr.annotation.annotate import *; "
        "assert len(annotate([Text(name='', content='Two words')], Reading(), Depth.WORDS)) >= 2; "
        "assert 'spacy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
