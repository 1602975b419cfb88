"""`tattr attribute`"""

import argparse
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from tattr.cli.options import Commands, add_command, add_study, study_of, text_of
from tattr.cli.output import ProgressLine, print_rows, printable, tell
from tattr.errors import InputError

if TYPE_CHECKING:
    from tattr.analysis.attribution.answer import Attribution


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "attribute", "say who translated each file: a name, undecided or none")
    add_study(parser)
    parser.add_argument("files", nargs="+", metavar="FILE", help="a text of unknown origin")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from tattr.analysis.attribution.answer import attribute, require_words

    texts, problems = [], []
    for path in options.files:
        try:
            texts.append((path, require_words(text_of(path, private=True))))
        except InputError as error:
            problems.append(str(error))
    if not texts:
        raise InputError("\n".join(problems))
    for problem in problems:
        tell(f"left out {problem}")
    study = study_of(options)
    rows = [_row(path, attribute(study.corpus, text, *study.model)) for path, text in texts]
    if options.json:
        print_rows(rows, {}, as_json=True)
        return
    ProgressLine.clear()
    print("\n\n".join("\n  ".join(map(printable, _lines(row))) for row in rows))


def _row(path: str, answer: "Attribution") -> dict[str, Any]:
    from tattr.views import attribution as views

    return {
        "file": path,
        "verdict": answer.verdict,
        "translator": answer.translator,
        "probabilities": answer.probabilities,
        "fits": answer.judgement.fits,
        "words": answer.judgement.words,
        "enough_words": answer.enough_words,
        "hands": [
            {
                "from_word": segment.words_before,
                "nearest": segment.judgement.leader,
                "verdict": segment.judgement.verdict,
            }
            for segment in answer.segments
        ],
        "borrowing": [
            {key: value for key, value in asdict(each).items() if key != "runs"}
            | {"longest_run": max((run.words for run in each.runs), default=0)}
            for each in answer.relatives
        ],
        "answer": views.lead(answer),
        "notes": [
            *views.cautions(answer),
            *([views.changes(answer)] if len(answer.segments) > 1 else []),
            *(views.borrowing(each, answer) for each in answer.relatives),
        ],
    }


def _lines(row: dict[str, Any]) -> list[str]:
    from tattr.views.attribution import probability

    ranked = sorted(row["probabilities"].items(), key=lambda item: -item[1])
    shares = ", ".join(f"{name} {probability(share)}" for name, share in ranked)
    return [row["file"], row["answer"], f"If it is one of these: {shares}.", *row["notes"]]
