import json
from dataclasses import replace

import pytest

from tattr import cli
from tattr.analysis.counting import only
from tattr.analysis.passages import parallel_corpus
from tattr.analysis.passages.counterparts import NOTHING, UNCLEAR, counterparts_of
from tattr.analysis.passages.renderings import SOURCE, divergences, find_in_sources, renderings
from tattr.analysis.passages.search import find_words
from tattr.api import Study
from tattr.corpus.loading import open_corpus
from tattr.corpus.text import Extent, WordLink
from tattr.datasets.protocol import CONTROLLED
from tattr.errors import InputError
from tests.ferry import ASH, BIRCH, ferry


def counts(corpus, query, by, translator):
    table = renderings(corpus, CONTROLLED, query, by)
    return table[table["translator"] == translator].set_index("rendering")["count"]


def without_sources(corpus):
    return replace(corpus, sources=(), relations=())


@pytest.fixture(scope="module")
def gospels():
    return only(open_corpus("gospels"), translators=["Darby", "Weymouth"])


@pytest.fixture(scope="module")
def mark(gospels):
    return replace(only(gospels, works=["Mark"]), sources=gospels.sources[1:2])


@pytest.mark.parametrize(
    ("by", "query", "other", "expected"),
    [
        ("Weymouth", "replied", "Darby", "^(?:sa[iy]|answer)"),
        ("Darby", "verily", "Weymouth", "solemn"),
        ("Weymouth", "in solemn truth", "Darby", "^verily$"),
        ("Darby", "glad tidings", "Weymouth", "^good news$"),
    ],
)
def test_the_gospels_counterparts_are_what_the_rows_say(gospels, by, query, other, expected):
    found = counts(without_sources(gospels), query, by, other)
    assert found[found.index.str.contains(expected)].sum() > 0.94 * found.sum()
    assert found.get(NOTHING, 0) <= 1


def test_cowper_has_rosy_for_rosy_fingered(corpora):
    odyssey = only(without_sources(open_corpus("homer")), translators=["Butler", "Cowper"], works=["Odyssey"])
    found = counts(odyssey, "rosy-fingered", "Butler", "Cowper")
    assert "rosy" in found.index[0]
    assert found[found.index.str.contains("rosy|roseate")].sum() > 0.7 * found.sum()


def test_nothing_is_not_claimed_where_the_sentence_is_reworded():
    corpus = ferry(Ash=ASH, Birch=[*BIRCH[:5], "Money changed hands, a silver coin.", BIRCH[6]])
    assert counts(corpus, "offered", "Ash", "Birch").to_dict() == {UNCLEAR: 1}


def test_nothing_is_not_claimed_of_a_word_that_has_moved():
    corpus = ferry(Ash=ASH, Birch=[*ASH[:5], "The pedlar offered him a silver coin, however.", ASH[6]])
    assert NOTHING not in counts(corpus, "however", "Ash", "Birch")


@pytest.mark.parametrize(("phrase", "expected"), [("said the ferryman", "said the ferryman"), ("", NOTHING)])
def test_a_correction_is_the_counterpart(phrase, expected):
    corpus = ferry()
    ash, birch = corpus.texts[:2]
    here, there = ash.content.index("answered"), birch.content.index(phrase)
    link = WordLink(Extent(ash.checksum, here, here + 8), Extent(birch.checksum, there, there + len(phrase)))
    table = renderings(replace(corpus, word_links=(link,)), CONTROLLED, "answered", "ash")
    assert table["rendering"].tolist() == [expected, "quoth"]


def test_a_hit_in_a_work_that_nobody_else_translated_is_not_compared():
    lone = replace(ferry().texts[0], name="lone", work="Minutes", content="The committee answered in May.")
    corpus = replace(ferry(), texts=(lone, *ferry().texts))
    found = find_words(corpus, CONTROLLED, "answered")
    assert (len(found.hits), counterparts_of(corpus, found, "Ash")["hit"].nunique()) == (2, 1)


def test_a_source_words_renderings_lie_in_its_rows(mark):
    found = find_in_sources(mark, "εὐαγγέλιον | εὐαγγελίου")
    table = counterparts_of(mark, found, SOURCE)
    assert len(table) == 2 * len(found.hits) >= 12
    usual = table.groupby("translator")["counterpart"].agg(lambda own: own.mode()[0])
    assert usual.to_dict() == {"Darby": "glad tidings", "Weymouth": "good news"}
    placed = table[table["start"] < table["end"]]
    rows = parallel_corpus(mark).rows_of(placed["text"].to_numpy(), placed["start"].to_numpy())
    assert rows.tolist() == placed["row"].tolist()


def test_a_greek_word_is_found_with_a_grave_accent_or_an_acute(mark):
    hits = find_in_sources(mark, "ἀμήν").hits
    assert {"ἀμὴν", "Ἀμὴν"} <= {
        mark.sources[0].content[start:end] for start, end in hits[["start", "end"]].values
    }


def test_divergences_have_the_counts_that_a_search_gives(mark):
    found = divergences(mark)
    assert ("chief priests", "high priests") in [(each.first.wording, each.second.wording) for each in found]
    for word, first, second, together, uses in found[:5]:
        table = counterparts_of(mark, find_in_sources(mark, word), SOURCE)
        both = table[
            [pair in (first, second) for pair in zip(table.translator, table.counterpart, strict=True)]
        ]
        assert (both["hit"].duplicated().sum(), table["hit"].duplicated().sum()) == (together, uses)


@pytest.mark.parametrize(
    ("by", "message"), [(None, "has no source text"), ("Dale", "Choose from: Ash, Birch")]
)
def test_whose_word_it_is_must_be_known(by, message):
    with pytest.raises(InputError, match=message):
        renderings(ferry(), CONTROLLED, "answered", by)


def test_the_command_and_the_api_agree(tmp_path, capsys):
    for text in ferry().texts:
        (tmp_path / f"{text.name}_Ferry.txt").write_text(text.content, encoding="utf-8")
    assert cli.main(["renderings", str(tmp_path), "answered", "--by", "Ash", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == Study(tmp_path).renderings("answered", by="Ash").to_dict("records")
    assert printed[0] == {"translator": "Birch", "rendering": "said", "count": 1, "share": 1}
    assert cli.main(["renderings", str(tmp_path), "zebra", "--by", "Ash", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == []
