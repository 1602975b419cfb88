"""Fingerprints in sentences, charts and HTML."""

from collections.abc import Callable
from functools import partial
from typing import Any

import altair as alt
import pandas as pd
from markupsafe import Markup

from tattr.analysis.answers import Answer
from tattr.analysis.available import available
from tattr.analysis.fingerprints import Evidence
from tattr.features.readable import describe
from tattr.features.sets import FEATURE_SETS, Notation
from tattr.languages import Language
from tattr.models.classifiers import CLASSIFIERS
from tattr.models.evaluation import Evaluation
from tattr.models.flags import CONFINED, FLAGS, WHOLE_CLASS
from tattr.views.accuracy import interval, model_title
from tattr.views.marks import ACCENT, INK, layered
from tattr.views.palette import NEUTRAL, Palette
from tattr.views.templates import Macros
from tattr.views.wording import counted, listed, percent

FLAG_MEANINGS = {
    "period": "An archaic form, such as “hath”, which may show the century and not the translator.",
    "topic": f"Used mostly in one work, at {CONFINED} times its rate elsewhere: it may come from the plot.",
    "edition": "A mark or a spelling that publishers change.",
}
MOST_NAMED = 4
CLEAR_PREFERENCE = 0.1
NOTHING_CLEAR = "Here there are none: choose other features, or add more text."
SOURCE_METHOD = (
    "From automatic word links, some of which are wrong. A habit with no link may be an addition, or may answer "
    "to an ending. Marks, and patterns that take any word, are left out."
)
UNCLEAR = "not clearly more"
_HTML = Macros("evidence")


def lead(evidence: Evidence) -> str:
    """Each translator's weightiest feature of those that they clearly use most, and any doubt about it."""
    table = evidence.table
    if not evidence.signed:
        first = next(table.itertuples())
        return " ".join([f"The decision tree relies most on {in_prose(first)}.", *_flag_doubts([first])])
    firsts = table[table["clear"] & (table["weight"] > 0)].drop_duplicates("label")
    named = list(firsts.head(MOST_NAMED).itertuples())
    clues = [
        f"{row.label}{'' if place else ' is given away'} by {in_prose(row)}"
        f"{_rival(row, evidence.language, ' rather than')}"
        for place, row in enumerate(named)
    ]
    sentences = [f"{'; '.join(clues)}."] if clues else []
    if len(firsts) > len(named):
        sentences.append(f"The lists below have {counted(len(firsts) - len(named), 'more translator')}.")
    if lacking := [name for name in evidence.classes if name not in set(firsts["label"])]:
        whom = listed(lacking, "or") if len(lacking) <= MOST_NAMED else f"{len(lacking)} of the translators"
        sentences.append(f"This model has no feature that clearly marks {whom}.")
    sentences += _flag_doubts(named)
    sentences += [
        f"{row.label}’s holds in only {row.holds} of {counted(row.parts, evidence.part)}."
        for row in named
        if row.holds <= row.parts / 2
    ]
    return " ".join(sentences)


def method(evidence: Evidence) -> str:
    model = f"The model is {model_title(evidence.features, evidence.classifier)}."
    if not evidence.signed:
        return f"{model} A bar is a feature’s importance, which is the same for every translator."
    if evidence.protocol.name == "controlled":
        size = "weight" if CLASSIFIERS[evidence.classifier].signed else "importance"
        return (
            f"{model} Each list has up to ten features that the translator clearly uses more than anyone else, "
            f"by their {size} in the model."
        )
    return (
        f"{model} As in the paper, each list has the ten largest weights, and a minus weight speaks against "
        "the translator. A weight need not mean that they use the feature most."
    )


def flags_lead(evidence: Evidence) -> str:
    features = evidence.table.drop_duplicates("column")
    if len(features) == 1:
        flags = [flag for flag in FLAGS if features[flag].any()]
        return f"This feature is {f'flagged for {listed(flags)}' if flags else 'not flagged'}."
    found = [f"{features[flag].sum()} for {flag}" for flag in FLAGS if features[flag].any()]
    among = f"these {counted(len(features), 'feature')}"
    if not found:
        *others, last = available(evidence.language).flags.names
        return f"None of {among} is flagged for {', '.join(others)} or {last}."
    return f"Some of {among} may not be style: Tattr flags {listed(found)}."


def struck_name(set_name: str, feature: str, language: Language) -> str:
    return f"all {feature} features" if set_name == WHOLE_CLASS else describe(set_name, feature, language)


def struck_sentence(without: Evaluation, whole: Evaluation) -> str:
    return (
        f"Without what is struck out, the accuracy is {percent(without.accuracy)} (95% interval "
        f"{interval(without.low, without.high)}); with it, {percent(whole.accuracy)}."
    )


def steadiness_meaning(evidence: Evidence) -> str:
    part = "a work" if evidence.part == "work" else "a tenth of the work"
    return (
        f"A fold is one retraining with part of the corpus left out. A feature holds in {part} if the "
        "translator’s rate there leans the same way against the others’. The intervals are for these texts, "
        "not for other works."
    )


def rows_of(evidence: Evidence, translator: str | None) -> pd.DataFrame:
    """One translator's part of the table. For importances, None gives each feature with who uses it most."""
    table = evidence.table
    if translator is None:
        return table.loc[table.groupby("rank")["rate"].idxmax()]
    return table[table["label"] == translator]


def weights_chart(evidence: Evidence, translator: str | None, palette: Palette) -> alt.LayerChart:
    """The bars for `rows_of`, on a scale that all translators share. Its selection has `rank`."""
    rows, weights = rows_of(evidence, translator), evidence.table["weight"]
    shown = rows[["rank", "name", "count", "rate", "others", "weight", "label"]].assign(
        caption=[_label(row, evidence) for row in rows.itertuples()],
        figure=[_weight(weight, evidence) for weight in rows["weight"]],
    )
    base = alt.Chart(shown).encode(
        y=alt.Y("rank:O", axis=None).scale(paddingInner=0.14),
        tooltip=[
            alt.Tooltip("name:N", title="Feature"),
            alt.Tooltip("label:N", title=evidence.terms.label.title()),
            alt.Tooltip("count:Q", title="Uses", format=","),
            alt.Tooltip("rate:Q", title="Per 10,000 words", format=",.1f"),
            alt.Tooltip("others:Q", title="The others", format=",.1f"),
        ],
    )
    colour = ACCENT if translator is None else palette.colour(translator)
    bars = base.mark_bar(color=colour, opacity=0.38, cornerRadius=3, cursor="pointer").encode(
        x=alt.X("weight:Q", axis=None).scale(domain=[min(weights.min(), 0), max(weights.max(), 0) * 1.25])
    )
    tracks = base.mark_bar(color=NEUTRAL, opacity=0.1, cornerRadius=3, cursor="pointer", x=0, x2="width")
    words: dict[str, Any] = {"color": INK, "fontSize": 13, "cursor": "pointer"}
    names = base.mark_text(align="left", x=6, limit=alt.ExprRef("width - 60"), **words).encode(
        text="caption:N"
    )
    figures = base.mark_text(align="right", x="width", dx=-5, **words).encode(text="figure:N")
    choice = alt.selection_point("bar", fields=["rank"])
    title = alt.Title(translator or "Importance", anchor="start", fontSize=15, offset=8)
    return layered(tracks, bars.add_params(choice), names, figures, title=title, height=26 * len(rows) + 40)


def evidence_heading(evidence: Evidence) -> Markup:
    return _HTML.heading(evidence.signed)


def evidence_rows(
    evidence: Evidence, examples: pd.DataFrame, label: str | None, palette: Palette
) -> list[Markup]:
    """For each of `rows_of`: its name, flags and example, weight, rates and steadiness. See evidence.css."""
    found = []
    for row in rows_of(evidence, label).itertuples():
        flags = {f"⚑ {flag}": FLAG_MEANINGS[flag] for flag in FLAGS if getattr(row, flag)}
        if _is_unclear(row, evidence):
            flags[f"used {UNCLEAR}"] = ""
        html = _HTML.feature(
            row,
            flags,
            choice=_choice(row, evidence.language),
            example=examples.loc[row.Index],
            whose=label or "",
            weight=_weight(row.weight, evidence),
            rates=evidence.rates[evidence.rates["column"] == row.column],
            part=evidence.part,
            palette=palette,
        )
        found.append(html)
    return found


def evidence_table(evidence: Evidence, examples: pd.DataFrame) -> pd.DataFrame:
    """Everything, under headings in plain words."""
    table = evidence.table
    rates = evidence.rates.pivot(index="column", columns="label", values="rate").loc[table["column"]]
    return pd.DataFrame(
        {
            evidence.terms.label.title(): table["label"],
            "Rank": table["rank"],
            "Feature": table["name"],
            "Weight" if evidence.signed else "Importance": table["weight"].round(4),
            "Uses": table["count"],
            "Clearly used most": table["clear"],
            "Per 10,000 words": table["rate"].round(1),
            "Low": table["low"].round(1),
            "High": table["high"].round(1),
            **{f"Rate in {name}": rates[name].round(1).to_numpy() for name in rates},
            "Folds in top ten": table["top_folds"],
            "Folds": table["folds"],
            "Direction holds in": table["holds"],
            f"{evidence.part.title()}s": table["parts"],
            "Flags": [", ".join(flag for flag in FLAGS if row[flag]) for _, row in table.iterrows()],
            "Alternatives": table["alternatives"].map(", ".join, na_action="ignore"),
            "Share of the choice": table["chosen"].astype(float).round(3),
            "The others’ share": table["chosen_by_others"].astype(float).round(3),
            "Others’ places read": table["places"],
            "The others have": [
                _answers(row.instead, partial(_wording, language=evidence.language)) if row.places > 0 else ""
                for row in table.itertuples()
            ],
            "Example": examples["before"] + examples["hit"] + examples["after"],
        }
    )


def source_lead(words: pd.DataFrame, language: Language) -> str:
    """Of `source_words`, the weightiest habit that answers to one wording in a third of its uses."""
    if words.empty:
        return "None of these features is a fixed word or phrase in a passage that has a source."
    for row in words.itertuples():
        if row.answers and 3 * row.answers[0].uses >= row.uses:
            return (
                f"In {row.label}, {describe(row.set, row.feature, language)} is linked to the source’s "
                f"“{row.answers[0].wording}” in {row.answers[0].uses:,} of {counted(row.uses, 'use')}."
            )
    return "None of these habits is steadily linked to one word of the source."


def source_table(words: pd.DataFrame, language: Language) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Translator": words["label"],
            "Feature": [describe(row.set, row.feature, language) for row in words.itertuples()],
            "Uses": words["uses"],
            "Linked most often to": [_answers(each, "“{}”".format) for each in words["answers"]],
            "No link": words["unlinked"],
        }
    )


def in_prose(row: Any) -> str:
    if FEATURE_SETS[row.set].notation is Notation.PLAIN:
        return f"the measure “{row.name}”"
    if row.name.startswith(("“", "the ", "characters ")):
        return str(row.name)
    return f"the sequence {row.name}" if " + " in row.name else f"the {row.name}"


def _rival(row: Any, language: Language, joint: str) -> str:
    """What the others write in a feature's places, if the translator does write the feature more than that."""
    is_preferred = row.weight > 0 and row.clear and row.rival_chosen < 0.5
    return f"{joint} {_wording(row.rival, language)}" if is_preferred else ""


def _wording(tokens: str, language: Language) -> str:
    return describe("word1", tokens, language)


def _answers(answers: list[Answer], name: Callable[[str], str]) -> str:
    return ", ".join(f"{name(each.wording)} ({each.uses:,})" for each in answers)


def _flag_doubts(rows: list[Any]) -> list[str]:
    doubts = []
    for flag in FLAGS:
        if names := [in_prose(row) for row in rows if getattr(row, flag)]:
            subject = listed(names)
            doubts.append(f"{subject[0].upper()}{subject[1:]} may show the {flag} and not the translator.")
    return doubts


def _label(row: Any, evidence: Evidence) -> str:
    doubts = [f"{flag}?" for flag in FLAGS if getattr(row, flag)]
    if _is_unclear(row, evidence):
        doubts.append(UNCLEAR)
    return f"{row.name}{_rival(row, evidence.language, ', not')}" + (
        f" ({' '.join(doubts)})" if doubts else ""
    )


def _is_unclear(row: Any, evidence: Evidence) -> bool:
    return bool(evidence.signed and row.weight > 0 and not row.clear)


def _choice(row: Any, language: Language) -> str:
    """What the others have in its places; failing that, its share among the words on its list."""
    if row.places > 0 and row.instead:
        instead = _answers(row.instead, partial(_wording, language=language))
        return f"In {row.places:.0f} matching places, the others have {instead}."
    if not abs(row.chosen - row.chosen_by_others) >= CLEAR_PREFERENCE:
        return ""
    ways = [describe(row.set, way, language) for way in row.alternatives]
    rivals = listed(ways if len(ways) <= 3 else [*ways[:2], "the like"])
    return f"Counted with {rivals}, its share is {row.chosen:.0%}; the others’ is {row.chosen_by_others:.0%}."


def _weight(weight: float, evidence: Evidence) -> str:
    places = 3 if evidence.table["weight"].abs().max() < 0.5 else 2
    return format(weight, f"{'+' if evidence.signed else ''}.{places}f").replace("-", "−")
