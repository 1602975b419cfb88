"""The options that several commands share."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tattr.cli.output import tell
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
    parser.add_argument(
        "--protocol", type=str.lower, choices=["controlled", "published"], help="(default: controlled)"
    )
    parser.add_argument("--features", metavar="A,B", help="feature sets; A+B combines two in one model")
    parser.add_argument("--classifiers", metavar="A,B", help="such as lr, svc, nb, dt or burrows")
    for name, (metavar, meaning) in _SETTINGS.items():
        parser.add_argument(f"--{name}", metavar=metavar, help=meanings.get(name, meaning))
    parser.add_argument("--markers", metavar="FILE", help="your own list of cohesive markers")


def settings_of(options: argparse.Namespace, *, one_model: bool = True) -> "Settings":
    """Without `one_model`, the features and classifiers are lists, which are left to the caller."""
    from tattr.analysis.settings import read_settings
    from tattr.features.markers import read_markers
    from tattr.features.sets import FEATURE_SETS
    from tattr.models.flags import FLAGS, WHOLE_CLASS

    parameters = {name: getattr(options, name) or "" for name in ["protocol", *_SETTINGS]}
    if one_model:
        if len(classifiers := classifiers_of(options)) > 1:
            raise InputError(f"This command takes one classifier. Choose {' or '.join(classifiers)}.")
        parameters |= {
            "features": (options.features or "").replace(",", "+"),
            "classifier": "".join(classifiers),
        }
    markers = (
        read_markers(Path(options.markers).name, file_bytes(options.markers)) if options.markers else None
    )
    settings = read_settings(parameters, markers)
    for set_name, feature in settings.protocol.struck:
        if not (feature in FLAGS if set_name == WHOLE_CLASS else feature and set_name in FEATURE_SETS):
            raise InputError(
                f"“{set_name}:{feature}” can't be struck out. Give a feature set and a feature, as in "
                f"style:upon, or one of {', '.join(f'{WHOLE_CLASS}:{flag}' for flag in FLAGS)}."
            )
    return settings


def classifiers_of(options: argparse.Namespace) -> list[str]:
    from tattr.analysis.settings import split_list

    return [name.strip() for name in split_list((options.classifiers or "").lower())]


def corpus_of(name: str, translators: Sequence[str] = (), *, unsigned: bool = False) -> "Corpus":
    """Open a corpus, and say on standard error which of its files were left out.

    With `unsigned`, the command has a use for texts that have no translator.
    """
    from tattr.analysis.study import only
    from tattr.corpus.loading import open_corpus

    corpus = open_corpus(name)
    for refusal in corpus.refused:
        tell(f"left out {refusal}")
    chosen = spelt_as(corpus.translators, translators)
    if unknown := [each for each in chosen if each not in corpus.translators]:
        raise InputError(
            f"{name} has no translator “{unknown[0]}”. It has {', '.join(corpus.translators) or 'none'}."
        )
    nameless = [text.name for text in corpus.texts if not text.translator and text.source_language != "en"]
    if nameless and corpus.translators and not chosen and not unsigned:
        more = f" and {len(nameless) - 1:,} more" if len(nameless) > 1 else ""
        tell(
            f"left out {nameless[0]}{more}, for want of a translator. "
            "Name files like Garnett_Childhood.txt, or add a table of metadata."
        )
    return only(corpus, translators=chosen)


def spelt_as(known: Iterable[str], typed: Iterable[str]) -> list[str]:
    """Each name in its known spelling, if it differs from one only in case, spaces or stops."""
    from tattr.corpus.metadata import name_key

    known = list(known)
    spellings = {name_key(name): name for name in known}
    return [name if name in known else spellings.get(name_key(name), name) for name in typed]


def text_of(path: str, *, private: bool = False) -> "Text":
    from tattr.corpus.loading import read_text

    return read_text(Path(path).name, file_bytes(path), private=private)


def file_bytes(path: str) -> bytes:
    """At most a byte over the limit for a file, which is enough for a reader to refuse it."""
    from tattr.corpus.archives import unopened
    from tattr.corpus.limits import MAX_FILE_BYTES

    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        if isinstance(error, IsADirectoryError):
            raise InputError(f"{path} is a folder. Name a file in it.") from error
        raise unopened(path, error) from error
