"""Aligned rows as the pages of a parallel corpus."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

import pandas as pd
from markupsafe import Markup

from tattr.analysis.passages import Cell, citations, column_titles, doubtful_gaps_in, keys_in, parallel_corpus
from tattr.analysis.passages.differences import DOUBT
from tattr.corpus.text import Corpus, Text
from tattr.features.markers import FUNCTIONS
from tattr.languages.identity import language_name
from tattr.views.palette import Palette
from tattr.views.templates import Macros
from tattr.views.typography import Highlight, LinkedWord, Stretch, typeset

HTML = Macros("passages")

Highlights = Mapping[int, Sequence[Highlight]]
"""By the text's place in the corpus."""
Values = Mapping[str, str]
"""What a click puts in the page's address."""


class Button(NamedTuple):
    sign: str
    title: str
    values: Values


class Pager(NamedTuple):
    position: str
    earlier: Values | None
    later: Values | None


class _Heading(NamedTuple):
    title: str
    detail: str
    colour: str
    """Empty for the source."""


class _Gap(NamedTuple):
    is_doubtful: bool
    is_source: bool


class _Row(NamedTuple):
    number: int
    headings: list[_Heading]
    citation: str
    label: str
    cells: list[Stretch | _Gap]
    opens: bool
    """Whether it starts a paragraph, or doesn't follow on from the row above."""
    is_doubtful: bool


def rows_html(
    corpus: Corpus,
    rows: Sequence[int],
    palette: Palette,
    highlights: Highlights | None = None,
    *,
    cited: bool = False,
    margin: Mapping[int, Button] | None = None,
    instead: Mapping[int, Markup] | None = None,
    words: Mapping[int, Sequence[LinkedWord]] | None = None,
) -> Markup:
    """Rows of `parallel_corpus(corpus)`, under the source's and the translators' names.

    `cited` says where each run of rows is from. By row, `margin` has a button for its end, and `instead` HTML
    to replace its cells. `words` are by text, like the highlights.
    """
    aligned, highlights, words = parallel_corpus(corpus), highlights or {}, words or {}
    # Rows from all over a work go undated, or each part's year would bring the names back.
    headings_of = cache(lambda texts: _headings(corpus, texts, palette, dated=not cited))
    gaps_of = cache(partial(doubtful_gaps_in, corpus))
    cited_as = dict(zip(rows, citations(corpus, rows), strict=True)) if cited else {}
    shown = []
    for above, row in zip([None, *rows], rows, strict=False):
        block, place = aligned.block_of(row, sourced=True)
        cells = aligned.all_cells(row)
        keys = keys_in(corpus, aligned.cells(row) or cells)
        shown.append(
            _Row(
                number=row,
                headings=headings_of(block.texts),
                citation=cited_as.get(row, ""),
                label=keys[0].label if keys else "",
                cells=[
                    typeset(
                        corpus.all_texts[text],
                        start,
                        end,
                        highlights.get(text, ()),
                        words=words.get(text, ()),
                    )
                    if start < end
                    else _Gap(gaps_of(aligned.block_number(row))[place, column], text >= len(corpus.texts))
                    for column, (text, start, end) in enumerate(cells)
                ],
                opens=above != row - 1 or _opens_paragraph(corpus, cells),
                is_doubtful=0 < block.confidence[place] < DOUBT,
            )
        )
    tables = [list(table) for _, table in groupby(shown, lambda row: row.headings)]
    return HTML.rows(tables, margin or {}, instead or {})


def highlights_of(places: Iterable[tuple[int, int, int]], style: str = "hit") -> dict[int, list[Highlight]]:
    """From a text, a start and an end for each."""
    found = defaultdict(list)
    for text, start, end in places:
        found[text].append(Highlight(start, end, style))
    return found


def hit_highlights(hits: pd.DataFrame) -> dict[int, list[Highlight]]:
    """One for each hit; for a hit whose tokens are not neighbours, one for each run of them."""
    places = []
    for hit in hits.itertuples():
        runs = [[hit.starts[0], hit.ends[0]]]
        for start, end in zip(hit.starts[1:], hit.ends[1:], strict=True):
            if start - runs[-1][1] <= 1:
                runs[-1][1] = end
            else:
                runs.append([start, end])
        places += [(hit.text, *run) for run in runs]
    return highlights_of(places)


def words_by_text(linked: Mapping[Cell, set[int]]) -> dict[int, list[LinkedWord]]:
    found = defaultdict(list)
    for word, links in sorted(linked.items()):
        found[word.text].append(LinkedWord(word.start, word.end, " ".join(map(str, sorted(links)))))
    return found


def together(*layers: Highlights) -> Highlights:
    return {
        text: [mark for layer in layers for mark in layer.get(text, ())] for layer in layers for text in layer
    }


def marker_style(function: str) -> str:
    """Each function has a colour and a kind of line."""
    return f"marker f{FUNCTIONS.index(function) if function in FUNCTIONS else len(FUNCTIONS)}"


def _headings(corpus: Corpus, texts: Sequence[int], palette: Palette, *, dated: bool) -> list[_Heading]:
    headings = []
    for title, place in zip(column_titles(corpus, texts), texts, strict=True):
        text = corpus.all_texts[place]
        if place >= len(corpus.texts):
            headings.append(_Heading("Source", _source_name(text), ""))
        else:
            year = str(text.year) if dated and text.year else ""
            headings.append(_Heading(title, year, palette.colour(text.translator)))
    return headings


def _source_name(source: Text) -> str:
    """Not the file's, which would differ from one chapter to the next."""
    language = "" if source.language.code == "und" else language_name(source.language.code)
    return ", ".join(filter(None, [source.work or source.author, language]))


def _opens_paragraph(corpus: Corpus, cells: Sequence[Cell]) -> bool:
    return any(
        corpus.all_texts[text].content.count("\n", max(start - 3, 0), start) > 1
        for text, start, end in cells
        if start < end
    )
