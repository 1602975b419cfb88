"""What else, besides the translator, could make a corpus's translations differ.

Metadata can open a cause. Only evidence from the texts can control one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from tattr.annotation.names import NameSign
from tattr.arrays import Bools
from tattr.corpus.form import describe_form
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import Protocol
from tattr.features.counts import Counts
from tattr.features.sets import FEATURE_SETS
from tattr.languages.identity import language_name
from tattr.languages.scripts import HAN, UNSPACED, combining_marks
from tattr.models import flags
from tattr.models.families import family_of

CONTEMPORARY = 40
"""Translators are of one period if their years lie within about a working life."""
PARALLEL = 0.8
"""A corpus is parallel if every translator has this share of their words in passages that all rendered."""
ALIKE = 0.8
"""Translators have the same mix of authors, say, if the mixes overlap by this much."""
UNLIKE_RATES = 2
"""Two rates differ if one is this many times the other, and more than chance would often make it."""
BY_CHANCE = 0.01
ARCHAIC_GAP = 10
"""Uses in 10,000 words. A smaller gap can come from one word, such as the noun “art”."""
FEWEST_WORDS = 10_000
"""In less text by a translator, too few marks and archaic forms are expected to miss any."""
PASSAGES_READ = 10
"""How many passages of a work show its form, and of a translator show that twins say the same."""

_LONG_WORD = re.compile(rf"[{HAN}]{{2}}|[{UNSPACED}]{{3}}|[\w{combining_marks()}]{{5,}}")


class Status(StrEnum):
    CONTROLLED = "controlled"
    OPEN = "open"
    UNCHECKED = "unchecked"


class Trust(StrEnum):
    SOUND = "sound"
    CARE = "use with care"
    DOUBTFUL = "doubtful"


@dataclass(frozen=True)
class Confounder:
    name: str
    status: Status
    reason: str
    remedy: str = ""


def confounders(
    corpus: Corpus, passages: pd.DataFrame, counts: Counts, protocol: Protocol, name_sign: NameSign
) -> tuple[Confounder, ...]:
    """`counts` has the words and marks of the aligned `passages`, read with house style neutral."""
    passages = _described(corpus, passages)
    single = ~counts.features["feature"].str.contains(" ", regex=False).to_numpy()
    counts = counts.of_features(single)
    topic = _topic(corpus, passages, protocol)
    parallel = topic.status is Status.CONTROLLED
    return (
        _period(corpus, passages, counts),
        _genre(corpus, passages, parallel),
        topic,
        _of_originals("author", passages, parallel, "The passages are the same, so their authors are too."),
        _of_originals(
            "source language",
            passages,
            parallel,
            "The originals are the same. Whether anyone worked from another translation is not checked.",
        ),
        _with_names(_edition(passages, counts, protocol), name_sign),
    )


def are_contemporaneous(corpus: Corpus) -> bool | None:
    """By the listed years of texts by different translators. None where a missing year could decide it."""
    texts = [text for text in corpus.texts if text.translator]
    if _furthest_years(corpus)[0] > CONTEMPORARY:
        return False
    return None if any(text.year is None for text in texts) else True


def _described(corpus: Corpus, passages: pd.DataFrame) -> pd.DataFrame:
    metadata = pd.DataFrame(
        {
            "title": text.work or text.name,
            "year": text.year,
            "genre": text.genre.strip(),
            "author": text.author.strip(),
            "source language": language_name(text.source_language).strip(),
            "edition": text.edition.strip(),
        }
        for text in corpus.texts
    )
    return passages.join(metadata, on="text").reset_index(drop=True)


def _period(corpus: Corpus, passages: pd.DataFrame, counts: Counts) -> Confounder:
    span, ends = _furthest_years(corpus)
    found = [f"{ends} are {span} years apart."] if span > CONTEMPORARY else []
    archaic = flags.is_archaic(counts.features["feature"], counts.language)
    if gap := _gap("archaic forms", archaic, counts, passages, ARCHAIC_GAP):
        found.append(gap)
    if found:
        remedy = "Strike out period features on Fingerprints, or compare translators who are closer in time."
        return Confounder("period", Status.OPEN, " ".join(found), remedy)
    if len(undated := passages[passages["year"].isna()]):
        reason = f"No year is given for {_texts(undated)}."
        return Confounder("period", Status.UNCHECKED, reason, "Add the years on the Corpus page.")
    reason = (
        f"The years lie within {CONTEMPORARY} of each other, and nobody is far more archaic than the rest."
    )
    if lack := counts.language.lacks("flags"):
        reason = f"The years lie within {CONTEMPORARY} of each other. {lack}, so the wording is not checked."
        return Confounder("period", Status.UNCHECKED, reason)
    return _too_short("period", passages) or Confounder("period", Status.CONTROLLED, reason)


def _furthest_years(corpus: Corpus) -> tuple[int, str]:
    """The most years between two translators' texts, and those texts in words."""
    dated = sorted(
        (text.year, text.translator, text.work or text.name)
        for text in corpus.texts
        if text.translator and text.year is not None
    )
    pairs = [(dated[0], each) for each in dated] + [(each, dated[-1]) for each in dated]
    spans = [(last[0] - first[0], first, last) for first, last in pairs if first[1] != last[1]]
    span, *ends = max(spans, key=lambda each: each[0], default=(0,))
    return span, " and ".join(f"{name}’s {title} ({year})" for year, name, title in ends)


def _topic(corpus: Corpus, passages: pd.DataFrame, protocol: Protocol) -> Confounder:
    if not protocol.find_twins:
        return Confounder("topic", Status.UNCHECKED, "These settings don’t look for passages in common.")
    rendered_by = passages.groupby("passage")["translator"].transform("nunique")
    in_common = rendered_by == passages["translator"].nunique()
    shares = 1 - _words(passages[~in_common]).div(_words(passages)).fillna(0)
    remedy = "Add the other translators’ versions, or strike out topic features on Fingerprints."
    if not in_common.any():
        reason = f"No passage was found that all render, in {_texts(passages)}."
        return Confounder("topic", Status.OPEN, reason, remedy)
    if shares.min() < PARALLEL:
        alone = passages[~in_common & (passages["translator"] == shares.idxmin())]
        reason = (
            f"Only {shares.min():.0%} of the words by {shares.idxmin()} are in passages that all render. "
            f"The rest are in {_texts(alone)}."
        )
        return Confounder("topic", Status.OPEN, reason, remedy)
    if passages["passage"][in_common].nunique() < 2:
        return Confounder(
            "topic", Status.UNCHECKED, "One passage is too little to compare.", "Add more text."
        )
    if len(unlike := _unlike_their_twins(corpus, passages[in_common])):
        reason = f"The passages paired in {_texts(unlike)} share no more words than unrelated ones do."
        return Confounder("topic", Status.OPEN, reason, "Check on Passages that the rows belong together.")
    extent = "" if shares.min() > 0.99 else f", in at least {int(shares.min() * 100)}% of each one’s words"
    return Confounder("topic", Status.CONTROLLED, f"The translators render the same passages{extent}.")


def _unlike_their_twins(corpus: Corpus, twins: pd.DataFrame) -> pd.DataFrame:
    """A table's rows are paired on the user's word, so see that twins share more words than other passages."""
    chosen = twins[twins["passage"].isin(_spread(twins.drop_duplicates("passage"))["passage"])]
    words: dict[str, dict[int, set[str]]] = {name: {} for name in chosen["translator"].unique()}
    for row in chosen.itertuples():
        content = corpus.texts[row.text].kept(row.start, row.end).lower()
        words[row.translator].setdefault(row.passage, set()).update(_LONG_WORD.findall(content))
    (first, ours), *others = words.items()
    for name, theirs in others:
        overlap = np.array([[len(ours[a] & theirs[b]) for b in ours] for a in ours])
        if overlap.diagonal().mean() <= 1.25 * overlap[~np.eye(len(ours), dtype=bool)].mean():
            return twins[twins["translator"].isin([first, name])]
    return twins.iloc[:0]


def _genre(corpus: Corpus, passages: pd.DataFrame, parallel: bool) -> Confounder:
    form = pd.Series("", index=passages.index)
    for _, work in passages.groupby(["translator", "work"]):
        pieces = _spread(work)[["text", "start", "end"]].to_numpy().tolist()
        form[work.index] = describe_form([(corpus.texts[place], start, end) for place, start, end in pieces])
    remedy = (
        "Compare texts of one kind: choose translators in the sidebar, or remove texts on the Corpus page."
    )
    for values, verb in ((form, "in the text"), (passages["genre"], "as listed")):
        if difference := _difference(passages, values):
            return Confounder("genre", Status.OPEN, f"The genres differ, {verb}: {difference}.", remedy)
    forms = _some(sorted(form.unique()))
    reason = f"Every text reads as {forms}" if form.nunique() == 1 else f"Each has a like mix of {forms}"
    if parallel or form.str.startswith("drama").all():
        return Confounder("genre", Status.CONTROLLED, f"{reason}.")
    reason += ", but Tattr can’t tell its kinds apart, such as a novel from an essay."
    return Confounder("genre", Status.UNCHECKED, reason, _to_check("genre", passages))


def _of_originals(name: str, passages: pd.DataFrame, parallel: bool, if_parallel: str) -> Confounder:
    values = passages[name]
    if difference := _difference(passages, values):
        remedy = f"Add or remove texts on the Corpus page, until every translator has the same {name}s."
        return Confounder(name, Status.OPEN, f"The {name}s differ, as listed: {difference}.", remedy)
    if parallel:
        return Confounder(name, Status.CONTROLLED, if_parallel)
    if (values == "").any():
        reason = f"No {name} is given for {_texts(passages[values == ''])}."
    else:
        reason = (
            f"Listed alike for every translator ({_some(values.unique())}), which the texts can’t confirm."
        )
    return Confounder(name, Status.UNCHECKED, reason, _to_check(name, passages))


def _to_check(name: str, passages: pd.DataFrame) -> str:
    return f"Add each text’s {name} on the Corpus page." if (passages[name] == "").any() else ""


def _edition(passages: pd.DataFrame, counts: Counts, protocol: Protocol) -> Confounder:
    lost = flags.lost_marks(counts, passages)
    found = list(_losses(passages, lost))
    remedies = ["If a printed copy has the missing marks, replace the text."] if found else []
    for kind, columns in flags.house_style(counts.features["feature"], counts.language).items():
        if not (kind in lost and lost[kind].any()) and (gap := _gap(kind, columns, counts, passages)):
            found.append(gap)
    if found:
        remedies.append("Strike out edition features on Fingerprints, and see if the accuracy holds.")
    if odd_one_out := _outside_shared_edition(passages):
        found.insert(0, odd_one_out)
        remedies.append("Choose the translators who share an edition, in the sidebar.")
    if not (protocol.reading.neutral_style and protocol.reading.body_only):
        if difference := _difference(passages, passages["edition"]):
            found.append(f"The editions differ, as listed: {difference}.")
        found.append("This protocol keeps each publisher’s quote marks, spellings or headings.")
        status = Status.OPEN if len(found) > 1 else Status.UNCHECKED
        return Confounder("edition", status, " ".join(found), " ".join(["Choose Controlled.", *remedies]))
    if found:
        return Confounder("edition", Status.OPEN, " ".join(found), " ".join(remedies))
    kinds = "ellipses, numerals or old spellings" if counts.language.has("flags") else "ellipses or numerals"
    reason = (
        f"No text lacks a mark that is common in the others, and nobody has far more dashes, {kinds}. "
        "An editor’s changes to commas or wording are not checked."
    )
    return _too_short("edition", passages) or Confounder("edition", Status.CONTROLLED, reason)


def _outside_shared_edition(passages: pd.DataFrame) -> str:
    """A sentence if several translators are wholly from one edition, and another is not."""
    editions = passages.groupby("translator")["edition"]
    sole = editions.first()[(editions.nunique() == 1) & (editions.first() != "")]
    if not sole.duplicated().any():
        return ""
    shared = sole.mode().iloc[0]
    if (others := passages[passages["edition"] != shared]).empty:
        return ""
    sharing = _some(list(sole.index[sole == shared]))
    return f"As listed, {sharing} are from one edition ({shared}), but not {_texts(others)}."


def _with_names(edition: Confounder, sign: NameSign) -> Confounder:
    """How a name is spelt is a convention, and tells texts apart wherever it is not masked."""
    if sign is NameSign.NO_ARTICLE:
        reason = "Every noun has a capital, so rare names, and those that take an article, are not masked."
        return replace(edition, reason=f"{edition.reason} {reason}")
    if sign is NameSign.NOTHING:
        reason = (
            "The script has no capitals, so names are not masked, and their spellings can give a text away."
        )
        status = Status.UNCHECKED if edition.status is Status.CONTROLLED else edition.status
        remedy = "Strike out any names on Fingerprints."
        return Confounder(
            "edition", status, f"{edition.reason} {reason}", f"{edition.remedy} {remedy}".strip()
        )
    return edition


def _losses(passages: pd.DataFrame, lost: pd.DataFrame) -> Iterator[str]:
    marks_of: dict[str, list[str]] = {}
    for mark in lost.columns[lost.any()]:
        marks_of.setdefault(_texts(passages[lost[mark]]), []).append(mark)
    for texts, marks in marks_of.items():
        yield f"There are few or no {_some(marks, len(marks), 'or')} in {texts}."


def _gap(kind: str, columns: Bools, counts: Counts, passages: pd.DataFrame, least: float = 1) -> str:
    """A sentence if one translator uses these features far more than another, by `least` in 10,000 words."""
    words = _words(passages)
    uses = pd.Series(counts.matrix @ columns.astype(np.int64)).groupby(passages["translator"]).sum()
    rate = 10_000 * uses / words
    most, fewest = rate.idxmax(), rate.idxmin()
    if rate[most] <= max(UNLIKE_RATES * rate[fewest], rate[fewest] + least):
        return ""
    share = words[most] / (words[most] + words[fewest])
    if bdtrc(uses[most] - 1, uses[most] + uses[fewest], share) >= BY_CHANCE:
        return ""
    high, low = (
        f"{_rate(rate[name])} in {_texts(passages[passages['translator'] == name])}"
        for name in (most, fewest)
    )
    return f"{kind.capitalize()} in 10,000 words: {high}, but {low}."


def _rate(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 10 else f"{rate:.2g}" if rate else "none"


def _too_short(name: str, passages: pd.DataFrame) -> Confounder | None:
    short = passages[passages["translator"].map(_words(passages)).astype(int) < FEWEST_WORDS]
    if short.empty:
        return None
    remedy = f"Add text, up to {FEWEST_WORDS:,} words by each translator."
    return Confounder(name, Status.UNCHECKED, f"There is too little to judge by in {_texts(short)}.", remedy)


def _difference(passages: pd.DataFrame, values: pd.Series) -> str:
    """How the translators' mixes differ, if they do. A translator with a value missing is passed over."""
    complete = (values != "").groupby(passages["translator"]).transform("all")
    known, values = passages[complete], values[complete]
    values = values.groupby(values.str.casefold()).transform("first")
    mix = pd.crosstab(known["translator"], values, known["words"], aggfunc="sum", normalize="index")
    if len(mix) < 2 or mix.min().sum() >= ALIKE:
        return ""
    gaps = (mix.max() - mix.min()).sort_values(ascending=False, kind="stable")
    uneven = gaps.index[gaps >= gaps.max() / 2]
    found = [f"{value} in {_texts(known[values == value])}" for value in uneven[:3]]
    return "; ".join(found) + ("; and others" if len(uneven) > 3 else "")


def _words(passages: pd.DataFrame) -> pd.Series:
    return passages.groupby("translator")["words"].sum()


def _spread(passages: pd.DataFrame) -> pd.DataFrame:
    return passages.iloc[:: -(-len(passages) // PASSAGES_READ)]


def _texts(passages: pd.DataFrame) -> str:
    """As in "Sharp’s Ghosts and 2 other works", the longest work first."""
    words = passages.groupby(["translator", "title"])["words"].sum().sort_values(ascending=False)
    named = []
    for name, works in words.groupby("translator"):
        first, *rest = works.index.get_level_values("title")
        named.append(
            f"{name}’s {_some([first, *rest] if len(rest) < 2 else [first, f'{len(rest):,} other works'])}"
        )
    return ", and ".join(named) if len(named) == 2 else _some(named)


def _some(names: Sequence[str], most: int = 3, joint: str = "and") -> str:
    *firsts, last = [*names[:most], "others"] if len(names) > most else names
    return f"{', '.join(firsts)} {joint} {last}" if firsts else last


def trust(found: Sequence[Confounder]) -> pd.DataFrame:
    """For each feature set: its `family`, that family's `nature`, its `trust`, the confounders that sway it
    and are `open` or `unchecked` here, and the other `flags` that single features of it can get."""
    status = {each.name: each.status for each in found}
    rows = []
    for name in FEATURE_SETS:
        family = family_of(name)
        left_open, unchecked = (
            tuple(each for each in (*family.strongly, *family.slightly) if status[each] is kind)
            for kind in (Status.OPEN, Status.UNCHECKED)
        )
        possible = tuple(flag for flag in family.flags if status[flag] is Status.CONTROLLED)
        if not set(left_open).isdisjoint(family.strongly):
            verdict = Trust.DOUBTFUL
        else:
            verdict = Trust.CARE if left_open or unchecked or possible else Trust.SOUND
        rows.append((name, family.title, family.nature, verdict, left_open, unchecked, possible))
    return pd.DataFrame(rows, columns=["set", "family", "nature", "trust", "open", "unchecked", "flags"])
