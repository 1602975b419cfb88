"""`tattr evaluate`"""

import argparse
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tattr.cli.options import Commands, add_command, add_split, add_study, classifiers_of, study_of
from tattr.cli.output import print_rows, tell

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
    add_split(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from tattr.analysis.accuracy import evaluate_all
    from tattr.analysis.available import available
    from tattr.analysis.settings import split_list
    from tattr.features.sets import PAPER_SETS
    from tattr.models.classifiers import PAPER_CLASSIFIERS
    from tattr.views.available import absent_feature_sets
    from tattr.views.caveats import notes

    study = study_of(options, one_model=False)
    settings, (train, test) = study.settings, study.split
    features, classifiers = [settings.features], [settings.classifier]
    if settings.protocol.name == "published":
        train.language.require("tagger")
        if "features" not in settings.parameters and not options.features:
            offered = available(train.language, own_markers=bool(settings.protocol.marker_rule.markers))
            features = [name for name in offered.feature_sets.names if name in PAPER_SETS]
            if absent := absent_feature_sets(offered, PAPER_SETS):
                tell(absent)
        classifiers = classifiers if "classifier" in settings.parameters else list(PAPER_CLASSIFIERS)
    features = split_list(options.features or "") or features
    classifiers = classifiers_of(options) or classifiers
    results = list(evaluate_all(train, settings.protocol, features, classifiers, test))
    print_evaluations(results, as_json=options.json)
    for note in notes(results):
        tell(note)


def print_evaluations(results: Iterable["Evaluation"], *, as_json: bool) -> None:
    rows = [
        {key: getattr(result, key) for key in [*_COLUMNS, "held_out", "inputs"]}
        | {"protocol": result.protocol.name, "seed": result.protocol.seed}
        for result in results
    ]
    print_rows(rows, _COLUMNS, as_json=as_json)
