"""`tattr text`"""

import argparse
import re

from tattr.cli.options import Commands, text_of


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("text", help="print a file's translation, without what cleaning set aside")
    parser.add_argument("file", metavar="FILE")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    body = text_of(options.file, private=True).kept()
    print(re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in body.split("\n"))).strip())
