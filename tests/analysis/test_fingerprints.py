import json
import re
from dataclasses import replace

import pytest

from tattr.analysis import counting
from tattr.analysis.accuracy import evaluate
from tattr.analysis.fingerprints import evidence, examples, source_words
from tattr.cli import main
from tattr.corpus.text import Corpus, Text
from tattr.datasets.protocol import Protocol
from tattr.errors import InputError
from tattr.languages import ENGLISH, Language
from tattr.models.classifiers import CLASSIFIERS
from tattr.views import fingerprints as views
from tattr.views.images import specification
from tattr.views.palette import Palette
from tests import made_up

SHORT = Protocol(words=300)
SHUFFLED = replace(SHORT, content_apart=False)
CORPUS = made_up.corpus({"Ames": "hath", "Bell": "indeed", "Cole": "perhaps"}, works=3, words=1500)


def row_of(found, translator, feature):
    return found.table.set_index(["label", "feature"]).loc[translator, feature]


def test_a_planted_habit_ranks_first_and_is_steady():
    found = evidence(CORPUS, SHORT, "word1")
    firsts = found.table[found.table["rank"] == 1]
    assert firsts["feature"].tolist() == ["hath", "indeed", "perhaps"]
    assert firsts[["top_folds", "folds", "holds", "parts"]].eq(3).all(axis=None)
    assert firsts["period"].tolist() == [True, False, False]
    assert (firsts["others"] == 0).all()


def test_rates_are_counted_from_the_text():
    found = evidence(CORPUS, SHORT, "word1")
    words = [word.lower() for text in CORPUS.texts[:3] for word in text.content.replace(".", "").split()]
    row = row_of(found, "Ames", "hath")
    assert row["rate"] == pytest.approx(10_000 * words.count("hath") / len(words))
    assert row["low"] < row["rate"] < row["high"]
    never = found.rates.set_index(["label", "feature"]).loc["Bell", "hath"]
    assert (never["low"], never["high"]) == (0, pytest.approx(10_000 * 3.689 / 4500, rel=1e-3))


@pytest.mark.parametrize("features", ["style", "word2+punct2"])
def test_the_count_behind_a_bar_equals_its_hits(features):
    for row in evidence(CORPUS, SHUFFLED, features).table.itertuples():
        hits = counting.hits_of(CORPUS, SHORT, row.set, row.feature)
        assert (hits["translator"] == row.label).sum() == row.count


def test_a_habit_of_one_work_is_flagged_and_holds_only_there():
    first = replace(CORPUS.texts[0], content=made_up.prose(1500, habit="harpoon"))
    found = evidence(replace(CORPUS, texts=(first, *CORPUS.texts[1:])), SHORT, "word1")
    assert row_of(found, "Ames", "harpoon")[["topic", "holds", "parts"]].tolist() == [True, 1, 3]
    assert row_of(found, "Ames", "harpoon")["top_folds"] == 2
    assert row_of(found, "Ames", "hath")[["topic", "holds"]].tolist() == [False, 2]
    struck = replace(SHORT, struck=(("all", "topic"),))
    assert "harpoon" not in set(
        evidence(replace(CORPUS, texts=(first, *CORPUS.texts[1:])), struck, "word1").table["feature"]
    )


def test_striking_a_class_removes_every_feature_of_it():
    pair = made_up.corpus({"Ames": "hath", "Bell": None}, works=3, words=3000)

    def accuracy(*struck):
        return evaluate(pair, replace(SHORT, struck=struck), "word1+word2", "dt").accuracy

    assert accuracy() > 0.95
    struck = evidence(pair, replace(SHUFFLED, struck=(("all", "period"),)), "word1+word2")
    assert not struck.table["feature"].str.contains("hath").any()
    assert accuracy(("all", "period")) < 0.8


def test_each_example_shows_its_feature():
    table, shown = evidence(CORPUS, SHORT, "word1").table, examples(CORPUS, SHORT, "word1")
    assert shown["hit"].str.lower().tolist() == table["feature"].tolist()
    assert (shown["by"] == table["label"])[table["count"] > 0].all()


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize("protocol", [SHORT, SHUFFLED], ids=["controlled", "published"])
def test_every_classifier_can_be_drawn(classifier, protocol):
    found, palette = evidence(CORPUS, protocol, "word1", classifier), Palette(CORPUS.translators)
    translator = "Ames" if found.signed else None
    rows = views.evidence_rows(found, examples(CORPUS, protocol, "word1", classifier), translator, palette)
    (bars,) = specification(views.weights_chart(found, translator, palette))["datasets"].values()
    # Only one habit is planted: the paper's other nine weights are noise.
    assert len(rows) == len(bars) == (1 if protocol is SHORT else 10 if found.signed else 2)
    assert any(habit in views.lead(found) for habit in ("hath", "indeed", "perhaps"))


def test_users_text_stays_text():
    texts = [
        replace(text, translator=f"<i>{text.translator}", work=f"<u>{text.work}") for text in CORPUS.texts
    ]
    marked = replace(CORPUS, texts=tuple(texts))
    found, shown = evidence(marked, SHORT, "word1"), examples(marked, SHORT, "word1")
    html = "".join(views.evidence_rows(found, shown, "<i>Ames", Palette(marked.translators)))
    assert "&lt;i&gt;Ames" in html and "&lt;u&gt;Tale" in html
    assert "<i>Ames" not in html and "<u>" not in html


def test_the_command(tmp_path, capsys):
    for text in CORPUS.texts:
        (tmp_path / text.name).write_text(text.content)
    options = ["--features", "word1", "--words", "300", "--translators", "Ames,Bell", "--json"]
    assert main(["fingerprint", str(tmp_path), *options]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [(row["translator"], row["feature"], row["flags"]) for row in rows if row["rank"] == 1] == [
        ("Ames", "hath", "period"),
        ("Bell", "indeed", ""),
    ]
    assert main(["evaluate", str(tmp_path), *options, "--test-works", "Tale0"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["samples"] == 10


def with_word_replaced(word, content, **metadata):
    name = metadata.get("translator", "Source")
    return Text(name=name, content=re.sub(r"\btill\b", word, content, flags=re.I), work="Tale", **metadata)


@pytest.mark.parametrize("rival", ["until", "unto"])
def test_a_word_is_set_against_what_the_others_write_there_and_not_its_list(rival):
    content = made_up.prose(2400, habit="till").replace("\nTill", "\nSo")
    ours, theirs = (
        with_word_replaced(word, content, translator=name)
        for name, word in (("Ames", "till"), ("Bell", rival))
    )
    theirs = replace(theirs, content=theirs.content.replace(" not ", " until "))
    found = evidence(Corpus(name="", texts=(ours, theirs)), SHORT, "word1")
    row = row_of(found, "Ames", "till")
    assert row["rival"] == rival and row["instead"] == [(rival, row["places"])]
    assert views.lead(found).startswith(f"Ames is given away by “till” rather than “{rival}”; Bell by")


def test_without_passages_in_common_no_rival_is_named():
    corpus = made_up.corpus({"Ames": "till", "Bell": "until"}, works=2, words=1500)
    found = evidence(replace(corpus, texts=corpus.texts[::3]), SHORT, "word1")
    assert row_of(found, "Ames", "till")[["chosen", "chosen_by_others"]].tolist() == [1, 0]
    assert "till" in views.lead(found) and "rather than" not in views.lead(found)


def test_a_habit_answers_to_its_source_word():
    content = made_up.prose(2400, habit="till").replace("\nTill", "\nSo")
    texts = [
        with_word_replaced(word, content, translator=name)
        for name, word in (("Ames", "till"), ("Bell", "until"))
    ]
    source = with_word_replaced("hasta", content, language=Language("es"))
    words = source_words(Corpus(name="", texts=tuple(texts), sources=(source,)), SHORT, "word1")
    uses = len(re.findall(r"\btill\b", content, flags=re.I))
    assert words["answers"].tolist() == [[("hasta", uses)]] * 2
    assert views.source_lead(words, ENGLISH).endswith(f"the source’s “hasta” in {uses} of {uses} uses.")


def test_translators_who_write_alike_have_no_fingerprints_and_the_headline_says_so(tmp_path, capsys):
    alike = made_up.corpus({"Ames": None, "Bell": None}, works=2, words=1500)
    found, shown = evidence(alike, SHORT), examples(alike, SHORT)
    assert found.table.empty and shown.empty
    assert views.lead(found) == "This model has no feature that clearly marks Ames or Bell."
    for text in alike.texts:
        (tmp_path / text.name).write_text(text.content)
    assert main(["fingerprint", str(tmp_path), "--words", "300", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == []
    assert main(["fingerprint", str(tmp_path), "--words", "300"]) == 0
    assert "clearly marks Ames, Bell" in capsys.readouterr().err


def test_rather_than_is_said_only_of_a_word_that_is_used_more_than_its_rival():
    corpus = made_up.corpus({"Ames": "until", "Bell": "until"}, works=2, words=3000)
    texts = [
        replace(text, content=text.content.replace(" until ", " till ", 40))
        if text.translator == "Ames"
        else text
        for text in corpus.texts
    ]
    found = evidence(replace(corpus, texts=tuple(texts)), replace(SHORT, words=100), "word1")
    assert views.lead(found).startswith("Ames is given away by “till”.")


def test_copies_of_one_text_have_no_fingerprints():
    first = CORPUS.texts[0]
    copies = replace(CORPUS, texts=(first, replace(first, name="copy", translator="Bell")))
    with pytest.raises(InputError, match="None of these features differs"):
        evidence(copies, SHORT)
    with pytest.raises(InputError, match="struck out"):
        evidence(CORPUS, replace(SHORT, struck=(("punct1", "*"), ("punct1", "."))), "punct1")
