"""Translated or original, in sentences, charts and HTML."""

from html import escape

import altair as alt
import pandas as pd

from tattr.analysis.fingerprints import Evidence
from tattr.analysis.translationese.accuracy import ORIGINAL, TRANSLATED
from tattr.analysis.translationese.material import UNKNOWN, Document
from tattr.analysis.translationese.verdict import FEWEST_WORDS, SURE, UNDECIDED, Transfer, Verdict
from tattr.corpus.columns import language_name
from tattr.models.evaluation import Evaluation
from tattr.views.accuracy import confusion_cells, interval, model_title
from tattr.views.fingerprints import weights_chart
from tattr.views.marks import ACCENT, INK, SHARE_AXIS, WARNING, layered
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
    first = table[table["weight"] > 0].groupby("translator")["name"].first()
    translated, original = (first.get(kind, "nothing") for kind in (TRANSLATED, ORIGINAL))
    return f"The strongest sign of a translation is {translated}; of an original, {original}."


def fingerprint_chart(evidence: Evidence, kind: str | None) -> alt.LayerChart:
    """The Fingerprints page's bars, with classes where it has translators."""
    chart = weights_chart(evidence, kind, PALETTE)
    for layer in chart.layer:
        layer.encoding.tooltip = [
            alt.Tooltip("name:N", title="Feature"),
            alt.Tooltip("count:Q", title="Uses", format=","),
            alt.Tooltip("rate:Q", title="Per 10,000 words", format=",.1f"),
            alt.Tooltip("others:Q", title="In the other class", format=",.1f"),
        ]
    return chart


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
    return f"Forced to choose, the model is right about “{other}” {_figure(found.forced)}."


def transfer_note(found: Transfer) -> str:
    return (
        f"It judged {counted(found.forced.samples, 'chunk')}. Allowed to say “undecided”, as it is when you "
        f"give it a text, it says so {percent(found.undecided)} of the time and is wrong "
        f"{percent(found.wrong)} of the time."
    )


def transfer_chart(found: Transfer) -> alt.LayerChart:
    answers = ["Right", UNDECIDED, "Wrong"]
    shares = {
        "Forced to choose": [found.forced.accuracy, 0, 1 - found.forced.accuracy],
        "May be undecided": [1 - found.undecided - found.wrong, found.undecided, found.wrong],
    }
    rows = pd.DataFrame(shares, index=answers).melt(var_name="rule", value_name="share", ignore_index=False)
    rows = rows.reset_index(names="answer")
    rows["end"] = rows.groupby("rule")["share"].cumsum()
    rows = rows.assign(
        start=rows["end"] - rows["share"],
        middle=rows["end"] - rows["share"] / 2,
        label=(rows["answer"] + " " + rows["share"].map(percent)).where(rows["share"] >= 0.12, ""),
    )
    base = alt.Chart(rows).encode(
        y=alt.Y("rule:N", title=None, sort=None).axis(ticks=False, labelLimit=0),
        tooltip=[
            alt.Tooltip("answer:N", title="Answer"),
            alt.Tooltip("share:Q", title="Share", format=".1%"),
        ],
    )
    bars = base.mark_bar(opacity=0.45, size=34).encode(
        x=alt.X("start:Q", title=None, axis=SHARE_AXIS).scale(domain=[0, 1]),
        x2="end:Q",
        color=alt.Color("answer:N", title=None)
        .scale(domain=answers, range=[ACCENT, NEUTRAL, WARNING])
        .legend(orient="top"),
    )
    return layered(bars, base.mark_text(color=INK).encode(x="middle:Q", text="label:N"), height=180)


def document_label(document: Document) -> str:
    """Such as “Childhood (translated from Russian by Hogarth)”."""
    text = document.text()
    title = " ".join(filter(None, [text.work or text.author.title() or text.name, text.part]))
    if document.is_original:
        return f"{title} (original)"
    source = "" if document.language == UNKNOWN else f" from {language_name(document.language)}"
    return f"{title} (translated{source}{f' by {text.translator}' if text.translator else ''})"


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
    known = "The text is in the corpus, so the model learned without its writer. " * verdict.left_out
    if verdict.reason == "unlike":
        return f"{known}The signs of translation differ by kind of text. Use a corpus with more like it."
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
