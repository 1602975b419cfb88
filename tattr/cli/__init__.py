"""The `tattr` command. Each module adds one subcommand, and imports its analysis only when it runs."""

import argparse
import glob
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from tattr.cli import serve
from tattr.cli.options import tell_cleaning
from tattr.cli.output import ProgressLine, results_to, tell
from tattr.errors import InputError
from tattr.runtime import progress

COMMANDS = (
    "text",
    "evaluate",
    "fingerprint",
    "attribute",
    "profile",
    "report",
    "align",
    "renderings",
    "translationese",
    "derive_un",
)
_SHELL_EXPANDS = sys.platform != "win32"
_INPUTS = ("corpus", "test", "file", "files", "judge", "source", "markers")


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
    for command in commands.choices.values():
        command.add_argument("--output", metavar="FILE", help="write to this file, in place of printing")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has a legacy encoding, and a file's name may be in one.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        options = parser.parse_args(arguments)
        for name, value in vars(options).items():
            if isinstance(value, str) and not value.strip(", "):  # as from a script's unset variable
                parser.error(f"The value of “{name.replace('_', '-')}” is empty")
        if not _SHELL_EXPANDS:
            _expand_wildcards(options)
        with progress.listening(ProgressLine()), results_to(_output(options)):
            options.run(options)
            tell_cleaning(options)
        sys.stdout.flush()
    except InputError as error:
        tell(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as after `| head`; Python would complain again on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:  # such as a full disk
        tell(f"{error}. Check the path, its permissions and the free space.")
        return 2
    return 0


def _expand_wildcards(options: argparse.Namespace) -> None:
    """In the lists of files. Only * and ? are wildcards on Windows, and a pattern with no match stays."""

    def matches(pattern: str) -> list[str]:
        return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]  # noqa: PTH207 (it may be absolute)

    for name in _INPUTS:
        if isinstance(patterns := getattr(options, name, None), list):
            setattr(options, name, [path for pattern in patterns for path in matches(pattern)])


def _output(options: argparse.Namespace) -> str | None:
    output: str | None = getattr(options, "output", None)
    if output and Path(output).is_file():
        for value in filter(None, (getattr(options, name, None) for name in _INPUTS)):
            for path in map(Path, value if isinstance(value, list) else [value]):
                if path.is_file() and path.samefile(output):
                    raise InputError(f"{output} is also read by this command. Give --output another name.")
    return output
