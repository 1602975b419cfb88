import io
import json
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tattr.corpus import corrections
from tattr.corpus.loading import add_files, open_corpus, read_upload
from tattr.corpus.readers.archives import File
from tattr.corpus.storage import snapshot, store, study_zip
from tattr.corpus.text import (
    CodedHit,
    ColumnRole,
    DoubtAnswer,
    Extent,
    Key,
    ListEntry,
    Region,
    Relation,
    RowEdit,
    Span,
    WordLink,
)
from tattr.errors import InputError
from tattr.runtime import cache
from tests.made_up import read_files

# Each was written by the first release of its format. Never change them: add a folder for a new version.
VERSION_1 = Path(__file__).parent / "saved_v1"
VERSION_2 = Path(__file__).parent / "saved_v2"
FILES = [
    ("Alder_Mill.txt", "The wheel has stopped, and the miller’s man is asleep.\r\n".encode("cp1252")),
    ("Birch_Mill.txt", b"The wheel is still, and the boy of the mill sleeps on.\n"),
]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TATTR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def saved():
    store.save("own-1", read_upload(FILES, name="Mills"))
    return store.load("own-1")


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_version_1_opens_whole(home):
    shutil.copytree(VERSION_1, home / "corpora" / "own-old")
    assert store.titles() == {"own-old": "The Mill, twice"}
    old = store.load("own-old")
    play, table = old.corpus.texts
    assert {play.content[start:end]: region for start, end, region in play.spans} == {
        "LICENCE": Region.LICENCE,
        "The Mill": Region.FRONT,
        "A word before.": Region.PREFACE,
        "Anna, Piet": Region.CAST,
        "ACT I": Region.HEADING,
        "ANNA.": Region.SPEAKER,
        "[Rising.]": Region.DIRECTION,
        "[1]": Region.MARK,
        "[1] In winter.": Region.NOTE,
        "Finis": Region.BACK,
    }
    assert " ".join(play.kept().split()) == "[Rising.] The wheel has stopped."
    assert (play.name, play.translator, play.work, play.part) == (
        "Alder_Mill.txt",
        "Alder",
        "The Mill",
        "act1",
    )
    assert (play.author, play.year, play.genre, play.source_language) == ("Anonymous", 1901, "drama", "nl")
    assert (play.edition, play.credit) == ("First", "Invented for this test")
    assert (table.translator, table.year) == ("Bjørk", None)
    assert table.content == "The wheel is still.\nNaïve Piet sleeps.\n"
    assert table.keys == (Key(0, "1:1"), Key(20, "1:2"))
    assert old.corpus.source_of(table).segments == {"1:1": "Het rad staat stil."}
    assert (old.corpus.source_of(play), len(old.corpus.sources)) == (None, 1)
    assert {(text.language.code, text.language_is_stated) for text in old.corpus.texts} == {("en", False)}
    assert old.corpus.row_edits == (RowEdit((play.checksum, table.checksum), ((54, 0), (96, 20), (96, 39))),)
    assert old.corpus.refused == ("scan.pdf has no text.",)
    assert old.proposed_spans == {"Alder_Mill.txt": play.spans[:2]}
    assert old.settings == {"protocol": "published", "words": "500"}
    assert old.markers == (("howbeit", "adversative"),)
    assert [original.name for original in old.originals] == ["Alder_Mill.txt", "mill.csv"]
    assert old.originals[1].read().startswith(b"key,nl,Bj\xf8rk\n")


def test_version_2_opens_whole():
    saved = store.load_folder(VERSION_2)
    corpus = saved.corpus
    (alder, birch, cedar), (column, file) = corpus.texts, corpus.sources
    assert corpus.translators == ("Alder", "Birch", "Cedar")
    assert (cedar.language.code, cedar.language_is_stated, alder.language_is_stated) == ("de", True, False)
    assert (cedar.own_columns, alder.own_columns) == ({"Made by": "machine"}, {})
    assert column.segments == {"1": "Het rad staat stil.", "2": "Piet slaapt."}
    assert [corpus.source_of(text) for text in corpus.texts] == [column, column, file]
    assert corpus.relations[-1] == Relation("revision", birch.name, alder.name)
    rad, wheel = Extent(column.checksum, 4, 7), Extent(alder.checksum, 4, 9)
    assert corpus.word_links == (WordLink(rad, wheel), WordLink(rad, Extent(birch.checksum, 0, 0)))
    assert corpus.row_edits == (RowEdit((alder.checksum, birch.checksum), ((0, 0), (20, 17))),)
    assert saved.answers == (DoubtAnswer(Extent(cedar.checksum, 0, 8), is_translation=False),)
    assert (cedar.kept(), saved.proposed_spans) == ("\n\nDas Rad steht still.\n", {cedar.name: ()})
    assert saved.queries == {"wheels": {"q": "wheel|rad"}}
    assert saved.coded_hits == (
        CodedHit("wheels", wheel, "literal"),
        CodedHit("wheels", rad, is_rejected=True),
    )
    assert saved.word_lists == {"markers": (("howbeit", "adversative"),), "rest": (ListEntry("sleeps"),)}
    assert saved.originals[0].column_roles == (ColumnRole("", 1, "source"),)
    assert saved.settings == {"words": "500"}


def test_version_2_is_written_as_it_first_was():
    files = {path: make() for path, make in snapshot.pack(store.load_folder(VERSION_2)).items()}
    assert files == {path: (VERSION_2 / path).read_bytes() for path in files}


def test_what_points_to_a_removed_text_goes_with_it():
    saved = store.load_folder(VERSION_2)
    (alder, birch, cedar), (column, file) = saved.corpus.texts, saved.corpus.sources
    left = corrections.remove(saved, [alder.name])
    assert left.corpus.sources == (column, file)
    assert [each.later for each in left.corpus.relations] == [birch.name, cedar.name]
    assert (left.corpus.word_links, left.corpus.row_edits) == (saved.corpus.word_links[1:], ())
    assert (left.coded_hits, left.answers) == (saved.coded_hits[1:], saved.answers)
    assert (left.queries, left.word_lists) == (saved.queries, saved.word_lists)
    # A source column goes with its last translation. A source in a file of its own stays.
    left = corrections.remove(left, [birch.name])
    assert (left.corpus.sources, left.corpus.word_links, left.coded_hits) == ((file,), (), ())
    left = corrections.remove(saved, [cedar.name])
    assert (left.corpus.sources, left.answers, left.proposed_spans) == ((column, file), (), {})
    assert [original.name for original in left.originals] == ["mill.csv", file.name]


@pytest.mark.parametrize(("place", "gone"), [(0, b"slaapt"), (1, b"molenrad")])
def test_a_removed_source_leaves_no_bytes(home, place, gone):
    saved = store.load_folder(VERSION_2)
    store.save("own-1", saved)
    shouted(saved.corpus.sources[place])
    store.save("own-1", corrections.remove(saved, [saved.corpus.sources[place].name]))
    assert gone not in everything_in(home).lower()
    assert store.load("own-1").corpus.texts == saved.corpus.texts


def test_lone_surrogates_and_numpys_integers_are_saved(saved):
    odd = replace(
        saved.corpus.texts[0],
        name="caf\udce9.txt",
        keys=(Key(np.int64(0), "\ud83d"),),
        spans=(Span(np.int32(0), np.int64(3), Region.NOTE),),
        own_columns={"\udce9": "\udce9"},
    )
    corpus = replace(saved.corpus, texts=(odd,))
    store.save("own-1", replace(saved, corpus=corpus))
    assert store.load("own-1").corpus.cache_key == corpus.cache_key


@pytest.mark.parametrize("folder", [VERSION_1, VERSION_2])
def test_each_version_survives_being_saved_again_and_exported(folder):
    old = store.load_folder(folder)
    store.save("own-again", old)
    assert store.load("own-again") == old
    assert study_zip.read(File("study.zip", study_zip.export(old))) == old


def test_the_original_bytes_are_kept(saved):
    assert [(original.name, original.read()) for original in saved.originals] == FILES


def test_corrections_survive(saved):
    alder, birch = saved.corpus.texts
    changed = corrections.describe(
        corrections.rename(saved, " Two  mills "), {alder.name: {"year": "c. 1901"}}
    )
    changed = corrections.set_spans(changed, birch.name, (Span(0, 19, Region.PREFACE),))
    changed = corrections.set_row_edits(
        changed, [RowEdit((alder.checksum, birch.checksum), ((0, 0), (9, 9)))]
    )
    store.save("own-1", changed)
    again = open_corpus(str(store.folder_of("own-1")))
    assert again == changed.corpus
    assert (again.name, again.texts[0].year) == ("Two mills", 1901)
    assert again.texts[1].kept() == " and the boy of the mill sleeps on.\n"
    assert corrections.set_spans(changed, birch.name, birch.spans).proposed_spans == {}


@pytest.mark.parametrize("writes", range(4))
def test_a_failed_save_leaves_the_corpus_as_it_was(saved, monkeypatch, writes):
    allowed, write = iter(range(writes)), store.write_atomically

    def failing(path, data):
        if next(allowed, None) is None or path.name == snapshot.MANIFEST:
            raise OSError(28, "No space left on device")
        write(path, data)

    monkeypatch.setattr(store, "write_atomically", failing)
    more = add_files(saved, [("Cedar_Mill.txt", b"No more does the wheel of the mill go round.")])
    with pytest.raises(InputError, match="no space left"):
        store.save("own-1", corrections.remove(more, ["Alder_Mill.txt"]))
    assert [original.read() for original in store.load("own-1").originals] == [data for _, data in FILES]
    with pytest.raises(InputError, match="no space left"):
        store.save("own-2", more)
    assert not store.folder_of("own-2").exists()


@cache.cached()
def shouted(text):
    return text.content.upper()


def test_deleting_leaves_nothing_behind(saved, home):
    shouted(saved.corpus.texts[0])
    read_files(FILES, name="Mills")
    assert b"THE WHEEL" in everything_in(home / "cache")
    store.delete("own-1")
    assert store.titles() == {}
    assert b"wheel" not in everything_in(home).lower()


def test_removing_a_text_deletes_its_bytes_and_its_results(saved, home):
    shouted(saved.corpus.texts[0])
    store.save("own-1", corrections.remove(saved, ["Alder_Mill.txt"]))
    left = everything_in(home).lower()
    assert b"asleep" not in left and b"sleeps on" in left


def members_of(exported):
    with zipfile.ZipFile(io.BytesIO(exported)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


NEWER = ("Alder_Mill.txt", b"The wheel has stopped, and the lad of the mill is dozing.")


@pytest.mark.parametrize(
    ("name", "gone", "kept"),
    [("Alder_Mill.txt", b"asleep", NEWER), ("Alder_Mill.txt › 2", b"dozing", FILES[0])],
)
def test_of_two_files_of_one_name_the_removed_one_goes(saved, home, name, gone, kept):
    store.save("own-1", add_files(saved, [NEWER]))
    store.save("own-1", corrections.remove(store.load("own-1"), [name]))
    left = store.load("own-1")
    assert gone not in everything_in(home) + members_of(study_zip.export(left))
    assert {(original.name, original.read()) for original in left.originals} == {kept, FILES[1]}


@pytest.mark.parametrize(
    "file",
    [
        ("mills.csv", b"Cedar,Dale\nThe wheel of the mill is rusted.,The wheel of the mill is at rest.\n"),
        ("Cedar › Mill.txt", b"The wheel of the mill is rusted."),
    ],
)
def test_no_original_keeps_a_removed_text(saved, file):
    more = add_files(saved, [file])
    left = corrections.remove(more, [text.name for text in more.corpus.texts if "rusted" in text.content])
    assert left.originals == saved.originals


def test_a_removed_texts_file_that_an_earlier_release_kept_goes_too(saved, home):
    both = add_files(saved, [NEWER])
    earlier = replace(both, corpus=replace(both.corpus, texts=both.corpus.texts[1:]))
    assert b"asleep" not in members_of(study_zip.export(earlier))
    store.save("own-1", earlier)
    assert b"asleep" not in everything_in(home)


KILLED = """
import os, sys
from tattr.corpus import corrections, loading
from tattr.corpus.storage import store
saved, replace, steps = store.load("own-1"), os.replace, iter(range(int(sys.argv[2]), -1, -1))
def killing(*paths):
    step = next(steps)
    if step or sys.argv[3] == "after":
        replace(*paths)
    if not step:
        os._exit(9)
os.replace = killing
more = loading.add_files(saved, [("Cedar_Mill.txt", b"The wheel of the mill is rusted.")])
store.save(sys.argv[1], corrections.remove(more, ["Alder_Mill.txt"]))
"""


@pytest.mark.parametrize(
    ("identifier", "step", "when", "gone"),
    [("own-2", 2, "before", b"rusted"), ("own-1", 1, "before", b"rusted"), ("own-1", 2, "after", b"asleep")],
)
def test_what_a_killed_save_leaves_is_deleted_at_the_next_start(saved, home, identifier, step, when, gone):
    shouted(saved.corpus.texts[0])
    assert subprocess.run([sys.executable, "-c", KILLED, identifier, str(step), when]).returncode == 9
    assert gone in everything_in(home)
    assert store.titles() == {"own-1": "Mills"}
    assert gone not in everything_in(home).lower()
    assert [path.name for path in (home / "corpora").iterdir()] == ["own-1"]
    assert len([original.read() for original in store.load("own-1").originals]) == 2


ADDING = """
import sys
from tattr.corpus import loading
from tattr.corpus.storage import store
print(flush=True), input()
for number in range(10):
    file = (f"{sys.argv[1]}_Mill{number}.txt", f"{sys.argv[1]} has {number} of the wheels.".encode())
    with store.changing():
        store.save("own-1", loading.add_files(store.load("own-1"), [file]))
"""


def test_two_servers_lose_none_of_each_others_texts(saved):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", ADDING, "Cedar"], **pipes) as first,
        subprocess.Popen([sys.executable, "-c", ADDING, "Dale"], **pipes) as second,
    ):
        first.stdout.readline(), second.stdout.readline()
        for server in (first, second):
            server.stdin.write(b"\n"), server.stdin.close()
    whole = store.load("own-1")
    assert len(whole.corpus.texts) == len([original.read() for original in whole.originals]) == 22


def test_a_corpus_opens_though_it_is_saved_meanwhile(saved, monkeypatch):
    unpack = snapshot.unpack

    def overtaken(*arguments):
        monkeypatch.setattr(snapshot, "unpack", unpack)
        store.save("own-1", corrections.remove(saved, ["Alder_Mill.txt"]))
        return unpack(*arguments)

    store.save("own-1", corrections.rename(saved, "Renamed"))
    monkeypatch.setattr(snapshot, "unpack", overtaken)
    assert store.load("own-1").corpus.translators == ("Birch",)


def test_a_newer_version_is_refused_and_left_alone(saved):
    path = store.folder_of("own-1") / snapshot.MANIFEST
    path.write_text(json.dumps({"format": "tattr-corpus", "version": 99, "name": "Mills"}))
    assert store.titles() == {"own-1": "Mills"}
    with pytest.raises(InputError, match=r"newer Tattr.*version 99.*Upgrade"):
        store.load("own-1")
    assert len(list(path.parent.glob("texts/*"))) == 2


def test_a_damaged_corpus_is_named_and_can_be_deleted(saved):
    (store.folder_of("own-1") / snapshot.MANIFEST).write_text('{"form')
    assert store.titles() == {"own-1": "A damaged corpus"}
    with pytest.raises(InputError, match="damaged"):
        store.load("own-1")
    store.delete("own-1")
    assert store.titles() == {}


def test_private_texts_never_reach_the_disk(home):
    private = read_upload(FILES, name="Mills", private=True)
    assert read_files(FILES, name="Mills", private=True).private
    assert study_zip.read(File("study.zip", study_zip.export(private), private=True)).corpus.private
    with pytest.raises(ValueError, match="private"):
        store.save("own-1", private)
    assert not home.exists()


@pytest.mark.parametrize("identifier", ["..", "../cache", "/etc", "", "a/b"])
def test_an_identifier_is_never_a_path(identifier):
    with pytest.raises(InputError):
        store.delete(identifier)


def test_a_study_opens_elsewhere_as_the_same_corpus(saved, tmp_path):
    exported = study_zip.export(replace(saved, settings={"words": "250"}))
    (tmp_path / "study.zip").write_bytes(exported)
    store.delete("own-1")
    assert open_corpus(str(tmp_path / "study.zip")).cache_key == saved.corpus.cache_key
    assert read_upload([("study.zip", exported)], name="other").settings == {"words": "250"}
    shutil.unpack_archive(tmp_path / "study.zip", tmp_path / "unzipped" / "study")
    assert open_corpus(str(tmp_path / "unzipped" / "study")) == saved.corpus
    assert (
        open_corpus(shutil.make_archive(str(tmp_path / "again"), "zip", tmp_path / "unzipped"))
        == saved.corpus
    )


@pytest.mark.parametrize(
    "spoil",
    [
        lambda manifest: manifest["texts"][0].update(text="../../secret.txt"),
        lambda manifest: manifest["texts"][0].update(text=f"texts/{'0' * 64}.txt"),
        lambda manifest: manifest["texts"][0].update(translator=3),
        lambda manifest: manifest["texts"][1].update(marks=manifest["texts"][0]["marks"]),
        lambda manifest: manifest["row_edits"][0].update(bounds=[[5, 5], [0, 9000]]),
        lambda manifest: manifest["originals"][0].update(file="/etc/hostname"),
        lambda manifest: manifest.update(settings=[]),
        lambda manifest: manifest.update(texts=[]),
        lambda manifest: manifest.update(version=0),
        lambda manifest: manifest.update(version=1),
        lambda manifest: manifest["sources"][0].update(name=manifest["texts"][0]["name"]),
        lambda manifest: manifest["relations"][0].insert(0, "parody"),
        lambda manifest: manifest.update(
            answers=[[[manifest["row_edits"][0]["checksums"][0], 5, 9000], True]]
        ),
    ],
)
def test_a_spoilt_study_is_refused(spoil):
    files = {path: make() for path, make in snapshot.pack(store.load_folder(VERSION_1)).items()}
    manifest = json.loads(files[snapshot.MANIFEST])
    spoil(manifest)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in (files | {snapshot.MANIFEST: json.dumps(manifest)}).items():
            archive.writestr(path, data)
    with pytest.raises(InputError, match=r"study\.zip is damaged"):
        read_files([("study.zip", buffer.getvalue())], name="study")
