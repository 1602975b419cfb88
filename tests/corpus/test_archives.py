import gzip
import io
import zipfile

import pytest

from tattr.corpus import limits
from tattr.corpus.loading import add_files, open_corpus, read_upload
from tattr.errors import InputError
from tests.made_up import read_files

ALDER = b"The wheel has stopped, and the man is asleep."
BIRCH = b"The wheel is still, and the boy sleeps on."
LITTER = [
    ".DS_Store",
    "__MACOSX/x/._Alder_Mill.txt",
    "Thumbs.db",
    "desktop.ini",
    "~$der_Mill.docx",
    ".git/HEAD",
]


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return str(folder)


def test_a_folder_and_its_zip_are_one_corpus(tmp_path):
    files = {"Alder/ch10.txt": ALDER, "Alder/ch2.txt": ALDER + b" Yes.", "Birch/ch2.txt": BIRCH}
    files |= dict.fromkeys([*LITTER, "README.md"], b"\0\1")
    folder = open_corpus(written(tmp_path / "mill", files))
    (tmp_path / "mill.zip").write_bytes(zipped({f"top/{name}": data for name, data in files.items()}))
    assert folder == open_corpus(str(tmp_path / "mill.zip"))
    assert [text.name for text in folder.texts] == ["Alder/ch2.txt", "Alder/ch10.txt", "Birch/ch2.txt"]
    assert (folder.translators, folder.refused) == (("Alder", "Birch"), ())


def test_a_changed_file_is_read_again(tmp_path):
    open_corpus(written(tmp_path, {"Alder_Mill.txt": ALDER}))
    assert open_corpus(written(tmp_path, {"Alder_Mill.txt": BIRCH})).texts[0].content == BIRCH.decode()


def test_a_zip_for_each_translator():
    inner = {"Alder.zip": zipped({"Mill.txt": ALDER}), "Birch.zip": zipped({"Mill.txt": BIRCH})}
    assert read_files([("all.zip", zipped(inner))], name="test").translators == ("Alder", "Birch")


def test_stylo_folders_open_as_they_are(tmp_path):
    files = {
        "corpus/Alder_Mill.txt": ALDER,
        "primary_set/Alder_Mill.txt": ALDER,
        "secondary_set/Birch_Mill.txt": BIRCH,
    }
    results = [
        "wordlist.txt",
        "table_with_frequencies.txt",
        "stylo_config.txt",
        "x_CA_100_MFWs_Culled_0_EDGES.csv",
    ]
    corpus = open_corpus(written(tmp_path, files | dict.fromkeys(results, ALDER)))
    assert ([text.translator for text in corpus.texts], corpus.refused) == (["Alder", "Birch"], ())
    assert open_corpus(str(tmp_path / "secondary_set")).translators == ("Birch",)


def test_bad_files_do_not_sink_the_batch():
    bad = {
        "empty.txt": b"",
        "picture.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        "cut.zip": zipped({"a.txt": ALDER})[:-30],
        "cut.txt.gz": gzip.compress(ALDER)[:-9],
        "../outside.txt": ALDER,
        "/absolute.txt": ALDER,
        "C:\\drive.txt": ALDER,
    }
    corpus = read_files([("batch.zip", zipped(bad | {"Alder_Mill.txt": ALDER}))], name="test")
    assert [text.name for text in corpus.texts] == ["Alder_Mill.txt"]
    assert len(corpus.refused) == len(bad)
    assert all(name.replace("\\", "/") in "\n".join(corpus.refused) for name in bad)


def test_files_of_one_name():
    files = [("Alder_Mill.txt", ALDER), ("Alder_Mill.txt", BIRCH), ("Alder_Mill.txt", ALDER)]
    upload = read_upload(files, name="test")
    assert len({text.name for text in upload.corpus.texts}) == 2
    assert upload.corpus.refused == ("Alder_Mill.txt came twice. One copy is kept.",)
    assert add_files(upload, files[:1]).corpus.refused == ("Alder_Mill.txt is already in the corpus.",)


@pytest.mark.parametrize(
    ("name", "pack", "cause"),
    [
        (
            "bomb.zip",
            lambda: zipped({f"{n}.txt": bytes(900_000) for n in range(3)}),
            "unpacks to more than 1 MB",
        ),
        ("bomb.txt.gz", lambda: gzip.compress(bytes(2_000_000)), "unpacks to more than 1 MB"),
        (
            "nest.zip",
            lambda: zipped({f"{n}.gz": gzip.compress(bytes(900_000)) for n in range(3)}),
            "^nest.zip unpacks",
        ),
        ("many.zip", lambda: zipped({f"{n}.txt": ALDER for n in range(11)}), "more than 10 files"),
        ("deep.zip", lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": b""})})}), "inside too many"),
        ("litter.zip", lambda: zipped(dict.fromkeys(LITTER, ALDER)), "no texts"),
    ],
)
def test_limits(monkeypatch, name, pack, cause):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "MAX_FILES", 10)
    with pytest.raises(InputError, match=cause):
        read_files([(name, pack())], name="test")


def test_an_unknown_corpus_lists_the_catalog():
    with pytest.raises(InputError, match="gospels, quixote"):
        open_corpus("no-such-corpus")


def test_a_folder_wins_over_a_catalog_name(tmp_path, monkeypatch):
    written(tmp_path / "homer", {"Alder_Iliad.txt": ALDER})
    monkeypatch.chdir(tmp_path)
    assert open_corpus("homer").translators == ("Alder",)


def test_a_file_needs_no_name():
    assert read_files([("", ALDER)], name="test").texts[0].content == ALDER.decode()
