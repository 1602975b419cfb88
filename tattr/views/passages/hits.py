"""What a search found, and what others wrote in its place, in sentences, charts and HTML."""

from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd
from markupsafe import Markup

from tattr.analysis.passages.counterparts import ABSENT, NO_PASSAGE, NOTHING, UNCLEAR
from tattr.analysis.passages.renderings import SOURCE, Divergence
from tattr.analysis.passages.search import Found
from tattr.views.marks import INK, by_translator, room_above
from tattr.views.palette import Palette
from tattr.views.passages import HTML
from tattr.views.templates import Macros
from tattr.views.wording import counted, listed

MOST_TRANSLATORS = 12
COUNTERPARTS_SHOWN = 8
_ABSENT = list(ABSENT.values())
_LINE = 26


def lead(found: Found, by: str = "") -> str:
    if by == SOURCE:
        times = counted(len(found.hits), "use") if len(found.hits) else "no use"
        return f"The source has {times} of {found.name}."
    rates = found.rates.set_index("translator").sort_values("rate", ascending=False, kind="stable")
    if by:
        own, others = rates.loc[by], rates.drop(by).sum()
        times = "once" if own["count"] == 1 else counted(int(own["count"]), "time")
        uses = f"{by} uses {_name(found)} {times}: {_rate(own['rate'])} per 1,000 words"
        if not others["words"]:
            return f"{uses}."
        rest = _rate(1000 * others["count"] / others["words"]) if others["count"] else "none"
        whom = rates.index.drop(by)[0] if len(rates) == 2 else "the rest"
        return f"{uses}, against {rest} for {whom}."
    if found.hits.empty:
        return f"These texts never use {_name(found)}."
    total = (
        f"There {'is' if len(found.hits) == 1 else 'are'} {counted(len(found.hits), 'use')} of {_name(found)}"
    )
    if len(rates) < 2:
        return f"{total}: {_rate(rates['rate'].iloc[0])} per 1,000 words."
    return (
        f"{total}, from {_rate(rates['rate'].iloc[0])} per 1,000 words in {rates.index[0]} "
        f"to {_rate(rates['rate'].iloc[-1]) if rates['count'].iloc[-1] else 'none'} in {rates.index[-1]}."
    )


def variants_note(found: Found) -> str:
    ways = [f"“{printed}” ({count:,})" for printed, count in found.variants]
    return f"Not counted here, the texts also print it as {listed(ways)}."


def with_variants(found: Found, query: str) -> str:
    """The query that finds those too."""
    return " | ".join([query.strip(), *(printed for printed, _ in found.variants)])


def charted(found: Found) -> pd.DataFrame:
    """The rates of as many translators as a chart can hold: those with the most hits."""
    return found.rates.nlargest(MOST_TRANSLATORS, "count").sort_index()


def rates_chart(rates: pd.DataFrame, palette: Palette) -> alt.LayerChart:
    names = list(rates["translator"])
    labels = [f"{_rate(row.rate)} ({row.count:,})" for row in rates.itertuples()]
    base = alt.Chart(rates.assign(label=labels)).encode(
        y=alt.Y("translator:N", title=None, sort=names),
        x=alt.X(
            "rate:Q",
            title="Per 1,000 words (and in all)",
            scale=alt.Scale(domain=[0, 1.6 * rates["rate"].max()], nice=False),
            axis=alt.Axis(tickCount=3, grid=False),
        ),
    )
    bars = base.mark_bar(cursor="pointer").encode(
        color=by_translator(names, palette), tooltip=["translator", "count", "words"]
    )
    chosen = alt.selection_point(fields=["translator"])
    layers = bars.add_params(chosen), base.mark_text(align="left", dx=4, color=INK).encode(text="label:N")
    return alt.LayerChart(layer=list(layers)).properties(height=alt.Step(_LINE), padding=room_above(18))


def dispersion_chart(
    strip: pd.DataFrame, names: list[str], starts: Mapping[str, float], palette: Palette
) -> alt.LayerChart:
    """`starts` gives the share of the corpus at which each work begins."""
    x = alt.X("from:Q", scale=alt.Scale(domain=[0, 1]), title="Where they fall, from first page to last")
    ends = [*list(starts.values())[1:], 1]
    works = pd.DataFrame(
        [
            (title, start, end - start)
            for (title, start), end in zip(starts.items(), ends, strict=True)
            if end - start > 0.04
        ],
        columns=["work", "from", "share"],
    )
    marks = (
        alt.Chart(strip)
        .mark_rect(cursor="pointer")
        .encode(
            x=x.axis(format=".0%", tickCount=5, grid=False),
            x2="to:Q",
            y=alt.Y("translator:N", title=None, scale=alt.Scale(domain=names, paddingInner=0.2)),
            color=by_translator(names, palette),
            opacity=alt.Opacity(
                "hits:Q", scale=alt.Scale(domain=[0, strip["hits"].max()], range=[0.2, 1]), legend=None
            ),
            tooltip=["translator", "hits"],
        )
        .add_params(alt.selection_point(fields=["row"]))
    )
    layers = [marks]
    if len(starts) > 1:
        at_works = alt.Chart(works).encode(x=x)
        layers += [
            at_works.mark_rule(color=INK, opacity=0.4),
            at_works.mark_text(
                align="left", baseline="bottom", y=-1, color=INK, limit=alt.ExprRef("datum.share * width - 4")
            ).encode(text="work:N"),
        ]
    return alt.LayerChart(layer=layers).properties(
        height=alt.Step(_LINE), padding=room_above(5 if len(starts) > 1 else 18)
    )


def counterparts_lead(found: Found, by: str, table: pd.DataFrame) -> str:
    clauses: list[str] = []
    for translator, own in table.groupby("translator", sort=False):
        # "Nothing" alone is a poor answer, so the commonest word follows it.
        is_word = ~own["counterpart"].isin(_ABSENT)
        shown = own[(own.index == own.index[0]) | (is_word & (is_word.cumsum() == 1))]
        ways = [f"{_wording(row.counterpart)} ({row.share:.0%})" for row in shown.itertuples()]
        clauses.append(f"{translator} {'' if clauses else 'most often has '}{' or '.join(ways)}")
    whose = "the source has" if by == SOURCE else f"{by} writes"
    return f"Where {whose} {_name(found)}, {listed(clauses[:4])}."


def divergences_lead(found: Sequence[Divergence]) -> str:
    word, first, second, together, uses = found[0]
    return (
        f"The translators part ways most steadily on “{word}”: in {together:,} of the {uses:,} uses "
        f"that both translate, {first.translator} has “{first.wording}” "
        f"and {second.translator} “{second.wording}”."
    )


def divergences_html(found: Sequence[Divergence], palette: Palette) -> Markup:
    """Each word is a button that opens its renderings."""
    return Macros("renderings").divergences(found, palette, SOURCE)


def counterparts_html(table: pd.DataFrame, palette: Palette, other: str, counterpart: str) -> Markup:
    """Each counterpart is a button that opens its rows. That of the `other` translator is pressed."""
    is_rare = table.groupby("translator").cumcount() >= COUNTERPARTS_SHOWN
    table = table.assign(
        length=table["share"] / table["share"].max(),
        is_folded=is_rare & ~table["counterpart"].isin(_ABSENT),
        is_absent=table["counterpart"].isin(_ABSENT),
        is_chosen=(table["translator"] == other) & (table["counterpart"] == counterpart),
    )
    return HTML.counterparts(table, palette)


def _name(found: Found) -> str:
    """Words read well after "uses"; a bare "semicolon + word" or "additive" does not."""
    if found.variants:
        return f"{found.name} in just that form"
    return found.name if found.name.startswith(("“", "the ")) else f"this feature ({found.name})"


def _wording(counterpart: str) -> str:
    return {NOTHING: "nothing", UNCLEAR: "no clear counterpart", NO_PASSAGE: "no matching passage"}.get(
        counterpart, f"“{counterpart}”"
    )


def _rate(rate: float) -> str:
    return f"{rate:.2g}" if rate < 0.1 else f"{rate:.2f}" if rate < 1 else f"{rate:.1f}"
