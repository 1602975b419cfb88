"""Trees and maps, and what they say."""

import altair as alt
import pandas as pd

from tattr.analysis.profiles.clusters import Clusters
from tattr.features.sets import title_of
from tattr.models.delta import DELTAS
from tattr.models.trees import branches
from tattr.views.marks import INK, layered
from tattr.views.palette import NEUTRAL, Palette
from tattr.views.wording import counted, percent

LABEL_WIDTH = 250
ALL_TWINNED = 0.95


def lead(found: Clusters) -> str:
    units = found.units
    nearest = units.iloc[units["nearest"]].reset_index(drop=True)
    same = nearest["translator"] == units["translator"]
    rival = ~same & (nearest["work"] == units["work"]) & (nearest["part"] == units["part"])
    if units["translator"].is_unique:
        return "Each translator has one text here, so this shows only whose is most like whose."
    opening = "on this map, " if found.grouping.kind == "map" else ""
    if found.twinned and found.grouping.shared_content:
        opening += "with shared content left in, "
    elif found.twinned:
        where = (
            ""
            if found.twinned > ALL_TWINNED
            else f" of the {percent(found.twinned)} that has a rival version"
        )
        opening += f"with shared content taken out{where}, "
    fellows = units.groupby("translator")["translator"].transform("size") - 1
    sentence = (
        f"{opening}{same.sum():,} of {counted(len(units), found.unit)} "
        f"{'lies' if same.sum() == 1 else 'lie'} nearest to one by the same translator "
        f"(chance would give about {fellows.sum() / (len(units) - 1):,.0f})"
    )
    if rival.any() and found.twinned:
        sentence += f", and {rival.sum():,} to another’s version of the same text"
    return f"{sentence[0].upper()}{sentence[1:]}."


def method(found: Clusters) -> str:
    grouping, sizes = found.grouping, found.sizes
    distance = DELTAS[grouping.distance].title
    sentence = {
        "tree": f"Ward’s clustering by {distance}, on {sizes[-1]:,} features",
        "consensus": f"The branches found in most of {counted(len(sizes), 'tree')}, with the share that has "
        f"each. They use {distance}, on {sizes[0]:,} to {sizes[-1]:,} features",
        "map": f"The first two principal components of {sizes[-1]:,} features",
    }[grouping.kind] + f" from “{title_of(grouping.features)}”."
    if (found.samples["unit"] < 0).any():
        sentence += f" Only the {len(found.units)} longest texts are drawn."
    if not found.twinned:
        sentence += " No passage has two aligned translations here, so content can’t be taken out."
    elif not grouping.shared_content:
        sentence += " Each passage is measured from the mean of its translations"
        sentence += (
            "."
            if found.twinned > ALL_TWINNED
            else f", but only {percent(found.twinned)} of the text has two."
        )
    return sentence


def labels(found: Clusters) -> pd.Series:
    units = found.units
    part = (f", {found.unit} " + units["part"].astype(str)).where(units["part"] > 0, "")
    return (
        units["translator"]
        + (", " + units["work"] if units["work"].nunique() > 1 or not part.any() else "")
        + part
    )


def clusters_chart(found: Clusters, palette: Palette, *, by_work: bool = False) -> alt.LayerChart:
    """Shapes are translators, and so are colours unless `by_work`. Its selection has `unit`."""
    units = found.units.assign(label=labels(found)).reset_index(names="unit")
    if by_work and units["work"].nunique() == 1 and units["part"].any():
        stop = units["part"].max()
        units["work"] = "Section " + ((units["part"] - 1) * min(stop, 10) // stop + 1).astype(str)
    names = [name for name in palette.translators if name in set(units["translator"])]
    legend = alt.Legend(orient="top", title=None, columns=5, symbolOpacity=1)
    colour = alt.Color("translator:N", scale=palette.colours(names), legend=legend)
    if by_work:
        scheme = alt.Scale(scheme="tableau10" if units["work"].nunique() <= 10 else "tableau20")
        colour = alt.Color("work:N", scale=scheme, sort=None).legend(
            orient="top", title=None, columns=4, labelLimit=140, symbolOpacity=1
        )
        legend = alt.Legend(orient="bottom", title=None, columns=5, symbolFillColor=NEUTRAL, symbolOpacity=1)
    points = (
        alt.Chart()
        .encode(colour, alt.Shape("translator:N", scale=palette.shapes(names), legend=legend))
        .encode(
            tooltip=[alt.Tooltip("label:N", title="Text"), alt.Tooltip("words:Q", title="Words", format=",")]
        )
        .add_params(alt.selection_point("text", fields=["unit"]))
    )
    return (_map if found.grouping.kind == "map" else _tree)(found, units, points)


def units_table(found: Clusters) -> pd.DataFrame:
    names, units = labels(found), found.units
    table = pd.DataFrame({"Text": names, "Words": units["words"], "Nearest": names.array[units["nearest"]]})
    return table.join(units.filter(["x", "y"]).rename(columns={"x": "Component 1", "y": "Component 2"}))


def _map(found: Clusters, units: pd.DataFrame, points: alt.Chart) -> alt.LayerChart:
    few = len(units) <= 30
    x, y = (
        channel(f"{field}:Q", title=f"Component {number} ({percent(share)} of the variance)")
        .scale(padding=45 if few else 10, nice=False)
        .axis(tickCount=6, grid=False)
        for channel, field, number, share in zip((alt.X, alt.Y), "xy", (1, 2), found.variance, strict=True)
    )
    layers = [
        points.mark_point(filled=True, size=130 if few else 40, opacity=1 if few else 0.7, cursor="pointer")
    ]
    if few and not units["part"].any():
        layers.append(alt.Chart().mark_text(color=INK, dy=-14, fontSize=11, limit=150).encode(text="work:N"))
    return layered(*(layer.encode(x, y) for layer in layers), data=units.round(3), height=540)


def _tree(found: Clusters, units: pd.DataFrame, points: alt.Chart) -> alt.LayerChart:
    is_consensus = found.grouping.kind == "consensus"
    rows: dict[int, int] = {}
    lines: list[tuple[float, float, float, float]] = []
    forks = []

    def draw(group: frozenset[int]) -> tuple[float, float]:
        if len(group) == 1:
            return 0, rows.setdefault(min(group), len(rows))
        ends = [draw(branch) for branch in branches(found.tree, group)]
        x = max(end[0] for end in ends) + 1 if is_consensus else found.tree[group]
        lines.extend([(x, ends[0][1], x, ends[-1][1]), *((x, y, x2, y) for x2, y in ends)])
        forks.append((x, (ends[0][1] + ends[-1][1]) / 2, percent(found.tree[group])))
        return forks[-1][:2]

    root, _ = draw(frozenset(range(len(units))))
    reach = max(root, 1e-9)
    x = alt.X("x:Q", title=f"{DELTAS[found.grouping.distance].title}, by Ward’s method").scale(
        domain=[reach, 0], nice=False, padding=8
    )
    x = x.axis(None) if is_consensus else x.axis(grid=False, tickCount=6)
    y = alt.Y("y:Q", axis=None).scale(domain=[len(units) - 0.4, -0.6], nice=False, zero=False)
    leaves = units.assign(x=0.0, y=units["unit"].map(rows))
    layers = [
        alt.Chart(pd.DataFrame(lines, columns=["x", "y", "x2", "y2"]))
        .mark_rule(color=NEUTRAL, strokeWidth=1.3, strokeCap="square", tooltip=None)
        .encode(x, y, x2="x2:Q", y2="y2:Q"),
        points.properties(data=leaves)
        .mark_point(filled=True, size=90, opacity=1, cursor="pointer")
        .encode(x, y),
        alt.Chart(leaves)
        .mark_text(color=INK, align="left", dx=11, fontSize=12, limit=LABEL_WIDTH, cursor="pointer")
        .encode(x, y, text="label:N", tooltip=alt.Tooltip("label:N", title="Text")),
    ]
    if is_consensus:
        layers.append(
            alt.Chart(pd.DataFrame(forks[:-1], columns=["x", "y", "support"]))
            .mark_text(color=INK, align="right", dx=-3, dy=-7, fontSize=10, tooltip=None)
            .encode(x, y, text="support:N")
        )
    return layered(*layers, height=max(17 * len(units), 160) + 100)
