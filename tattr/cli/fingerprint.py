"""`tattr fingerprint`"""

import argparse

from tattr.cli.options import Commands, add_command, add_study, corpus_of, settings_of
from tattr.cli.output import print_rows


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "fingerprint", "list the ten features that weigh most for each translator")
    add_study(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from tattr.analysis.fingerprints import fingerprints

    settings = settings_of(options)
    corpus = corpus_of(options.corpus, settings.translators)
    table = fingerprints(corpus, settings.protocol, settings.features, settings.classifier)
    columns = {"translator": "", "rank": "d", "feature": "", "weight": "+.3f"}
    print_rows(table.drop(columns="column").to_dict("records"), columns, as_json=options.json)
