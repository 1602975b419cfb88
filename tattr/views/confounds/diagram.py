"""The causal diagram of a corpus: the paths by which a translator's name can reach the counts."""

import altair as alt
import pandas as pd

from tattr.analysis.confounds import Diagram
from tattr.models.confounders import Status
from tattr.views.marks import ACCENT, INK, WARNING, layered
from tattr.views.palette import NEUTRAL

_COLOURS = {Status.CONTROLLED: NEUTRAL, Status.OPEN: WARNING, Status.UNCHECKED: NEUTRAL}
_DASHES = {"solid": [1, 0], "dashed": [4, 4]}
# The left and right edges of the three columns of boxes, in hundredths of the width.
_TRANSLATOR, _CAUSE, _COUNTS = (0, 17), (31, 69), (84, 100)


def diagram_chart(diagram: Diagram) -> alt.LayerChart:
    """Each cause shapes the counts. It confounds only if it also goes with the translator."""
    causes = [("Style", "what we are after", ACCENT, "solid", True)] + [
        (
            each.name.capitalize(),
            each.status.value,
            _COLOURS[each.status],
            "dashed" if each.status is Status.UNCHECKED else "solid",
            each.status is not Status.CONTROLLED,
        )
        for each in diagram.confounders
    ]
    middle = (len(causes) - 1) / 2
    boxes = [(*_TRANSLATOR, middle, "Translator", "", ACCENT, "solid")]
    boxes.append((*_COUNTS, middle, "Features", "", ACCENT, "solid"))
    paths, heads = [], []
    for row, (name, status, colour, dash, goes_with) in enumerate(causes):
        boxes.append((*_CAUSE, row, name, status, colour, dash))
        near = middle + (row - middle) * 0.16
        ends: list[tuple[float, ...]] = [(_CAUSE[1], row, _COUNTS[0] - 1.2, near)]
        if goes_with:
            ends.append((_TRANSLATOR[1], near, _CAUSE[0], row))
        for x, y, x2, y2 in ends:
            weight = 2.2 if goes_with and dash == "solid" else 1.1
            # Four points make a curve that leaves and arrives level.
            corners = [(x, y), ((x + x2) / 2, y), ((x + x2) / 2, y2), (x2, y2)]
            paths += [(f"{row} {x}", step, *at, colour, dash, weight) for step, at in enumerate(corners)]
        heads.append((_COUNTS[0] - 1.2, near, colour))
    heads.append((_CAUSE[0] - 1, 0, ACCENT))

    nodes = pd.DataFrame(boxes, columns=["x", "x2", "y", "name", "status", "colour", "dash"])
    reach = nodes["status"].map(lambda status: 0.41 if status else 0.62)
    nodes = nodes.assign(
        top=nodes["y"] - reach, bottom=nodes["y"] + reach, centre=nodes[["x", "x2"]].mean(axis=1)
    )
    nodes["name_y"] = nodes["y"] - 0.14 * (nodes["status"] != "")
    across = alt.Scale(domain=[0, 100], nice=False)
    down = alt.Scale(domain=[len(causes) - 0.5, -0.5], nice=False, zero=False)

    def x_at(field: str) -> alt.X:
        return alt.X(f"{field}:Q", scale=across, axis=None)

    def y_at(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", scale=down, axis=None)

    colour_of = alt.Color("colour:N", scale=None)
    dash_of = alt.StrokeDash("dash:N", legend=None).scale(domain=list(_DASHES), range=list(_DASHES.values()))
    outline = alt.ExprRef(f"{_DASHES}[datum.dash]")
    lines = pd.DataFrame(paths, columns=["path", "step", "x", "y", "colour", "dash", "weight"])
    layers = [
        alt.Chart(lines)
        .mark_line(interpolate="basis", tooltip=None)
        .encode(x_at("x"), y_at("y"), colour_of, dash_of, alt.StrokeWidth("weight:Q", scale=None))
        .encode(detail="path:N", order="step:Q"),
        alt.Chart(pd.DataFrame(heads, columns=["x", "y", "colour"]))
        .mark_point(shape="triangle-right", filled=True, size=70, opacity=1, tooltip=None)
        .encode(x_at("x"), y_at("y"), colour_of),
        alt.Chart(nodes)
        .mark_rect(cornerRadius=6, fillOpacity=0.14, strokeWidth=1.4, strokeDash=outline, tooltip=None)
        .encode(x_at("x"), y_at("top"), colour_of, alt.Stroke("colour:N", scale=None))
        .encode(x2="x2:Q", y2="bottom:Q"),
        alt.Chart(nodes)
        .mark_text(color=INK, fontSize=14, fontWeight=600, tooltip=None)
        .encode(x_at("centre"), y_at("name_y"), text="name:N"),
        alt.Chart(nodes)
        .mark_text(color=INK, fontSize=12, dy=10, tooltip=None)
        .encode(x_at("centre"), y_at("y"), text="status:N"),
    ]
    return layered(*layers, height=54 * len(causes))
