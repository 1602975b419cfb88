import pytest

from tattr.api import Study
from tattr.corpus import corrections
from tattr.corpus.loading import add_files, read_upload

FILES = [("Alder_Mill.txt", b"The wheel has stopped."), ("Birch_Mill.txt", b"The wheel is still.")]


def with_table(table):
    return read_upload([*FILES, ("about.csv", table)], name="Mills")


def own(snapshot):
    return [text.own_columns for text in snapshot.corpus.texts]


@pytest.mark.parametrize(
    ("table", "kept"),
    [
        (b"file,Made by\nAlder_Mill,human\nBirch_Mill,\n", {"Made by": "human"}),
        (b"file,year,Notes\nAlder_Mill,1901,Bought in a shop\n", {"Notes": "Bought in a shop"}),
        (b"file,translator,class\nAlder_Mill,Alder,early\n", {"class": "early"}),
        (b",File,Translator,Words kept,Set aside,Genre\n0,Alder_Mill,Alder,4,0,\n", {}),
    ],
)
def test_a_metadata_tables_other_columns_are_kept(table, kept):
    assert own(with_table(table)) == [kept, {}]


def test_own_columns_are_corrected_and_have_one_spelling():
    first = with_table(b"file,Made by\nAlder_Mill,human\n")
    second = add_files(first, [("more.csv", b"file,made by\nBirch_Mill,machine\n")])
    assert own(second) == [{"Made by": "human"}, {"Made by": "machine"}]
    changed = corrections.describe(second, {FILES[0][0]: {"Made by": " "}, FILES[1][0]: {"Made by": "both"}})
    assert own(changed) == [{}, {"Made by": "both"}]
    assert changed.corpus.cache_key != second.corpus.cache_key


def test_the_api_lists_them(tmp_path):
    for name, data in [*FILES, ("about.csv", b"file,group,checksum\nBirch_Mill,late,x\n")]:
        (tmp_path / name).write_bytes(data)
    texts = Study(tmp_path).texts()
    assert texts[["group", "checksum (own)"]].to_numpy().tolist() == [["", ""], ["late", "x"]]
