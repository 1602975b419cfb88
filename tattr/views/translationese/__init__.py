"""Translated or original, in sentences, charts and HTML."""

import math
from typing import Any

import altair as alt
import pandas as pd
from markupsafe import Markup

from tattr.analysis.fingerprints import Evidence
from tattr.analysis.translationese.accuracy import ORIGINAL, TRANSLATED
from tattr.analysis.translationese.verdict import UNDECIDED, Transfer, Verdict
from tattr.datasets.material import UNKNOWN, Document
from tattr.languages.identity import language_name
from tattr.models.evaluation import Evaluation
from tattr.models.flags import FLAGS
from tattr.views.accuracy import interval, procedure, success
from tattr.views.fingerprints import in_prose
from tattr.views.marks import ACCENT, INK, SHARE_AXIS, WARNING, layered
from tattr.views.palette import NEUTRAL, Palette
from tattr.views.templates import Macros
from tattr.views.wording import counted, listed, percent

PALETTE = Palette((ORIGINAL, TRANSLATED))
REFERENCE_BOOKS = "Tattr’s reference books"


def lead(result: Evaluation, name: str) -> str:
    if result.low <= result.chance:
        return f"In “{name}”, translations can’t reliably be told from originals: it works {success(result)}."
    return f"In “{name}”, the model tells a translation from an original {success(result)}."


def method(result: Evaluation) -> str:
    care = (
        "Forms of address, the marks of a transcript and repeated sentences are left out."
        if result.protocol.content_apart
        else "As in the paper, one writer can be on both sides of a fold, which flatters the result."
    )
    return f"{procedure(result)} {care}"


def fingerprint_lead(evidence: Evidence) -> str:
    table = evidence.table
    if table.empty:
        return "No feature tells the translations from the originals."
    if not evidence.signed:
        return f"The feature that does most to tell them apart is {_sign(next(table.itertuples()))}."
    clear = table[table["clear"] & (table["weight"] > 0)].drop_duplicates("label")
    signs = {row.label: _sign(row) for row in clear.itertuples()}
    clauses = [
        f"the strongest clear sign of {name} is {signs[kind]}"
        if kind in signs
        else f"no feature is a clear sign of {name}"
        for kind, name in ((TRANSLATED, "a translation"), (ORIGINAL, "an original"))
    ]
    if len(signs) == 2:
        clauses[1] = f"of an original, {signs[ORIGINAL]}"
    return f"In these texts, {'; '.join(clauses)}."


def _sign(row: Any) -> str:
    doubts = [flag for flag in FLAGS if getattr(row, flag)]
    return f"{in_prose(row)}, which may only show the {listed(doubts, 'or')}" if doubts else in_prose(row)


def uses_html(uses: pd.DataFrame) -> Markup:
    return Macros("evidence").uses(uses, PALETTE)


def source_lead(result: Evaluation) -> str:
    if result.low <= result.chance:
        return f"The source language of a translation can’t reliably be named: it works {success(result)}."
    return f"Given a translation, the model names the language that it came from {success(result)}."


def transfer_lead(found: Transfer, other: str) -> str:
    forced = found.forced
    if len(kinds := forced.verdicts["label"].unique()) == 1:
        kind = kinds[0].lower()
        return (
            f"Forced to choose, the model calls {percent(forced.accuracy)} of “{other}” {kind} (95% interval "
            f"{interval(forced.low, forced.high)}). All that it judged is {kind}."
        )
    return f"Forced to choose, the model is right about “{other}” {success(forced)}."


def transfer_note(found: Transfer) -> str:
    return (
        f"It judged {counted(found.forced.samples, 'chunk')}. Allowed to say “undecided”, it says so "
        f"{percent(found.undecided)} of the time and is wrong {found.wrong:.1%} of the time."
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


def verdict_lead(verdict: Verdict, known: str, fewest_words: int) -> str:
    """`known` names what the model learned from."""
    doubts = {
        "short": f"{counted(verdict.words, 'word')} is too little to go on. It takes at least {fewest_words:,}",
        "untested": f"in a test, a model of {known} could not give reliable verdicts on texts of this length",
        "unlike": f"this text is too unlike {known} for what the model learned there to hold",
        "close": "originals and translations both score as this text does",
        "language": f"this text does not read like the translations in {known}, but they have one source "
        "language, and a translation from another may not either",
    }
    if verdict.reason:
        return f"Undecided: {doubts[verdict.reason]}."
    return f"This reads as {'a translation' if verdict.verdict == TRANSLATED else 'an original'}."


def verdict_note(verdict: Verdict) -> str:
    """What lies behind the verdict, and how such verdicts fared in the trial."""
    if verdict.limits is None:
        return "A longer text is also more likely to get a verdict."
    sentences = []
    if verdict.left_out:
        sentences.append("The text is in the corpus, so the model learned without its writer.")
    if verdict.clues:
        sentences.append(f"What weighs most is its use of {listed(verdict.clues)}.")
    if verdict.reason == "untested":
        sentences.append(f"It takes more writers of each kind, or a longer text. Or use {REFERENCE_BOOKS}.")
    elif verdict.reason == "unlike":
        sentences.append("The signs of translation differ by kind of text. Use a corpus with more like it.")
    else:
        sentences.append(
            f"In a test on texts of this length, each with its {listed(verdict.held_out)} held out, "
            f"{percent(verdict.limits.decided)} got a verdict, and no more than "
            f"{math.ceil(verdict.limits.wrong * 1000) / 1000:.1%} of those verdicts were wrong."
        )
    return " ".join(sentences)


def verdict_chart(verdict: Verdict) -> alt.LayerChart:
    """Each chunk's score along the text, their mean, and the band in which a mean is undecided."""
    assert verdict.limits is not None
    chunks = verdict.chunks.assign(at=verdict.chunks["words"].cumsum() - verdict.chunks["words"] / 2)
    score = alt.Y("score:Q", title="Score: higher is more like a translation", axis=alt.Axis(tickCount=5))
    points = (
        alt.Chart(chunks)
        .mark_point(filled=True, size=45, opacity=0.7, color=ACCENT)
        .encode(
            x=alt.X("at:Q", title="Words into the text", axis=alt.Axis(tickCount=6, grid=False)).scale(
                domain=[0, int(chunks["words"].sum())], nice=False
            ),
            y=score,
            tooltip=[alt.Tooltip("at:Q", title="Word", format=",.0f"), alt.Tooltip("score:Q", format="+.2f")],
        )
    )
    band = alt.Chart(pd.DataFrame({"score": [verdict.limits.band.low], "top": verdict.limits.band.high}))
    mean = alt.Chart(pd.DataFrame({"score": [chunks["score"].mean()]}))
    return layered(
        band.mark_rect(color=NEUTRAL, opacity=0.2).encode(y=score, y2="top:Q"),
        mean.mark_rule(color=INK, strokeWidth=2).encode(y=score),
        points,
        height=280,
    )
