"""`tattr translationese`"""

import argparse
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING, Any

from tattr.cli.derive_un import add_scheduler
from tattr.cli.evaluate import print_evaluations
from tattr.cli.options import Commands, add_command, add_study, classifiers_of, given_settings, text_of
from tattr.cli.output import print_rows, tell
from tattr.errors import InputError
from tattr.runtime.parallel import cluster

if TYPE_CHECKING:
    from tattr.analysis.translationese.verdict import Verdict
    from tattr.corpus.text import Text
    from tattr.datasets.material import Material
    from tattr.datasets.protocol import Protocol

_EXPERIMENTS = {
    "languages": "the paper's Table 2",
    "sizes": "its Figure 2",
    "ngrams": "its Figure 3",
    "source": "tell the source languages apart",
    "fingerprint": "list what gives a translation away",
}
_FORMATS = {
    **dict.fromkeys(("file", "source", "class"), ""),
    **dict.fromkeys(("rank", "tokens", "ngrams"), ","),
    **dict.fromkeys(("mixed", "features", "classifier", "feature", "verdict", "reason"), ""),
    **dict.fromkeys(("accuracy", "low", "high", "undecided", "decided", "wrong"), ".1%"),
    **dict.fromkeys(("weight", "score"), "+.3f"),
    "samples": ",",
}


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "translationese", "tell translations from originals in the same language")
    add_study(
        parser,
        words="the chunk length (default: 1800, about 2,000 tokens)",
        k="keep the N best features by chi-squared (default: all)",
        translators=argparse.SUPPRESS,
        struck=argparse.SUPPRESS,
    )
    parser.add_argument(
        "--source", metavar="fr,de", help="use only these source languages (default: all, pooled)"
    )
    task = parser.add_mutually_exclusive_group()
    task.add_argument(
        "--mixed", action="store_true", help="build chunks from shuffled sentences of all sources"
    )
    task.add_argument(
        "--experiment",
        choices=list(_EXPERIMENTS),
        help="; ".join(f"{name}: {meaning}" for name, meaning in _EXPERIMENTS.items()),
    )
    task.add_argument("--test", metavar="CORPUS", help="test on this corpus, in place of cross-validation")
    task.add_argument(
        "--judge",
        metavar="FILE",
        nargs="+",
        help="say whether each of these files, or texts of the corpus, is a translation",
    )
    parser.add_argument(
        "--judge-with",
        choices=["reference", "corpus"],
        help="Tattr's reference books, or a model of the corpus (default: the reference if the corpus is "
        "fiction and no model is chosen)",
    )
    add_scheduler(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from tattr.analysis.settings import split_list
    from tattr.analysis.translationese import accuracy, verdict
    from tattr.analysis.translationese.setup import protocol_at
    from tattr.features.sets import set_names
    from tattr.models.classifiers import classifier_named

    if options.translators or options.struck:
        raise InputError(
            "--translators and --struck don't apply to translationese. Choose texts with --source."
        )
    protocol = protocol_at(options.corpus, given_settings(options))
    usual = accuracy.PAPER_FEATURES if options.experiment == "languages" else [accuracy.DEFAULT_FEATURES]
    features = ["+".join(set_names(choice)) for choice in split_list(options.features or "") or usual]
    classifiers = classifiers_of(options) or [accuracy.DEFAULT_CLASSIFIER]
    for name in classifiers:
        classifier_named(name)
    sources, models = split_list(options.source or ""), list(product(features, classifiers))
    usual_judge = (
        verdict.usual_judge(options.corpus, sources, protocol, *models[0]) if len(models) == 1 else ""
    )
    if options.judge and (options.judge_with or usual_judge) == verdict.REFERENCE:
        answers = (verdict.judge_by_reference(_text(name, options.corpus)) for name in options.judge)
        rows = [{"file": name} | _facts(answer) for name, answer in zip(options.judge, answers, strict=True)]
        return _print(rows, options)
    with cluster(options.scheduler):
        material = _open(options.corpus, options.language).only(sources)
        if options.experiment == "source":
            results = [accuracy.source_languages(material, protocol, *model) for model in models]
        elif options.experiment or options.test or options.judge:
            rows = [row for name in classifiers for row in _rows(options, material, protocol, features, name)]
            return _print(rows, options)
        else:
            results = [accuracy.evaluate(material, protocol, *model, mixed=options.mixed) for model in models]
    return print_evaluations(results, as_json=options.json)


def _print(rows: list[dict[str, Any]], options: argparse.Namespace) -> None:
    columns = {key: form for key, form in _FORMATS.items() if rows and key in rows[0]}
    print_rows(rows, columns, as_json=options.json)


def _text(name: str, corpus: str) -> "Text":
    """A file, or else the corpus's text of that name, which is how the page offers its examples."""
    from tattr.corpus.loading import open_corpus, path_of

    if not path_of(name).exists():
        with suppress(InputError, StopIteration):
            return next(text for text in open_corpus(corpus).texts if text.name == name)
    return text_of(name, private=True)


def _facts(answer: "Verdict") -> dict[str, Any]:
    """`decided` and `wrong` are the trial's, for texts of this length."""
    limits = answer.limits
    return {
        "verdict": answer.verdict.lower(),
        "reason": answer.reason,
        "score": limits and float(answer.chunks["score"].mean()),
        "decided": limits and limits.decided,
        "wrong": limits and limits.wrong,
    }


def _open(name: str, language: str | None) -> "Material":
    from tattr.datasets.material import open_material

    material, refused = open_material(name, language or "")
    for refusal in refused:
        tell(f"left out {refusal}")
    return material


def _rows(
    options: argparse.Namespace,
    material: "Material",
    protocol: "Protocol",
    features: list[str],
    classifier: str,
) -> list[dict[str, Any]]:
    from tattr.analysis.translationese import experiments, fingerprint, verdict

    rows: list[dict[str, Any]] = []
    if options.experiment == "ngrams":
        return list(experiments.by_ngrams(material, protocol, classifier).to_dict("records"))
    if options.experiment in ("languages", "sizes"):
        experiment = experiments.by_size if options.experiment == "sizes" else experiments.by_language
        return list(experiment(material, protocol, features, classifier).to_dict("records"))
    for choice in features:
        model = {"features": choice, "classifier": classifier}
        if options.test:
            found = verdict.transfer(
                material, _open(options.test, options.language), protocol, choice, classifier
            )
            figures = {key: getattr(found.forced, key) for key in ("accuracy", "low", "high", "samples")}
            rows.append(model | figures | {"undecided": found.undecided, "wrong": found.wrong})
        elif options.judge:
            for name in options.judge:
                answer = verdict.judge(material, _text(name, options.corpus), protocol, choice, classifier)
                rows.append({"file": name} | model | _facts(answer))
        else:
            table = fingerprint.evidence(material, protocol, choice, classifier).table
            table = table[["label", "rank", "feature", "weight"]].rename(columns={"label": "class"})
            rows += [model | row for row in table.to_dict("records")]
    return rows
