"""`tattr evaluate`"""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from tattr.cli.options import (
    Commands,
    add_command,
    add_study,
    classifiers_of,
    corpus_of,
    settings_of,
    spelt_as,
)
from tattr.cli.output import print_rows, tell

if TYPE_CHECKING:
    from tattr.corpus.text import Corpus
    from tattr.models.evaluation import Evaluation

_COLUMNS = {
    "features": "",
    "classifier": "",
    "accuracy": ".1%",
    "low": ".1%",
    "high": ".1%",
    "chance": ".1%",
    "samples": ",",
}


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "evaluate", "measure how well the translators can be told apart")
    add_study(parser)
    test = parser.add_mutually_exclusive_group()
    test.add_argument("--test", metavar="CORPUS", help="test on this corpus, in place of cross-validation")
    test.add_argument("--test-works", metavar="A,B", help="test on these works, and learn from the others")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from tattr.analysis.accuracy import evaluate_all
    from tattr.analysis.settings import split_list
    from tattr.analysis.verdicts import split_by_works, work_titles
    from tattr.features.sets import PAPER_SETS
    from tattr.models.classifiers import PAPER_CLASSIFIERS

    settings = settings_of(options, one_model=False)
    as_published = settings.protocol.name == "published"
    features = split_list(options.features or "") or (
        list(PAPER_SETS) if as_published else [settings.features]
    )
    classifiers = classifiers_of(options) or (
        list(PAPER_CLASSIFIERS) if as_published else [settings.classifier]
    )
    corpus = corpus_of(options.corpus, settings.translators)
    test = _test_corpus(options.test, corpus) if options.test else None
    if options.test_works:
        corpus, test = split_by_works(corpus, spelt_as(work_titles(corpus), split_list(options.test_works)))
    print_evaluations(
        evaluate_all(corpus, settings.protocol, features, classifiers, test), as_json=options.json
    )


def _test_corpus(name: str, training: "Corpus") -> "Corpus":
    """With its translators' names spelt as in the training corpus."""
    test = corpus_of(name)
    names = spelt_as(training.translators, [text.translator for text in test.texts])
    texts = (replace(text, translator=each) for text, each in zip(test.texts, names, strict=True))
    test = replace(test, texts=tuple(texts))
    strangers = [each for each in test.translators if each not in training.translators]
    if 0 < len(strangers) < len(test.translators):
        tell(f"left out the test texts by {', '.join(strangers)}: the model learns no such translator.")
    return test


def print_evaluations(results: Iterable["Evaluation"], *, as_json: bool) -> None:
    rows = [
        {key: getattr(result, key) for key in [*_COLUMNS, "held_out", "inputs"]}
        | {"protocol": result.protocol.name, "seed": result.protocol.seed}
        for result in results
    ]
    print_rows(rows, _COLUMNS, as_json=as_json)
