from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tattr.analysis.counting import samples_of
from tattr.corpus.loading import add_files, read_upload
from tattr.corpus.sources import with_source_columns
from tattr.corpus.text import Corpus, Key, Text
from tattr.datasets.protocol import CONTROLLED
from tests.ferry import ASH, BIRCH, ferry

columns = st.dictionaries(st.sampled_from("123456"), st.sampled_from(["uno", "dos\ntres", "dos\n"]))


def keyed(name, labels):
    keys = tuple(Key(2 * place, label) for place, label in enumerate(labels))
    return Text(name=f"a.csv › {name}", content="x\n" * len(keys), keys=keys)


@given(st.lists(columns, min_size=1, max_size=4))
def test_each_row_keeps_the_source_that_stood_beside_it(cells):
    texts = tuple(keyed(number, "123456") for number in range(len(cells)))
    beside = {text.name: column for text, column in zip(texts, cells, strict=True)}
    corpus = with_source_columns(Corpus(name="", texts=texts), beside)
    assert len({text.name for text in corpus.all_texts}) == len(corpus.all_texts)
    for place, text in enumerate(texts):
        for _, label in text.keys:
            if label in cells[place]:
                assert corpus.source_of(text).segments[label] == cells[place][label]


def test_translations_with_gaps_share_one_source_in_order():
    texts = keyed("Alder", ["8", "10", "11"]), keyed("Birch", ["8", "9", "11", "12"])
    beside = {text.name: {key.label: f"v{key.label}" for key in text.keys} for text in texts}
    (source,) = with_source_columns(Corpus(name="", texts=texts), beside).sources
    assert source.content == "v8\nv9\nv10\nv11\nv12\n"


def test_a_later_table_uses_the_source_that_is_there():
    table = "verse,Spanish,{}\n1,El molino está parado.,The mill is {}.\n"
    first = read_upload([("a.csv", table.format("Alder", "still").encode())], name="a")
    both = add_files(first, [("b.csv", table.format("Birch", "at rest").encode())]).corpus
    assert both.sources == first.corpus.sources
    assert [both.source_of(text) for text in both.texts] == [both.sources[0]] * 2


def test_a_source_changes_no_sample():
    corpus, protocol = ferry(Ash=ASH * 3, Birch=BIRCH * 3), replace(CONTROLLED, words=50)
    sourced = with_source_columns(corpus, {corpus.texts[0].name: {"1": "Der Fährmann"}})
    assert (sourced.translators, len(sourced.sources)) == (corpus.translators, 1)
    assert sourced.cache_key != corpus.cache_key
    assert len(samples_of(corpus, protocol)) > 1
    assert samples_of(sourced, protocol).equals(samples_of(corpus, protocol))
