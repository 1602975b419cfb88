import base64
import json
import shlex
from dataclasses import replace

import pytest
from lxml import etree, html

from tattr.analysis.accuracy import evaluate
from tattr.analysis.profiles.frequencies import frequency_table
from tattr.analysis.settings import Settings
from tattr.analysis.study import Study
from tattr.annotation.names import NameSign
from tattr.cli import main
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Corpus, Text
from tattr.datasets.protocol import CONTROLLED
from tattr.views.methods import methods, references
from tattr.views.profiles.stylo import to_stylo
from tattr.views.report import report
from tests import made_up

ODD = '<i id="odd">$Ash$</i> & "co"'


@pytest.fixture(scope="module")
def corpus():
    plain = made_up.corpus({ODD: "verily", "Birch": "indeed"}, works=2)
    return replace(plain, name=ODD, texts=tuple(replace(text, work=ODD + text.work) for text in plain.texts))


def test_the_report_is_whole_self_contained_and_inert(corpus):
    settings = Settings(protocol=replace(CONTROLLED, seed=7))
    page = html.fromstring(
        report(Study(snapshot=Snapshot(corpus=corpus), address="my texts", settings=settings))
    )
    prose = page.text_content()
    assert len(page.findall(".//h2")) == 7 and "could not be worked out" not in prose
    for expected in (
        "verily",
        "seed is 7",
        "tattr report 'my texts'",
        "scikit-learn 1.",
        corpus.texts[0].checksum,
    ):
        assert expected in prose
    assert page.findtext(".//h1").startswith(ODD) and ODD in [each.text for each in page.iter("h3")]
    assert not page.xpath('//*[@id="odd"] | //script | //link | //*[@href]')
    pictures = [source.removeprefix("data:image/svg+xml;base64,") for source in page.xpath("//@src")]
    drawn = [etree.fromstring(base64.b64decode(each, validate=True)) for each in pictures]
    assert len(drawn) >= 4 and ODD in [each.text for each in drawn[0].iter("{*}text")]


def test_a_report_on_too_little_says_why(corpus):
    assert (
        "a comparison needs two"
        in report(Study(snapshot=Snapshot(corpus=replace(corpus, texts=corpus.texts[:1])))).decode()
    )


def test_methods_and_references_follow_the_settings(corpus):
    protocol = replace(CONTROLLED, words=500, commonest=40, k=9, seed=3, struck=(("frequent-words", "the"),))
    prose = methods(evaluate(corpus, protocol, "frequent-words+motifs", "eder"), NameSign.CAPITAL)
    for expected in (
        "about 500 words",
        "40 commonest",
        "best 9",
        "seed 3",
        "“the”",
        "2 folds",
        "whole works",
    ):
        assert expected in prose
    cited = [entry.split(",")[0] for entry in references(prose)]
    assert cited == ["Baker", "Caballero", "Covington", "Eder", "El-Fiqi"]


def test_stylos_table_by_hand():
    texts = (
        Text(name="a", content="The cat saw the Zork.", translator='=Van_"Ash"', work="A Tale"),
        Text(name="b", content="The dog's bark.", work="Lost"),
    )
    corpus = Corpus(name="", texts=texts)
    assert to_stylo(frequency_table(corpus, most=3), corpus).decode().splitlines() == [
        '"Van.Ash_A.Tale" "Unknown_Lost"',
        '"the" 40 25',
        '"\'s" 0 25',
        '"bark" 0 25',
    ]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("profile --json", '"measure": "Sentence length"'),
        ("profile --gaps", "difference"),
        ("profile --show log-odds", "verily"),
        ("profile --show map --by-sample --classifiers eder", "nearest"),
        ("stylo", '"Ash_Tale0" "Birch_Tale0"\n"'),
        ("report", "<h2>Methods</h2>"),
    ],
)
def test_commands(command, expected, tmp_path, capsys):
    for text in made_up.corpus({"Ash": "verily", "Birch": "indeed"}).texts:
        (tmp_path / text.name).write_text(text.content)
    assert main([*shlex.split(command), str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    assert expected in printed
    if "--json" in command:
        assert {row["translator"] for row in json.loads(printed)} == {"Ash", "Birch"}
