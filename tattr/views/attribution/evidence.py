"""An attribution's clues and borrowed runs, as HTML."""

import pandas as pd
from markupsafe import Markup

from tattr.analysis.attribution.borrowing import Relative
from tattr.analysis.attribution.evidence import Clues
from tattr.analysis.concordance import in_context, spread
from tattr.corpus.text import Corpus, Text
from tattr.views.palette import Palette
from tattr.views.templates import Macros
from tattr.views.typography import Highlight
from tattr.views.wording import counted

USES_SHOWN = 12
LONGEST_QUOTATION = 420
_HTML = Macros("attribution")


def clues_html(clues: Clues, palette: Palette, chosen: int | None = None) -> Markup:
    """For each side, its clues as buttons that choose them."""
    return _HTML.clues(clues, palette, chosen)


def clues_table(clues: Clues) -> pd.DataFrame:
    titles = {"name": "Feature", "favours": "Favours", "push": "Push", "count": "Uses", "rate": "This text"}
    table = clues.table[list(titles)].rename(columns=titles)
    return table.join(clues.usual.add_suffix(", per 10,000 words"))


def clue_highlights(clues: Clues, start: int, end: int, palette: Palette) -> list[Highlight]:
    """Those that tell by being there, in their side's colour and kind of line."""
    marks = []
    for hit in clues.hits[clues.hits["start"].between(start, end - 1)].itertuples():
        if (clue := clues.table.loc[hit.clue])["frequent"]:
            name = clue["favours"]
            attributes = {"style": f"--colour:{palette.colour(name)}", "title": f"For {name}"}
            marks.append(Highlight(hit.start, hit.end, f"clue{clues.sides.index(name)}", attributes))
    return marks


def legend(clues: Clues, palette: Palette) -> Markup:
    return _HTML.legend(clues.sides, palette)


def uses_html(text: Text, clues: Clues, chosen: int) -> Markup:
    """A spread of one clue's uses, each a button that opens its passage."""
    hits = clues.hits[clues.hits["clue"] == chosen]
    lines = in_context([text], spread(hits, USES_SHOWN), reach=70).assign(note="")
    some = f"{len(lines)} of its " if len(lines) < len(hits) else ""
    title = f"{clues.table.loc[chosen, 'name']}: {some}{counted(len(hits), 'use')} in this text"
    return _HTML.quotations(title, lines)


def runs_html(corpus: Corpus, text: Text, relative: Relative) -> Markup:
    """The longest runs of the same words, each a button that opens its passage."""
    if not relative.runs:
        return Markup()
    hits = [
        (0, run.start, run.end, f"{counted(run.words, 'word')}, also in {corpus.texts[run.text].name}")
        for run in relative.runs
    ]
    lines = in_context([text], pd.DataFrame(hits, columns=["text", "start", "end", "note"]))
    title = f"The longest runs in common with {relative.translator}"
    return _HTML.quotations(title, lines.assign(hit=lines["hit"].map(_abridged)))


def _abridged(quotation: str) -> str:
    half = LONGEST_QUOTATION // 2
    return f"{quotation[:half]} […] {quotation[-half:]}" if len(quotation) > LONGEST_QUOTATION else quotation
