"""Tables as texts: a text a row, a translator a column, or a file of keyed rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from pathlib import PurePosixPath
from statistics import median
from string import capwords
from typing import NamedTuple

from tattr.corpus import limits, metadata
from tattr.corpus.cleaning import find_spans
from tattr.corpus.readers.archives import File
from tattr.corpus.readers.columns import RENDERING, hints_at, language_code, role_of, sample_of
from tattr.corpus.readers.documents import tidy
from tattr.corpus.readers.documents.checks import check_english, check_shape
from tattr.corpus.readers.grids import Grid, read_grids
from tattr.corpus.readers.naming import INSIDE, letters_of
from tattr.corpus.sources import Segments
from tattr.corpus.text import Key, Region, Span, Text
from tattr.errors import InputError
from tattr.languages.identity import passes_for_english

_WHOLE_TEXT_CHARACTERS = 1500
"""Rows that are typically longer are chapters or books, not verses or sentences."""
_INLINE = (Region.NOTE, Region.MARK, Region.SPEAKER, Region.DIRECTION)


@dataclass
class Table:
    """What one file holds."""

    texts: list[Text] = field(default_factory=list)
    sources: dict[int, Segments] = field(default_factory=dict)
    """The source column beside each text, by its place in `texts`."""
    corrections: list[metadata.Correction] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    unsigned: bool = False
    """Whether the file's name should supply the translator. Speeches have none."""


class _Row(NamedTuple):
    facts: dict[str, str]
    part: str
    key: str
    source: str
    content: str
    place: str


def read_table(file: File) -> Table:
    table = Table()
    rows: list[_Row] = []
    grids = read_grids(file)
    roles = [_roles(grid) for grid in grids]
    sheets = list(zip(grids, roles, strict=True))
    for grid, its_roles in sheets:
        if _is_metadata(grid, its_roles):
            table.corrections += _corrections(file.name, grid, its_roles)
    sheets = [sheet for sheet in sheets if {"text", RENDERING} & set(sheet[1]) and not _is_metadata(*sheet)]
    # Beside a sheet of texts, one with a lone column of prose and no known heading is a note.
    sheets = [
        sheet for sheet in sheets if len(sheet[1]) - sheet[1].count("ignored") > 1 or "text" in sheet[1]
    ] or sheets
    for grid, its_roles in sheets:
        rows += _rows(file.name, grid, its_roles, grid.sheet if len(sheets) > 1 else "")
    if not rows and not table.corrections:
        raise InputError(
            f"{file.name} has no column of English text among {', '.join(grids[0].headings[:12])}. "
            "Head the texts “text”, or with their translators' names. "
            "A table of metadata needs a column “file”."
        )
    are_speeches = any("source_language" in each and "source" not in each for each in roles) and not any(
        row.facts.get("translator") or row.key for row in rows
    )
    table.unsigned = not are_speeches
    for group in _groups(file.name, rows, are_speeches) if rows else ():
        try:
            text = _text(file, group, are_speeches)
        except InputError as error:
            table.refused.append(str(error))
            continue
        beside = zip(text.keys, group, strict=False)
        table.sources[len(table.texts)] = {key.label: row.source for key, row in beside if row.source}
        table.texts.append(text)
    return table


def _roles(grid: Grid) -> list[str]:
    roles = [role_of(heading, cells) for heading, cells in zip(grid.headings, grid.columns, strict=True)]
    for place, role in enumerate(roles):
        if role in ("text", RENDERING) and not passes_for_english("\n".join(sample_of(grid.columns[place]))):
            roles[place] = "source"
    if "translator" not in roles and roles.count("text") + roles.count(RENDERING) < 2:
        for place, heading in enumerate(grid.headings):
            if (
                roles[place] == "ignored"
                and hints_at("translator", heading)
                and not hints_at("ignored", heading)
            ):
                roles[place] = "translator"
                break
    if "text" in roles and ("translator" in roles or "source_language" in roles):
        return ["ignored" if role == RENDERING else role for role in roles]
    if roles.count(RENDERING) == 1 and "translator" in roles and not _is_metadata(grid, roles):
        return ["text" if role == RENDERING else role for role in roles]
    return roles


def _is_metadata(grid: Grid, roles: list[str]) -> bool:
    remarks = (
        cell for cells, role in zip(grid.columns, roles, strict=True) if role == RENDERING for cell in cells
    )
    if "file" not in roles or "text" in roles:
        return False
    # With nothing but the user's own columns, only a plain “file” tells it from a list of names.
    lists_files = letters_of(grid.headings[roles.index("file")]).startswith("file") and len(roles) > 1
    describes = any(role in metadata.FIELDS for role in roles) or (
        lists_files and not {RENDERING, "source"} & set(roles)
    )
    return describes and all(len(cell) < _WHOLE_TEXT_CHARACTERS for cell in remarks)


def _column(grid: Grid, roles: list[str], role: str) -> list[str]:
    return grid.columns[roles.index(role)] if role in roles else [""] * len(grid.numbers)


def _numbering(grid: Grid, roles: list[str], role: str) -> list[str]:
    """All the columns with a role, as "3:16", however a spreadsheet wrote their numbers."""

    @cache
    def plain(cell: str) -> str:
        cell = unicodedata.normalize("NFKC", cell)
        return f"{float(cell):.0f}" if re.fullmatch(r"\d{1,9}\.0|\d(\.\d+)?E\+0\d", cell) else cell

    columns = [map(plain, cells) for cells, its in zip(grid.columns, roles, strict=True) if its == role]
    return [":".join(filter(None, cells)) for cells in zip(*columns, strict=True)] or _column(
        grid, roles, role
    )


def _corrections(name: str, grid: Grid, roles: list[str]) -> list[metadata.Correction]:
    columns = {role: _column(grid, roles, role) for role in roles if role in metadata.FIELDS}
    used = {roles.index(role) for role in (*columns, "file")}
    reserved = {"", "file", *map(letters_of, [*metadata.FIELDS, *metadata.COUNT_HEADINGS.values()])}
    for place, heading in enumerate(grid.headings):
        if place not in used and letters_of(heading) not in reserved:
            columns.setdefault(metadata.tidy(heading), grid.columns[place])
    return [
        metadata.Correction(
            file,
            {role: cells[row] for role, cells in columns.items() if cells[row]},
            f"row {number} of {name}",
        )
        for row, (file, number) in enumerate(zip(_column(grid, roles, "file"), grid.numbers, strict=True))
        if file
    ]


def _rows(name: str, grid: Grid, roles: list[str], sheet: str) -> Iterator[_Row]:
    places = [place for place, role in enumerate(roles) if role in ("text", RENDERING)]
    is_wide = len(places) > 1 or roles[places[0]] == RENDERING
    twice = Counter(metadata.name_key(grid.headings[place]) for place in places).most_common(1)
    if twice[0][1] > 1:
        raise InputError(
            f"{name} has two columns headed “{twice[0][0]}”. Give each translation its own heading."
        )
    facts = {role: _column(grid, roles, role) for role in roles if role in metadata.FIELDS and role != "part"}
    if "speaker" in roles and "source_language" in roles and "translator" not in roles:
        facts.setdefault("author", _column(grid, roles, "speaker"))
    parts, keys = _numbering(grid, roles, "part"), _numbering(grid, roles, "key")
    sources, dates = _column(grid, roles, "source"), _column(grid, roles, "date")
    if "source_language" in roles and "translator" not in roles and "source" not in roles and not is_wide:
        keys = [""] * len(keys)  # speeches' identifiers match nothing
    if "source_language" in facts:
        facts["source_language"] = list(map(language_code, facts["source_language"]))
    if "file" in roles:
        facts["file"] = _column(grid, roles, "file")
    if is_wide or (
        "key" in roles and "translator" not in roles
    ):  # a spreadsheet names a book once, at its top
        parts = _filled_down(parts)
        facts = {role: _filled_down(cells) if role == "work" else cells for role, cells in facts.items()}
    for place in sorted(places, key=lambda place: letters_of(grid.headings[place])):
        heading = grid.headings[place]
        given = {"translator": heading, "work": sheet} if is_wide else {"translator": sheet}
        if not is_wide and "translator" in roles:
            given = {"work": sheet}
        for row, content in enumerate(grid.columns[place]):
            if content:
                yield _Row(
                    given | {role: cells[row] for role, cells in facts.items() if cells[row]},
                    parts[row],
                    keys[row] or (f"row {row + 1}" if len(places) > 1 else ""),
                    tidy(sources[row]),
                    tidy(content),
                    metadata.tidy(f"{dates[row]} {sheet} row {row + 1}"),
                )


def _filled_down(cells: list[str]) -> list[str]:
    above = ""
    return [above := cell or above for cell in cells]


def _groups(name: str, rows: list[_Row], are_speeches: bool) -> list[list[_Row]]:
    """The rows of each text."""
    are_whole = median(len(row.content) for row in rows) >= _WHOLE_TEXT_CHARACTERS
    if are_whole and not are_speeches and len(rows) <= limits.MAX_FILES:
        return [[row._replace(part=row.part or row.key, key="")] for row in rows]
    letters, person = cache(letters_of), cache(metadata.name_key)
    for apart in ((*metadata.FIELDS, "file"), ("translator", "work", "author", "source_language")):
        groups: dict[tuple[str, ...], list[_Row]] = {}
        for row in rows:
            names = ((person if role == "translator" else letters)(row.facts.get(role, "")) for role in apart)
            groups.setdefault((*names, "" if row.key or "file" not in apart else row.part), []).append(row)
        if len(groups) <= limits.MAX_FILES:
            return list(groups.values())
    raise InputError(
        f"{name} holds {len(groups):,} texts, and the limit is {limits.MAX_FILES:,}. Leave some out."
    )


def _text(file: File, rows: list[_Row], are_speeches: bool) -> Text:
    facts = rows[0].facts
    is_keyed = any(row.key for row in rows)
    part = "" if is_keyed else rows[0].part
    about = [facts.get("translator") or facts.get("author"), facts.get("work"), part]
    name = f"{file.name}{INSIDE}{facts.get('file') or ', '.join(filter(None, about))}".removesuffix(INSIDE)
    # A sentence can run on from verse to verse, but not from one speech to the next.
    gap = (
        "\n" if is_keyed or (median(len(row.content) for row in rows) < 100 and not are_speeches) else "\n\n"
    )
    content = gap.join(row.content for row in rows) + "\n"
    starts = accumulate((len(row.content) + len(gap) for row in rows), initial=0)
    if is_keyed:
        work = capwords(unicodedata.normalize("NFKC", facts.get("work", "")).rstrip("."))
        labels = _distinct([f"{work} {':'.join(filter(None, [row.part, row.key]))}".strip() for row in rows])
    else:
        labels = [f"{PurePosixPath(file.name).name} {row.place}" for row in rows]
    is_whole = len(rows) == 1 and not is_keyed and not are_speeches
    check_shape(name, content)
    text = Text(
        name=name,
        content=content,
        spans=find_spans(content) if is_whole else () if are_speeches else _inline_spans(content),
        keys=tuple(map(Key, starts, labels)) if is_keyed or are_speeches or rows[0].source else (),
        part=part,
        private=file.private,
    )
    if is_whole:
        check_english(name, text.kept())
    return metadata.corrected(text, {role: facts[role] for role in metadata.FIELDS if role in facts}, name)


def _distinct(labels: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for label in labels:
        seen[label] += 1
        distinct.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return distinct


def _inline_spans(content: str) -> tuple[Span, ...]:
    """Every row is translation, so only what stands inside a row can be set aside."""
    spans = find_spans(content)
    return tuple(
        span for span in spans if span.region in _INLINE and "\n" not in content[span.start : span.end - 1]
    )
