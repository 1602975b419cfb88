"""`tattr report` and `tattr stylo`, which print a file."""

import argparse
import sys

from tattr.cli.options import Commands, add_study, corpus_of, settings_of
from tattr.cli.output import ProgressLine


def add_to(commands: Commands) -> None:
    for name, summary, run in (
        ("report", "print a report as one HTML file", _report),
        ("stylo", "print word frequencies as stylo's table_with_frequencies.txt", _stylo),
    ):
        parser = commands.add_parser(name, help=summary)
        add_study(parser)
        parser.set_defaults(run=run)


def _report(options: argparse.Namespace) -> None:
    from tattr.analysis.accuracy import evaluate
    from tattr.views.report import report

    settings = settings_of(options)
    corpus = corpus_of(options.corpus, settings.translators)
    evaluate(corpus, settings.protocol, settings.features, settings.classifier)  # bad input stops here
    _write(report(corpus, settings, options.corpus))


def _stylo(options: argparse.Namespace) -> None:
    from tattr.analysis.distinctive import CANDIDATES
    from tattr.analysis.frequencies import frequency_table
    from tattr.views.stylo import to_stylo

    settings = settings_of(options)
    corpus = corpus_of(options.corpus, settings.translators, unsigned=True)
    table = frequency_table(corpus, settings.protocol, settings.protocol.commonest or CANDIDATES)
    _write(to_stylo(table, corpus))


def _write(data: bytes) -> None:
    ProgressLine.clear()
    sys.stdout.buffer.write(data)
