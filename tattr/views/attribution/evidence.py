"""An attribution's clues and borrowed runs, as HTML. It needs `typography.STYLE` and this module's."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

import pandas as pd

from tattr.analysis.attribution.borrowing import Relative
from tattr.analysis.attribution.evidence import Clues
from tattr.analysis.concordance import line
from tattr.corpus.text import Corpus, Text
from tattr.views.palette import Palette
from tattr.views.passages import button
from tattr.views.typography import Highlight
from tattr.views.wording import counted

STYLE = (files("tattr.views") / "attribution.css").read_text(encoding="utf-8")
USES_SHOWN = 12
LONGEST_QUOTATION = 420


def clues_html(clues: Clues, palette: Palette, chosen: int | None = None) -> str:
    """For each side, its clues as buttons that choose them."""
    heading = "".join(f"<span>{escape(name)}</span>" for name in ("This text", *clues.sides))
    columns = []
    for side, name in enumerate(clues.sides):
        lines = [
            button(
                f'<span><b class="clue{side}">{escape(clue.name)}</b>'
                f"{'' if clue.frequent else ' <small>scarce</small>'}"
                f'</span><i style="width:{clue.push / clues.table["push"].max():.0%}"></i>'
                + "".join(
                    f"<span>{rate:,.{int(rate < 10)}f}</span>"
                    for rate in (clue.rate, *clues.usual.loc[clue.Index, list(clues.sides)])
                ),
                {"clue": "" if clue.Index == chosen else str(clue.Index)},
                style="on" if clue.Index == chosen else "plain",
            )
            for clue in clues.table[clues.table["favours"] == name].itertuples()
        ]
        columns.append(
            f'<div style="--colour:{palette.colour(name)}"><h3>For {escape(name)}</h3>'
            f'<div class="heading"><span>Feature</span><span>Push</span>{heading}</div>{"".join(lines)}</div>'
        )
    return f'<div class="tattr-bars tattr-clues">{"".join(columns)}</div>'


def clues_table(clues: Clues) -> pd.DataFrame:
    titles = {"name": "Feature", "favours": "Favours", "push": "Push", "count": "Uses", "rate": "This text"}
    table = clues.table[list(titles)].rename(columns=titles)
    return table.join(clues.usual.add_suffix(", per 10,000 words"))


def clue_highlights(clues: Clues, start: int, end: int, palette: Palette) -> list[Highlight]:
    """Those that tell by being there, in their side's colour and kind of line."""
    marks = []
    for clue, starts, ends in clues.hits[["clue", "starts", "ends"]].itertuples(index=False):
        if start <= starts[0] < end and (row := clues.table.loc[clue])["frequent"]:
            name = row["favours"]
            attributes = f'style="--colour:{palette.colour(name)}" title="For {escape(name)}"'
            marks.append(Highlight(starts[0], ends[-1], f"clue{clues.sides.index(name)}", attributes))
    return marks


def legend(clues: Clues, palette: Palette) -> str:
    return " ".join(
        f'<span class="clue{side}" style="--colour:{palette.colour(name)}">for {escape(name)}</span>'
        for side, name in enumerate(clues.sides)
    )


def uses_html(text: Text, clues: Clues, chosen: int) -> str:
    """A spread of one clue's uses, each a button that opens its passage."""
    hits = clues.hits[clues.hits["clue"] == chosen]
    shown = hits.iloc[:: len(hits) // USES_SHOWN + 1]
    lines = [
        _quotation(line(text, hit.start, hit.end, reach=70)[:3], hit.starts[0]) for hit in shown.itertuples()
    ]
    extent = f"{len(shown)} of its " * (len(shown) < len(hits)) + counted(len(hits), "use")
    return _quotations(f"{clues.table.loc[chosen, 'name']}: {extent} in this text", lines)


def runs_html(corpus: Corpus, text: Text, relative: Relative) -> str:
    """The longest runs of the same words, each a button that opens its passage."""
    lines = []
    for run in relative.runs:
        before, same, after = line(text, run.start, run.end)[:3]
        if len(same) > LONGEST_QUOTATION:
            same = f"{same[: LONGEST_QUOTATION // 2]} […] {same[-LONGEST_QUOTATION // 2 :]}"
        source = f"{counted(run.words, 'word')}, also in {corpus.texts[run.text].name}"
        lines.append(_quotation((before, same, after), run.start, source))
    return _quotations(f"The longest runs in common with {relative.translator}", lines) * bool(lines)


def _quotation(parts: tuple[str, str, str], start: int, source: str = "") -> str:
    before, hit, after = map(escape, parts)
    label = (
        f'<span class="tattr-text">{before}<mark>{hit}</mark>{after}</span> <small>{escape(source)}</small>'
    )
    return button(label, {"at": str(start)})


def _quotations(title: str, lines: Iterable[str]) -> str:
    return f'<div class="tattr-rows tattr-quotations"><h4>{escape(title)}</h4>{"".join(lines)}</div>'
