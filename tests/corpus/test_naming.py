import pytest

from tattr.corpus.loading import add_files, read_upload
from tattr.corpus.readers.naming import natural_order, propose
from tattr.corpus.text import Text
from tests.made_up import read_files

WORDS = b"The wheel has stopped, and the man is asleep."


def proposed(*names, **header):
    texts = propose([Text(name=name, content="It is late.", **header) for name in names], "Whole")
    return [(text.translator, text.work, text.part) for text in texts]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Alder_The_Old_Mill.txt", ("Alder", "The Old Mill", "")),
        ("Alder_OldMill.docx", ("Alder", "Old Mill", "")),
        ("Marx-Aveling - Old Mill.txt", ("Marx-Aveling", "Old Mill", "")),
        ("Alder_p1_ch12.txt", ("Alder", "Whole", "p1_ch12")),
        ("Alder_Mill_Chapter IV.txt", ("Alder", "Mill", "Chapter IV")),
        ("Alder_Mill_03.txt", ("Alder", "Mill", "03")),
        ("Alder_1984.txt", ("Alder", "", "")),
        ("alder.txt", ("alder", "", "")),
        ("Mills_and_Millers.txt", ("", "Mills and Millers", "")),
        ("The_Mill.txt", ("", "The Mill", "")),
        ("pg2542.txt", ("", "pg2542", "")),
        ("ch1.txt", ("", "Whole", "ch1")),
    ],
)
def test_a_name_alone(name, expected):
    assert proposed(name) == [expected]


def test_a_year_in_the_name():
    [text] = propose([Text(name="Alder_Mill_1901.txt", content="")], "")
    assert (text.work, text.year) == ("Mill", 1901)


@pytest.mark.parametrize(
    ("name", "translator"),
    [
        ("pg1.txt", "Ann Alder"),
        ("30723-8.txt", "Ann Alder"),
        ("Old_Mill.txt", "Ann Alder"),
        ("Roux_Old_Mill.txt", "Ann Alder"),
        ("Alder_Old_Mill.txt", "Alder"),
        ("Birch_Old_Mill.txt", "Birch"),
    ],
)
def test_a_name_against_a_header(name, translator):
    header = {"translator": "Ann Alder", "work": "Old Mill", "author": "Jean Roux"}
    assert proposed(name, **header) == [(translator, "Old Mill", "")]


@pytest.mark.parametrize(
    "names",
    [
        ["Alder/Old_Mill.txt", "Birch/Old_Mill.txt"],
        ["Alder/Old Mill/text.txt", "Birch/Old Mill/text.txt"],
        ["Alder/Alder_OldMill.txt", "Birch/Birch_OldMill.txt"],
        ["primary_set/Alder_OldMill.txt", "secondary_set/Birch_OldMill.txt"],
    ],
)
def test_folders_for_translators(names):
    assert proposed(*names) == [("Alder", "Old Mill", ""), ("Birch", "Old Mill", "")]


def test_chapters_in_folders():
    assert proposed("Alder/01.txt", "Birch/01.txt") == [("Alder", "Whole", "01"), ("Birch", "Whole", "01")]


@pytest.mark.parametrize(
    "pattern", ["{work}/{translator}.txt", "{translator}/{work}.txt", "{work}/{translator}/1.txt"]
)
def test_the_characters_tell_folders_of_works_from_folders_of_translators(pattern):
    casts = {"Mill": "and Piet told Anna, ", "Inn": "and Boris told Vera, "}
    truth = [(translator, work) for translator in ("Alder", "Birch") for work in casts]
    texts = [
        Text(name=pattern.format(work=work, translator=translator), content=casts[work] * 9)
        for translator, work in truth
    ]
    assert [(text.translator, text.work) for text in propose(texts, "")] == truth


def test_a_header_joins_the_short_name_unless_that_is_someone_else():
    def names(header_of_named):
        named = Text(name="Archer_Mill.txt", content="", translator=header_of_named)
        return [
            text.translator
            for text in propose([named, Text(name="pg1.txt", content="", translator="Charles Archer")], "")
        ]

    assert names("") == ["Archer", "Archer"]
    assert names("William Archer") == ["Archer", "Charles Archer"]


def test_natural_order():
    assert sorted(["b_ch10", "B_ch2", "a", "10", "9"], key=natural_order) == [
        "9",
        "10",
        "a",
        "B_ch2",
        "b_ch10",
    ]


def test_one_translator_has_one_spelling():
    files = [("garnett _Old_Mill.txt", WORDS), ("GARNETT_Inn.txt", WORDS), ("Garnett_OldMill.txt", WORDS)]
    corpus = read_files(files, name="test")
    assert corpus.translators == ("Garnett",)
    assert {text.work for text in corpus.texts} == {"Old Mill", "Inn"}


def test_a_metadata_table_overrules_names():
    table = b"File name;Translator;Title;Year;Language\n"
    table += b"texts/A.TXT;Alder;Mill;1906 (copyright);French\nb;Birch;;;\nc.txt;X;;;\n"
    corpus = read_files([("a.txt", WORDS), ("b.txt", WORDS), ("about.csv", table)], name="test")
    assert [(text.translator, text.work, text.year, text.source_language) for text in corpus.texts] == [
        ("Alder", "Mill", 1906, "fr"),
        ("Birch", "", None, ""),
    ]
    assert len(corpus.refused) == 1 and corpus.refused[0].startswith(
        "c.txt, in row 4 of about.csv, names no file"
    )


def test_a_metadata_table_can_come_later():
    first = read_upload([("a.txt", WORDS)], name="test")
    assert add_files(first, [("m.csv", b"file,translator\na.txt,Alder\n")]).corpus.translators == ("Alder",)


def test_gutenberg_files_take_their_translators_from_their_headers(corpora):
    files = [
        (f"pg{number}.txt", (corpora / "russian" / f"{name}_FathersAndSons.txt").read_bytes())
        for number, name in [(30723, "Garnett"), (47935, "Hogarth")]
    ]
    garnett, hogarth = read_files(files, name="test").texts
    assert garnett.translator.endswith("Garnett") and hogarth.translator.endswith("Hogarth")
    assert hogarth.work == "Fathers and Sons"


@pytest.mark.parametrize(
    ("name", "header", "expected"),
    [
        ("Mills and Millers - Alder.txt", {"translator": "Ann Alder"}, ("Alder", "Mills and Millers", "")),
        ("The Old Mill - Alder.txt", {}, ("Alder", "The Old Mill", "")),
        ("Alder and Birch - Mill.txt", {}, ("Alder and Birch", "Mill", "")),
        ("ann_alder_-_the_mill.txt", {}, ("ann alder", "the mill", "")),
    ],
)
def test_either_side_of_a_dash(name, header, expected):
    assert proposed(name, **header) == [expected]


def test_folders_uploaded_one_after_another_are_their_translators():
    def folder(name):
        return [(f"{name}/chapter{number}.txt", WORDS + f" {name} {number}.".encode()) for number in (1, 2)]

    snapshot = add_files(
        add_files(read_upload(folder("Alder"), name="Alder"), folder("Birch")), folder("Cole")
    )
    assert [(text.translator, text.work, text.part) for text in snapshot.corpus.texts] == [
        (name, "Untitled", f"chapter{number}") for name in ("Alder", "Birch", "Cole") for number in (1, 2)
    ]


def test_a_credit_on_a_short_title_page():
    page = b"THE MILL.\n\n(1790-1826.)\n\nFROM THE PAPERS OF HIS SON.\n\n\nTRANSLATED BY\nANN ALDER.\n\n\nCHAPTER I\n\n"
    assert read_files([("1003.txt", page + (WORDS + b" ") * 8)], name="").translators == ("Ann Alder",)


def test_a_tei_header_gives_every_translator_and_the_printed_year():
    tei = b"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Mill</title>
    <editor role="translator">Ann Alder</editor><editor role="translator">Tom Birch</editor></titleStmt>
    <sourceDesc><bibl type="digitalSource"><date>2015</date><bibl type="originalSource"><date>1901</date>
    </bibl></bibl></sourceDesc></fileDesc></teiHeader><text><body><p>%s</p></body></text></TEI>"""
    (text,) = read_files([("1001.xml", tei % WORDS)], name="").texts
    assert (text.translator, text.year) == ("Ann Alder and Tom Birch", 1901)
