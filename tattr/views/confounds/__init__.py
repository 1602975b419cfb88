"""Confounders and controls, in sentences, tables and charts."""

import altair as alt
import pandas as pd
from markupsafe import Markup

from tattr.analysis.confounds import Diagram, PermutationTest
from tattr.features.sets import FEATURE_SETS, set_names, title_of
from tattr.models.confounders import Status, Trust
from tattr.views.accuracy import interval
from tattr.views.marks import ACCENT, INK, SHARE_AXIS, WARNING, layered
from tattr.views.palette import NEUTRAL
from tattr.views.templates import Macros
from tattr.views.wording import counted, listed, percent

ENOUGH = 0.95
SIGNIFICANT = 0.05
_HTML = Macros("confounds")
_SIGNS = {Status.CONTROLLED: "✓", Status.OPEN: "⚠", Status.UNCHECKED: "?"}
_TRUST_SIGNS: dict[str, str] = {Trust.SOUND: "✓", Trust.CARE: "?", Trust.DOUBTFUL: "⚠"}
_DESIGNS = {
    (True, True): "both parallel and contemporaneous",
    (True, False): "parallel but not contemporaneous",
    (False, True): "contemporaneous but not parallel",
    (False, False): "neither parallel nor contemporaneous",
    (True, None): "parallel, but its years are not known",
    (False, None): "not parallel, and its years are not known",
    (None, True): "contemporaneous, but may not be parallel",
    (None, False): "not contemporaneous, and may not be parallel",
    (None, None): "not known to be parallel or contemporaneous",
}
DESIGN_MEANING = (
    "Parallel translations render the same passages; contemporaneous ones date from the same time. "
    "Every cause in the diagram shapes the features, but misleads only if it also goes with the translator."
)


def lead(diagram: Diagram) -> str:
    design = f"This corpus is {_DESIGNS[diagram.parallel, diagram.contemporaneous]}"
    if left_open := diagram.named(Status.OPEN):
        return f"{design}: what looks like style may partly be {listed(left_open, 'or')}."
    if unchecked := diagram.named(Status.UNCHECKED):
        return f"{design}: no rival explanation was found, but {listed(unchecked)} could not be checked."
    return f"{design}: the texts show no sign of six rival explanations for a difference."


def reasons_html(diagram: Diagram) -> Markup:
    return _HTML.reasons(diagram.confounders, _SIGNS)


def steps_html(ladder: pd.DataFrame) -> Markup:
    return _HTML.steps(ladder)


def trust_lead(diagram: Diagram, features: str) -> str:
    chosen = diagram.trust[diagram.trust["set"].isin(set_names(features))]
    verdict = {
        Trust.SOUND: "are swayed by nothing that Tattr found here",
        Trust.CARE: "should be used with care",
        Trust.DOUBTFUL: "are in doubt",
    }[max(chosen["trust"], key=list(Trust).index)]
    return f"The features you chose, “{title_of(features)}”, {verdict}. {_danger(chosen)}".strip()


def trust_table(diagram: Diagram) -> pd.DataFrame:
    """A row for each family of feature sets, the soundest first."""
    rows = []
    for trust in Trust:
        for family, sets in diagram.trust[diagram.trust["trust"] == trust].groupby("family", sort=False):
            titles = ", ".join(FEATURE_SETS[name].title for name in sets["set"])
            rows.append(
                (family, titles, trust.capitalize(), f"{sets['nature'].iloc[0]} {_danger(sets)}".strip())
            )
    return pd.DataFrame(rows, columns=["Family", "Feature sets", "Verdict", "Why"])


def trust_html(diagram: Diagram) -> Markup:
    return _HTML.trust(trust_table(diagram), _TRUST_SIGNS)


def _danger(sets: pd.DataFrame) -> str:
    left_open, unchecked, flags = (
        list(dict.fromkeys(sets[column].sum())) for column in ("open", "unchecked", "flags")
    )
    sentences = [f"Here they may reflect {listed(left_open, 'or')}."] if left_open else []
    if unchecked:
        sentences.append(f"{listed(unchecked).capitalize()} could not be checked.")
    if flags:
        sentences.append(f"Fingerprints may flag some for {listed(flags, 'or')}.")
    return " ".join(sentences)


def ladder_lead(ladder: pd.DataFrame) -> str:
    first, last = ladder.iloc[0], ladder.iloc[-1]
    start = "under the published protocol" if first["step"] == "As published" else "with content not held out"
    ends = (
        f"This model gets {percent(first['accuracy'])} {start}, "
        f"and {percent(last['accuracy'])} with every control."
    )
    if not (ladder["change"].abs() >= 0.005).any():
        return f"{ends} No step moves it by as much as half a point."
    place = ladder["change"].abs().argmax()
    before, most = ladder.iloc[place - 1], ladder.iloc[place]
    apart = most["low"] > before["high"] or most["high"] < before["low"]
    return (
        f"{ends} No step moves it more than “{most['step']}”: {_points(most['change'])} points"
        f"{'' if apart else ', which may be noise'}."
    )


def ladder_chart(ladder: pd.DataFrame) -> alt.LayerChart:
    shown = ladder.assign(
        figure=[
            percent(row.accuracy) + ("" if pd.isna(row.change) else f"  ({_points(row.change)})")
            for row in ladder.itertuples()
        ],
        interval=list(map(interval, ladder["low"], ladder["high"])),
        order=range(len(ladder)),
    ).drop(columns="change")
    steps = alt.Y("step:N", title=None, sort=list(ladder["step"]))
    base = alt.Chart(shown).encode(
        y=steps.axis(ticks=False, domain=False, labelLimit=220, labelFontSize=13, labelFlush=False),
        tooltip=[
            alt.Tooltip("meaning:N", title="Control"),
            alt.Tooltip("figure:N", title="Accuracy"),
            alt.Tooltip("interval:N", title="95% interval"),
        ],
    )
    axis = alt.X("accuracy:Q", title="Accuracy, with its 95% interval", axis=SHARE_AXIS)
    axis = axis.scale(domain=[ladder["low"].min() * 20 // 1 / 20, 1])
    return layered(
        base.mark_line(color=NEUTRAL, strokeWidth=1).encode(x=axis, order="order:Q"),
        base.mark_rule(color=ACCENT, opacity=0.45, strokeWidth=5).encode(x="low:Q", x2="high:Q"),
        base.mark_circle(color=ACCENT, opacity=1, size=110).encode(x="accuracy:Q"),
        base.mark_text(color=INK, align="left", x="width", dx=14, fontSize=13).encode(text="figure:N"),
        height=38 * len(ladder) + 50,
    )


def _points(change: float) -> str:
    return f"{change * 100:+.1f}".replace("-", "−") if abs(change) >= 0.0005 else "0.0"


def permutation_lead(test: PermutationTest) -> str:
    if not len(test.shuffled):
        return "There are too few works to shuffle, so luck can’t be tested."
    namings = counted(len(test.shuffled), "wrong naming")
    tally = f"{test.as_good or 'none'} of {namings} did as well (p\u00a0=\u00a0{test.p:.2g})"
    if test.least_p > SIGNIFICANT:
        return f"There are too few works to rule out luck: {tally}, and p can’t go below {test.least_p:.2g}."
    return f"{'It is unlikely to be luck' if test.p <= SIGNIFICANT else 'It could be luck'}: {tally}."


def permutation_method(test: PermutationTest) -> str:
    swaps = {
        "works": ["Rival translations of a work swap names as wholes."],
        "stretches": [
            "Rival translations swap names a tenth of a work at a time, since the works are few. So the test "
            "shows that these texts differ, and not that other works would."
        ],
    }.get(test.twins, [])
    if test.lone_works > 1:
        swaps.append(f"The {test.lone_works:,} works that have one translator swap names with one another.")
    if test.least_p > SIGNIFICANT:
        swaps.append("Add more works by each translator.")
    return " ".join(swaps)


def permutation_chart(test: PermutationTest) -> alt.LayerChart:
    bins = pd.Series(test.shuffled * 50).round().div(50).value_counts().rename_axis("accuracy")
    tally = bins.reset_index(name="namings").eval("low = accuracy - 0.009\nhigh = accuracy + 0.009")
    axis = alt.X("low:Q", title="Accuracy", axis=SHARE_AXIS).scale(domain=[0, 1], clamp=True)
    bars = (
        alt.Chart(tally)
        .mark_bar(color=NEUTRAL)
        .encode(
            axis,
            alt.Y("namings:Q", title="Wrong namings").axis(tickCount=min(5, int(bins.max())), format="d"),
            x2="high:Q",
            y2=alt.datum(0),
        )
        .encode(
            tooltip=[
                alt.Tooltip("accuracy:Q", title="Accuracy", format=".0%"),
                alt.Tooltip("namings:Q", title="Namings"),
            ]
        )
    )
    truth = alt.Chart(pd.DataFrame({"accuracy": [test.accuracy]})).encode(x="accuracy:Q")
    high = test.accuracy > 0.5
    label = truth.mark_text(
        color=INK,
        align="right" if high else "left",
        dx=-6 if high else 6,
        y=-8,
        fontSize=13,
        text=f"True names: {percent(test.accuracy)}",
    )
    return layered(bars, truth.mark_rule(color=WARNING, strokeWidth=2), label, height=260)


def length_lead(lengths: pd.DataFrame) -> str:
    """The row is never the best of several, which would be partly luck."""
    enough = lengths[(lengths["accuracy"] >= ENOUGH)[::-1].cummin()[::-1]]
    row = lengths.iloc[-1] if enough.empty else enough.iloc[0]
    figure = f"{percent(row['accuracy'])} (95% interval: {interval(row['low'], row['high'])})"
    if len(enough) < 2:
        return f"The longest samples tried, of about {row['words']:,.0f} words, give an accuracy of {figure}."
    return (
        f"Samples of about {row['words']:,.0f} words give an accuracy of {figure}, "
        f"and no longer length that was tried gives under {ENOUGH:.0%}."
    )


def length_chart(lengths: pd.DataFrame) -> alt.LayerChart:
    shown = lengths.assign(
        figure=lengths["accuracy"].map(percent), interval=list(map(interval, lengths["low"], lengths["high"]))
    )
    words = alt.X("words:Q", title="Words in a sample").scale(type="log", nice=False, padding=22)
    base = alt.Chart(shown).encode(
        x=words.axis(values=lengths["words"].tolist(), format=",", grid=False),
        tooltip=[
            alt.Tooltip("figure:N", title="Accuracy"),
            alt.Tooltip("interval:N", title="95% interval"),
            alt.Tooltip("samples:Q", title="Samples", format=","),
        ],
    )
    height = alt.Y("low:Q", title="Accuracy, with its 95% interval", axis=SHARE_AXIS)
    return layered(
        base.mark_area(color=ACCENT, opacity=0.18).encode(
            height.scale(domain=[lengths["low"].min() * 20 // 1 / 20, 1]), y2="high:Q"
        ),
        base.mark_line(color=ACCENT).encode(y="accuracy:Q"),
        base.mark_circle(color=ACCENT, opacity=1, size=70).encode(y="accuracy:Q"),
        base.mark_text(color=INK, dy=-12, fontSize=12).encode(y="accuracy:Q", text="figure:N"),
        height=260,
    )
