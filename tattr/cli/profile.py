"""`tattr profile`"""

import argparse
import json

from tattr.cli.options import Commands, add_command, add_study, study_of
from tattr.cli.output import print_rows, tell

_MEASURES, _WORDS, _GROUPS = (
    ("wording", "speech", "linking", "source"),
    ("zeta", "log-odds"),
    ("tree", "consensus", "map"),
)


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "profile", "compare the translators' measures, words or clusters")
    add_study(parser)
    parser.add_argument(
        "--show", choices=[*_MEASURES, *_WORDS, *_GROUPS], default="wording", help="(default: wording)"
    )
    parser.add_argument("--gaps", action="store_true", help="list the differences in a measure, pair by pair")
    parser.add_argument("--by-sample", action="store_true", help="cluster samples, and not whole works")
    parser.add_argument("--shared-content", action="store_true", help="cluster with shared content left in")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from tattr.analysis.profiles import profile
    from tattr.analysis.profiles.clusters import Grouping, clusters
    from tattr.analysis.profiles.distinctive import distinctive_words

    study = study_of(options)
    corpus, protocol, settings = study.corpus, study.protocol, study.settings
    if options.show in _MEASURES:
        found = profile(corpus, protocol, options.show)
        for reason in found.absences:
            tell(reason[0].lower() + reason[1:])
        table = (found.differences if options.gaps else found.estimates).merge(
            found.measures[["measure", "unit"]]
        )
        shown = (
            "measure unit higher lower difference"
            if options.gaps
            else "measure unit translator work year value"
        )
        shown += " low high"
    elif options.show in _WORDS:
        table, shown = (
            distinctive_words(corpus, protocol, options.show),
            "translator favoured rank word score",
        )
    else:
        grouping = Grouping(
            kind=options.show,
            by_sample=options.by_sample,
            shared_content=options.shared_content,
            features=settings.features if options.features else Grouping.features,
            distance=settings.classifier if options.classifiers else Grouping.distance,
        )
        table = clusters(corpus, protocol, grouping).units.reset_index(names="unit")
        shown = "unit translator work part nearest x y"
    formats = {"f": ".2f", "i": "d"}
    columns = {name: formats.get(table[name].dtype.kind, "") for name in shown.split() if name in table}
    columns |= {"year": ".0f"} if "year" in columns else {}
    print_rows(json.loads(table.to_json(orient="records")), columns, as_json=options.json)
