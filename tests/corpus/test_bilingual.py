import io
import zipfile

import pytest

from tests.corpus.test_column_roles import FIRST, SECOND, SPANISH
from tests.corpus.test_tables import read

PAIRS = list(zip(SPANISH, FIRST, strict=True))


def xliff_1():
    units = "".join(
        f"<trans-unit><source>{source}</source><target>{target}</target>"
        "<alt-trans><target>A machine's guess.</target></alt-trans></trans-unit>"
        for source, target in PAIRS
    ).replace("mill has ", "<bpt>&lt;b&gt;</bpt><g>mill</g><!-- why? --><ept>&lt;/b&gt;</ept> has<x/>")
    return f'<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2"><file><body>{units}</body></file></xliff>'


def xliff_2():
    segments = "".join(
        f"<segment><source>{one}</source><target>{other}</target></segment>" for one, other in PAIRS
    )
    untranslated = "<segment><source>Fin.</source></segment>"
    namespace = "urn:oasis:names:tc:xliff:document:2.0"
    return f'<xliff xmlns="{namespace}"><file><unit>{segments}{untranslated}</unit></file></xliff>'


def docx(rows):
    cells = ("".join(f"<w:tc><w:p><w:r><w:t>{cell}</w:t></w:r></w:p></w:tc>" for cell in row) for row in rows)
    body = f"<w:body><w:tbl>{''.join(f'<w:tr>{each}</w:tr>' for each in cells)}</w:tbl></w:body>"
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}">{body}</w:document>')
    return stream.getvalue()


@pytest.mark.parametrize(
    ("suffix", "data"),
    [
        ("xlf", xliff_1()),
        ("xliff", xliff_2()),
        ("txt", "".join(f"{source}\t{target}\t0.3\n" for source, target in PAIRS)),
        ("docx", docx([("English", "Spanish"), *(pair[::-1] for pair in PAIRS)])),
    ],
    ids=["XLIFF 1.2", "XLIFF 2", "tabs", "Word"],
)
def test_only_the_translation_counts(suffix, data):
    corpus = read(f"Alder_Mill.{suffix}", data)
    (text,) = corpus.texts
    assert (text.translator, text.work, text.content.splitlines()) == ("Alder", "Mill", FIRST)
    assert corpus.source_of(text).content.splitlines() == SPANISH


def test_a_table_in_one_language_stays_a_document():
    corpus = read("Alder_Mill.docx", docx(zip(FIRST, SECOND, strict=True)))
    assert not corpus.sources
    assert SECOND[0] in corpus.texts[0].content
