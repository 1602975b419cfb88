"""Tables 4-9 of Caballero, Calvo and Batyrshin (2021): Tattr's figures beside theirs."""

import argparse
from dataclasses import replace
from statistics import mean

from tattr.analysis.accuracy import evaluate_all
from tattr.analysis.accuracy.paper import QUIXOTE_WORDS, TABLES, PaperTable, paper_table
from tattr.analysis.fingerprints import fingerprints
from tattr.corpus import catalog
from tattr.corpus.loading import open_corpus
from tattr.datasets.protocol import PUBLISHED, Protocol
from tattr.features.markers import read_markers
from tattr.features.sets import PAPER_SETS
from tattr.languages import ENGLISH
from tattr.models.classifiers import PAPER_CLASSIFIERS

Cells = dict[tuple[str, str], float]

LARGEST_GAPS = {4: 2.5, 6: 4, 7: 7, 8: 7}


def paper_protocol() -> Protocol:
    markers = read_markers("markers.json", catalog.paper_markers(), ENGLISH)
    return replace(PUBLISHED, marker_rule=replace(PUBLISHED.marker_rule, markers=markers))


def reproduce(table: PaperTable) -> Cells:
    corpus, test = open_corpus(table.train), open_corpus(table.test) if table.test else None
    assert paper_table(corpus, test) is table, "these are not the paper's texts"
    results = evaluate_all(corpus, paper_protocol(), list(PAPER_SETS), list(PAPER_CLASSIFIERS), test)
    return {(result.features, result.classifier): result.accuracy for result in results}


def gap(ours: Cells, theirs: Cells) -> float:
    """The mean absolute difference, in points."""
    return 100 * mean(abs(ours[cell] - theirs[cell]) for cell in theirs)


def experiment(table: PaperTable) -> str:
    return f"`{table.train}`" + (f", tested on `{table.test}`" if table.test else "")


def print_table(table: PaperTable, ours: Cells) -> None:
    print(f"\n### Table {table.number}: {experiment(table)}\n")
    print("| Features | " + " | ".join(f"`{name}`" for name in PAPER_CLASSIFIERS) + " |")
    print("|---" + "|---:" * len(PAPER_CLASSIFIERS) + "|")
    for features in PAPER_SETS:
        cells = [(ours[features, name], table.accuracy[features, name]) for name in PAPER_CLASSIFIERS]
        print(f"| `{features}` | " + " | ".join(f"{100 * a:.1f} ({100 * b:.1f})" for a, b in cells) + " |")


def print_words() -> None:
    top = fingerprints(open_corpus("quixote"), PUBLISHED, "word1", "lr")
    print("\n### Table 9: the ten weightiest words\n")
    print("| Translator | Tattr | The paper | Shared |\n|---|---|---|---:|")
    total = 0
    for surname, theirs in QUIXOTE_WORDS.items():
        ours = top["feature"][top["label"].str.contains(surname)].tolist()
        total += (shared := len(set(ours) & set(theirs)))
        print(f"| {surname} | {', '.join(ours)} | {', '.join(theirs)} | {shared} |")
    print(f"| All | | | {total} of 30 (target: 21) |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the gaps, without Don Quixote")
    quick = parser.parse_args().quick
    results = [(table, reproduce(table)) for table in TABLES if not (quick and table.train == "quixote")]
    print("| Table | Experiment | Mean gap, in points | Target |\n|---|---|---:|---:|")
    for table, ours in results:
        target = LARGEST_GAPS.get(table.number, "none")
        print(f"| {table.number} | {experiment(table)} | {gap(ours, table.accuracy):.1f} | {target} |")
    if not quick:
        for table, ours in results:
            print_table(table, ours)
        print_words()


if __name__ == "__main__":
    main()
