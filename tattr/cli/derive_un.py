"""`tattr derive-un`"""

import argparse
from pathlib import Path
from typing import Any

from tattr.cli.options import Commands, add_command
from tattr.cli.output import print_rows
from tattr.runtime.parallel import cluster


def add_to(commands: Commands) -> None:
    parser = add_command(
        commands, "derive-un", "label the UN Parallel Corpus with the direction of translation"
    )
    parser.add_argument(
        "root", metavar="ROOT", type=Path, help="the folder that holds en, fr, links and so on"
    )
    parser.add_argument("out", metavar="OUT", type=Path, help="gets a folder for each language")
    parser.add_argument("--language", metavar="fr,es", help="fr, es, ru, ar or zh (default: all in ROOT)")
    add_scheduler(parser)
    parser.set_defaults(run=run)


def add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="do the work on this Dask cluster")


def run(options: argparse.Namespace) -> None:
    from tattr.datasets.un.derivation import derive, languages_in

    chosen = (options.language or "").lower().replace(",", " ").split() or languages_in(options.root)
    with cluster(options.scheduler):
        tables = {language: derive(options.root, options.out, language) for language in chosen}
    if options.json:
        print_rows([{"language": language, **table} for language, table in tables.items()], {}, as_json=True)
        return
    rows: list[dict[str, Any]] = [
        {"": row} | {f"{language}-en": table[row] for language, table in tables.items()}
        for row in tables[chosen[0]]
    ]
    print_rows(rows, {key: "," if key else "" for key in rows[0]}, as_json=False)
