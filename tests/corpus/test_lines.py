from tests import made_up
from tests.corpus.test_column_roles import FIRST, SECOND, SPANISH
from tests.made_up import read_files

REPEATS = [1, 5, 2, 7, 3, 1, 4, 6, 2, 8]


def lines(sentences, repeats=REPEATS):
    return "".join(" ".join(sentences * count) + "\n" for count in repeats).encode()


def test_files_that_match_line_for_line():
    with_a_gap = [*REPEATS[:5], 0, *REPEATS[6:]]
    files = {"src.es": lines(SPANISH), "ref.A.en": lines(FIRST), "hyp.Sys-1.en": lines(SECOND, with_a_gap)}
    files["hyp.Sys-1.en"] = (
        files["hyp.Sys-1.en"].replace(b"\n\n", b"\n<unclear/>\n").replace(b"why. ", b"why.<br/>", 1)
    )
    corpus = read_files([(f"news.es-en.{name}", data) for name, data in files.items()], name="test")
    system, reference = corpus.texts
    assert corpus.translators == ("hyp.Sys-1", "ref.A")
    assert system.work == reference.work == "news.es-en"
    assert corpus.source_of(system) is corpus.source_of(reference) is corpus.sources[0]
    assert list(system.segments) == [f"line {number}" for number in range(1, 11) if number != 6]
    assert system.segments["line 7"] == " ".join(SECOND * 4)


def test_names_that_follow_the_convention_are_kept():
    corpus = read_files([("Alder_Mill.txt", lines(FIRST)), ("Birch_Mill.txt", lines(SECOND))], name="test")
    assert [(text.translator, text.work, len(text.keys)) for text in corpus.texts] == [
        ("Alder", "Mill", 10),
        ("Birch", "Mill", 10),
    ]


def test_files_that_are_as_long_by_chance_are_left_alone():
    files = [("Alder_Mill.txt", lines(FIRST)), ("Birch_Pond.txt", lines(SECOND, REPEATS[::-1]))]
    assert [(text.work, text.keys) for text in read_files(files, name="test").texts] == [
        ("Mill", ()),
        ("Pond", ()),
    ]


def test_one_translator_s_works_are_never_taken_for_rivals():
    files = [("Alder_Mill.txt", lines(FIRST)), ("Alder_Pond.txt", lines(SECOND))]
    assert read_files(files, name="test").translators == ("Alder",)


def test_names_with_nothing_in_common_keep_their_meaning():
    lines = "".join(
        f"The wheel has stopped{', and the man is asleep' * (number % 7)}.\n" for number in range(60)
    )
    files = [("Alder_Mill.txt", lines.encode()), ("pg7.txt", lines.replace("wheel", "mill").encode())]
    texts = made_up.read_files(files, name="").texts
    assert [(text.translator, text.work) for text in texts] == [("Alder", "Mill"), ("", "pg7")]
    assert all(text.keys for text in texts)
