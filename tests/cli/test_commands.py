import json

import pytest

from tattr.cli import main
from tattr.features.sets import PAPER_SETS


def rows(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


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


def test_fingerprint_gives_ten_for_each_translator(corpora, capsys):
    table = rows(capsys, "fingerprint", "ghosts")
    assert [(row["translator"], row["rank"]) for row in table] == [
        (name, rank) for name in ("Archer", "Sharp") for rank in range(1, 11)
    ]
    assert "because" in [row["feature"] for row in table[10:]]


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
        (["evaluate"], "required: CORPUS"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(capsys, arguments, cause):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err
    assert err.count("\n") == 1
