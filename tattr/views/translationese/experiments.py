"""The experiments of Tolochinsky et al., in sentences, charts and tables."""

import altair as alt
import pandas as pd

from tattr.analysis.translationese.accuracy import PAPER_FEATURES
from tattr.analysis.translationese.experiments import MIXED, POOLED
from tattr.features.sets import title_of
from tattr.languages.identity import language_name
from tattr.views.marks import ACCENT, INK, SHARE_AXIS, layered
from tattr.views.palette import Palette
from tattr.views.wording import percent

_CHUNKS = {False: "Running text", True: "Sentences mixed"}
_LEGEND_HEIGHT = 85
"""The room above the means, so that their rows are level with those of the chart beside them."""
_HEADINGS = {
    "source": "Source language",
    "tokens": "Tokens a chunk",
    "mixed": "Chunks",
    "features": "Features",
    "ngrams": "Tag n-grams",
    "accuracy": "Accuracy, %",
    "low": "Low",
    "high": "High",
    "samples": "Samples",
}
_TOOLTIP = [
    alt.Tooltip("series:N", title="Series"),
    *(alt.Tooltip(f"{key}:Q", title=key.title(), format=".1%") for key in ("accuracy", "low", "high")),
    alt.Tooltip("samples:Q", title="Chunks", format=","),
]


def source_name(source: str) -> str:
    return {POOLED: "All, pooled", MIXED: _CHUNKS[True]}.get(source) or language_name(source)


def table(rows: pd.DataFrame) -> pd.DataFrame:
    """Any experiment, under headings in plain words."""
    shown = _named(rows)[[key for key in _HEADINGS if key in rows]]
    shown[["accuracy", "low", "high"]] = (100 * shown[["accuracy", "low", "high"]]).round(1)
    return shown.rename(columns=_HEADINGS)


def languages_lead(rows: pd.DataFrame) -> str:
    means = _paper_means(rows)
    single = means.drop([POOLED, MIXED], errors="ignore").sort_values()
    parts = []
    if len(single):
        best = f"{percent(single.iloc[-1])} for {language_name(single.index[-1])}"
        worst = f"{percent(single.iloc[0])} for {language_name(single.index[0])}"
        parts.append(f"ranges from {worst} to {best}" if len(single) > 1 else f"is {best}")
    if MIXED in means:
        parts.append(f"is {percent(means[MIXED])} with sentences mixed")
    if not parts:
        parts.append(f"is {percent(means[POOLED])} with the languages pooled")
    return f"On average over the paper’s three feature sets, the accuracy {', and '.join(parts)}."


def languages_chart(rows: pd.DataFrame) -> alt.LayerChart:
    """The paper's Table 2."""
    shown = _named(rows)
    base = _series(shown, "features").encode(
        y=alt.Y("source:N", title=None, sort=list(shown["source"].unique()))
        .axis(ticks=False)
        .scale(paddingInner=0.35),
        yOffset=alt.YOffset("series:N", sort=list(shown["features"].unique())),
    )
    axis = alt.X("low:Q", title="Accuracy, with its 95% interval", axis=SHARE_AXIS, scale=_scale(rows))
    rules = base.mark_rule(opacity=0.6, strokeWidth=1.5).encode(x=axis, x2="high:Q")
    points = _points(base, shown["features"]).encode(x="accuracy:Q")
    return layered(rules, points, height=_height(rows))


def means_chart(rows: pd.DataFrame) -> alt.LayerChart:
    """The paper's Figure 1."""
    means = _paper_means(rows)
    shown = pd.DataFrame({"source": means.index.map(source_name), "mean": means, "label": means.map(percent)})
    base = alt.Chart(shown).encode(
        y=alt.Y("source:N", title=None, sort=None).axis(ticks=False),
        x=alt.X("mean:Q", title="Mean of the paper’s three sets", axis=SHARE_AXIS).scale(domain=[0, 1]),
    )
    labels = base.mark_text(align="right", dx=-6, color=INK).encode(text="label:N")
    bars = base.mark_bar(color=ACCENT, opacity=0.45, size=26)
    return layered(bars, labels, height=_height(rows), padding={"top": _LEGEND_HEIGHT, "bottom": 20})


def sizes_lead(rows: pd.DataFrame) -> str:
    series = rows[rows["mixed"] == rows["mixed"].min()].sort_values("tokens")
    short, long = series.iloc[0], series.iloc[-1]
    return (
        f"The accuracy is {percent(long['accuracy'])} on chunks of {long['tokens']:,} tokens, and "
        f"{percent(short['accuracy'])} on chunks of {short['tokens']:,}."
    )


def sizes_chart(rows: pd.DataFrame) -> alt.LayerChart:
    return _curves(
        rows,
        "mixed",
        alt.X("tokens:Q", title="Tokens in a chunk").axis(tickCount=8, grid=False).scale(zero=False),
    )


def ngrams_lead(rows: pd.DataFrame) -> str:
    best = rows.sort_values(["accuracy", "ngrams"], ascending=[False, True]).iloc[0]
    if best["accuracy"] == rows["accuracy"].min():
        return (
            f"The accuracy is {percent(best['accuracy'])}, however many tag n-grams join the function words."
        )
    spread = f"The accuracy ranges from {percent(rows['accuracy'].min())} to {percent(best['accuracy'])}"
    if rows["accuracy"].min() >= best["low"]:
        return f"{spread}, a difference that could be chance."
    return f"{spread}, and is highest with function words and {best['ngrams']} {_tag_runs(best['features'])}."


def ngrams_chart(rows: pd.DataFrame) -> alt.LayerChart:
    axis = alt.Axis(values=sorted(map(int, rows["ngrams"].unique())), grid=False)
    return _curves(
        rows,
        "features",
        alt.X("ngrams:Q", title="Tag n-grams", axis=axis).scale(type="log", nice=False, padding=12),
    )


def _curves(rows: pd.DataFrame, series: str, x: alt.X) -> alt.LayerChart:
    shown = _named(rows)
    base = _series(shown, series).encode(x=x)
    axis = alt.Y("low:Q", title="Accuracy, with its 95% interval", axis=SHARE_AXIS, scale=_scale(rows))
    band = base.mark_area(opacity=0.12).encode(y=axis, y2="high:Q")
    line, points = base.mark_line(), _points(base, shown[series])
    return layered(band, line.encode(y="accuracy:Q"), points.encode(y="accuracy:Q"), height=340)


def _series(shown: pd.DataFrame, series: str) -> alt.Chart:
    colours = Palette(tuple(shown[series].unique())).colours()
    legend = alt.Legend(orient="top", labelLimit=0, columns=2, symbolOpacity=1)
    return alt.Chart(shown.assign(series=shown[series])).encode(
        color=alt.Color("series:N", title=None, scale=colours, legend=legend), tooltip=_TOOLTIP
    )


def _points(base: alt.Chart, series: pd.Series) -> alt.Chart:
    shapes = Palette(tuple(series.unique())).shapes()
    points: alt.Chart = base.mark_point(filled=True, size=70, opacity=1)
    return points.encode(shape=alt.Shape("series:N", title=None, scale=shapes))


def _scale(rows: pd.DataFrame) -> alt.Scale:
    return alt.Scale(domain=[float(rows["low"].min() * 20 // 1 / 20), 1], nice=False)


def _height(rows: pd.DataFrame) -> int:
    return 140 + 13 * len(rows) + 28 * int(rows["source"].nunique())


def _paper_means(rows: pd.DataFrame) -> pd.Series:
    return rows[rows["features"].isin(PAPER_FEATURES)].groupby("source", sort=False)["accuracy"].mean()


def _tag_runs(features: str) -> str:
    return "tag pairs" if features.endswith("2") else "tag triples"


def _named(rows: pd.DataFrame) -> pd.DataFrame:
    def title(features: str) -> str:
        return f"Function words + {_tag_runs(features)}" if "ngrams" in rows else title_of(features)

    names = {"source": source_name, "mixed": _CHUNKS.get, "features": title}
    return rows.assign(**{key: rows[key].map(name) for key, name in names.items() if key in rows})
