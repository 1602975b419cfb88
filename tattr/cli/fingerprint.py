"""`tattr fingerprint`"""

import argparse

from tattr.cli.options import Commands, add_command, add_study, study_of
from tattr.cli.output import print_rows, tell

_COLUMNS = {
    "translator": "",
    "rank": "d",
    "feature": "",
    "weight": "+.3f",
    **dict.fromkeys(["rate", "low", "high", "others"], ",.1f"),
    "top_folds": "d",
    "folds": "d",
    "holds": "d",
    "parts": "d",
    "flags": "",
}


def add_to(commands: Commands) -> None:
    parser = add_command(
        commands, "fingerprint", "list up to ten features that weigh most for each translator"
    )
    add_study(parser)
    parser.add_argument(
        "--source-words", action="store_true", help="list the source's words that each feature is linked to"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from tattr.analysis.fingerprints import evidence, source_words
    from tattr.models.flags import FLAGS

    study = study_of(options)
    if options.source_words:
        words = source_words(study.corpus, *study.model).rename(columns={"label": "translator"})
        linked = [
            {key: row[key] for key in ("translator", "feature", "uses")} | {"source": wording, "count": count}
            for row in words.to_dict("records")
            for wording, count in row["answers"]
        ]
        columns = {"translator": "", "feature": "", "uses": "d", "source": "", "count": "d"}
        print_rows(linked, columns, as_json=options.json)
        return
    found = evidence(study.corpus, *study.model)
    table = found.table.rename(columns={"label": "translator"})
    if lacking := [name for name in found.classes if name not in set(table["translator"])]:
        tell(f"this model has no feature that clearly marks {', '.join(lacking)}.")
    rows = [
        row | {"flags": " ".join(flag for flag in FLAGS if row[flag])}
        for row in table.astype(object).where(table.notna(), None).drop(columns="column").to_dict("records")
    ]
    print_rows(rows, _COLUMNS, as_json=options.json)
