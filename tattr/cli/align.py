"""`tattr align`"""

import argparse
import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tattr.cli.options import Commands, add_command, text_of
from tattr.cli.output import ProgressLine, print_rows, printable, tell
from tattr.errors import InputError

if TYPE_CHECKING:
    from tattr.corpus.text import Text


class Row(NamedTuple):
    cells: list[str]
    """The source's first, if there is one."""
    confidence: float
    lines: list[list[int]] | None = None


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "align", "set translations of one work side by side, sentence by sentence")
    parser.add_argument("files", metavar="FILE", nargs="+", help="the translations, one a column")
    parser.add_argument("--source", metavar="FILE", help="their original, in any language")
    parser.add_argument("--lines", action="store_true", help="take each line of a file as one sentence")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from tattr.analysis.passages.differences import DOUBT

    has_source = options.source is not None
    paths = [options.source, *options.files] if has_source else options.files
    if len(paths) < 2:
        raise InputError("Aligning takes two or more files. Name each translation's file, or add --source.")
    texts = list(map(_as_lines if options.lines else text_of, paths))
    source = texts.pop(0) if has_source else None
    rows = _line_rows(source, texts) if options.lines else _sentence_rows(source, texts)
    ProgressLine.clear()
    for column, path in enumerate(paths):
        if not any(row.cells[column] and sum(map(bool, row.cells)) > 1 for row in rows):
            fault = "is the source of none of the files" if has_source and column == 0 else None
            tell(f"{path} {fault or 'renders nothing that the other files do'}, so it stands alone.")
    if not has_source and len({text.language for text in texts}) > 1:
        tell("The files seem to be in more than one language. Name an original with --source.")
    if options.json:
        print_rows([_as_object(row, has_source) for row in rows], {}, as_json=True)
        return
    width = max((shutil.get_terminal_size().columns - 3) // len(paths) - 3, 20)
    _print_row("", [Path(path).name for path in paths], width)
    for row in rows:
        if any(row.cells):
            _print_row("?" if 0 < row.confidence < DOUBT else "", row.cells, width)


def _as_lines(path: str) -> "Text":
    """Nothing is cleaned away or joined, so that lines keep their numbers."""
    from tattr.corpus.limits import check_size
    from tattr.corpus.loading import file_bytes
    from tattr.corpus.readers.documents import decode
    from tattr.corpus.text import Text
    from tattr.languages.identity import identify

    name, data = Path(path).name, file_bytes(path)
    check_size(name, len(data))
    content = decode(data, name).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Text(name=name, content=content, language=identify(content))


def _line_rows(source: "Text | None", texts: Sequence["Text"]) -> list[Row]:
    from tattr.alignment.lines import line_rows, lines_of

    files = [lines_of(text) for text in (source, *texts) if text is not None]
    return [
        Row(
            [
                " ".join(filter(None, (file[number].strip() for number in numbers)))
                for file, numbers in zip(files, row.lines, strict=True)
            ],
            row.confidence,
            row.lines,
        )
        for row in line_rows(source, texts)
    ]


def _sentence_rows(source: "Text | None", texts: Sequence["Text"]) -> list[Row]:
    from tattr.alignment.align import align
    from tattr.alignment.sources import with_whole_source
    from tattr.alignment.unmatched import rows_in_order
    from tattr.corpus.text import Corpus, Relation

    # In an order of their own, so that even unmatched rows come alike however the files are listed.
    order = sorted(range(len(texts)), key=lambda place: texts[place].checksum)
    # The user says that these go together, whatever their names suggest about who translated them.
    ordered = tuple(replace(texts[place], translator="", name=str(at)) for at, place in enumerate(order))
    corpus = Corpus(name="", texts=ordered)
    whole = rows_in_order(corpus, align(corpus))
    places = [order.index(place) for place in range(len(texts))]
    if source is not None:
        relations = tuple(Relation("translation", text.name, "source") for text in ordered)
        corpus = replace(corpus, sources=(replace(source, name="source"),), relations=relations)
        whole, places = with_whole_source(corpus, whole), [len(texts), *places]
    contents = [corpus.all_texts[place].content for place in places]
    offsets = whole.bounds[:, [whole.texts.index(place) for place in places]].tolist()
    rows = [
        Row([content[start:end].strip() for content, start, end in zip(contents, *bounds, strict=True)], sure)
        for bounds, sure in zip(pairwise(offsets), whole.confidence.tolist(), strict=True)
    ]
    return [row for row in rows if any(row.cells)]


def _as_object(row: Row, has_source: bool) -> dict[str, object]:
    found: dict[str, object] = {"texts": row.cells}
    if has_source:
        found = {"source": row.cells[0], "texts": row.cells[1:]}
    if row.lines is not None:
        found["lines"] = row.lines
    return found | {"confidence": round(row.confidence, 3)}


def _print_row(margin: str, cells: Sequence[str], width: int) -> None:
    for line in zip_longest(
        *(textwrap.wrap(" ".join(printable(cell).split()), width) for cell in cells), fillvalue=""
    ):
        print(f"{margin:1} {' │ '.join(part.ljust(width) for part in line)}".rstrip())
        margin = ""
    print()
