"""`tattr align`"""

import argparse
import shutil
import textwrap
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from pathlib import Path

from tattr.cli.options import Commands, add_command, text_of
from tattr.cli.output import ProgressLine, print_rows, printable, tell
from tattr.errors import InputError


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "align", "set translations of one work side by side, sentence by sentence")
    parser.add_argument("files", metavar="FILE", nargs="+", help="two or more, one a column")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from dataclasses import replace

    from tattr.alignment.align import align
    from tattr.alignment.unmatched import rows_in_order
    from tattr.analysis.passages.differences import DOUBT
    from tattr.corpus.text import Corpus

    if len(options.files) < 2:
        raise InputError("Aligning takes two or more files. Name each translation's file.")
    # The user says that these go together, whatever their names suggest about who translated them.
    texts = tuple(replace(text_of(path), translator="") for path in options.files)
    # In an order of their own, so that even unmatched rows come alike however the files are listed.
    order = sorted(range(len(texts)), key=lambda place: texts[place].checksum)
    corpus = Corpus(name="", texts=tuple(texts[place] for place in order))
    alignment = align(corpus)
    whole = rows_in_order(corpus, alignment)
    offsets = whole.bounds[:, [order.index(place) for place in range(len(texts))]].tolist()
    rows = [
        (
            [text.content[start:end].strip() for text, start, end in zip(texts, *bounds, strict=True)],
            confidence,
        )
        for bounds, confidence in zip(pairwise(offsets), whole.confidence.tolist(), strict=True)
    ]
    rows = [row for row in rows if any(row[0])]
    ProgressLine.clear()
    matched = {order[text] for parallel in alignment.parallels for text in parallel.texts}
    for place, path in enumerate(options.files):
        if place not in matched:
            tell(f"{path} renders nothing that the other files do, so it stands alone.")
    if options.json:
        print_rows([{"texts": cells, "confidence": round(sure, 3)} for cells, sure in rows], {}, as_json=True)
        return
    width = max((shutil.get_terminal_size().columns - 3) // len(texts) - 3, 20)
    _print_row("", [Path(path).name for path in options.files], width)
    for cells, sure in rows:
        _print_row("?" if 0 < sure < DOUBT else "", cells, width)


def _print_row(margin: str, cells: Sequence[str], width: int) -> None:
    for line in zip_longest(
        *(textwrap.wrap(" ".join(printable(cell).split()), width) for cell in cells), fillvalue=""
    ):
        print(f"{margin:1} {' │ '.join(part.ljust(width) for part in line)}".rstrip())
        margin = ""
    print()
