"""Accuracy in sentences and charts."""

from dataclasses import replace
from math import ceil, floor

import altair as alt
import pandas as pd

from tattr.analysis.accuracy.paper import PaperTable
from tattr.analysis.accuracy.verdicts import FIFTHS
from tattr.datasets.folds import SHUFFLED, TEST_CORPUS
from tattr.datasets.protocol import DEFAULT_WORDS, PUBLISHED
from tattr.features.sets import title_of
from tattr.models.classifiers import CLASSIFIERS
from tattr.models.evaluation import Evaluation
from tattr.views.caveats import caveats, mostly_missed
from tattr.views.marks import ACCENT, INK, SHARE_AXIS, layered, wrapped
from tattr.views.palette import Palette
from tattr.views.wording import counted, percent, some_of

MOST_WORKS = 12


def interval(low: float, high: float) -> str:
    """Rounded outwards, and to tenths only where both ends are near the top of the scale."""
    steps = 10 if low >= 0.95 else 1
    return f"{floor(round(low * 100 * steps, 6)) / steps:g}–{ceil(round(high * 100 * steps, 6)) / steps:g}%"


def model_title(features: str, classifier: str) -> str:
    return f"“{title_of(features)}” with “{CLASSIFIERS[classifier].title}”"


def success(result: Evaluation) -> str:
    return (
        f"{percent(result.accuracy)} of the time (95% interval {interval(result.low, result.high)}), "
        f"where chance is {percent(result.chance)}"
    )


def lead(result: Evaluation) -> str:
    claim = f"on text it has not seen, the model names the right {result.terms.label} {success(result)}"
    return " ".join([f"{_answer(result)}: {claim}.", *caveats(result)])


def _answer(result: Evaluation) -> str:
    tested = result.verdicts["label"].unique()
    if len(tested) == 1:  # always naming them would score 100%
        return f"Only {tested[0]} was tested"
    if result.low <= result.chance:
        return "Not reliably" if result.high > result.chance else "Not this way"
    is_high = result.accuracy >= (3 + result.chance) / 4
    return "Yes" if is_high and not mostly_missed(result) else "Partly"


def method(result: Evaluation) -> str:
    return f"{procedure(result)} The interval is for {interval_scope(result)}."


def procedure(result: Evaluation) -> str:
    protocol, terms = result.protocol, result.terms
    size = (
        f"about {protocol.words or DEFAULT_WORDS:,} words"
        if protocol.aligned_samples or protocol.words
        else "a chapter or about 5,000 characters"
    )
    held_out = f"holding out {result.held_out} in turn"
    if result.held_out == TEST_CORPUS:
        held_out = "after learning from the other texts"
    return (
        f"The model is {model_title(result.features, result.classifier)}. It judged "
        f"{counted(result.samples, terms.sample)} of {size}, {held_out}."
        + (f" Each {terms.label} counts equally." if protocol.balance_classes else "")
    )


def interval_scope(result: Evaluation) -> str:
    """What the held-out groups are a sample of."""
    groups = result.verdicts.groupby("work")["group"].nunique()
    if result.held_out == SHUFFLED or (groups > 1).all():
        return f"further passages of the same {'work' if len(groups) == 1 else 'works'}, not for other works"
    if (groups > 1).any():
        return "further works like these or, where a translator has only one, further passages of it"
    return f"further works like these {len(groups):,}"


def confusion_cells(result: Evaluation) -> pd.DataFrame:
    """`label`, `verdict`, `samples` and their `share` of the class's."""
    cells = result.confusion().rename_axis(index="label", columns="verdict").stack()
    table = cells.rename("samples").reset_index()
    return table.assign(share=table["samples"] / table.groupby("label")["samples"].transform("sum"))


def cell_title(translator: str, verdict: str) -> str:
    return f"{translator}, rightly named" if translator == verdict else f"{translator}, taken for {verdict}"


def confusion_lead(result: Evaluation) -> str:
    cells = confusion_cells(result).query("label != verdict and samples > 0")
    if cells.empty:
        return f"No tested {result.terms.sample} is given to the wrong {result.terms.label}."
    worst = cells[cells["samples"] == cells["samples"].max()]
    mistakes = some_of([f"{row.label} for {row.verdict}" for row in worst.itertuples()])
    size = counted(worst["samples"].iloc[0], result.terms.sample)
    if len(worst) == 1:
        return f"The commonest mistake is to take {mistakes}: {size}."
    return f"The commonest mistakes are to take {mistakes}: {size} each."


def confusion_chart(result: Evaluation, palette: Palette) -> alt.LayerChart:
    """Its selection has `label` and `verdict`."""
    cells = confusion_cells(result)
    names, truth = list(cells["verdict"].unique()), result.terms.truth
    base = alt.Chart(
        cells.assign(shade=(0.2 + 0.45 * cells["share"]).where(cells["samples"] > 0, 0.04))
    ).encode(
        x=alt.X("verdict:N", title="The model’s verdict", sort=names, scale=_gaps(0.04)).axis(
            orient="top",
            labelAngle=0 if len(names) < 6 else -40,
            ticks=False,
            domain=False,
            labelOverlap=False,
            labelExpr=wrapped(14),
        ),
        y=alt.Y("label:N", title=truth, sort=names, scale=_gaps(0.07)).axis(ticks=False, domain=False),
        tooltip=[
            alt.Tooltip("label:N", title=truth),
            alt.Tooltip("verdict:N", title="Verdict"),
            alt.Tooltip("samples:Q", title=f"{result.terms.sample.title()}s"),
            alt.Tooltip("share:Q", title="Share", format=".1%"),
        ],
    )
    boxes = base.mark_rect(cornerRadius=4, cursor="pointer").encode(
        color=alt.Color("verdict:N", scale=palette.colours(names), legend=None),
        opacity=alt.Opacity("shade:Q", scale=None),
    )
    numbers = base.mark_text(color=INK, fontSize=15, cursor="pointer").encode(
        text=alt.Text("samples:Q", format=",")
    )
    choice = alt.selection_point("cell", fields=["label", "verdict"])
    return layered(boxes.add_params(choice), numbers, height=max(260, 34 * len(names) + 90))


def works_lead(works: pd.DataFrame) -> str:
    lowest = works[works["accuracy"] == works["accuracy"].min()]
    worst = lowest.loc[lowest["samples"].idxmax()]
    if worst["accuracy"] == 1:
        return "Every tested part is judged without a mistake."
    part = f"the {worst['work'].lower()}" if worst["work"] in FIFTHS else f"“{worst['work']}”"
    return (
        f"The lowest score is for {part} by {worst['translator']}: "
        f"{worst['right']:,} of {counted(worst['samples'], 'sample')} right."
        + (f" It is tied with {counted(len(lowest) - 1, 'other')}." if len(lowest) > 1 else "")
    )


def works_chart(works: pd.DataFrame, palette: Palette) -> alt.LayerChart:
    """Of many works, only the hardest."""
    hardest = works.groupby("work", sort=False)["accuracy"].min().nsmallest(MOST_WORKS).index
    works = works[works["work"].isin(hardest)]
    names = sorted(works["translator"].unique(), key=str.casefold)
    base = alt.Chart(works).encode(
        y=alt.Y("work:N", title=None, sort=list(works["work"].unique()), scale=_gaps(0.4)).axis(
            ticks=False, labelFlush=False, labelLimit=160
        ),
        yOffset=alt.YOffset("translator:N", sort=names)
        if works["work"].duplicated().any()
        else alt.Undefined,
        color=alt.Color("translator:N", scale=palette.colours(names), title=None).legend(orient="top"),
        tooltip=[
            alt.Tooltip("work:N", title="Work"),
            alt.Tooltip("translator:N", title="Translator"),
            alt.Tooltip("right:Q", title="Right"),
            alt.Tooltip("samples:Q", title="Samples"),
        ],
    )
    least = max(0.0, (works["low"].min() * 10 // 1) / 10)
    axis = alt.X("low:Q", title="Accuracy, with its 95% interval", axis=SHARE_AXIS).scale(domain=[least, 1])
    points = base.mark_point(filled=True, size=70, opacity=1).encode(
        x="accuracy:Q", shape=alt.Shape("translator:N", scale=palette.shapes(names), title=None)
    )
    rules = base.mark_rule(opacity=0.6, strokeWidth=1.5).encode(x=axis, x2="high:Q")
    return layered(rules, points, height=max(260, len(hardest) * (10 * len(names) + 16) + 90))


def grid_lead(cells: pd.DataFrame) -> str:
    """It names no winner, because the best of many models is partly the luckiest."""
    accuracies = cells["accuracy"].dropna()
    if len(accuracies) < 2:
        return "Each row is a kind of feature, and each column a way to learn from it."
    return (
        f"The {len(accuracies)} models tried range from {percent(accuracies.min())} to "
        f"{percent(accuracies.max())}, with a median of {percent(accuracies.median())}. The best of so many "
        "is flattered by luck, so report a model that you chose before looking."
    )


def grid_chart(cells: pd.DataFrame, chosen: tuple[str, str] | None = None) -> alt.LayerChart:
    """A heat map, with the `chosen` model framed. Its selection has `features` and `classifier`."""
    done, has_paper = cells["accuracy"].notna(), bool(cells["paper"].notna().any())
    above_chance = ((cells["accuracy"] - cells["chance"]) / (1 - cells["chance"])).clip(0, 1)
    shown = cells[["features", "classifier"]].assign(
        row=cells["features"].map(title_of),
        column=cells["classifier"].map(lambda name: CLASSIFIERS[name].title),
        figure=cells["accuracy"].map(percent).where(done, ""),
        interval=[interval(row.low, row.high) if pd.notna(row.low) else "" for row in cells.itertuples()],
        paper=cells["paper"].map("paper {:.1%}".format).where(cells["paper"].notna(), ""),
        # Cubed, because most models crowd the top of the scale.
        shade=(0.07 + 0.58 * above_chance**3).fillna(0.04),
        frame=[int(cell == chosen) for cell in zip(cells["features"], cells["classifier"], strict=True)],
    )
    columns = list(shown["column"].unique())
    base = alt.Chart(shown).encode(
        x=alt.X("column:N", title=None, sort=columns, scale=_gaps(0.04)).axis(
            orient="top", labelAngle=0, ticks=False, domain=False, labelExpr=wrapped(12), labelPadding=20
        ),
        y=alt.Y("row:N", title=None, sort=list(shown["row"].unique()), scale=_gaps(0.09)).axis(
            ticks=False, domain=False, labelLimit=260
        ),
        tooltip=[
            alt.Tooltip("row:N", title="Features"),
            alt.Tooltip("column:N", title="Classifier"),
            alt.Tooltip("figure:N", title="Accuracy"),
            alt.Tooltip("interval:N", title="95% interval"),
        ],
    )
    boxes = base.mark_rect(color=ACCENT, stroke=INK, strokeWidth=2, cornerRadius=3, cursor="pointer").encode(
        fillOpacity=alt.FillOpacity("shade:Q", scale=None),
        strokeOpacity=alt.StrokeOpacity("frame:Q", scale=None),
    )
    lines = [("figure", 13, True), ("interval", 10.5, False)]
    if has_paper:
        lines.append(("paper", 10.5, True))
    texts = [
        base.mark_text(
            color=INK,
            fontSize=size,
            fontWeight=600 if bold else 400,
            dy=13 * place - 6.5 * (len(lines) - 1),
            cursor="pointer",
        ).encode(text=f"{field}:N")
        for place, (field, size, bold) in enumerate(lines)
    ]
    choice = alt.selection_point("model", fields=["features", "classifier"])
    height = (13 * len(lines) + 11) * shown["row"].nunique() + 50
    return layered(boxes.add_params(choice), *texts, height=height)


def paper_sentence(result: Evaluation, table: PaperTable) -> str:
    source = f"Table {table.number} of Caballero, Calvo and Batyrshin (2021)"
    figure = table.accuracy.get((result.features, result.classifier))
    if figure is None:
        return f"{source} has these texts, but not this model. Its figures are in the heat map below."
    own_settings = replace(result.protocol, marker_rule=PUBLISHED.marker_rule) == PUBLISHED
    return (
        f"{source} gives {figure:.1%} for this model{'' if own_settings else ', with its own settings'}; "
        f"Tattr gets {result.accuracy:.1%}."
    )


def _gaps(share: float) -> alt.Scale:
    return alt.Scale(paddingInner=share, paddingOuter=0.03)
