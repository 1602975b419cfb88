"""An attribution in sentences."""

from collections.abc import Sequence

import pandas as pd

from tattr.analysis.attribution.answer import Attribution, Segment
from tattr.analysis.attribution.borrowing import Kinship, Relative
from tattr.models.attribution.panel import LENGTHS, Verdict
from tattr.models.verdicts import Doubt
from tattr.views.wording import counted, listed, percent

MOST_NAMES = 4
MOST_CANDIDATES = 8
MOST_CHANGES = 4
VERDICT_TITLES = {Verdict.NAMED: "Named", Verdict.UNDECIDED: "Undecided", Verdict.NONE: "None of these"}
PROBABILITY_MEANING = (
    "Supposing that it is one of these translators. A stranger’s text can score high here too."
)
FIT_MEANING = (
    "How well its choices among common words fit each translator. At 0 a stranger would fit as well. "
    "Thin lines are their own works."
)


def invitation(translators: Sequence[str]) -> str:
    return f"The answer will be {_names(translators, 'or', '“undecided”', '“none of these”')}."


def considered(translators: Sequence[str]) -> str:
    return f"Only {_names(translators, 'and')}, the translators of this corpus, were considered."


def lead(answer: Attribution) -> str:
    judged = answer.judgement
    ranked = sorted(answer.probabilities, key=answer.probabilities.__getitem__, reverse=True)
    if answer.copy:
        return f"{answer.copy.translator}: the wording is that of their {answer.copy.work}, which is in the corpus."
    if answer.verdict is Verdict.NAMED:
        return f"{judged.leader}: the style is nearest to theirs, and fits their habits better than a stranger’s would."
    if answer.verdict is Verdict.NONE:
        whose = listed(sorted(ranked), "or") if len(ranked) <= MOST_NAMES else "any of the translators"
        return f"None of these: the text’s habits are not those of {whose}."
    if answer.is_mixed:
        leaders = list(dict.fromkeys(segment.judgement.leader for segment in answer.segments))
        return f"Undecided: more than one hand seems to be at work, nearest to {listed(leaders)}."
    if judged.doubt is Doubt.SHORT:
        return f"Undecided: {counted(judged.words, 'word')} can’t show a translator’s style."
    if judged.doubt is Doubt.CLOSE:
        return f"Undecided: the style lies between {ranked[0]}’s and {ranked[1]}’s."
    return f"Undecided: the style is nearest to {judged.leader}’s, but it could be somebody’s from outside the corpus."


def cautions(answer: Attribution) -> list[str]:
    """What made the verdict more careful, and what would help."""
    found, words = [], answer.judgement.words
    if answer.verdict is Verdict.UNDECIDED and not answer.is_mixed:
        if answer.enough_words is None:
            found.append(
                f"With this corpus, even {LENGTHS[-1]:,} words may not settle it: add more text by each translator."
            )
        elif words < answer.enough_words:
            found.append(
                f"This text has {counted(words, 'word')}. With this corpus, about {answer.enough_words:,} "
                "are usually enough for a name."
            )
    if answer.copy:
        found.append("The probabilities and the evidence are of style alone.")
    if answer.form not in answer.corpus_forms:
        found.append(
            f"This text is {answer.form} and the corpus is {listed(answer.corpus_forms)}, so it takes more to "
            "name a translator, or to rule one out."
        )
    if answer.within_works > 0.5 and not answer.copy:
        found.append(
            "The corpus can’t show how each translator changes from one work to the next, so Tattr claims less. "
            "A second work by each would help."
        )
    if answer.relatives:
        whose = listed(list(dict.fromkeys(each.translator for each in answer.relatives))[:MOST_NAMES])
        what = "That work was" if answer.left_out else "The matching passages were"
        found.append(
            f"The corpus has the same work by {whose}. {what} left out of the model, so that shared content "
            "doesn’t count as style."
        )
    return found


def changes(answer: Attribution) -> str:
    if len(answer.segments) == 1:
        return "There is no sign that the hand changes."
    parts = [
        f"{_nearest(segment)} {f'from word {segment.words_before:,}' if segment.words_before else 'at first'}"
        for segment in answer.segments[: MOST_CHANGES + 1]
    ]
    more = ", and so on" if len(answer.segments) > len(parts) else ""
    if answer.is_mixed:
        return f"The hand changes: {', then '.join(parts)}{more}."
    return f"The style shifts, though too little to show a second translator: {', then '.join(parts)}{more}."


def borrowing(relative: Relative, answer: Attribution) -> str:
    whose = f"{relative.translator}’s {relative.work}"
    opening = {
        Kinship.SAME: f"This is the same translation as {whose}, copied or in another edition",
        Kinship.PART: f"Parts of this text are copied from {whose}",
        Kinship.REVISION: f"This text looks like a revision of {whose}, or the other way round",
        Kinship.INDEPENDENT: f"The wording is independent of {whose}",
    }[relative.kinship]
    is_partial = relative.words < 0.8 * answer.judgement.words
    extent = f", in the {relative.words:,} words that both render" if is_partial else ""
    return f"{opening}: {percent(relative.shared)} of its six-word phrases are the same{extent}."


def usual_sharing(answer: Attribution) -> str:
    if answer.usual_sharing is None:
        return "Independent translations seldom share more than a fifth."
    extent = " to ".join(dict.fromkeys(map(percent, answer.usual_sharing)))
    return f"Two translators of one work in this corpus share {extent}."


def probability(share: float) -> str:
    """No finer than the calibration warrants."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"


def summary_lead(answers: Sequence[Attribution]) -> str:
    named = sum(answer.verdict is Verdict.NAMED for answer in answers)
    return f"A translator is named for {named or 'none'} of the {len(answers)} texts."


def summary(answers: Sequence[Attribution]) -> pd.DataFrame:
    """A row for each text."""
    return pd.DataFrame(
        {
            "text": answer.name,
            "words": answer.judgement.words,
            "verdict": str(answer.verdict),
            "translator": answer.translator or "",
            "answer": " ".join([lead(answer), *(borrowing(each, answer) for each in answer.borrowed[:1])]),
            **{f"P({name})": share for name, share in answer.probabilities.items()},
        }
        for answer in answers
    )


def _names(translators: Sequence[str], joint: str, *after: str) -> str:
    shown = list(translators[:MOST_CANDIDATES])
    if rest := len(translators) - len(shown):
        shown.append(counted(rest, "other"))
    return listed([*shown, *after], joint)


def _nearest(segment: Segment) -> str:
    leader = segment.judgement.leader
    return leader if segment.judgement.verdict is Verdict.NAMED else f"nearest to {leader}"
