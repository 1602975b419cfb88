"""Measures and distinctive words, in sentences, charts and tables."""

import altair as alt
import pandas as pd

from tattr.analysis.profiles import Profile, source
from tattr.analysis.profiles.distinctive import NO_PREFERENCE
from tattr.views.marks import INK
from tattr.views.palette import NEUTRAL, Palette
from tattr.views.wording import listed

MOST_WORKS = 12
MOST_NAMED = 4
WORDS_SHOWN = 12
INTERVALS = "Lines are 95% intervals: for further works or, where there is only one, for more of that work."
LINKS = (
    "Sentences and words were linked to the source automatically, and some links are wrong. So compare the "
    "translators with each other, and read the passages before you quote a figure."
)
YEARS = "A few translators can’t show a trend: the year and the person change together."
METHODS = {"zeta": "Craig’s Zeta", "log-odds": "Log-odds"}
METHOD_MEANINGS = {
    "zeta": "Zeta finds words that turn up in many of one translator’s samples and few of the others’. "
    "It runs from 0 to 2, and 1 is no preference.",
    "log-odds": "Log-odds compares how often a word is used, so it also finds words that everyone uses. "
    "The score is in standard errors, and 0 is no preference.",
}


def figure(value: float) -> str:
    return f"{value:,.1f}" if value >= 0.995 or value == 0 else f"{value:.2f}"


def amount(value: float, unit: str) -> str:
    return figure(value) + (unit if unit.startswith("%") else f" {unit}")


def lead(profile: Profile) -> str:
    """The surest difference, if it is still beyond chance once the number of comparisons is allowed for."""
    gaps = profile.differences
    if profile.topic == source.TOPIC and (gaps := gaps[gaps["passages"] > 0]).empty:
        return (
            "No two translators share passages of a source, so a gap here may be the works’ and not theirs."
        )
    level = 0.05 / max(len(gaps), 1)
    general, here = gaps[(gaps["p"] < level) & (gaps["works"] > 1)], gaps[gaps["p_here"] < level]
    if here.empty:
        return "None of these measures clearly sets the translators apart."
    best = gaps.loc[here["p_here"].idxmin() if general.empty else general["p"].idxmin()]
    unit = profile.measures.set_index("measure")["unit"][best["measure"]]
    finding = (
        f"clearest difference is in {best['measure'].lower()}: {amount(best['higher_value'], unit)} for "
        f"{best['higher']}, against {figure(best['lower_value'])}{'%' if unit.startswith('%') else ''} for "
        f"{best['lower']}{', over the same passages' if best['passages'] else ''}."
    )
    basis = ", going by automatic links to the source" if profile.topic == source.TOPIC else ""
    if not general.empty:
        return f"Going by automatic links to the source, the {finding}" if basis else f"The {finding}"
    return f"In these texts{basis}, the {finding} It would take more works to show that it holds in others."


def pairing(profile: Profile) -> str:
    paired = profile.differences["passages"] > 0
    if paired.all():
        return (
            "Each pair of translators is compared on the passages that both rendered, which cancels content."
        )
    if not profile.protocol.aligned_samples:
        return "The published protocol aligns nothing, so passages are not paired."
    return (
        "Translators with no passages in common are compared on different texts, so a gap may be the works’."
        + (" The others are compared on the passages that both rendered." if paired.any() else "")
    )


def measures_chart(profile: Profile, palette: Palette, *, by_work: bool = False) -> alt.FacetChart:
    """A panel for each measure. Its selection has `measure`, `translator` and `work`."""
    rows = _drawn(profile, by_work=by_work)
    names = [name for name in palette.translators if name in set(rows["translator"])]
    legend = alt.Legend(orient="top", title=None, columns=6, symbolOpacity=1) if by_work else None
    base = alt.Chart().encode(
        y=alt.Y("work:N" if by_work else "translator:N", title=None, sort=None if by_work else names).axis(
            ticks=False,
            domain=False,
            labelLimit=150,
            labelPadding=6,
            labelFontSize=13,
            labelBaseline="middle",
        ),
        tooltip=_tooltip(),
    )
    if by_work:
        base = base.encode(yOffset=alt.YOffset("translator:N", sort=names))
    colour = alt.Color("translator:N", scale=palette.colours(names), legend=legend)
    axis = alt.X("value:Q", title=None).scale(zero=False, nice=False, padding=10).axis(tickCount=4, grid=True)
    dots = base.mark_point(filled=True, size=60 if by_work else 110, opacity=1, cursor="pointer").encode(
        axis, colour, alt.Shape("translator:N", scale=palette.shapes(names), legend=legend)
    )
    layers = [
        base.mark_rule(opacity=0.55, strokeWidth=2).encode(colour, x="low:Q", x2="high:Q"),
        dots.add_params(alt.selection_point("dot", fields=["measure", "translator", "work"])),
    ]
    if not by_work:
        layers.append(
            base.mark_text(color=INK, align="left", x="width", dx=8, fontSize=13).encode(text="figure:N")
        )
    height = rows["work"].nunique() * (8 * len(names) + 10) if by_work else 24 * len(names)
    panels = alt.layer(*layers, data=rows, width=320, height=height)
    chart: alt.FacetChart = panels.facet(_panels("panel", rows), columns=2, spacing=28).resolve_scale(
        x="independent"
    )
    return chart


def years_chart(profile: Profile, palette: Palette, *, by_work: bool = False) -> alt.FacetChart:
    """As `measures_chart`, against the year of translation. Texts without one are left out."""
    rows = _drawn(profile, by_work=by_work).dropna(subset="year")
    names = [name for name in palette.translators if name in set(rows["translator"])]
    legend = alt.Legend(orient="top", title=None, columns=6, symbolOpacity=1)
    base = alt.Chart().encode(
        alt.X("year:Q", title=None).scale(zero=False, nice=False, padding=20).axis(format="d", tickCount=4),
        alt.Color("translator:N", scale=palette.colours(names), legend=legend),
        tooltip=[
            *_tooltip(),
            alt.Tooltip("year:Q", title="Year", format="d"),
            alt.Tooltip("work:N", title="Work"),
        ],
    )
    dots = base.mark_point(filled=True, size=90, opacity=1, cursor="pointer").encode(
        alt.Y("value:Q", title=None).scale(zero=False).axis(tickCount=3, grid=True),
        alt.Shape("translator:N", scale=palette.shapes(names), legend=legend),
    )
    panels = alt.layer(
        base.mark_rule(opacity=0.55, strokeWidth=2).encode(y="low:Q", y2="high:Q"),
        dots.add_params(alt.selection_point("dot", fields=["measure", "translator", "work"])),
        data=rows,
        width=380,
        height=100,
    )
    chart: alt.FacetChart = panels.facet(_panels("panel", rows), columns=2, spacing=28).resolve_scale(
        x="independent", y="independent"
    )
    return chart


def estimates_table(profile: Profile) -> pd.DataFrame:
    rows = profile.estimates.merge(profile.measures, on="measure").replace({"work": {"": "All"}})
    columns = ["measure", "unit", "translator", "work", "year", "value", "low", "high"]
    return rows.filter(columns).rename(columns=str.title)


def differences_table(profile: Profile) -> pd.DataFrame:
    headings = {"measure": "Measure", "unit": "Unit", "higher": "Higher", "lower": "Lower"}
    headings |= {
        "higher_value": "Higher’s",
        "lower_value": "Lower’s",
        "difference": "Gap",
        "low": "Low",
        "high": "High",
    }
    headings |= {"passages": "Paired passages", "works": "Works"}
    rows = profile.differences.merge(profile.measures, on="measure")
    return rows[list(headings)].rename(columns=headings)


def words_lead(words: pd.DataFrame, *, favoured: bool = True) -> str:
    """Each translator's first two words of those that are drawn, are beyond chance and are no one plot's."""
    shown = words[(words["favoured"] == favoured) & (words["rank"] <= WORDS_SHOWN)]
    shown = shown[shown["clear"] & ~shown["topic"]]
    firsts = shown.groupby("translator").head(2).groupby("translator", sort=False)
    clues = [
        f"{name}{'' if place else ' favours' if favoured else ' avoids'} "
        + listed([f"“{word}”" for word in own["word"]])
        for place, (name, own) in enumerate(firsts)
    ]
    return f"{'; '.join(clues[:MOST_NAMED])}." if clues else "No word clearly sets these translators apart."


def words_chart(
    words: pd.DataFrame, method: str, palette: Palette, *, favoured: bool = True
) -> alt.FacetChart:
    """A panel for each translator. Its selection has `translator` and `word`."""
    rows = words[(words["favoured"] == favoured) & (words["rank"] <= WORDS_SHOWN)]
    rows = rows.assign(
        lean=(rows["score"] - NO_PREFERENCE[method]).abs(),
        figure=[f"{score:.{2 if method == 'zeta' else 1}f}".replace("-", "−") for score in rows["score"]],
    )
    names = list(rows["translator"].unique())
    base = alt.Chart().encode(
        y=alt.Y("rank:O", axis=None).scale(paddingInner=0.14),
        tooltip=[
            alt.Tooltip("word:N", title="Word"),
            alt.Tooltip("count:Q", title="Uses", format=","),
            alt.Tooltip("rate:Q", title="Per 10,000 words", format=",.1f"),
            alt.Tooltip("others:Q", title="The others", format=",.1f"),
        ],
    )
    bars = base.mark_bar(opacity=0.38, cornerRadius=3, cursor="pointer").encode(
        x=alt.X("lean:Q", axis=None).scale(domain=[0, 1.25 * max(rows["lean"], default=1)]),
        color=alt.Color("translator:N", scale=palette.colours(names), legend=None),
    )
    tracks = base.mark_bar(color=NEUTRAL, opacity=0.08, cornerRadius=3, x=0, x2="width", cursor="pointer")
    across = 2 if len(names) in (2, 4) else 3
    panels = alt.layer(
        tracks.add_params(alt.selection_point("bar", fields=["translator", "word"])),
        bars,
        base.mark_text(align="left", x=6, color=INK, fontSize=13, cursor="pointer").encode(text="word:N"),
        base.mark_text(align="right", x="width", dx=-6, color=INK, fontSize=13).encode(text="figure:N"),
        data=rows,
        width=800 // across,
        height=24 * max(rows["rank"], default=1),
    )
    return panels.facet(_panels("translator", rows), columns=across, spacing=36)


def words_table(words: pd.DataFrame, method: str) -> pd.DataFrame:
    headings = {"translator": "Translator", "word": "Word", "score": METHODS[method], "count": "Uses"}
    headings |= {"rate": "Per 10,000 words", "others": "The others", "holds": "Holds in"}
    headings |= {"clear": "Beyond chance", "topic": "Mostly in one work"}
    shown = words.assign(holds=words["holds"].astype(str) + " of " + words["parts"].astype(str))
    return shown[list(headings)].rename(columns=headings)


def _drawn(profile: Profile, *, by_work: bool) -> pd.DataFrame:
    rows = profile.estimates[(profile.estimates["work"] != "") == by_work]
    if by_work:
        longest = profile.by_sample["work"].value_counts().head(MOST_WORKS).index
        rows = rows[rows["work"].isin(longest)]
    units = profile.measures.set_index("measure")["unit"]
    return rows.assign(
        panel=rows["measure"] + " (" + rows["measure"].map(units) + ")",
        figure=rows["value"].map(figure),
        interval=[_interval(*ends) for ends in zip(rows["low"], rows["high"], strict=True)],
    )


def _tooltip() -> list[alt.Tooltip]:
    return [
        alt.Tooltip("translator:N", title="Translator"),
        alt.Tooltip("figure:N", title="Value"),
        alt.Tooltip("interval:N", title="95% interval"),
    ]


def _panels(field: str, rows: pd.DataFrame) -> alt.Facet:
    return alt.Facet(f"{field}:N", title=None, sort=list(rows[field].unique())).header(
        labelAnchor="start", labelFontSize=14, labelFontWeight=600, labelColor=INK, labelPadding=6
    )


def _interval(low: float, high: float) -> str:
    return "too little text to say" if pd.isna(low) else f"{figure(low)} to {figure(high)}"
