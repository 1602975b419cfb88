"""`tattr renderings`"""

import argparse

from tattr.cli.options import Commands, add_command, study_of
from tattr.cli.output import print_rows, tell


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "renderings", "count how each translator renders a word of the source")
    parser.add_argument("corpus", metavar="CORPUS", help="a catalog name, a folder, a zip or a table")
    parser.add_argument(
        "word", metavar="WORD", help="or a phrase; * stands for any letters, and | means “or”"
    )
    parser.add_argument("--by", metavar="TRANSLATOR", help="the word is this translator's, not the source's")
    parser.set_defaults(run=run, ignore_saved_settings=True)


def run(options: argparse.Namespace) -> None:
    from tattr.analysis.passages.renderings import renderings

    study = study_of(options, one_model=False, unsigned=True)
    table = renderings(study.corpus, study.settings.protocol, options.word, options.by)
    if table.empty:
        tell(
            f"{options.by or 'the source'} never has “{options.word}” in a passage that another text renders."
        )
    columns = {"translator": "", "rendering": "", "count": ",", "share": ".0%"}
    print_rows(table.to_dict("records"), columns, as_json=options.json)
