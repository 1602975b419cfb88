"""An attribution's probabilities, fits and strip, as charts."""

from typing import Any

import altair as alt
import pandas as pd

from tattr.analysis.attribution.answer import Attribution
from tattr.views.attribution import probability
from tattr.views.marks import INK, SHARE_AXIS, by_translator, layered, room_above
from tattr.views.palette import NEUTRAL, Palette

MOST_SHOWN = 8
_LINE = 30
_MARGINS = 80


def probabilities_chart(answer: Attribution, palette: Palette) -> alt.LayerChart:
    names = _shown(answer)
    shares = [answer.probabilities[name] for name in names]
    labels = list(map(probability, shares))
    base = alt.Chart(pd.DataFrame({"translator": names, "probability": shares, "label": labels})).encode(
        x=alt.X("probability:Q", title="Probability", axis=SHARE_AXIS).scale(domain=[0, 1.12], nice=False),
        y=alt.Y("translator:N", title=None, sort=names),
    )
    # A full bar in full colour would shout down "undecided" or "none of these".
    bars = base.mark_bar(size=16, opacity=1 if answer.translator else 0.35).encode(
        color=by_translator(names, palette)
    )
    figures = base.mark_text(align="left", dx=5, color=INK).encode(text="label:N")
    return layered(bars, figures, height=_height(names), padding=room_above(19))


def fits_chart(answer: Attribution, palette: Palette) -> alt.LayerChart:
    names, (low, high) = _shown(answer), answer.judgement.band
    fits = [answer.judgement.fits[name] for name in names]
    least, most = min(*fits, low, -0.5) - 0.3, max(*fits, high, 1) + 0.3
    least, most = max(least, -3), min(most, 3)
    scale = alt.Scale(domain=[least, most], nice=False, clamp=True)
    zones = pd.DataFrame(
        [("Ruled out", least, low), ("", low, high), ("Fits", high, most)], columns=["zone", "fit", "to"]
    ).query("fit < to")
    x = alt.X("fit:Q", title="Fit (grey: undecided)", scale=scale, axis=alt.Axis(tickCount=5, grid=False))
    band = alt.Chart(zones[zones["zone"] == ""]).mark_rect(color=NEUTRAL, opacity=0.18).encode(x=x, x2="to:Q")
    words: dict[str, Any] = {"y": -2, "baseline": "bottom", "color": INK, "fontSize": 12}
    captions = [
        alt.Chart(zones[zones["zone"] == "Ruled out"]).mark_text(align="left", x=0, **words),
        alt.Chart(zones[zones["zone"] == "Fits"]).mark_text(align="right", x="width", **words),
    ]
    y = alt.Y("translator:N", title=None, axis=alt.Axis(grid=True)).scale(domain=names)
    points = (
        alt.Chart(pd.DataFrame({"translator": names, "fit": fits}))
        .mark_point(filled=True, size=150, opacity=1)
        .encode(
            x=x,
            y=y,
            color=by_translator(names, palette),
            shape=alt.Shape("translator:N", scale=palette.shapes(names), legend=None),
            tooltip=["translator:N", alt.Tooltip("fit:Q", format=".2f")],
        )
    )
    own_works = (
        alt.Chart(answer.held_out.loc[answer.held_out["translator"].isin(names), ["translator", "fit"]])
        .mark_tick(opacity=0.6, size=16, thickness=1.5)
        .encode(x=x, y=y, color=by_translator(names, palette))
    )
    return layered(
        band,
        *(each.encode(text="zone:N") for each in captions),
        own_works,
        points,
        height=_height(names),
        padding=room_above(5),
    )


def strip_chart(answer: Attribution, palette: Palette, start: int | None = None) -> alt.LayerChart:
    """A lane for each translator, filled by their probability. `start` is that of the cell to outline."""
    names = _shown(answer)
    cells = answer.strip[answer.strip["translator"].isin(names)]
    cells = cells.assign(to=cells["words_before"] + cells["words"])
    scale = alt.Scale(domain=[0, answer.judgement.words], nice=False)
    x = alt.X("words_before:Q", title="Words from the beginning", scale=scale, axis=alt.Axis(grid=False))
    lanes = (
        alt.Chart(cells[["start", "words_before", "to", "translator", "probability"]])
        .mark_rect(cursor="pointer")
        .encode(
            x=x,
            x2="to:Q",
            y=alt.Y("translator:N", title=None).scale(domain=names, paddingInner=0.12),
            color=by_translator(names, palette),
            opacity=alt.Opacity("probability:Q", legend=None).scale(domain=[0, 1], range=[0.05, 1]),
            tooltip=[
                "translator:N",
                alt.Tooltip("probability:Q", format=".0%"),
                alt.Tooltip("words_before:Q", title="from word", format=","),
            ],
        )
        .add_params(alt.selection_point("cell", fields=["start"]))
    )
    chosen = cells.loc[cells["start"] == start, ["words_before", "to"]].head(1)
    outline = alt.Chart(chosen).mark_rect(filled=False, stroke=INK, strokeWidth=2).encode(x=x, x2="to:Q")
    turns = pd.DataFrame({"words_before": [segment.words_before for segment in answer.segments[1:]]})
    rules = alt.Chart(turns).mark_rule(color=INK, strokeDash=[4, 3], strokeWidth=2).encode(x=x)
    layers = [layer for layer, rows in ((outline, chosen), (rules, turns)) if len(rows)]
    return layered(lanes, *layers, height=_LINE * len(names) + 60)


def _shown(answer: Attribution) -> list[str]:
    """The likeliest, in the corpus's order."""
    likeliest = sorted(answer.probabilities, key=answer.probabilities.__getitem__)[-MOST_SHOWN:]
    return [name for name in answer.probabilities if name in likeliest]


def _height(names: list[str]) -> int:
    return _LINE * len(names) + _MARGINS
