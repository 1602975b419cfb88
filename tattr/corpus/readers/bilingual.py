"""Documents that are a source and its translation side by side: parted by tabs, or in a table in Word."""

from statistics import fmean

from tattr.corpus.readers.archives import File
from tattr.corpus.readers.columns import RENDERING, Prose, named_role, role_of, source_among
from tattr.corpus.readers.documents import decode, word
from tattr.corpus.readers.documents.package import Package
from tattr.errors import InputError
from tattr.languages.identity import code_of
from tattr.runtime.cache import cached

_MIN_SHARE = 0.9
"""Of the lines, that have as many cells as the first."""


def bilingual_rows(file: File) -> list[list[str]]:
    """Under the headings "source" and "text". Nothing, unless it has two columns of prose in two languages."""
    may_be = file.suffix == ".docx" or (
        file.suffix == ".txt" and b"\t" in file.data[:5000].partition(b"\n")[0]
    )
    return _bilingual_rows(file) if may_be else []


@cached(disk=False)
def _bilingual_rows(file: File) -> list[list[str]]:
    try:
        rows = _cells(file)
    except InputError:  # the reader of documents will say what is wrong
        return []
    width = max(map(len, rows), default=0)
    if width < 2 or fmean(len(row) == width for row in rows if any(row)) < _MIN_SHARE:
        return []
    if sum(bool(cell and (named_role(cell) or code_of(cell.casefold()))) for cell in rows[0]) >= 2:
        rows = rows[1:]
    columns = [[row[place] if place < len(row) else "" for row in rows] for place in range(width)]
    headings = [f"column {place + 1}" for place in range(width)]
    prose = [place for place in range(width) if role_of(headings[place], columns[place]) == RENDERING]
    source = source_among([Prose("", columns[place]) for place in prose]) if len(prose) == 2 else None
    if source is None:
        return []
    headings[prose[source]], headings[prose[1 - source]] = "source", "text"
    numbered = ([str(number), *row] for number, row in enumerate(rows, start=1) if any(row))
    return [["row", *headings], *numbered]


def _cells(file: File) -> list[list[str]]:
    if file.suffix == ".txt":
        lines = decode(file.data, file.name).strip("\r\n").split("\n")
        return [[cell.strip() for cell in line.split("\t")] if line.strip() else [] for line in lines]
    package = Package(file.name, file.data)
    path = word.main_part(package)
    return word.table_rows(package, path) if path else []
