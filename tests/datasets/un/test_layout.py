import pytest

from tattr.datasets.un.layout import Upload, index, layouts_in, layouts_of
from tattr.errors import InputError

ENGLISH, LABELS = "Café one.\nTwo.\nThree.\nFour.\n", "en\nen\nfr\nen\n"


def read(english=ENGLISH, labels=LABELS, bounds=None):
    files = {"en.txt": english, "fr-en.txt": labels, "documents.tsv": bounds}
    uploads = [
        Upload(name, text.encode() if isinstance(text, str) else text) for name, text in files.items() if text
    ]
    return list(index(*layouts_of(uploads)))


def test_documents_follow_their_bounds():
    found = read(bounds="2\ta.xml\n0\tempty.xml\n1\tb.xml\n1\tc.xml\n")
    assert [(each.name, each.original, each.read()) for each in found] == [
        ("a.xml", "en", "Café one.\n\nTwo."),
        ("b.xml", "fr", "Three."),
        ("c.xml", "en", "Four."),
    ]


def test_without_bounds_runs_of_lines_hold_every_sentence_once():
    labels = ["fr" if number % 7 < 3 else "en" for number in range(700)]
    found = read("".join(f"Line {number:03}.\n" for number in range(700)), "\n".join(labels))
    sentences = sorted((line, each.original) for each in found for line in each.read().split("\n\n"))
    assert sentences == [(f"Line {number:03}.", label) for number, label in enumerate(labels)]
    assert 15 <= len({each.name for each in found}) <= 21


@pytest.mark.parametrize(
    "save", [lambda text: "\ufeff" + text.replace("\n", "\r\n"), str.rstrip, lambda text: text + "\n\n"]
)
def test_a_file_as_windows_saves_it_reads_the_same(save):
    def texts(found):
        return [(each.original, line) for each in found for line in each.read().split("\n\n")]

    assert texts(read(save(ENGLISH), save(LABELS.upper()))) == texts(read())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"labels": "en\nen\n"}, "fr-en.txt has nothing for line 3"),
        ({"english": "One.\n"}, "en.txt has nothing for line 2"),
        ({"labels": "en\nde\nfr\nen\n"}, "Line 2 of fr-en.txt is “de”"),
        ({"english": ENGLISH.encode("cp1252")}, "Line 1 of en.txt is not UTF-8"),
        ({"labels": LABELS.encode("utf-16")}, "not UTF-8"),
        ({"english": ENGLISH.replace("\n", "\r")}, "en.txt has old Mac line ends"),
        ({"labels": LABELS.replace("\n", "\r")}, "fr-en.txt has old Mac line ends"),
        ({"bounds": "2\ta.xml\n2,b.xml\n"}, "Line 2 of documents.tsv is not a number of lines"),
        ({"bounds": "3\ta.xml\n"}, "doesn't match"),
        ({"bounds": "5\ta.xml\n"}, "doesn't match"),
    ],
)
def test_files_that_do_not_match_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        read(**change)


def test_layouts_are_found_in_a_folder_or_below_it(tmp_path):
    for language in ("es", "fr"):
        (tmp_path / language).mkdir()
        (tmp_path / language / "en.txt").touch()
        (tmp_path / language / f"{language}-en.txt").touch()
    assert [each.pair for each in layouts_in(tmp_path)] == ["es", "fr"]
    assert [each.pair for each in layouts_in(tmp_path / "fr")] == ["fr"]
    (tmp_path / "fr" / "fr-en.txt.part").touch()
    with pytest.raises(InputError, match="unfinished"):
        layouts_in(tmp_path)


def test_capitals_in_names_and_quoted_bounds_change_nothing(tmp_path):
    files = {"EN.TXT": ENGLISH, "fr-en.Txt": LABELS, "documents.TSV": '"2"\t"a.xml"\n\n"2"\t"b.xml"\n'}
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    assert [each.name for each in index(*layouts_in(tmp_path))] == ["a.xml", "b.xml", "b.xml"]
