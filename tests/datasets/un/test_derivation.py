import json
import os
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tattr.cli import main
from tattr.datasets.un import derivation, markup
from tattr.datasets.un.derivation import derive
from tattr.datasets.un.direction import languages_named
from tattr.errors import InputError
from tattr.runtime import progress
from tests.datasets.un import trees
from tests.datasets.un.trees import document, links, write

NAMES = ["fr.txt", "en.txt", "fr-en.txt"]
FRENCH = document("fr", ["Original : français", "Un.", "Deux."])
ENGLISH = document("en", ["Original: FRENCH", "One.", "Two."])
LINKS = links(["2:1;2:1", "3:1;3:1"])


def lines(folder, name):
    return (folder / name).read_text(encoding="utf-8").splitlines()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def derived(tmp_path, foreign=FRENCH, english=ENGLISH, linked=LINKS, language="fr"):
    write(tmp_path / "un", "1999/a/1", foreign, english, linked, language)
    table = derive(tmp_path / "un", tmp_path, language)
    pairs = zip(
        *(lines(tmp_path / language, name) for name in derivation.layout_files(language)), strict=True
    )
    return list(pairs), {row: count for row, count in table.items() if count and "dropped" in row}


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    return trees.generate(tmp_path_factory.mktemp("un"), 120, sentences=12)


@pytest.mark.parametrize(
    ("sentence", "codes"),
    [
        ("Original: FRENCH", {"fr"}),
        ("ORIGINAL : FRANCAIS", {"fr"}),
        ("Español Original: inglés", {"en"}),
        ("Original: espaol", {"es"}),
        ("Оriginal: RUSSIАN", {"ru"}),
        ("ОRIGINАL: ЕNGLISН", {"en"}),
        ("Original：Chinese", {"zh"}),
        ("Original: ENGLISH AND FRENCH", {"en", "fr"}),
        ("Original: English/German", {"en", "de"}),
        ("Original:", set()),
        ("The original French text", None),
    ],
)
def test_the_cover_page_names_the_language(sentence, codes):
    assert languages_named(sentence) == codes


def test_a_document_becomes_three_parallel_files(tmp_path):
    assert derived(tmp_path) == ([("Un.", "One.", "fr"), ("Deux.", "Two.", "fr")], {})
    assert lines(tmp_path / "fr", "documents.tsv") == ["2\t1999/a/1.xml"]


@pytest.mark.parametrize(
    ("language", "name"), [("es", "español"), ("ru", "Russiаn"), ("ar", "ARABIC"), ("zh", "Chinese")]
)
def test_every_language_is_derived(tmp_path, language, name):
    foreign, english = (document(code, [f"Original: {name}", "中 я", "ب"]) for code in (language, "en"))
    assert derived(tmp_path, foreign, english, language=language)[0][0] == ("中 я", "中 я", language)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"english": None}, "no English document"),
        ({"linked": None}, "no link file"),
        ({"foreign": FRENCH[:-20]}, "a file is broken"),
        ({"foreign": ""}, "a file is broken"),
        ({"foreign": "\0 not XML"}, "a file is broken"),
        ({"english": ENGLISH.replace("Two.", "A & B")}, "a file is broken"),
        ({"linked": LINKS[:-5]}, "a file is broken"),
        ({"foreign": FRENCH.replace("Original : français", "Rapport")}, "no original language named"),
        ({"english": ENGLISH.replace("FRENCH", "ENGLISH AND FRENCH")}, "several original languages"),
        ({"english": ENGLISH.replace("FRENCH", "ENGLISH")}, "the two documents disagree"),
        ({"foreign": FRENCH.replace("français", "russe")}, "original in a third language"),
    ],
)
def test_a_dropped_document_is_counted_by_its_reason(tmp_path, change, reason):
    assert derived(tmp_path, **change) == ([], {f"documents dropped: {reason}": 1})


def test_a_dropped_link_is_counted_by_its_reason(tmp_path):
    english = document("en", ["Original: FRENCH", "One.", ("3:1", "Dos.", "es"), " ", "Five."])
    french = document("fr", ["Original : français", "Un.", "Deux.", "Quatre.", "Cinq."])
    targets = ["2:1;2:1", "3:1;3:1", "4:1;4:1", "4:1 5:1;5:1", ";5:1", "9:1;5:1"]
    pairs, dropped = derived(tmp_path, french, english, links(targets))
    assert pairs == [("Un.", "One.", "fr")]
    assert list(dropped.values()) == [1] * 5


@pytest.mark.parametrize("targets", [["2:1;7:1", "3:1;8:1"], ["7:1;2:1", "8:1;3:1", "1:1;99:1"]])
def test_the_order_that_resolves_the_ids_is_used(tmp_path, targets):
    french = document("fr", ["Original : français", ("7:1", "Un.", "fr"), ("8:1", "Deux.", "fr")])
    assert derived(tmp_path, french, linked=links(targets))[0] == [
        ("Un.", "One.", "fr"),
        ("Deux.", "Two.", "fr"),
    ]


def test_english_ids_come_first_when_both_orders_resolve(tmp_path):
    assert derived(tmp_path, linked=links(["2:1;3:1"]))[0] == [("Deux.", "One.", "fr")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('id="2:1" lang="fr"', "lang='fr'\n id='2:1'"),
        ("Un.", "<![CDATA[Un.]]>"),
        ("Un.", "<hi>U</hi>n&#46;"),
        ("Un.", "\n  Un.\r\n"),
        ("français", "fran&#231;ais"),
        ("<body>", '<body><!-- <s id="2:1" lang="fr">Original : russe</s> -->'),
        ("<?xml", "\ufeff<?xml"),
    ],
)
def test_any_spelling_of_the_xml_reads_the_same(tmp_path, old, new):
    assert derived(tmp_path, FRENCH.replace(old, new))[0][0] == ("Un.", "One.", "fr")


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_a_declared_encoding_is_honoured(encoding):
    data = FRENCH.replace("utf-8", encoding).replace("Un.", "Été.").encode(encoding)
    assert markup.original_languages(data) == {"fr"}
    assert markup.sentences(data)[1][2].decode() == "Été."


@given(st.lists(st.text("aé中 &<>\"';#lt\n\u2028\x85", min_size=1), max_size=5))
def test_each_sentence_stays_one_line_with_its_own_words(texts):
    found = markup.sentences(document("en", texts).encode())
    written = markup.as_lines([text for _, _, text in found]).decode().splitlines()
    assert [line.split() for line in written] == [text.split() for text in texts]


def test_the_output_is_the_plain_scripts_and_the_table_adds_up(tree, tmp_path, capsys):
    trees.derive_plainly(tree, tmp_path / "plain")
    assert main(["derive-un", str(tree), str(tmp_path), "--json"]) == 0
    (table,) = json.loads(capsys.readouterr().out)
    assert [lines(tmp_path / "fr", name) for name in NAMES] == [
        lines(tmp_path / "plain", name) for name in NAMES
    ]

    def dropped(what):
        return sum(count for row, count in table.items() if row.startswith(f"{what} dropped"))

    assert (table["documents"], table["documents kept"], dropped("documents")) == (120, 40, 80)
    assert table["sentence pairs kept"] == len(lines(tmp_path / "fr", "en.txt"))
    assert table["sentence pairs kept"] + dropped("links") == table["links in those documents"]


def stop_halfway(tree, out, monkeypatch):
    """Returns the list to which each document that is read from now on is added."""

    def stop(label, share):
        if share >= 0.5:
            raise KeyboardInterrupt

    monkeypatch.setattr(derivation, "SHARD", 30)
    monkeypatch.setattr(derivation, "SECONDS_BETWEEN_NOTES", 0)
    with progress.listening(stop), pytest.raises(KeyboardInterrupt):
        derive(tree, out, "fr")
    read, read_pair = [], derivation.read_pair
    monkeypatch.setattr(derivation, "read_pair", lambda *given: read.append(given) or read_pair(*given))
    return read


def test_a_stopped_run_goes_on_from_where_it_was(tree, tmp_path, monkeypatch):
    derive(tree, tmp_path / "whole", "fr")
    read = stop_halfway(tree, tmp_path, monkeypatch)
    assert not (tmp_path / "fr" / "en.txt").exists()
    with (tmp_path / "fr" / "en.txt.part").open("a") as file:
        file.write("half a li")
    derive(tree, tmp_path, "fr")
    assert len(read) == 60
    assert contents(tmp_path / "fr") == contents(tmp_path / "whole" / "fr")


def test_it_starts_again_if_a_file_that_it_had_read_has_changed(tmp_path, monkeypatch):
    tree = trees.generate(tmp_path / "un", 60, sentences=2)
    read = stop_halfway(tree, tmp_path, monkeypatch)
    time.sleep(0.02)
    write(tree, "1990/a/c_0/0/add_0", FRENCH, ENGLISH, LINKS)
    derive(tree, tmp_path, "fr")
    assert len(read) == 60
    assert lines(tmp_path / "fr", "en.txt")[0] == "One."


@pytest.mark.skipif(sys.platform != "linux", reason="kills with a signal")
def test_a_killed_run_leaves_no_workers_and_ends_with_the_same_bytes(tree, tmp_path):
    script = (
        "import os, sys; from tattr.runtime import progress; from tattr.datasets.un import derivation as d\n"
        "from pathlib import Path\n"
        "d.SHARD, d.SECONDS_BETWEEN_NOTES = 10, 0\n"
        "with progress.listening(lambda _, share: share > float(sys.argv[3]) and os.kill(os.getpid(), 9)):\n"
        "    d.derive(Path(sys.argv[1]), Path(sys.argv[2]), 'fr')"
    )

    def run(until):  # a worker that lived on would hold the pipe open
        return subprocess.run(
            [sys.executable, "-c", script, tree, tmp_path, until], capture_output=True, timeout=60
        )

    assert run("0.4").returncode == -signal.SIGKILL
    assert run("1").returncode == os.EX_OK
    derive(tree, tmp_path / "whole", "fr")
    assert contents(tmp_path / "fr") == contents(tmp_path / "whole" / "fr")


def test_bad_requests_name_their_cause(tree, tmp_path):
    with pytest.raises(InputError, match="no language “de”"):
        derive(tree, tmp_path, "de")
    with pytest.raises(InputError, match=r"no folder .*es"):
        derive(tree, tmp_path, "es")
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="can't be written"):
        derive(tree, tmp_path / "file", "fr")
