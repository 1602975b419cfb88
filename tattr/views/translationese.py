"""Translated or original, in sentences, charts and HTML."""

from html import escape

import altair as alt
import pandas as pd

from tattr.analysis.fingerprints import Evidence
from tattr.analysis.translationese.accuracy import ORIGINAL, TRANSLATED
from tattr.analysis.translationese.verdict import FEWEST_WORDS, SURE, Transfer, Verdict
from tattr.models.evaluation import Evaluation
from tattr.views.accuracy import confusion_cells, interval, model_title
from tattr.views.marks import INK, SHARE_AXIS, layered
from tattr.views.palette import NEUTRAL, Palette
from tattr.views.wording import counted, listed, percent

PALETTE = Palette((ORIGINAL, TRANSLATED))
_UNLIKE = "Unlike the known texts"


def _figure(result: Evaluation) -> str:
    return (
        f"{percent(result.accuracy)} of the time (95% interval {interval(result.low, result.high)}), "
        f"where chance is {percent(result.chance)}"
    )


def lead(result: Evaluation) -> str:
    if result.low <= result.chance:
        return f"The translations can’t reliably be told from the originals: it works {_figure(result)}."
    return f"The model tells a translation from an original {_figure(result)}."


def method(result: Evaluation) -> str:
    care = (
        "Forms of address, the marks of a transcript and repeated sentences are left out."
        if result.protocol.content_apart
        else "As in the paper, one writer can be on both sides of a fold, which flatters the result."
    )
    return (
        f"The model is {model_title(result.features, result.classifier)}. It judged "
        f"{counted(result.samples, 'chunk')} of about {result.protocol.words:,} words, holding out "
        f"{result.held_out} in turn. Each class counts equally. {care}"
    )


def fingerprint_lead(evidence: Evidence) -> str:
    table = evidence.table
    if table.empty:
        return "No feature tells the translations from the originals."
    if not evidence.signed:
        return f"The feature that does most to tell them apart is {table['name'].iloc[0]}."
    translated, original = (
        listed(list(table["name"][(table["translator"] == kind) & (table["weight"] > 0)].head(3)))
        or "nothing"
        for kind in (TRANSLATED, ORIGINAL)
    )
    return f"The translations are given away by {translated}; the originals by {original}."


def uses_html(uses: pd.DataFrame) -> str:
    lines = [
        f'<div style="--colour: {PALETTE.colour(use.by)}; text-align: left"><q>{escape(use.before)}'
        f"<mark>{escape(use.hit)}</mark>{escape(use.after)} "
        f"<cite>{escape(use.work)}, {use.by.lower()}</cite></q></div>"
        for use in uses.itertuples()
    ]
    return (
        f'<div class="tattr-evidence" style="grid-template-columns: 1fr; gap: 0.4rem">{"".join(lines)}</div>'
    )


def source_lead(result: Evaluation) -> str:
    return f"Given a translation, the model names the language that it came from {_figure(result)}."


def source_mistake(result: Evaluation) -> str:
    cells = confusion_cells(result).query("translator != verdict and samples > 0")
    if cells.empty:
        return "No language is ever taken for another."
    worst = cells.loc[cells["samples"].idxmax()]
    return f"The commonest mistake is to take {worst['translator']} for {worst['verdict']}."


def transfer_lead(found: Transfer, other: str) -> str:
    forced = found.forced
    return (
        f"Forced to choose, the model is right about “{other}” {_figure(forced)}. Allowed to say "
        f"“undecided”, it does so for {percent(found.undecided)} of the {counted(forced.samples, 'chunk')}, "
        f"and is wrong about {percent(found.wrong)}."
    )


def verdict_lead(verdict: Verdict, known: str) -> str:
    if verdict.reason == "short":
        return (
            f"Undecided: {counted(verdict.words, 'word')} is too little to go on. It takes at least "
            f"{FEWEST_WORDS}, not counting repeated sentences."
        )
    if verdict.probability is None:
        return (
            f"Undecided: this text is too unlike those in “{known}” for what the model learned there to hold."
        )
    if verdict.reason:
        return (
            f"Undecided: the probability that this is a translation is {percent(verdict.probability)}, and a "
            f"verdict needs {percent(SURE)} one way or the other."
        )
    sureness = percent(min(max(verdict.probability, 1 - verdict.probability), 0.999))
    if verdict.verdict == TRANSLATED:
        return f"This reads as a translation, with a probability of {sureness}."
    return f"This reads as original English, with a probability of {sureness}."


def verdict_note(verdict: Verdict) -> str:
    if verdict.reason == "unlike":
        return "The signs of translation differ by kind of text. Choose a corpus of the same kind as yours."
    known = "The text is in the corpus, so the model learned without its writer. " * verdict.left_out
    clues = f"What weighs most is its use of {listed(verdict.clues)}. " if verdict.clues else ""
    return (
        f"{known}{clues}The probability comes from how the model scored writers that it had not seen, and "
        "takes translations and originals to be equally common."
    )


def verdict_chart(verdict: Verdict) -> alt.LayerChart:
    """Each chunk's probability, along the text."""
    chunks = verdict.chunks
    kind = (
        chunks["probability"].ge(0.5).map({True: TRANSLATED, False: ORIGINAL}).mask(chunks["unlike"], _UNLIKE)
    )
    shown = chunks.assign(at=chunks["words"].cumsum() - chunks["words"] // 2, kind=kind)
    kinds = [ORIGINAL, TRANSLATED, _UNLIKE]
    points = (
        alt.Chart(shown)
        .mark_point(filled=True, size=70, opacity=1)
        .encode(
            x=alt.X("at:Q", title="Words into the text", axis=alt.Axis(tickCount=6, grid=False)).scale(
                domain=[0, int(chunks["words"].sum())], nice=False
            ),
            y=alt.Y("probability:Q", title="Probability of translation", axis=SHARE_AXIS).scale(
                domain=[0, 1]
            ),
            color=alt.Color("kind:N", title=None)
            .scale(domain=kinds, range=[*map(PALETTE.colour, kinds[:2]), NEUTRAL])
            .legend(orient="top"),
            shape=alt.Shape("kind:N", title=None).scale(domain=kinds, range=["circle", "square", "cross"]),
            tooltip=[
                alt.Tooltip("at:Q", title="Word", format=","),
                alt.Tooltip("probability:Q", format=".0%"),
            ],
        )
    )
    even = alt.Chart(pd.DataFrame({"even": [0.5]})).mark_rule(color=INK, opacity=0.4, strokeDash=[4, 4])
    return layered(even.encode(y="even:Q"), points, height=280)
