"""Colours and shapes that colour-blind readers can tell apart, on light and dark backgrounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import altair as alt

# Okabe and Ito's colours, without the black and the yellow, then three of Paul Tol's.
COLOURS = ("#1f83c4", "#d55e00", "#009e73", "#cc79a7", "#c99200", "#56b4e9", "#aa4499", "#999933", "#8c8c8c")
SHAPES = (
    "circle",
    "square",
    "triangle-up",
    "diamond",
    "cross",
    "triangle-down",
    "triangle-right",
    "triangle-left",
)
NEUTRAL = "#8a8f98"


@dataclass(frozen=True)
class Palette:
    """A translator's colour comes from their place in the whole corpus, so it is the same on every page."""

    translators: tuple[str, ...]

    def colour(self, translator: str) -> str:
        return dict(zip(self.translators, cycle(COLOURS))).get(translator, NEUTRAL)

    def colours(self, shown: Sequence[str] | None = None) -> "alt.Scale":
        import altair as alt

        names = list(shown or self.translators)
        return alt.Scale(domain=names, range=[self.colour(name) for name in names])

    def shapes(self, shown: Sequence[str] | None = None) -> "alt.Scale":
        import altair as alt

        shape = dict(zip(self.translators, cycle(SHAPES)))
        names = list(shown or self.translators)
        return alt.Scale(domain=names, range=[shape.get(name, SHAPES[0]) for name in names])
