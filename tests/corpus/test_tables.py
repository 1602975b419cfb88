import csv
import gzip
import io
import json
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tattr.corpus.loading import open_corpus, read_text
from tattr.corpus.readers import grids
from tattr.corpus.readers.archives import File
from tattr.corpus.readers.columns import RENDERING, Prose, language_code, source_among
from tattr.corpus.readers.grids import read_grids
from tattr.errors import InputError
from tests.made_up import read_files

WIDE = [
    ["verse", "Spanish", "Alder", "Birch", "Notes"],
    [
        "1",
        "El molino está parado.",
        "The mill has stopped; it is late.",
        '"The mill is still," she said.',
        "",
    ],
    ["2", "Nadie viene por el camino.", "Nobody comes, by the road.", "", "A gap in the second version"],
    ["3", "Cae la noche sobre el río.", "Night falls on the river.", "The river grows dark, and naïve.", ""],
]
LONG = [
    ["Translator", "Work", "Year", "Text"],
    ["Alder", "The Mill", "1901", "The mill has stopped, and it is late."],
    ["Birch", "The Mill", "", "The mill is still, and the night has come."],
    ["alder ", "The Mill", "1901", "Nobody comes by the road."],
]


def delimited(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def json_lines(rows):
    return "".join(json.dumps(dict(zip(rows[0], row, strict=True))) + "\n" for row in rows[1:]).encode()


def read(name, data):
    return read_files([(name, data if isinstance(data, bytes) else data.encode())], name="test")


def facts(corpus):
    return [(text.translator, text.work, text.year, text.content, text.keys) for text in corpus.all_texts]


def test_a_translator_a_column():
    corpus = read("mill.csv", delimited(WIDE))
    alder, birch = corpus.texts
    assert (alder.translator, birch.translator, birch.work) == ("Alder", "Birch", "mill")
    assert birch.content == '"The mill is still," she said.\nThe river grows dark, and naïve.\n'
    assert birch.keys == ((0, "1"), (31, "3"))
    (source,) = corpus.sources
    assert source.segments == {row[0]: row[1] for row in WIDE[1:]}
    assert corpus.source_of(alder) is corpus.source_of(birch) is source
    assert [key.label for key in alder.keys] == ["1", "2", "3"]


def test_columns_without_keys_are_aligned_by_row():
    alder, birch = read("mill.csv", delimited([row[2:4] for row in WIDE])).texts
    assert [key.label for key in birch.keys] == [alder.keys[0].label, alder.keys[2].label]


def test_a_text_a_row():
    alder, birch = read("mill.csv", delimited(LONG)).texts
    assert (alder.translator, alder.work, alder.year, birch.year) == ("Alder", "The Mill", 1901, None)
    assert alder.content == "The mill has stopped, and it is late.\nNobody comes by the road.\n"
    assert alder.keys == ()


def test_long_rows_are_whole_texts():
    chapter = "The mill has stopped, and it is late. " * 50
    rows = [["translator", "chapter", "text"], ["Alder", "1", chapter], ["Alder", "2", chapter + "Yes."]]
    assert [(text.part, text.work) for text in read("mill.csv", delimited(rows)).texts] == [
        ("1", "mill"),
        ("2", "mill"),
    ]


@pytest.mark.parametrize("rows", [WIDE, LONG])
@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("mill.csv", lambda rows: delimited(rows, ";").encode("cp1252")),
        ("mill.CSV", lambda rows: delimited(rows).encode("utf-8-sig")),
        ("mill.csv", lambda rows: "sep=|\r\n" + delimited(rows, "|")),
        ("mill.csv", lambda rows: delimited([["Two versions, compared"], [], rows[0], [""] * 4, *rows[1:]])),
        ("mill.csv", lambda rows: delimited([[str(n or ""), *row] for n, row in enumerate(rows)])),
        (
            "mill.csv",
            lambda rows: delimited(
                [f"{cell}.0" if cell.isdigit() else cell for cell in row[::-1]] for row in rows
            ),
        ),
        ("mill.csv.gz", lambda rows: gzip.compress(delimited(rows).encode())),
        ("mill.tsv", lambda rows: delimited(rows, "\t").encode("utf-16")),
        ("mill.tsv", lambda rows: "\n".join(map("\t".join, rows))),
        ("mill.jsonl", json_lines),
        ("mill.jsonl.gz", lambda rows: gzip.compress(json_lines(rows))),
        (
            "mill.xlsx",
            lambda rows: workbook(
                About=[["Made by us"], ["It was in the spring."]], Texts=[["Two versions"], [], *rows]
            ),
        ),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(rows, name, save):
    assert facts(read(name, save(rows))) == facts(read("mill.csv", delimited(rows)))


cells = st.text('ab ,;"\n', min_size=1, max_size=8).map(lambda cell: f"x{cell}x")


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_quoted_cells_come_back(rows, separator):
    [grid] = read_grids(File("a.csv", delimited([("translator", "text"), *rows], separator).encode()))
    assert list(zip(*grid.columns, strict=True)) == rows


def test_a_quotation_over_two_unquoted_rows_stays_two_rows():
    text = read_text("Alder_Mill.tsv", b'verse\ttext\n1\t"Come to the mill,\n2\tand bring the corn."\n')
    assert text.content == '"Come to the mill,\nand bring the corn."\n'
    assert (text.translator, text.work, len(text.keys)) == ("Alder", "Mill", 2)


def test_a_sheet_for_each_translator():
    sheets = {name: [["line", "text"], ["1", f"The {name} is by the mill."]] for name in ("Alder", "Birch")}
    assert read("mill.xlsx", workbook(**sheets)).translators == ("Alder", "Birch")


def test_speeches_are_joined_by_speaker_and_language():
    rows = [
        ["day", "speaker", "source_language", "text"],
        ["d1", "roux", "FR", "I thank the chair for this."],
        ["d1", "smith", "en", "I do not thank the chair."],
        ["d2", "roux", "French", "We shall vote for it."],
    ]
    roux, smith = read("house_debates.csv", delimited(rows)).texts
    assert (roux.author, roux.source_language, roux.translator, smith.source_language) == (
        "roux",
        "fr",
        "",
        "en",
    )
    assert [roux.content[key.start :][:4] for key in roux.keys] == ["I th", "We s"]
    assert not {key.label for key in roux.keys} & {key.label for key in smith.keys}


def memory(*units):
    return (
        '<tmx version="1.4"><header/><body>' + "".join(f"<tu>{unit}</tu>" for unit in units) + "</body></tmx>"
    )


def test_two_translation_memories_are_matched_by_their_source():
    def unit(source, target):
        return (
            f'<tuv xml:lang="es-ES"><seg>{source}</seg></tuv><tuv xml:lang="EN-GB"><seg>{target}</seg></tuv>'
        )

    alder = memory(unit("Ven.", "Come to <bpt>&lt;b></bpt>me<ept>&lt;/b></ept>."), unit("Vete.", "Go away."))
    files = [
        ("Alder_Mill.tmx", alder.encode()),
        ("Birch_Mill.tmx", memory(unit("Vete.", "Be off.")).encode()),
    ]
    corpus = read_files(files, name="test")
    first, second = corpus.texts
    assert [(each.content, each.language.code) for each in corpus.sources] == [("Ven.\nVete.\n", "es")]
    assert (first.translator, first.source_language, first.content) == (
        "Alder",
        "es",
        "Come to me.\nGo away.\n",
    )
    assert first.keys[1][1:] == second.keys[0][1:]


@pytest.mark.parametrize("suffix", ["tmx", "csv", "xlsx"])
def test_an_exported_alignment_opens_again(suffix):
    from tattr.views import tables

    frame = pd.DataFrame(
        {"Alder": ["- The mill is still.", "It is late."], "Birch": ["The mill has stopped.", ""]}
    )
    corpus = read(f"mill.{suffix}", getattr(tables, f"to_{suffix}")(frame))
    assert [(text.translator, text.content) for text in corpus.texts] == [
        ("Alder", "- The mill is still.\nIt is late.\n"),
        ("Birch", "The mill has stopped.\n"),
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "translator,text\n", "empty"),
        ("a.csv", "x,y\n1,2\n", "no column of text among x, y"),
        ("a.csv", 'translator,text\nAlder,"The mill has', "cut short.*line 2"),
        ("a.csv", "translator,text\nAlder,It is late\nAlder,The mill, it is still\n", "more cells in row 3"),
        (
            "a.csv",
            "Alder,The mill has stopped and it is very late in the day\nBirch,It is\n",
            "no row of headings",
        ),
        ("a.csv", "Alder,alder\nThe mill is still.,The mill has stopped.\n", "two columns headed"),
        ("a.csv", "translator,year,text\nAlder,soon,The mill is still.\n", "year.*soon"),
        ("a.jsonl", '{"text": "The mill is still."}\n{"text": ', "line 2"),
        ("a.jsonl", "[" * 100_000, "not JSON"),
        ("a.xlsx", b"PK\x03\x04 and no more", "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(99), "encrypted"),
        ("a.tmx", memory(""), "no translated"),
    ],
    ids=range(13),
)
def test_a_bad_table_is_refused_by_name(name, data, cause):
    with pytest.raises(InputError, match=f"(?=.*{name}).*{cause}"):
        read(name, data)


def test_several_translations_are_not_one_text():
    with pytest.raises(InputError, match="several translations, by Alder, Birch"):
        read_text("mill.csv", delimited(WIDE).encode())


def test_the_bible_tables_are_a_parallel_corpus(corpora):
    corpus = open_corpus(str(corpora / "bible"))
    assert (corpus.translators, len(corpus.texts), corpus.refused) == (("KJV", "WEB", "YLT"), 15, ())
    genesis = [text for text in corpus.texts if text.work == "Genesis"]
    assert [(len(text.keys), text.keys[-1].label) for text in genesis] == [(1533, "Genesis 50:26")] * 3
    assert not any("{" in text.kept() for text in corpus.texts)


def test_a_table_of_real_speeches(corpora):
    corpus = open_corpus(str(corpora / "europarl" / "es.csv.gz"))
    assert sum(len(text.keys) for text in corpus.texts) == 3311
    assert {(text.source_language, text.translator) for text in corpus.texts} == {("es", "")}
    assert len({text.author for text in corpus.texts}) == len(corpus.texts)


@pytest.mark.parametrize(
    ("code", "labels"),
    [
        ("en", ["en.", " EN ", "ｅｎ", "en_GB.", "English (UK)", "(English)"]),
        ("zh", ["zh-Hans-CN"]),
        ("is", ["IS."]),
        ("non", ["Old Norse "]),
        ("el", ["Greek", "gre", "Ancient Greek", "grc"]),
        ("high elvish", ["High Elvish "]),
        ("", ["n/a", "?", "-", "NaN"]),
    ],
)
def test_a_language_has_one_code_however_it_is_typed(code, labels):
    assert set(map(language_code, labels)) == {code}


@pytest.mark.parametrize(
    ("heading", "cell", "role"),
    [
        ("Dan", "Mølleren kom for sent.", "source"),
        ("Dan", "The miller was late.", RENDERING),
        ("MT", "The miller was late.", RENDERING),
    ],
)
def test_a_short_column_is_the_source_only_if_it_is_in_its_heading_s_language(heading, cell, role):
    columns = [Prose("Alder", ["The miller came too late."]), Prose(heading, [cell])]
    assert source_among(columns) == (1 if role == "source" else None)


def test_stops_do_not_part_a_translator_but_other_marks_do():
    names = ["R. F. Sharp", "R.F. Sharp.", "DeepL", "DeepL+", "GPT-3.5", "GPT-35"]
    rows = [[name, f"Tale {'AB'[name.endswith('.')]}", "The mill has stopped."] for name in names]
    corpus = read_files([("a.csv", delimited([["translator", "work", "text"], *rows]).encode())], name="a")
    assert corpus.translators == ("DeepL", "DeepL+", "GPT-3.5", "GPT-35", "R. F. Sharp")


LINES = ["The mill has stopped, and it is late. " * 8, "Night falls on the river, and we go home. " * 8]
RECORDS = [{"translator": "Alder", "text": LINES[0]}, {"translator": "Birch", "text": LINES[1]}]


def two_rows(heading="translator", separator=","):
    return delimited([[heading, "text"], *(record.values() for record in RECORDS)], separator)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *(
            ("a.csv", two_rows(heading).encode())
            for heading in ("Translator surname", "MT system", "Übersetzer")
        ),
        ("a.txt", two_rows(separator="\t").encode("utf-16")),
        ("a.json", json.dumps({"version": 2, "count": 2, "data": RECORDS}).encode()),
        ("a.json", json.dumps({"translator": ["Alder", "Birch"], "text": LINES}).encode()),
        *(
            ("a.json", pd.DataFrame(RECORDS).to_json(orient=orient).encode())
            for orient in ("columns", "split", "table")
        ),
    ],
    ids=lambda value: str(value)[:25],
)
def test_other_ways_to_save_a_text_a_row(name, data):
    texts = read_files([(name, data)], name="a").texts
    assert [(text.translator, text.content.strip()) for text in texts] == [
        ("Alder", LINES[0].strip()),
        ("Birch", LINES[1].strip()),
    ]


def test_a_column_is_a_translator_by_what_it_holds():
    rows = [
        ["French", "Dan", "Birch", "Analyst notes"],
        *[["Le moulin est arrêté. " * 20, *LINES, LINES[0]]] * 2,
    ]
    assert read_files([("a.csv", delimited(rows).encode())], name="a").translators == ("Birch", "Dan")


@pytest.mark.parametrize("blank", ["", "N/A", "unknown", "?"])
def test_a_row_without_a_translator_is_nobodys(blank):
    data = two_rows() + delimited([[blank, "Nobody comes by the road."]])
    texts = read_files([("samples.csv", data.encode())], name="a").texts
    assert [text.translator for text in texts] == ["Alder", "Birch", ""]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", "Alder,The mill has stopped.\nBirch,It is late now.\n", "no row of headings"),
        ("a.csv", delimited([["Alder", ""], LINES, LINES]), "last column lacks one"),
        ("a.json", json.dumps({"train": RECORDS, "test": RECORDS}), "one object a line"),
        ("a.ods", "PK", "Save it as XLSX"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_table_is_refused(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read_files([(name, data.encode())], name="a")


def test_metadata_that_contradicts_itself_is_reported():
    table = b"file,translator\n100.txt,alder\n100.txt,Alder\n100.txt,Birch\n"
    corpus = read_files([("100.txt", LINES[0].encode()), ("metadata.csv", table)], name="a")
    (problem,) = corpus.refused
    assert "“Birch” in row 4" in problem
    assert corpus.translators == ("Alder",)


@pytest.mark.parametrize(("declared", "language"), [("es-ES", "es"), ("*all*", "de"), ("en-GB", "en")])
def test_a_memory_says_which_language_is_the_source(declared, language):
    segments = {"de": "Geh weg.", "es": "Vete.", "en": "Go away."}
    unit = "".join(f'<tuv xml:lang="{code}"><seg>{words}</seg></tuv>' for code, words in segments.items())
    data = f'<tmx><header srclang="{declared}"/><body><tu>{unit}</tu></body></tmx>'
    assert read_text("Alder_Mill.tmx", data.encode()).source_language == language


def test_a_strict_workbook_reads_as_a_usual_one():
    usual, strict = io.BytesIO(), io.BytesIO()
    pd.DataFrame(LONG[1:], columns=LONG[0]).to_excel(usual, index=False)
    with zipfile.ZipFile(usual) as parts, zipfile.ZipFile(strict, "w") as copy:
        for name in parts.namelist():
            part = parts.read(name).decode()
            for kind in ("spreadsheetml", "officeDocument"):
                part = part.replace(f"schemas.openxmlformats.org/{kind}/2006", f"purl.oclc.org/ooxml/{kind}")
            copy.writestr(name, part.replace("<workbook ", '<workbook conformance="strict" '))
    assert read_grids(File("a.xlsx", strict.getvalue())) == read_grids(File("a.xlsx", usual.getvalue()))


def test_a_placeholder_in_a_translation_memory_parts_words():
    segment = (
        "<ph>b</ph>The mill<ph>br</ph>has stopped<ph>note</ph>.<ph/><ph/>It is <bpt>i</bpt>late<ept>i</ept>r."
    )
    unit = f"<tuv xml:lang='es'><seg>Ya.</seg></tuv><tuv xml:lang='en'><seg>{segment}</seg></tuv>"
    memory = f"<tmx><header srclang='es'/><body><tu>{unit}</tu></body></tmx>"
    assert read_text("a.tmx", memory.encode()).content.strip() == "The mill has stopped. It is later."


def test_entities_in_cells_are_decoded():
    table = b"translator,text\nAlder,He said &quot;it&apos;s the mill&quot; &amp; left.\n"
    assert read_text("a.csv", table).content.strip() == 'He said "it\'s the mill" & left.'


def test_rows_are_counted_before_they_are_parsed(monkeypatch):
    monkeypatch.setattr(grids, "MAX_ROWS", 3)
    heading, row = b"translator,text\r\n", b'Alder,"The mill has stopped,\r\nand it is late."\r\n'
    assert len(read_grids(File("a.csv", heading + row * 3))[0].numbers) == 3
    monkeypatch.delattr(grids, "_delimited")
    with pytest.raises(InputError, match="past the limit"):
        read_grids(File("a.csv", heading + row * 4))
