"""Tables as CSV, XLSX, LaTeX and TMX. Whatever a cell holds, it stays text."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import accumulate, compress, zip_longest
from typing import Any

import pandas as pd

from tattr import __version__

LONGEST_CELL = 32_767
"""Excel's limit, in characters."""

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"(?![+-][\d.,]+%?\Z)(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        # At the start of a row, these would be read as arguments of the line break before it.
        **{sign: f"{{{sign}}}" for sign in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\textquotedbl{}",
        "−": "$-$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
        "✓": r"$\surd$",
        "⚠": "(!)",
        "⚑": r"\dag{}",
        "χ": r"$\chi$",
        "→": r"$\rightarrow$",
        "←": r"$\leftarrow$",
        "↔": r"$\leftrightarrow$",
    }
)
_BEYOND_LATIN = re.compile(r"[^\W\x00-\u024f]")
_LIGATURE = re.compile(r"([-',])(?=\1)")


def writable(text: str) -> str:
    """The text with a space for each character that XML forbids."""
    return _UNWRITABLE.sub(" ", text)


def inert(text: str) -> str:
    """The text, with an apostrophe before it if a spreadsheet would take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def to_csv(frame: pd.DataFrame) -> bytes:
    """In UTF-8, with the byte-order mark that Excel needs."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [inert(cell) if isinstance(cell, str) else cell for cell in row] for row in _rows(frame)
    )
    return file.getvalue().encode("utf-8-sig")


def to_xlsx(frame: pd.DataFrame) -> bytes:
    """Text is stored as text, exactly. What is too long for a cell runs on in the rows below."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    wrapped = Alignment(wrap_text=True, vertical="top")
    for name in ("heading", "text"):
        font = Font(name="Calibri", size=11, bold=name == "heading")
        book.add_named_style(NamedStyle(name, font=font, alignment=wrapped, number_format="@"))
    sheet = book.create_sheet("Tattr")
    sheet.freeze_panes = "A2"
    rows = list(_rows(frame))
    for number, column in enumerate(zip(*rows, strict=True), start=1):
        longest = max(len(cell) if isinstance(cell, str) else 10 for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 2, 60)

    def typed(value: object, style: str) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type, cell.style = "s", style  # openpyxl takes "=…" for a formula
        return cell

    for number, row in enumerate(rows):
        for line in zip_longest(*map(_cell_sized, row)):
            sheet.append([typed(value, "text" if number else "heading") for value in line])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def to_latex(frame: pd.DataFrame, formats: Mapping[str, str] | None = None) -> bytes:
    """A booktabs table. `formats` is as in `as_printed`."""
    heading, *body = as_printed(frame, formats)
    widths = [max(map(len, column)) for column in zip(heading, *body, strict=True)]
    prose = sum(width > 40 for width in widths)
    columns = "".join(
        f"p{{{(0.85 if prose == len(widths) else 0.55) / prose:.2f}\\linewidth}}"
        if width > 40
        else "r"
        if pd.api.types.is_numeric_dtype(kind)
        else "l"
        for width, kind in zip(widths, frame.dtypes, strict=True)
    )
    first, *rest = (
        " & ".join(_LIGATURE.sub(r"\1{}", cell.translate(_LATEX)) for cell in row) + r" \\"
        for row in [heading, *body]
    )
    needs = r"\usepackage[T1]{fontenc}"
    if _BEYOND_LATIN.search("".join([first, *rest])):
        needs = "XeLaTeX or LuaLaTeX, with a font for its script (xeCJK for Chinese or Japanese)"
    lines = [
        rf"% Needs \usepackage{{booktabs}} and {needs}",
        rf"\begin{{tabular}}{{{columns}}}",
        *[r"\toprule", first, r"\midrule", *rest, r"\bottomrule"],
        r"\end{tabular}",
    ]
    return "\n".join([*lines, ""]).encode()


def as_printed(frame: pd.DataFrame, formats: Mapping[str, str] | None = None) -> list[list[str]]:
    """The headings, then the rows, as strings. A column's format is "percent", or like "%.2f"."""
    forms = [(formats or {}).get(column, "") for column in frame.columns]
    return [[_printed(*pair) for pair in zip(row, forms, strict=True)] for row in _rows(frame)]


def to_tmx(frame: pd.DataFrame) -> bytes:
    """Aligned rows as TMX 1.4, in the "languages" that the frame's `attrs` give, as they do its "sources".

    Tools keep one variant a language, so each translator has a private variety of theirs.
    """
    from lxml import etree

    names, *rows = _rows(frame)
    known, sources = frame.attrs.get("languages", {}), frame.attrs.get("sources", [])
    codes = [
        known[title] if title in sources else f"{known.get(title, 'und')}-x-t{number}"
        for title, number in zip(frame, accumulate(int(title not in sources) for title in frame), strict=True)
    ]
    is_source = [title in sources for title in frame]
    source_codes = list(compress(codes, is_source))
    srclang = source_codes[0] if len(source_codes) == 1 else "*all*"
    root = etree.Element("tmx", version="1.4")
    header = {"creationtool": "Tattr", "creationtoolversion": __version__, "o-tmf": "Tattr"}
    header |= {"segtype": "sentence", "adminlang": "en", "srclang": srclang, "datatype": "plaintext"}
    etree.SubElement(root, "header", header)
    body = etree.SubElement(root, "body")
    for number, row in enumerate(filter(any, rows), start=1):
        unit = etree.SubElement(body, "tu", tuid=str(number))
        for name, code, is_original, cell in zip(names, codes, is_source, row, strict=True):
            if cell:
                language = {"{http://www.w3.org/XML/1998/namespace}lang": code}
                variant = etree.SubElement(unit, "tuv", language, creationid=name)
                if not is_original:
                    etree.SubElement(variant, "prop", type="x-translator").text = name
                etree.SubElement(variant, "seg").text = str(cell)
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))


def _rows(frame: pd.DataFrame) -> Iterator[list[Any]]:
    """The headings, then the rows, as strings, numbers and None."""
    yield [writable(str(column)) for column in frame.columns]
    for row in frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None):
        yield [_plain(cell) for cell in row]


def _plain(cell: Any) -> Any:
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    if isinstance(cell, list | tuple):
        cell = ", ".join(map(str, cell))
    return cell if cell is None or isinstance(cell, int | float) else writable(str(cell))


def _cell_sized(cell: object) -> list[object]:
    if not isinstance(cell, str):
        return [cell]
    return [cell[start : start + LONGEST_CELL] for start in range(0, len(cell), LONGEST_CELL)]


def _printed(cell: object, form: str) -> str:
    if cell is None or isinstance(cell, str):
        return " ".join((cell or "").split())
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if form == "percent":
        return f"{cell:.1%}"
    if printf := re.fullmatch(r"(.*?)%([+,]*)(\.\d+)?([dfeg])(.*)", form):
        before, flags, digits, kind, after = printf.groups("")
        number = format(cell, flags + (".0f" if kind == "d" else digits + kind))
        return f"{before}{number}{after}".replace("%%", "%").replace("-", "−")
    return (str(cell) if isinstance(cell, int) else f"{cell:.3f}").replace("-", "−")
