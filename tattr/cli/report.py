"""`tattr report` and `tattr stylo`, which print a file."""

import argparse
import sys

from tattr.cli.options import Commands, add_split, add_study, study_of
from tattr.cli.output import ProgressLine


def add_to(commands: Commands) -> None:
    for name, summary, run in (
        ("report", "print a report as one HTML file", _report),
        ("stylo", "print word frequencies as stylo's table_with_frequencies.txt", _stylo),
    ):
        parser = commands.add_parser(name, help=summary)
        add_study(parser)
        if run is _report:
            add_split(parser)
        parser.set_defaults(run=run)


def _report(options: argparse.Namespace) -> None:
    from tattr.views.report import report

    study = study_of(options)
    study.evaluation()  # bad input stops here
    _write(report(study))


def _stylo(options: argparse.Namespace) -> None:
    from tattr.analysis.profiles.distinctive import CANDIDATES
    from tattr.analysis.profiles.frequencies import frequency_table
    from tattr.views.profiles.stylo import to_stylo

    study = study_of(options, unsigned=True)
    table = frequency_table(study.corpus, study.protocol, study.protocol.commonest or CANDIDATES)
    _write(to_stylo(table, study.corpus))


def _write(data: bytes) -> None:
    ProgressLine.clear()
    sys.stdout.buffer.write(data)
