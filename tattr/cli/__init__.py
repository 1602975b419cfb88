"""The `tattr` command. Each module adds one subcommand, and imports its analysis only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from tattr import progress
from tattr.cli import serve
from tattr.cli.output import ProgressLine
from tattr.errors import InputError

COMMANDS = (
    "text",
    "evaluate",
    "fingerprint",
    "attribute",
    "profile",
    "report",
    "align",
    "translationese",
    "derive_un",
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See “{self.prog} --help”.")


def main(arguments: Sequence[str] | None = None) -> int:
    # Tattr spreads its own work over the cores, and threads within those threads would only collide.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    parser = _Parser(
        prog="tattr", description="Explore a translator's style. With no command, start the app."
    )
    serve.add_to(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS:
        import_module(f"tattr.cli.{name}").add_to(commands)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows has a legacy encoding
    try:
        options = parser.parse_args(arguments)
        with progress.listening(ProgressLine()):
            options.run(options)
        sys.stdout.flush()
    except InputError as error:
        ProgressLine.clear()
        print(f"tattr: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as after `| head`; Python would complain again on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
