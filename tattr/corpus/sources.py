"""A table's source column as a source text, whose keys have the labels of its translations' keys."""

import heapq
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from tattr.corpus.metadata import distinctly_named
from tattr.corpus.readers.naming import INSIDE, file_of, natural_order
from tattr.corpus.text import Corpus, Key, Relation, Text
from tattr.languages import Language

Segments = Mapping[str, str]
"""The filled cells of a source column, in order, by their rows' labels."""

UNDETERMINED = Language("und")


@dataclass
class _Column:
    segments: Segments
    translations: list[Text] = field(default_factory=list)


def with_source_columns(corpus: Corpus, beside: Mapping[str, Segments]) -> Corpus:
    """The corpus with sources made of what stood `beside` each of its texts, by name.

    A source that it already has is used again if it has every segment. It is never rewritten, because
    codes and word links point into it.
    """
    columns = _columns([text for text in corpus.texts if beside.get(text.name)], beside)
    found = [_among(corpus.sources, column) for column in columns]
    made = [_source(column) for column, source in zip(columns, found, strict=True) if source is None]
    made = distinctly_named(made, taken=corpus.all_texts)
    unused = iter(made)
    relations = list(corpus.relations)
    for column, known in zip(columns, found, strict=True):
        source = known or next(unused)
        relations += [Relation("translation", text.name, source.name) for text in column.translations]
    return replace(corpus, sources=(*corpus.sources, *made), relations=tuple(relations))


def source_beside(corpus: Corpus, cells: Iterable[tuple[int, int, int]]) -> str:
    """The source of the keys that start in a row, from the first text that has any.

    A cell is a text's place, a start and an end.
    """
    for place, start, end in cells:
        text = corpus.texts[place]
        if keys := text.keys_between(start, end):
            segments = source.segments if (source := corpus.source_of(text)) else {}
            return " ".join(segments[key.label] for key in keys if key.label in segments)
    return ""


def is_column(source: Text) -> bool:
    """Whether it came in one table with its translations, and not in a file of its own."""
    return bool(source.keys) and f"{INSIDE}Source" in source.name


def _columns(texts: Iterable[Text], beside: Mapping[str, Segments]) -> list[_Column]:
    """Translations of a work share a column if it has a row in common and none that differs."""
    columns = []
    by_row: dict[tuple[str, ...], _Column] = {}
    for text in texts:
        segments = beside[text.name]
        rows = [(text.work, text.part, *row) for row in segments.items()]
        column = next((by_row[row] for row in rows if row in by_row), None)
        if column and all(column.segments.get(label, cell) == cell for label, cell in segments.items()):
            column.segments = _interleaved(column.segments, segments)
        else:
            columns.append(column := _Column(segments))
        column.translations.append(text)
        by_row |= dict.fromkeys(rows, column)
    return columns


def _among(sources: Sequence[Text], column: _Column) -> Text | None:
    return next((each for each in sources if column.segments.items() <= each.segments.items()), None)


def _interleaved(first: Segments, second: Segments) -> Segments:
    """The rows of both. Between two shared rows, the labels' numbers give the order.

    >>> list(_interleaved(dict.fromkeys("9134", ""), dict.fromkeys("9124", "")))
    ['9', '1', '2', '3', '4']
    """
    ours, theirs = _unshared_runs(first, second), _unshared_runs(second, first)
    labels = []
    for shared, run in ours.items():
        if shared is not None:
            labels.append(shared)
        if run or theirs[shared]:
            labels += heapq.merge(run, theirs[shared], key=natural_order)
    both = {**first, **second}
    return {label: both[label] for label in labels}


def _unshared_runs(segments: Segments, other: Segments) -> dict[str | None, list[str]]:
    """The labels that `other` lacks, by the last shared label before them, if any."""
    run: list[str] = []
    runs: dict[str | None, list[str]] = {None: run}
    for label in segments:
        if label in other:
            run = runs[label] = []
        else:
            run.append(label)
    return runs


def _source(column: _Column) -> Text:
    first, cells = column.translations[0], column.segments.values()
    starts = accumulate((len(cell) + 1 for cell in cells), initial=0)
    is_code = len(first.source_language) == 2 and first.source_language != first.language.code
    return Text(
        name=file_of(first) + INSIDE + ", ".join(filter(None, ["Source", first.work, first.part])),
        content="\n".join(cells) + "\n",
        keys=tuple(map(Key, starts, column.segments)),
        language=Language(first.source_language) if is_code else UNDETERMINED,
        work=first.work,
        part=first.part,
        author=first.author,
        private=any(text.private for text in column.translations),
    )
