import json
import os
import subprocess
import sys

import pytest

from tattr.cli import main
from tattr.features.sets import PAPER_SETS
from tattr.runtime import parallel
from tests.made_up import prose


def rows(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def folder(path, habits, *, topic=0, words=3000):
    path.mkdir()
    for seed, (name, habit) in enumerate(habits.items()):
        (path / f"{name}.txt").write_text(prose(words, topic=topic + seed, habit=habit, seed=seed))
    return path


@pytest.fixture
def tales(tmp_path):
    return folder(tmp_path / "tales", {"Alder_Mill": "upon", "Birch_Road": "whilst"})


def test_evaluate_gives_the_default_model(corpora, capsys):
    (row,) = rows(capsys, "evaluate", "ghosts")
    assert (row["features"], row["classifier"]) == ("style", "contrast")
    assert 0.8 < row["low"] <= row["accuracy"] <= row["high"] <= 1
    assert 38 <= row["samples"] <= 46


def test_evaluate_as_published_gives_all_56(corpora, capsys):
    table = rows(capsys, "evaluate", "ghosts", "--protocol", "published")
    assert [(row["features"], row["classifier"]) for row in table] == [
        (features, classifier) for features in PAPER_SETS for classifier in ("svc", "nb", "dt", "lr")
    ]


def test_feature_sets_combine_in_one_model(corpora, capsys):
    table = rows(capsys, "evaluate", "ghosts", "--features", "word1+punct2,word2", "--classifiers", "nb")
    assert [row["features"] for row in table] == ["word1+punct2", "word2"]


def test_fingerprint_gives_up_to_ten_for_each_translator(corpora, capsys):
    table = rows(capsys, "fingerprint", "ghosts")
    for name in ("Archer", "Sharp"):
        ranks = [row["rank"] for row in table if row["translator"] == name]
        assert 5 <= len(ranks) <= 10 and ranks == list(range(1, len(ranks) + 1))
    assert "because" in [row["feature"] for row in table if row["translator"] == "Sharp"]


def test_text_prints_the_translation_alone(corpora, capsys):
    assert main(["text", str(corpora / "ibsen_more" / "Sharp_DollsHouse.txt")]) == 0
    body = capsys.readouterr().out
    assert "Gutenberg" not in body
    assert 24_000 < len(body.split()) < 27_000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["text", "nowhere.txt"], "nowhere.txt can't be opened"),
        (["evaluate", "gospels", "--features", "colour"], "no feature set “colour”"),
        (["evaluate", "gospels", "--classifiers", "oracle"], "no classifier “oracle”"),
        (["evaluate", "gospels", "--words", "3"], "Choose from 50 to 100,000"),
        (["evaluate", "gospels", "--k", "many"], "must be a whole number"),
        (["evaluate", "gospels", "--test", ""], "“test” is empty"),
        (["evaluate", "gospels", "--struck", "upon"], "as in style:upon"),
        (["evaluate", "gospels", "--struck", "all:colour"], "all:period"),
        (["fingerprint", "gospels", "--classifiers", "lr,nb"], "takes one classifier"),
        (["evaluate", "~nobody-at-all/texts"], "There is no file"),
        (["evaluate", "a" * 300], "can't be opened"),
        (["translationese", "a" * 300], "can't be opened"),
        (["text", "."], "is a folder"),
        (["--port", "99999"], "1 to 65535"),
        (["evaluate"], "required: CORPUS"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(capsys, arguments, cause):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err
    assert err.count("\n") == 1


def test_names_can_be_typed_in_any_case(tales, capsys):
    exact = ["--translators", "Alder,Birch", "--classifiers", "lr", "--protocol", "controlled"]
    loose = ["--translators", "alder , BIRCH", "--classifiers", "LR ", "--protocol", "Controlled"]
    assert rows(capsys, "fingerprint", tales, *loose) == rows(capsys, "fingerprint", tales, *exact)


def test_a_test_corpus_is_matched_by_name_and_what_is_left_out_is_said(tales, tmp_path, capsys):
    habits = {"alder_Sea": "upon", "BIRCH_Hill": "whilst", "Cedar_Town": None, "0042": None}
    test = folder(tmp_path / "test", habits, topic=5)
    assert main(["evaluate", str(tales), "--test", str(test), "--json"]) == 0
    out, err = capsys.readouterr()
    assert [(row["samples"], row["accuracy"]) for row in json.loads(out)] == [(6, 1)]
    assert "left out 0042.txt, for want of a translator" in err
    assert "left out the test texts by Cedar" in err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_file_name_in_a_legacy_encoding_gives_valid_json(tales, tmp_path, capsys):
    unknown = tmp_path / os.fsdecode(b"caf\xe9.txt")
    unknown.write_text(prose(1000, topic=9, habit="upon"))
    assert rows(capsys, "attribute", tales, unknown)[0]["file"] == str(unknown)


def test_stylo_gives_as_many_words_as_are_asked_for(tales, capsys):
    assert main(["stylo", str(tales), "--commonest", "5"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 1 + 5


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
def test_forked_workers_read_as_one_process_does(tmp_path, capsys, monkeypatch):
    big = folder(tmp_path / "big", {"Alder_Mill": "upon", "Birch_Road": "whilst"}, words=12_000)
    for path in list(big.iterdir()):
        for number in range(1, 10):
            path.with_stem(f"{path.stem}_ch{number}").write_text(path.read_text()[number * 100 :])
    (big / "Alder_Picture.txt").write_bytes(bytes(range(256)) * 20)
    assert sum(path.stat().st_size for path in big.iterdir()) > 1.1 * parallel.WORTH_FORKING
    script = (
        "import os, sys; from tattr.cli import main; "
        "os.register_at_fork(before=lambda: print('fork', file=sys.stderr, flush=True)); sys.exit(main())"
    )
    forked = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", script, "stylo", str(big)],
        env=os.environ | {"TATTR_HOME": str(tmp_path / "other home")},
        capture_output=True,
        encoding="utf-8",
        check=True,
        timeout=120,
    )
    monkeypatch.setattr(parallel, "_can_fork", lambda: False)
    assert main(["stylo", str(big)]) == 0
    out, err = capsys.readouterr()
    assert forked.stdout == out
    assert len(out.splitlines()[0].split()) == 20
    lines = [line for line in forked.stderr.splitlines() if not line.endswith("…")]
    refusal, tally = [line for line in err.splitlines() if not line.endswith("…")]
    assert "left out Alder_Picture.txt" in refusal
    assert tally.endswith("none in doubt.")
    assert [line for line in lines if line != "fork"] == [refusal, tally]
    assert lines[0] == lines[-2] == "fork"  # to read the files, and then to tokenise them
