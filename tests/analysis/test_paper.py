import csv
from dataclasses import replace

import pytest

from benchmarks import plain
from benchmarks.paper import LARGEST_GAPS, gap, paper_protocol, reproduce
from tattr.analysis.accuracy import evaluate, evaluate_all
from tattr.analysis.accuracy.paper import TABLES, paper_table
from tattr.annotation import model
from tattr.corpus.loading import open_corpus
from tattr.languages import ENGLISH
from tattr.views.accuracy import lead


def test_the_figures_are_the_papers(corpora):
    with (corpora.parent / "papers" / "caballero2021_tables.csv").open() as file:
        rows = list(csv.DictReader(file))
    printed = {
        (int(row["table"]), row["features"], row["classifier"]): float(row["published"]) for row in rows
    }
    ours = {
        (table.number, *cell): 100 * figure for table in TABLES for cell, figure in table.accuracy.items()
    }
    assert ours == pytest.approx(printed)


def test_the_papers_experiments_are_known_by_their_content(corpora):
    ghosts, plays, ibsen = map(open_corpus, ("ghosts", "six-plays", "ibsen"))
    renamed = tuple(replace(text, name=f"{n}.txt", translator=f"T{n}") for n, text in enumerate(ghosts.texts))
    assert paper_table(replace(ghosts, name="mine", texts=renamed[::-1])).number == 5
    assert paper_table(open_corpus(str(corpora / "quixote"))).number == 4
    assert [paper_table(*pair).number for pair in ((plays,), (ghosts, plays), (plays, ghosts))] == [6, 7, 8]
    assert paper_table(ghosts).accuracy["word1", "lr"] == 0.84
    assert paper_table(ibsen) is None
    assert paper_table(ghosts, ibsen) is None
    relabelled = (replace(plays.texts[0], translator=plays.texts[-1].translator), *plays.texts[1:])
    assert paper_table(replace(plays, texts=relabelled)) is None


@pytest.mark.parametrize("table", TABLES[2:], ids=lambda table: str(table.number))
def test_the_ibsen_tables_come_close_to_the_papers(corpora, table):
    assert gap(reproduce(table), table.accuracy) <= LARGEST_GAPS[table.number]


def test_all_eight_plays_tested_on_ghosts_are_the_six_plays_tested_on_it(corpora):
    eight, six, ghosts = map(open_corpus, ("ibsen", "six-plays", "ghosts"))
    with_ghosts, without = (
        evaluate(train, paper_protocol(), "punct2", "lr", ghosts) for train in (eight, six)
    )
    assert with_ghosts.accuracy == without.accuracy < 0.95
    assert "“Ghosts”" in lead(with_ghosts) and "“Ghosts”" not in lead(without)


def test_accuracies_equal_the_plain_baselines(corpora):
    quixote, protocol = open_corpus("quixote"), paper_protocol()
    shortest = sorted(quixote.texts, key=lambda text: len(text.content))[:12]
    corpus = replace(quixote, texts=tuple(shortest))
    strings, labels = zip(*plain.samples(corpus), strict=True)
    with model.pipeline(ENGLISH) as nlp:
        docs = list(nlp.pipe(strings))
        counters = plain.counters(nlp, protocol.marker_rule.markers.phrases)
    for result in evaluate_all(
        corpus, protocol, ["word2", "punct3", "cohesive-punct"], list(plain.CLASSIFIERS)
    ):
        matrix, _ = plain.matrices(map(counters[result.features], docs))
        assert result.accuracy == pytest.approx(plain.cross_validate(matrix, labels, result.classifier))
