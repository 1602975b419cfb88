"""The aligned texts as a parallel corpus: every word of every text in one numbered row."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.alignment.align import align
from tattr.alignment.gaps import doubtful_gaps
from tattr.alignment.rows import Parallel
from tattr.alignment.sources import with_source
from tattr.alignment.unmatched import leftovers
from tattr.analysis.accuracy.verdicts import work_of
from tattr.analysis.concordance import plain
from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import Bools, Floats, Ints
from tattr.corpus.cleaning import sections
from tattr.corpus.cleaning.vocabulary import vocabulary_of
from tattr.corpus.metadata import distinct
from tattr.corpus.text import Corpus, Key, Text
from tattr.datasets.samples import works
from tattr.languages import Language
from tattr.languages.identity import language_name
from tattr.runtime.cache import cached

_PART_AND_CHAPTER = re.compile(r"p(?:t|art)?[\W_]*(\d+)[\W_]*ch[a-z]*[\W_]*(\d+)", re.I)
_VERSE = re.compile(r"(.*\d)\s*[:.]\s*\d+\w?")


class Cell(NamedTuple):
    text: int
    start: int
    end: int


class Work(NamedTuple):
    title: str
    rows: range


@dataclass(frozen=True, kw_only=True, repr=False)
class ParallelCorpus:
    """Rows are numbered through the blocks: first each work's, then those that hold no translation.

    A text is given by its place in `Corpus.all_texts`.
    """

    blocks: tuple[Parallel, ...]
    """The translations' columns."""
    sourced_blocks: tuple[Parallel, ...]
    """The same rows, with their source, if they have one, as a first column."""
    first_rows: Ints
    """Each block's first row; last, the number of rows."""
    works: tuple[Work, ...]
    length_before: Floats
    """For each row, the characters before it in a typical column."""
    cell_places: Ints
    """Each filled cell's text and start as one number, ascending."""
    cell_rows: Ints

    def block_number(self, row: int) -> int:
        return int(np.searchsorted(self.first_rows, row, side="right")) - 1

    def block_of(self, row: int, *, sourced: bool = False) -> tuple[Parallel, int]:
        """The row's block, and its place there."""
        block = self.block_number(row)
        return (self.sourced_blocks if sourced else self.blocks)[block], row - int(self.first_rows[block])

    def work_at(self, row: int) -> Work | None:
        return next((work for work in self.works if row in work.rows), None)

    def cells(self, row: int) -> list[Cell]:
        """Those of the translations."""
        return _cells(*self.block_of(row))

    def all_cells(self, row: int) -> list[Cell]:
        """The source's first."""
        return _cells(*self.block_of(row, sourced=True))

    def first_cell(self, row: int) -> Cell:
        """A translation's, if any has words in the row."""
        return next(cell for cell in self.cells(row) + self.all_cells(row) if cell.start < cell.end)

    def cell_numbers(self, texts: Ints | int, offsets: Ints | int) -> Ints:
        """The places in `cell_rows` of the cells that hold these offsets."""
        return np.maximum(np.searchsorted(self.cell_places, _place(texts, offsets), side="right") - 1, 0)

    def rows_of(self, texts: Ints | int, offsets: Ints | int) -> Ints:
        return self.cell_rows[self.cell_numbers(texts, offsets)]

    def rows_over(self, stretches: Iterable[Cell]) -> Ints:
        """The rows that overlap any of these stretches, in the order of the stretches."""
        rows: list[Ints] = [np.empty(0, dtype=np.int64)]
        for text, start, end in stretches:
            first, last = self.cell_numbers(text, np.array([start, end - 1]))
            rows.append(self.cell_rows[first : last + 1])
        return np.asarray(pd.unique(np.concatenate(rows)))

    def fitting(self, rows: Ints, characters: int, most: int) -> int:
        """How many of these rows, from the first, fill a page."""
        lengths = self.length_before[rows[:most] + 1] - self.length_before[rows[:most]]
        return min(int(np.searchsorted(np.cumsum(lengths), characters)) + 1, len(lengths))


@cached(disk=False)
def parallel_corpus(corpus: Corpus) -> ParallelCorpus:
    alignment = align(corpus)
    work_numbers = works(corpus, alignment)
    readable, set_aside = list(alignment.parallels), list[Parallel]()
    for block in leftovers(dict(enumerate(corpus.texts)), alignment.parallels):
        for part, has_words in _apart_from_set_aside(corpus, block):
            (readable if has_words else set_aside).append(part)
    has_twins = {work_numbers[parallel.texts[0]] for parallel in alignment.parallels}
    readable.sort(
        key=lambda block: (
            work_numbers[block.texts[0]] not in has_twins,
            work_numbers[block.texts[0]],
            block.texts[0],
            block.bounds[0, 0],
        )
    )
    sourced = [with_source(corpus, block) for block in readable]
    unrendered = leftovers(dict(enumerate(corpus.sources, len(corpus.texts))), sourced)
    blocks = (*sourced, *set_aside, *unrendered)
    first_rows = np.cumsum([0, *map(len, blocks)])
    places: list[Ints] = [np.empty(0, np.int64)]
    rows, lengths = list(places), [np.zeros(1)]
    for block, first in zip(blocks, first_rows, strict=False):
        sizes = np.diff(block.bounds, axis=0)
        row, column = np.nonzero(sizes)
        places.append(_place(np.array(block.texts)[column], block.bounds[row, column]))
        rows.append(first + row)
        lengths.append(sizes.sum(axis=1) / np.maximum(np.count_nonzero(sizes, axis=1), 1))
    order = np.argsort(np.concatenate(places))
    return ParallelCorpus(
        blocks=tuple(_without_source(corpus, block) for block in blocks),
        sourced_blocks=blocks,
        first_rows=first_rows,
        works=_works(corpus, readable, first_rows, work_numbers),
        length_before=np.cumsum(np.concatenate(lengths)),
        cell_places=np.concatenate(places)[order],
        cell_rows=np.concatenate(rows)[order],
    )


@cached(disk=False)
def contents(corpus: Corpus, work: Work) -> dict[int, str]:
    """The first row and the title of each chapter or act; failing those, of each tenth."""
    aligned = parallel_corpus(corpus)
    first, stop = np.searchsorted(aligned.first_rows, [work.rows.start, work.rows.stop])
    titles: dict[int, list[tuple[int, str]]] = {}
    found: dict[int, str] = {}
    for block in aligned.blocks[first:stop]:
        columns = []
        for text, start, end in zip(block.texts, *block.bounds[[0, -1]].tolist(), strict=True):
            if text not in titles:
                titles[text] = _sections(corpus.texts[text])
            own = [(max(at, start), title) for at, title in titles[text] if start <= at < end]
            if not own and not found:  # the heading may stand before a preface
                own = [(start, title) for at, title in titles[text] if at <= start][-1:]
            columns.append({int(aligned.rows_of(text, at)): title for at, title in own})
        fullest = max(_without_subheadings(columns, corpus.texts[0].language), key=len)
        found |= fullest
    if len(found) < 2 and len(work.rows) > 100:
        return {
            work.rows[len(work.rows) * tenth // 10]: f"From {tenth}0%" if tenth else "The beginning"
            for tenth in range(10)
        }
    opening = {} if found and min(found) == work.rows.start else {work.rows.start: "The beginning"}
    return opening | dict(sorted(found.items()))


def citations(corpus: Corpus, rows: Iterable[int]) -> Iterator[str]:
    """The work and the chapter of each row."""
    aligned, contents_of = parallel_corpus(corpus), cache(partial(contents, corpus))
    for row in rows:
        if (work := aligned.work_at(row)) is None:
            place = aligned.first_cell(row).text
            where = "outside the translation" if place < len(corpus.texts) else "matched with no translation"
            yield f"{corpus.all_texts[place].name}, {where}"
        elif len(titles := contents_of(work)) > 1:
            yield f"{work.title} · {titles[max(first for first in titles if first <= row)]}"
        else:
            yield work.title


@cached(disk=False)
def doubtful_gaps_in(corpus: Corpus, block: int) -> Bools:
    """By row and column of one of the `sourced_blocks`."""
    return doubtful_gaps(corpus, parallel_corpus(corpus).sourced_blocks[block])


def keys_in(corpus: Corpus, cells: Sequence[Cell]) -> list[Key]:
    """The verses or table rows that start in a row, from the first text that has any."""
    for text, start, end in cells:
        if found := corpus.all_texts[text].keys_between(start, end):
            return list(found)
    return []


def writer_of(text: Text) -> str:
    """Whose text it is: the translator, or for original English the author."""
    return text.translator or text.author or text.name


def column_titles(corpus: Corpus, texts: Sequence[int]) -> list[str]:
    """Translators' names, with the file's where one translator has two columns; and "Source"."""
    names = [
        writer_of(corpus.texts[place]) if place < len(corpus.texts) else _source_title(corpus, place)
        for place in texts
    ]
    writers = Counter(names)
    return [
        name if writers[name] == 1 else f"{name} ({text.edition or text.name})"
        for name, text in zip(names, (corpus.all_texts[place] for place in texts), strict=True)
    ]


def _source_title(corpus: Corpus, place: int) -> str:
    if len({source.language for source in corpus.sources}) == 1:
        return "Source"
    return f"Source ({language_name(corpus.all_texts[place].language.code)})"


def quotations(corpus: Corpus, rows: Sequence[int], *, cited: bool = False) -> pd.DataFrame:
    """A column of strings for the source and for each translator, and "" for a gap.

    `cited` makes them fit to quote: it adds where each row is from, and drops the marks for italics.
    The frame's `attrs` have each column's code as "languages", and the titles of the "sources".
    """
    aligned, records = parallel_corpus(corpus), []
    titles_of = cache(partial(column_titles, corpus))
    languages, sources = {}, {}
    for row, citation in zip(rows, citations(corpus, rows) if cited else repeat(""), strict=False):
        cells, record = aligned.all_cells(row), {}
        if cited:
            keys = keys_in(corpus, aligned.cells(row) or cells)
            record["Passage"] = keys[0].label if keys and _VERSE.fullmatch(keys[0].label) else citation
        for title, (place, start, end) in zip(
            titles_of(tuple(cell.text for cell in cells)), cells, strict=True
        ):
            text = corpus.all_texts[place]
            kept = text.kept(start, end)
            record[title] = " ".join((plain(kept) if cited else kept).split())
            languages[title] = text.language.code
            if place >= len(corpus.texts):
                sources[title] = place
        records.append(record)
    frame = pd.DataFrame(records).fillna("")
    frame = frame[sorted(frame, key=lambda title: (title in languages, title not in sources))]
    frame.attrs = {"languages": languages, "sources": list(sources)}
    return frame


def _without_source(corpus: Corpus, block: Parallel) -> Parallel:
    """Every row stays, even one that only the source has."""
    own = slice(int(block.texts[0] >= len(corpus.texts)), None)
    return replace(block, texts=block.texts[own], bounds=block.bounds[:, own])


def _cells(block: Parallel, row: int) -> list[Cell]:
    return list(map(Cell, block.texts, *block.bounds[row : row + 2].tolist()))


def _place(texts: Ints | int, offsets: Ints | int) -> Ints:
    """One number that sorts by text, then by offset."""
    return np.asarray(np.asarray(texts, dtype=np.int64) << 32 | offsets)


def _apart_from_set_aside(corpus: Corpus, block: Parallel) -> Iterable[tuple[Parallel, bool]]:
    """A single column cut where its translation starts and ends, and whether each part has any."""
    starts = neutral_tokens(corpus.texts[block.texts[0]]).start
    filled = np.flatnonzero(np.diff(np.searchsorted(starts, block.bounds[:, 0].astype(starts.dtype))))
    cuts = [0, *([filled[0], filled[-1] + 1] if len(filled) else []), len(block)]
    for part, (first, stop) in enumerate(pairwise(cuts)):
        if first < stop:
            bounds, confidence = block.bounds[first : stop + 1], block.confidence[first:stop]
            yield Parallel(texts=block.texts, bounds=bounds, confidence=confidence), part == 1


def _works(
    corpus: Corpus, blocks: Sequence[Parallel], first_rows: Ints, work_numbers: Ints
) -> tuple[Work, ...]:
    firsts = np.flatnonzero(np.diff([work_numbers[block.texts[0]] for block in blocks], prepend=-1)).tolist()
    titles = distinct(work_of(corpus.texts[blocks[first].texts[0]]) for first in firsts)
    extents = pairwise(first_rows[[*firsts, len(blocks)]].tolist())
    return tuple(Work(title, range(*extent)) for title, extent in zip(titles, extents, strict=True))


def _without_subheadings(columns: list[dict[int, str]], language: Language) -> list[dict[int, str]]:
    """Among chapters, a poem's title or a stanza's number counts only if all headed columns have one."""
    division = vocabulary_of(language).division_title
    headed = [titles for titles in columns if titles]
    if not any(division.match(title) for titles in headed for title in titles.values()):
        return columns
    return [
        {
            row: title
            for row, title in titles.items()
            if division.match(title) or all(other.keys() & {row - 1, row, row + 1} for other in headed)
        }
        for titles in headed
    ]


def _sections(text: Text) -> list[tuple[int, str]]:
    headed = sections(text)
    if numbers := _PART_AND_CHAPTER.fullmatch(text.part):
        # The file's name knows the part, and is surer than a printed number. Other headings are within the chapter.
        start, heading = headed[0] if headed else (0, "")
        place = f"Part {int(numbers[1])}, chapter {int(numbers[2])}"
        return [(start, " · ".join([place, *heading.split(" · ")[1:]]))]
    if headed:
        return headed
    chapters: dict[str, int] = {}
    for key in text.keys:
        if verse := _VERSE.fullmatch(key.label):
            chapters.setdefault(verse[1], key.start)
    return [(start, title) for title, start in chapters.items()] or ([(0, text.part)] if text.part else [])
