"""Aligned rows as the pages of a parallel corpus."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape

import pandas as pd

from tattr.analysis.passages import Cell, citation, column_titles, keys_in, parallel_corpus
from tattr.analysis.passages.differences import DOUBT
from tattr.corpus.text import Corpus
from tattr.features.markers import FUNCTIONS
from tattr.views.palette import Palette
from tattr.views.typography import Highlight, stretch_html

Highlights = Mapping[int, Sequence[Highlight]]
"""By the text's place in the corpus."""

WIDEST = 4
"""With more columns than this, the sheet scrolls sideways."""


def rows_html(
    corpus: Corpus,
    rows: Sequence[int],
    palette: Palette,
    highlights: Highlights | None = None,
    *,
    cited: bool = False,
    margin: Callable[[int], str] = lambda row: "",
    instead: Mapping[int, str] | None = None,
) -> str:
    """Rows of `parallel_corpus(corpus)`, under the translators' names. It needs `typography.STYLE`.

    `cited` says where each run of rows is from. `margin` gives HTML for the end of a row, and `instead`
    for all its cells.
    """
    aligned = parallel_corpus(corpus)
    cells = [aligned.cells(row) for row in rows]
    keys = [keys_in(corpus, each) for each in cells]
    has_source = any(key.source for each in keys for key in each)
    parts: list[str] = []
    header = source = ""
    for place, row in enumerate(rows):
        columns = len(cells[place]) + has_source
        if header != (header := _header(corpus, cells[place], palette, has_source, dated=not cited)):
            wide = " wide" if columns > WIDEST else " single" if columns == 1 else ""
            parts += ["</div>"] * bool(parts) + [
                f'<div role="table" class="columns{wide}" style="--columns:{columns}">',
                header,
            ]
        follows = place > 0 and row == rows[place - 1] + 1
        if cited and source != (source := citation(corpus, row)):
            parts.append(f'<div class="citation">{escape(source)}</div>')
        if (inner := (instead or {}).get(row)) is None:
            original = escape(" ".join(key.source for key in keys[place]))
            inner = f'<div role="cell" class="tattr-text source" dir="auto">{original}</div>' * has_source
            inner += "".join(_cell(corpus, cell, highlights or {}) for cell in cells[place])
        label = keys[place][0].label if keys[place] else ""
        style = "" if follows and not _opens_paragraph(corpus, cells[place]) else " opens"
        parts.append(
            f'<div role="row" class="row{style}"><div class="label" title="{escape(label)}">'
            f"{escape(label.rpartition(' ')[2])}</div>{inner}"
            f'<div class="margin">{_doubt(corpus, row)}{margin(row)}</div></div>'
        )
    return f'<div class="tattr-rows">{"".join(parts)}{"</div>" * bool(parts)}</div>'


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


def together(*layers: Highlights) -> Highlights:
    return {
        text: [mark for layer in layers for mark in layer.get(text, ())] for layer in layers for text in layer
    }


def marker_style(function: str) -> str:
    """Each function has a colour and a kind of line."""
    return f"marker f{FUNCTIONS.index(function) if function in FUNCTIONS else len(FUNCTIONS)}"


def action(**values: str) -> str:
    """The attribute that makes an element, when clicked, change these values in the page's address."""
    return f'data-put="{escape(json.dumps(values))}"'


def button(label: str, values: Mapping[str, str] | None, *, title: str = "", style: str = "plain") -> str:
    """`label` is HTML. Without `values` the button is disabled."""
    named = f' title="{escape(title)}" aria-label="{escape(title)}"' if title else ""
    effect = "disabled" if values is None else action(**values)
    pressed = ' aria-pressed="true"' * ("on" in style.split())
    return f'<button class="{style}"{named}{pressed} {effect}>{label}</button>'


def bar(*parts: str) -> str:
    """A line of controls above or below the rows."""
    return f'<div class="tattr-bar">{"".join(f"<div>{part}</div>" for part in parts)}</div>'


def _header(corpus: Corpus, cells: Sequence[Cell], palette: Palette, has_source: bool, *, dated: bool) -> str:
    """Rows from all over a book go undated, or each part's year would bring the names back."""
    names = ['<div role="columnheader">Source</div>'] * has_source
    for title, cell in zip(column_titles(corpus, [cell.text for cell in cells]), cells, strict=True):
        text = corpus.texts[cell.text]
        year = f" <small>{text.year}</small>" if text.year and dated else ""
        colour = palette.colour(text.translator)
        names.append(f'<div role="columnheader" style="--colour:{colour}">{escape(title)}{year}</div>')
    return f'<div role="row" class="row names"><div></div>{"".join(names)}<div></div></div>'


def _cell(corpus: Corpus, cell: Cell, highlights: Highlights) -> str:
    if cell.start == cell.end:
        return '<div role="cell" class="tattr-text gap" title="Nothing in this translation matches">—</div>'
    html = stretch_html(corpus.texts[cell.text], cell.start, cell.end, highlights.get(cell.text, ()))
    return f'<div role="cell" class="tattr-text">{html}</div>'


def _opens_paragraph(corpus: Corpus, cells: Sequence[Cell]) -> bool:
    return any(
        corpus.texts[text].content.count("\n", max(start - 3, 0), start) > 1
        for text, start, end in cells
        if start < end
    )


def _doubt(corpus: Corpus, row: int) -> str:
    block, place = parallel_corpus(corpus).block_of(row)
    confidence = block.confidence[place]
    if not 0 < confidence < DOUBT:
        return ""
    return '<span class="doubt" title="These may not match">?</span>'
