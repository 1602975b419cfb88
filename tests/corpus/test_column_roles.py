import pytest

from tattr.corpus import corrections
from tattr.corpus.loading import read_upload
from tattr.corpus.text import ColumnRole
from tattr.errors import InputError
from tests.corpus.test_tables import LONG, WIDE, delimited, read
from tests.made_up import read_files

SPANISH = ["El molino está parado desde ayer.", "Nadie viene por el camino.", "Cae la noche sobre el río."]
FIRST = [
    "The mill has stopped since yesterday, and nobody knows the reason.",
    "Nobody comes by the road that leads down to the water.",
    "Night falls on the river, and on the fields beyond it.",
]
SECOND = [
    "Since yesterday the mill is still, and no one can say why.",
    "The road to the water is empty of all its travellers.",
    "The river grows dark, and so do the meadows behind it.",
]


def table(**columns):
    return delimited([list(columns), *zip(*columns.values(), strict=True)])


@pytest.mark.parametrize("name", ["Lang", "Day", "Story"])
def test_a_translator_whose_name_is_a_heading(name):
    corpus = read("mill.csv", table(verse="123", Spanish=SPANISH, Alder=FIRST, **{name: SECOND}))
    assert [text.translator for text in corpus.texts] == ["Alder", name]
    assert not corpus.refused


@pytest.mark.parametrize("heading", ["Chapter title", "Argument"])
def test_titles_are_no_translation_and_are_reported(heading):
    titles = {heading: ["In which the mill is found to have stopped"] * 3}
    corpus = read("mill.csv", table(**titles, Source=SPANISH, Alder=FIRST, Birch=SECOND))
    assert corpus.translators == ("Alder", "Birch")
    assert corpus.refused == (f"mill.csv was read without its column “{heading}”.",)


def test_the_names_in_a_play_are_speakers():
    play = table(Act="111", Name=["Miller", "Smith", "Miller"], Source=SPANISH, Alder=FIRST, Birch=SECOND)
    assert [text.content.splitlines() for text in read("play.csv", play).texts] == [FIRST, SECOND]


def test_a_second_source_is_reported():
    corpus = read("mill.csv", table(Source=SPANISH, Original=SPANISH[::-1], Alder=FIRST))
    assert corpus.refused == ("mill.csv was read without its column “Original”.",)


def test_rated_segments_count_once_without_their_tags():
    rows = [["system", "doc_id", "seg_id", "rater", "source", "target", "severity"]]
    for rater, word in ("one", "the"), ("two", "and"):
        for system, lines in ("Alder", FIRST), ("Birch", SECOND):
            for number, (source, line) in enumerate(zip(SPANISH, lines, strict=True)):
                rows.append(
                    [system, number, number, rater, source, line.replace(word, f"<v>{word}</v>"), "Minor"]
                )
    corpus = read("mqm.tsv", delimited(rows, "\t"))
    assert [text.content.splitlines() for text in corpus.texts] == [FIRST, SECOND]
    assert "in 6 of its rows" in corpus.refused[-1]


def test_a_refrain_is_no_repeated_row():
    (text,) = read("mill.csv", delimited([LONG[0], LONG[1], LONG[1]])).texts
    assert text.content.count("mill") == 2


def test_the_year_of_translation():
    files = [
        ("mill.csv", delimited(WIDE).encode()),
        ("about.csv", b"file,Year of translation\nmill.csv,1901\n"),
    ]
    assert {text.year for text in read_files(files, name="test").texts} == {1901}


def test_the_user_changes_a_role():
    data = table(Spanish=SPANISH, Alder=FIRST, Gloss=SECOND, Birch=SECOND[::-1]).encode()
    before = read_upload([("mill.csv", data), ("Cole_Pond.txt", " ".join(FIRST).encode())], name="test")
    (original,) = [each for each in before.originals if each.name == "mill.csv"]
    after = corrections.set_column_roles(before, original, [ColumnRole("", 2, "ignored")])
    assert before.corpus.translators == ("Alder", "Birch", "Cole", "Gloss")
    assert sorted(text.translator for text in after.corpus.texts) == ["Alder", "Birch", "Cole"]
    assert (len(after.corpus.sources), len(after.corpus.relations), after.corpus.refused) == (1, 2, ())
    assert after.originals[before.originals.index(original)].column_roles == (("", 2, "ignored"),)
    with pytest.raises(InputError, match="has been changed"):
        corrections.set_column_roles(after, original, [])
    as_metadata = [ColumnRole("", at, role) for at, role in enumerate(["file", "work", "genre", "credit"])]
    with pytest.raises(InputError, match="no translation"):
        corrections.set_column_roles(before, original, as_metadata)
    with pytest.raises(InputError, match="no column of text"):
        corrections.set_column_roles(before, original, [ColumnRole("", at, "ignored") for at in range(4)])
