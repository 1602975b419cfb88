"""The options that several commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tattr.errors import InputError

if TYPE_CHECKING:
    from tattr.analysis.settings import Settings
    from tattr.corpus.text import Corpus, Text

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

_SETTINGS = {
    "words": ("N", "the sample length (default: 1000; published: a chapter, or 5,000 characters)"),
    "k": ("N", "keep the N best features by chi-squared (default: all; published: 25)"),
    "commonest": ("N", "use each set's N commonest features (default: the set's own number)"),
    "folds": ("N", "the number of folds (default: 10)"),
    "seed": ("N", "the seed for all that is random (default: 42)"),
    "translators": ("A,B", "compare only these"),
    "struck": ("SET:FEATURE,…", "leave these features out"),
}


def add_command(commands: Commands, name: str, summary: str) -> argparse.ArgumentParser:
    """A subcommand that can print JSON."""
    parser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")
    return parser


def add_study(parser: argparse.ArgumentParser, **meanings: str) -> None:
    """The corpus, the protocol with its settings, and the model. `meanings` rewords a setting's help."""
    parser.add_argument("corpus", metavar="CORPUS", help="a catalog name, a folder, a zip or a table")
    parser.add_argument("--protocol", choices=["controlled", "published"], help="(default: controlled)")
    parser.add_argument("--features", metavar="A,B", help="feature sets; A+B combines two in one model")
    parser.add_argument("--classifiers", metavar="A,B", help="such as lr, svc, nb, dt or burrows")
    for name, (metavar, meaning) in _SETTINGS.items():
        parser.add_argument(f"--{name}", metavar=metavar, help=meanings.get(name, meaning))
    parser.add_argument("--markers", metavar="FILE", help="your own list of cohesive markers")


def settings_of(options: argparse.Namespace, *, one_model: bool = True) -> "Settings":
    """Without `one_model`, the features and classifiers are lists, which are left to the caller."""
    from tattr.analysis.settings import read_settings
    from tattr.features.markers import read_markers

    parameters = {name: getattr(options, name) or "" for name in ["protocol", *_SETTINGS]}
    if one_model:
        parameters |= {
            "features": (options.features or "").replace(",", "+"),
            "classifier": options.classifiers or "",
        }
    markers = (
        read_markers(Path(options.markers).name, file_bytes(options.markers)) if options.markers else None
    )
    return read_settings(parameters, markers)


def corpus_of(name: str, translators: tuple[str, ...] = ()) -> "Corpus":
    """Open a corpus, and say on standard error which of its files were left out."""
    import sys

    from tattr.analysis.study import only
    from tattr.corpus.loading import open_corpus

    corpus = open_corpus(name)
    for refusal in corpus.refused:
        print(f"tattr: left out {refusal}", file=sys.stderr)
    if unknown := [each for each in translators if each not in corpus.translators]:
        raise InputError(f"{name} has no translator “{unknown[0]}”. It has {', '.join(corpus.translators)}.")
    return only(corpus, translators=translators)


def text_of(path: str, *, private: bool = False) -> "Text":
    from tattr.corpus.loading import read_text

    return read_text(Path(path).name, file_bytes(path), private=private)


def file_bytes(path: str) -> bytes:
    """At most a byte over the limit for a file, which is enough for a reader to refuse it."""
    from tattr.corpus.limits import MAX_FILE_BYTES

    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"{path} can't be opened: {(error.strerror or '').lower()}. Check the path."
        ) from error
