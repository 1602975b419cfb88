"""Rows for files that have one sentence a line, as line numbers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from tattr.alignment.align import align
from tattr.alignment.crosslingual import Pairing
from tattr.alignment.paths import Path
from tattr.alignment.rows import merge_paths
from tattr.alignment.sources import links_between
from tattr.alignment.unmatched import rows_in_order
from tattr.corpus.text import Corpus, Key, Text


class LineRow(NamedTuple):
    lines: list[list[int]]
    """For each file, from 0."""
    confidence: float


def lines_of(text: Text) -> list[str]:
    return text.content.removesuffix("\n").split("\n") if text.content else []


def line_rows(source: Text | None, texts: Sequence[Text]) -> list[LineRow]:
    """The source's column is first. Every line is in one row, and blank ones between rows stand alone."""
    files = list(texts) if source is None else [source, *texts]
    keyed = [_keyed(text, place) for place, text in enumerate(files)]
    path = _by_wording(keyed) if source is None else _by_source(keyed)
    lines = [lines_of(text) for text in files]
    filled = [[number for number, line in enumerate(each) if line.strip()] for each in lines]
    rows, done = [], [0] * len(files)

    def add_blank_lines(column: int, stop: int) -> None:
        for number in range(done[column], stop):
            rows.append(LineRow([[number] if at == column else [] for at in range(len(files))], 0.0))

    for bounds, confidence in zip(pairwise(path.bounds.tolist()), path.confidence.tolist(), strict=True):
        cells: list[list[int]] = [[] for _ in files]
        for column, (first, stop) in enumerate(zip(*bounds, strict=True)):
            if first < stop:
                add_blank_lines(column, filled[column][first])
                done[column] = filled[column][stop - 1] + 1
                cells[column] = list(range(filled[column][first], done[column]))
        rows.append(LineRow(cells, confidence))
    for column, each in enumerate(lines):
        add_blank_lines(column, len(each))
    return rows


def _keyed(text: Text, place: int) -> Text:
    """With a key for each line that isn't blank. No two files share a label, so none is matched by it."""
    lines = lines_of(text)
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    keys = [
        Key(start, f"{place}:{start}") for start, line in zip(starts, lines, strict=False) if line.strip()
    ]
    return replace(text.bare, name=str(place), spans=(), keys=tuple(keys))


def _in_lines(path: Path, texts: Sequence[Text]) -> Path:
    """From offsets to the number of keys before them. A line that they cut goes with its start."""
    starts = [[key.start for key in texts[text].keys] for text in path.texts]
    return path.with_steps(
        np.stack(list(map(np.searchsorted, starts, path.bounds.T)), axis=1), path.confidence
    )


def _by_wording(texts: Sequence[Text]) -> Path:
    corpus = Corpus(name="", texts=tuple(texts))
    rows = rows_in_order(corpus, align(corpus))
    return _in_lines(Path(texts=rows.texts, bounds=rows.bounds, confidence=rows.confidence), texts)


def _by_source(files: Sequence[Text]) -> Path:
    source, *texts = files
    whole = Pairing((0,), 0, is_stated=True, is_whole=True)
    found = {
        each.texts[1] + 1: each for each in links_between((source,), tuple(texts), (whole,) * len(texts))
    }
    paths = []
    for place in range(1, len(files)):
        start, end = np.zeros(2, dtype=np.int64), np.array([len(source.keys), len(files[place].keys)])
        path = Path.gap((0, place), start, end)
        if (links := found.get(place)) is not None:
            path = Path(texts=(0, place), bounds=links.bounds, confidence=links.confidence)
            path = _in_lines(path, files).padded(start, end)
        paths.append(path)
    return merge_paths(paths, _unlinked)


def _unlinked(first: int, second: int, rows: range, columns: range) -> Path:
    return Path.gap(
        (first, second), np.array([rows.start, columns.start]), np.array([rows.stop, columns.stop])
    )
