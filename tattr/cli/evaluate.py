"""`tattr evaluate`"""

import argparse
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tattr.cli.options import Commands, add_command, add_study, corpus_of, settings_of
from tattr.cli.output import print_rows

if TYPE_CHECKING:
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
    from tattr.analysis.verdicts import split_by_works
    from tattr.features.sets import PAPER_SETS
    from tattr.models.classifiers import PAPER_CLASSIFIERS

    settings = settings_of(options, one_model=False)
    as_published = settings.protocol.name == "published"
    features = split_list(options.features or "") or (
        list(PAPER_SETS) if as_published else [settings.features]
    )
    classifiers = split_list((options.classifiers or "").lower()) or (
        list(PAPER_CLASSIFIERS) if as_published else [settings.classifier]
    )
    corpus = corpus_of(options.corpus, settings.translators)
    test = corpus_of(options.test) if options.test else None
    if options.test_works:
        corpus, test = split_by_works(corpus, split_list(options.test_works))
    print_evaluations(
        evaluate_all(corpus, settings.protocol, features, classifiers, test), as_json=options.json
    )


def print_evaluations(results: Iterable["Evaluation"], *, as_json: bool) -> None:
    rows = [
        {key: getattr(result, key) for key in [*_COLUMNS, "held_out", "inputs"]}
        | {"protocol": result.protocol.name, "seed": result.protocol.seed}
        for result in results
    ]
    print_rows(rows, _COLUMNS, as_json=as_json)
