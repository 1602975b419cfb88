"""Tables 4-8 by the plain baseline and by Tattr, timed in one run.

The whole baseline takes several minutes. `--quick` times a sample of its work and scales that up.
"""

import argparse
import os
import resource
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Any, TypeVar

from benchmarks.paper import Cells, gap, paper_protocol, reproduce
from tattr.analysis import counting
from tattr.analysis.accuracy.paper import TABLES
from tattr.annotation import model
from tattr.annotation.annotate import annotate
from tattr.annotation.tokens import Depth
from tattr.corpus.loading import open_corpus
from tattr.features.counts import count
from tattr.features.sets import PAPER_SETS
from tattr.languages import ENGLISH

Result = TypeVar("Result")

CORPORA = tuple(dict.fromkeys(table.train for table in TABLES))
QUICK_STEP = 20
QUICK_FOLDS = 2


class Stopwatch(Counter[str]):
    @contextmanager
    def timing(self, stage: str, scale: float = 1) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self[stage] += (time.perf_counter() - began) * scale  # type: ignore[assignment]


def baseline(quick: bool) -> tuple[Stopwatch, list[Cells]]:
    """Seconds by stage, and the five tables. In quick mode the tables mean nothing."""
    from benchmarks import plain

    seconds, protocol = Stopwatch(), paper_protocol()
    with seconds.timing("annotation"):
        nlp = plain.stock_pipeline()
    counters = plain.counters(nlp, protocol.marker_rule.markers.phrases)
    counted, labels = {}, {}
    for name in CORPORA:
        texts, labels[name] = zip(*plain.samples(open_corpus(name)), strict=True)
        chosen = texts[:: QUICK_STEP if quick else 1]
        scale = sum(map(len, texts)) / sum(map(len, chosen))
        with seconds.timing("annotation", scale):
            docs = [nlp(text) for text in chosen]
        with seconds.timing("features", scale):
            counted[name] = {features: [*map(counter, docs)] for features, counter in counters.items()}

    tables = []
    for table in TABLES:
        cells, known = {}, labels[table.train]
        for features in PAPER_SETS:
            with seconds.timing("features", len(known) / len(counted[table.train][features])):
                train, test = plain.matrices(
                    counted[table.train][features], table.test and counted[table.test][features]
                )
            if quick:
                train = test = plain.narrow(_full_counts(table.train, features))
            for classifier in plain.CLASSIFIERS:
                folds = QUICK_FOLDS if quick and not table.test else plain.FOLDS
                with seconds.timing("cross-validation", plain.FOLDS / folds):
                    cells[features, classifier] = (
                        plain.train_and_test(
                            train, known, test, known if quick else labels[table.test], classifier
                        )
                        if table.test
                        else plain.cross_validate(train, known, classifier, folds)
                    )
        tables.append(cells)
    return seconds, tables


def _full_counts(name: str, features: str) -> Any:
    """Tattr's counts of every sample, which stand in for those that quick mode leaves out."""
    corpus, protocol = open_corpus(name), paper_protocol()
    tokens, occurrences = counting.occurrences_of(corpus, protocol, features)
    return (
        count(occurrences, tokens, counting.samples_of(corpus, protocol), features, keep_rare=True).matrix
        * 1.0
    )


def from_empty_caches() -> tuple[list[Cells], float]:
    """The tables, and the process's peak memory in gigabytes."""
    tables = [reproduce(table) for table in TABLES]
    return tables, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e9 if sys.platform == "darwin" else 1e6
    )


def annotate_only() -> None:
    for name in CORPORA:
        annotate(open_corpus(name).texts, paper_protocol().reading, Depth.PARSE)


def from_cached_annotations() -> tuple[list[Cells], float]:
    """The tables and their time, which like the baseline's leaves out imports and opening the files."""
    import benchmarks.plain  # noqa: F401

    for name in CORPORA:
        open_corpus(name)
    began = time.perf_counter()
    return [reproduce(table) for table in TABLES], time.perf_counter() - began


def in_new_process(function: Callable[[], Result], home: str) -> Result:
    os.environ["TATTR_HOME"] = home
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(function).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="time a sample of the baseline's work")
    quick = parser.parse_args().quick
    model.locate(ENGLISH)  # a download is nobody's time
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as annotated:
        began = time.perf_counter()
        cold_tables, gigabytes = in_new_process(from_empty_caches, empty)
        cold = time.perf_counter() - began
        in_new_process(annotate_only, annotated)
        warm_tables, warm = in_new_process(from_cached_annotations, annotated)
        seconds, plain_tables = baseline(quick)

    whole, later = seconds.total(), seconds.total() - seconds["annotation"]
    print(f"| Tables 4-8 | Baseline{', estimated' * quick} | Tattr | Ratio | Target |")
    print("|---|---:|---:|---:|---:|")
    print(f"| From empty caches | {whole:.0f} s | {cold:.1f} s | {whole / cold:.1f} | 8 |")
    print(f"| From cached annotations | {later:.0f} s | {warm:.1f} s | {later / warm:.1f} | 15 |")
    print(f"\nThe baseline: {', '.join(f'{stage} {spent:.0f} s' for stage, spent in seconds.items())}.")
    print(f"Tattr's peak memory: {gigabytes:.2f} GB (target: under 2).")
    print(f"Tattr's two runs give {'the same' if cold_tables == warm_tables else 'DIFFERENT'} accuracies.")
    if not quick:
        for table, ours, theirs in zip(TABLES, warm_tables, plain_tables, strict=True):
            same = sum(abs(ours[cell] - theirs[cell]) < 1e-9 for cell in theirs)
            print(f"Table {table.number}: {same} of {len(theirs)} cells equal the baseline's;", end=" ")
            print(f"mean gap {gap(ours, theirs):.2f} points.")


if __name__ == "__main__":
    main()
