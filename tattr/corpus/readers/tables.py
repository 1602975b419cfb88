"""Tables as texts: a text a row, a translator a column, or a file of keyed rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate
from pathlib import PurePosixPath
from statistics import median
from string import capwords
from typing import NamedTuple

from tattr.corpus import languages, limits, metadata
from tattr.corpus.cleaning import find_spans, spans_within_rows
from tattr.corpus.cleaning.licence import without_licence
from tattr.corpus.readers.archives import File
from tattr.corpus.readers.columns import (
    RENDERING,
    Prose,
    hints_at,
    is_plain_language,
    is_written_in,
    language_code,
    named_role,
    role_of,
    sample_of,
    source_among,
    source_marks,
    stands_in_runs,
)
from tattr.corpus.readers.documents import tidy
from tattr.corpus.readers.documents.checks import check_shape
from tattr.corpus.readers.grids import Grid, read_grids
from tattr.corpus.readers.naming import INSIDE, letters_of
from tattr.corpus.sources import Segments
from tattr.corpus.text import Key, Text
from tattr.errors import InputError
from tattr.languages import Language
from tattr.languages.identity import identify

_WHOLE_TEXT_CHARACTERS = 1500
"""Rows that are typically longer are chapters or books, not verses or sentences."""
_ERROR_TAG = re.compile(r"</?v>")
"""What MQM ratings put round an error."""


@dataclass
class Table:
    """What one file holds."""

    texts: list[Text] = field(default_factory=list)
    sources: dict[int, Segments] = field(default_factory=dict)
    """The source column beside each text, by its place in `texts`."""
    corrections: list[metadata.Correction] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Messages about columns and rows that a table was read without."""
    unsigned: bool = False
    """Whether the file's name should supply the translator. Speeches have none."""


class _Row(NamedTuple):
    facts: dict[str, str]
    part: str
    key: str
    source: str
    content: str
    place: str


class Sheet(NamedTuple):
    grid: Grid
    roles: list[str]
    """Of each column."""


def sheets_of_texts(file: File) -> list[Sheet]:
    return [sheet for sheet in _sheets(file) if not _is_metadata(*sheet)]


def _sheets(file: File, language: Language | None = None) -> list[Sheet]:
    """The roles that the user gave overrule those that are guessed."""
    given = {(each.sheet, each.column): each.role for each in file.column_roles}
    return [
        Sheet(grid, [given.get((grid.sheet, place), role) for place, role in enumerate(_roles(grid))])
        for grid in read_grids(file, language)
    ]


def read_table(file: File, language: Language | None = None) -> Table:
    """The texts' languages are detected, unless one is given for them all."""
    table = Table()
    rows: list[_Row] = []
    sheets = _sheets(file, language)
    grids, roles = zip(*sheets, strict=True)
    for grid, its_roles in sheets:
        if _is_metadata(grid, its_roles):
            table.corrections += _corrections(file.name, grid, its_roles)
    sheets = [sheet for sheet in sheets if {"text", RENDERING} & set(sheet[1]) and not _is_metadata(*sheet)]
    # Beside a sheet of texts, one with a lone column of prose and no known heading is a note.
    sheets = [
        sheet for sheet in sheets if len(sheet[1]) - sheet[1].count("ignored") > 1 or "text" in sheet[1]
    ] or sheets
    for grid, its_roles in sheets:
        every = list(_rows(file.name, grid, its_roles, grid.sheet if len(sheets) > 1 else ""))
        are_ratings = any(hints_at("rating", heading) for heading in grid.headings)
        once = _each_segment_once(every, are_ratings)
        rows += once
        table.left_out += _unused_columns(file, grid, its_roles)
        if repeats := len(every) - len(once):
            table.left_out.append(
                f"{file.name} repeats segments in {repeats:,} of its rows. Each counts once."
            )
    if not rows and not table.corrections:
        raise InputError(
            f"{file.name} has no column of text among {', '.join(grids[0].headings[:12])}. "
            "Head the texts “text”, or with their translators' names. "
            "A table of metadata needs a column “file”."
        )
    are_speeches = any("source_language" in each and "source" not in each for each in roles) and not any(
        row.facts.get("translator") or row.key for row in rows
    )
    table.unsigned = not are_speeches
    texts, groups = [], []
    for group in _groups(file.name, rows, are_speeches) if rows else ():
        try:
            texts.append(_text(file, group, are_speeches, language))
            groups.append(group)
        except InputError as error:
            table.refused.append(str(error))
    for text, group in zip(languages.settled(texts), groups, strict=True):
        beside = zip(text.keys, group, strict=False)
        table.sources[len(table.texts)] = {key.label: row.source for key, row in beside if row.source}
        table.texts.append(text if are_speeches else _cleaned(text, group))
    return table


def _roles(grid: Grid) -> list[str]:
    roles = [role_of(heading, cells) for heading, cells in zip(grid.headings, grid.columns, strict=True)]
    prose = [place for place, role in enumerate(roles) if role in ("text", RENDERING)]
    if "file" in roles and prose:
        roles[roles.index("file")] = _role_of_names(grid, roles)
    if "source" not in roles and not _is_metadata(grid, roles):
        signed = roles.index("text") if "translator" in roles and roles.count("text") == 1 else None
        source = source_among([Prose(grid.headings[at], grid.columns[at], at == signed) for at in prose])
        if source is not None:
            roles[prose.pop(source)] = "source"
    titles = [place for place in prose if roles[place] == RENDERING and stands_in_runs(grid.columns[place])]
    if len(titles) < len(prose):
        roles = ["ignored" if place in titles else role for place, role in enumerate(roles)]
    for place, heading in enumerate(grid.headings):
        if roles[place] == "source_language" and is_plain_language(heading):
            is_own = roles.count("source_language") > 1 or (
                not _is_metadata(grid, roles)
                and prose
                and _describes(grid.columns[place], grid.columns[prose[0]])
            )
            roles[place] = metadata.LANGUAGE if is_own else "source_language"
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


def _role_of_names(grid: Grid, roles: list[str]) -> str:
    """Beside prose, “name” may head a play's speakers, and “doc_id” a segment's number in its document."""
    heading, names = grid.headings[roles.index("file")], _column(grid, roles, "file")
    if "key" in roles and all(map(str.isdigit, names)):
        of_segments = dict(zip(_numbering(grid, roles, "key"), names, strict=True))
        is_one_each = len(set(zip(_numbering(grid, roles, "key"), names, strict=True))) == len(of_segments)
        return "ignored" if is_one_each and not stands_in_runs(list(of_segments.values())) else "file"
    if letters_of(heading) != "name" or {"text", "translator"} & set(roles):
        return "file"
    are_files = any(re.search(r"\.[a-z]{3,4}$", name) for name in names)
    is_dialogue = len(set(names)) < len(names) or roles.count(RENDERING) + roles.count("source") > 1
    return "speaker" if is_dialogue and not are_files else "file"


def _unused_columns(file: File, grid: Grid, roles: list[str]) -> list[str]:
    """A message, unless they are all notes or the user's choice. Most roles are read from one column only."""
    chosen = {
        each.column for each in file.column_roles if each.sheet == grid.sheet and each.role == "ignored"
    }
    unused = [
        f"“{heading}”"
        for place, (heading, role) in enumerate(zip(grid.headings, roles, strict=True))
        if role == "ignored" or (role in roles[:place] and role not in ("text", RENDERING, "part", "key"))
        if place not in chosen and any(grid.columns[place])
        if named_role(heading) != "ignored" and not hints_at("ignored", heading)
    ]
    columns = f"column{'s' if len(unused) > 1 else ''} {', '.join(unused)}"
    return [f"{file.name} was read without its {columns}."] if unused else []


def _each_segment_once(rows: list[_Row], are_ratings: bool) -> list[_Row]:
    """Ratings have a row for each rater and error. Elsewhere, only a keyed row just like the last is a repeat."""
    once = []
    seen: set[tuple[str, ...]] = set()
    for row in rows:
        segment = (*row.facts.values(), row.part, row.key, row.source, row.content)
        if are_ratings:  # an omission's tags bring a space with them
            segment = tuple(cell.replace(" ", "") for cell in segment)
        if segment not in seen or not (row.key or (are_ratings and row.source)):
            once.append(row)
        if not are_ratings:
            seen.clear()
        seen.add(segment)
    return once


def _describes(names: list[str], cells: list[str]) -> bool:
    """Whether the cells are written in the languages that are named beside them."""
    by_name: dict[str, list[str]] = {}
    for name, cell in zip(names, cells, strict=True):
        if language_code(name):
            by_name.setdefault(name, []).append(cell)
    return all(is_written_in(name, "\n".join(sample_of(its))) for name, its in by_name.items())


def _is_metadata(grid: Grid, roles: list[str]) -> bool:
    remarks = (
        cell for cells, role in zip(grid.columns, roles, strict=True) if role == RENDERING for cell in cells
    )
    if "file" not in roles or "text" in roles:
        return False
    # With nothing but the user's own columns, only a plain “file” tells it from a list of names.
    lists_files = letters_of(grid.headings[roles.index("file")]).startswith("file") and len(roles) > 1
    describes = (
        any(role in metadata.CORRECTABLE for role in roles)
        or any(map(source_marks, grid.headings, grid.columns))
        or (lists_files and not {RENDERING, "source"} & set(roles))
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
    columns = {role: _column(grid, roles, role) for role in roles if role in metadata.CORRECTABLE}
    used = {roles.index(role) for role in (*columns, "file")}
    if "source_language" in roles and is_plain_language(grid.headings[roles.index("source_language")]):
        columns[metadata.EITHER_LANGUAGE] = columns.pop("source_language")
    for place, marks in enumerate(map(source_marks, grid.headings, grid.columns)):
        if marks:
            columns[metadata.ROLE] = marks
            used.add(place)
    reserved = {"", "file", *map(letters_of, [*metadata.FIELDS, *metadata.COUNT_HEADINGS.values()])}
    for place, heading in enumerate(grid.headings):
        if place not in used and letters_of(heading) not in reserved:
            own = metadata.tidy(heading)
            columns.setdefault(own.title() if own in metadata.CORRECTABLE else own, grid.columns[place])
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
    facts = {
        role: _column(grid, roles, role) for role in roles if role in metadata.CORRECTABLE and role != "part"
    }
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
                    tidy(_ERROR_TAG.sub("", sources[row])),
                    tidy(_ERROR_TAG.sub("", content)),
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
    for apart in (
        (*metadata.CORRECTABLE, "file"),
        ("translator", "work", "author", "source_language", "language"),
    ):
        groups: dict[tuple[str, ...], list[_Row]] = {}
        for row in rows:
            names = ((person if role == "translator" else letters)(row.facts.get(role, "")) for role in apart)
            groups.setdefault((*names, "" if row.key or "file" not in apart else row.part), []).append(row)
        if len(groups) <= limits.MAX_FILES:
            return list(groups.values())
    raise InputError(
        f"{name} holds {len(groups):,} texts, and the limit is {limits.MAX_FILES:,}. Leave some out."
    )


def _text(file: File, rows: list[_Row], are_speeches: bool, language: Language | None) -> Text:
    """Not yet cleaned."""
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
        labels = metadata.distinct(
            [f"{work} {':'.join(filter(None, [row.part, row.key]))}".strip() for row in rows]
        )
    else:
        labels = [f"{PurePosixPath(file.name).name} {row.place}" for row in rows]
    check_shape(name, content)
    text = Text(
        name=name,
        content=content,
        language=language or identify(without_licence(content)),
        keys=tuple(map(Key, starts, labels)) if is_keyed or are_speeches or rows[0].source else (),
        part=part,
        private=file.private,
    )
    values = {role: facts[role] for role in metadata.CORRECTABLE if role in facts}
    return metadata.corrected(text, values | ({metadata.LANGUAGE: language.code} if language else {}), name)


def _cleaned(text: Text, rows: list[_Row]) -> Text:
    if len(rows) == 1 and not rows[0].key:
        return replace(text, spans=find_spans(text.content, language=text.language))
    return replace(text, spans=spans_within_rows(text.content, text.language))
