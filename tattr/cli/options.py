"""The options that several commands share."""

import argparse
from typing import TYPE_CHECKING, TypeAlias

from tattr.cli.output import tell
from tattr.errors import InputError

if TYPE_CHECKING:
    from tattr.analysis.study import Study
    from tattr.corpus.text import Corpus, Text

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

_SETTINGS = {
    "words": ("N", "the sample length (default: 1000; published: a chapter, or 5,000 characters)"),
    "k": ("N", "keep the N best features by chi-squared (default: all; published: 25)"),
    "commonest": ("N", "use each set's N commonest features (default: the set's own number)"),
    "folds": ("N", "the number of folds (default: 10)"),
    "seed": ("N", "the seed for all that is random (default: 42)"),
    "language": ("CODE", "study the translations into this language (default: the commonest)"),
    "translators": ("A,B", "compare only these"),
    "struck": ("SET:FEATURE,…", "leave these features out"),
    "markers": ("FILE", "your list of cohesive markers; or “paper” for the paper's, “own” for the study's"),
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
    parser.add_argument(
        "--ignore-saved-settings", action="store_true", help="take only the texts and lists from a study"
    )


def add_split(parser: argparse.ArgumentParser) -> None:
    test = parser.add_mutually_exclusive_group()
    test.add_argument("--test", metavar="CORPUS", help="test on this corpus, in place of cross-validation")
    test.add_argument(
        "--test-works", dest="works", metavar="A,B", help="test on these works, and learn from the others"
    )


def study_of(options: argparse.Namespace, *, one_model: bool = True, unsigned: bool = False) -> "Study":
    """Open the study, and say on standard error which of its files were left out.

    Without `one_model`, the features and classifiers are lists, which are left to the caller.
    With `unsigned`, the command has a use for texts that have no translator.
    """
    from tattr.analysis.study import open_study

    given = given_settings(options)
    if one_model:
        if len(classifiers := classifiers_of(options)) > 1:
            raise InputError(f"This command takes one classifier. Choose {' or '.join(classifiers)}.")
        model = {"features": (options.features or "").replace(",", "+"), "classifier": "".join(classifiers)}
        given |= {name: value for name, value in model.items() if value}
    study = open_study(options.corpus, given, ignore_saved=options.ignore_saved_settings)
    if study.language_note and not options.language:
        tell(f"{study.language_note} Choose with --language.")
    _tell_left_out(study.corpus, unsigned)
    options.study = study
    if study.other and (test := study.split.test):
        _tell_left_out(test, unsigned)
        strangers = [each for each in test.translators if each not in study.corpus.translators]
        if 0 < len(strangers) < len(test.translators):
            tell(f"left out the test texts by {', '.join(strangers)}: the model learns no such translator.")
    return study


def classifiers_of(options: argparse.Namespace) -> list[str]:
    from tattr.analysis.settings import split_list

    return [name.strip() for name in split_list((options.classifiers or "").lower())]


def text_of(path: str, *, private: bool = False) -> "Text":
    from tattr.corpus.loading import open_text

    return open_text(path, private=private)


def given_settings(options: argparse.Namespace) -> dict[str, str]:
    """Those on the command line, apart from the model."""
    names = ("protocol", *_SETTINGS, "works", "test")
    return {name: value for name in names if (value := getattr(options, name, None))}


def tell_cleaning(options: argparse.Namespace) -> None:
    """After the result, so that bad input is refused before anything is aligned."""
    if "study" not in options:
        return
    from tattr.views.doubts import account

    if lines := account(options.study):
        tell("\n".join(lines))


def _tell_left_out(corpus: "Corpus", unsigned: bool) -> None:
    for refusal in corpus.refused:
        tell(f"left out {refusal}")
    nameless = [
        text.name
        for text in corpus.texts
        if not text.translator and text.source_language != text.language.code
    ]
    if nameless and corpus.translators and not unsigned:
        more = f" and {len(nameless) - 1:,} more" if len(nameless) > 1 else ""
        tell(
            f"left out {nameless[0]}{more}, for want of a translator. "
            "Name files like Garnett_Childhood.txt, or add a table of metadata."
        )
