"""What stands opposite a fingerprint's uses: in the other translations, and in the source."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.alignment.align import align
from tattr.alignment.links import Links, positions_at
from tattr.alignment.links.phrases import Outcome, answering
from tattr.alignment.links.training import link_tokens
from tattr.analysis import concordance, counting
from tattr.analysis.profiles.source import source_links_of
from tattr.annotation.tokens import Labels, Reading, Tokens
from tattr.arrays import Ints, position_in_group, totals_before
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import Protocol
from tattr.features.counts import sample_of, token_ranges
from tattr.features.sets import FEATURE_SETS, Notation

MOST_PLACES, ALL_PLACES = 60, 1200
"""How many of the rivals' places are read for one feature, and for all of them together."""
LONGEST_ROW, OWN_REACH, THEIR_REACH = 120, 10, 16
"""In tokens. Of a row, only so much is linked on each side of a use, and of its likely place opposite."""
LEAST_USES = 3
LEAST_RIVAL_USES, LEAST_RIVAL_SHARE = 5, 1 / 3
MOST_ANSWERS = 3
RIVAL_COLUMNS = ["places", "instead", "rival", "rival_chosen"]


class Answer(NamedTuple):
    wording: str
    uses: int


def rivals(corpus: Corpus, protocol: Protocol, top: pd.DataFrame) -> pd.DataFrame:
    """For the rows of `top` whose passages others rendered: what they have `instead`, in so many `places`.

    The `rival` is the commonest, if it is steady and not the feature itself. `rival_chosen` is its share of
    the translator's own uses of the two. Only a random sample of rows is linked, so the time is bounded.
    """
    tokens = counting.tokens_of(corpus, Reading())
    uses = _uses(corpus, protocol, top[top["weight"] > 0])
    uses["first"], uses["stop"] = token_ranges(tokens, uses)
    tried = uses[uses["first"] < uses["stop"]].sample(frac=1, random_state=0)
    places = _rival_rows(corpus, tokens, tried.groupby("feature").head(10 * MOST_PLACES))
    if places.empty:
        return pd.DataFrame(columns=RIVAL_COLUMNS, dtype=float)
    most = max(min(MOST_PLACES, ALL_PLACES // places["feature"].nunique()), 2 * LEAST_RIVAL_USES)
    shuffled = places.sample(frac=1, random_state=0)
    places = _cropped(shuffled.groupby("feature").head(most).sort_values(["feature", "first"]))
    links = _sample_links(tokens, places[["row_first", "row_stop", "their_first", "their_stop"]].to_numpy())
    places[["first", "stop"]] += (links.rows[:, 0] - places["row_first"].to_numpy())[:, None]
    found = {}
    for feature, own in places.groupby("feature"):
        ours = _wordings(links.first.word, own)
        theirs = _wordings(links.second.word, _phrases(links, own))
        instead, rival, share = _commonest(theirs), None, np.nan
        if instead and instead[0].uses >= _fewest_rival_uses(len(own), is_sample=len(own) == most):
            first = instead[0].wording
            if not any(f" {each} " in f" {first} " or f" {first} " in f" {each} " for each in set(ours)):
                rival, written = first, _count(corpus, tokens, first, top["label"][feature])
                share = written / (written + (uses["feature"] == feature).sum())
        found[feature] = (len(own), instead, rival, share)
    return pd.DataFrame(found.values(), index=list(found), columns=RIVAL_COLUMNS)


def _fewest_rival_uses(places: int, *, is_sample: bool) -> float:
    """A sample must pass the share by a standard error and a half, or luck would name some rivals.

    >>> _fewest_rival_uses(30, is_sample=False), round(_fewest_rival_uses(60, is_sample=True), 1)
    (10.0, 25.5)
    """
    expected = LEAST_RIVAL_SHARE * places
    margin = 1.5 * (expected * (1 - LEAST_RIVAL_SHARE)) ** 0.5 if is_sample else 0
    return float(max(LEAST_RIVAL_USES, expected + margin))


def source_words(corpus: Corpus, protocol: Protocol, top: pd.DataFrame) -> pd.DataFrame:
    """For the rows of `top` that have `uses` in passages with a source: their commonest `answers` there,
    and how many are `unlinked`."""
    uses, found = _uses(corpus, protocol, top, marks=False), {}
    for translator, features in top.groupby("label"):
        own = uses[uses["feature"].isin(features.index)]
        linked = []
        for links in source_links_of(corpus, translator) if len(own) else []:
            first, stop = token_ranges(links.first, own)
            placed = own.assign(first=first, stop=stop)[first < stop]
            linked.append((links, placed[links.row_of[placed["first"]] >= 0]))
        for feature in features.index:
            wordings, total = [], 0
            for links, placed in linked:
                if len(chosen := placed[placed["feature"] == feature]):
                    wordings += _as_printed(corpus, links.second, _phrases(links, chosen))
                    total += len(chosen)
            if total:
                found[feature] = (total, _commonest(wordings), total - len(wordings))
    return pd.DataFrame(found.values(), index=list(found), columns=["uses", "answers", "unlinked"])


def _uses(corpus: Corpus, protocol: Protocol, top: pd.DataFrame, *, marks: bool = True) -> pd.DataFrame:
    """The translator's counted hits of each `feature`, a row of `top`, that is one fixed run of words or `marks`."""
    samples, found = counting.samples_of(corpus, protocol), [concordance.NO_HITS.assign(feature=0)]
    for set_name, wanted in top.groupby("set"):
        if FEATURE_SETS[set_name].notation not in (Notation.TOKENS, Notation.PHRASE):
            continue
        tokens, occurrences = counting.occurrences_of(corpus, protocol, set_name)
        occurrences = occurrences.take(occurrences.names.isin(wanted["feature"])[occurrences.feature])
        sample = sample_of(occurrences.positions, tokens, samples)
        author = pd.array([*samples["label"], ""])[sample]
        for row in wanted.itertuples():
            positions = occurrences.take(np.asarray(author == row.label)).of(row.feature)
            first, last = positions[:, 0], positions[:, -1]
            if len(first) and _is_fixed(tokens, positions) and (marks or tokens.is_word[positions].any()):
                extents = {"text": tokens.text[first], "start": tokens.start[first], "end": tokens.end[last]}
                found.append(pd.DataFrame(extents).assign(feature=row.Index))
    return pd.concat(found, ignore_index=True)[["feature", "text", "start", "end"]].astype(np.int64)


def _is_fixed(tokens: Tokens, positions: Ints) -> bool:
    """Whether every hit has the same words: so not "any word + comma", nor a part of speech."""
    codes = tokens.word.codes[positions]
    return bool((codes == codes[0]).all())


def _rival_rows(corpus: Corpus, tokens: Tokens, uses: pd.DataFrame) -> pd.DataFrame:
    """Each use, once for each other translator who has its row: with the row's positions, and theirs."""
    found, by_text = [], dict(list(uses.groupby("text")))
    for parallel in align(corpus).parallels if len(uses) else ():
        writers = np.array([corpus.texts[text].translator for text in parallel.texts])
        columns = zip(parallel.texts, parallel.bounds.T, strict=True)
        bounds = np.stack([positions_at(tokens, *column) for column in columns], axis=1)
        sizes = np.diff(bounds, axis=0)
        is_usable = (sizes > 0) & (sizes <= LONGEST_ROW)
        for column, text in enumerate(parallel.texts):
            own = by_text.get(text, uses.iloc[:0])[["feature", "first", "stop"]].to_numpy()
            row = np.clip(bounds[:, column].searchsorted(own[:, 1], side="right") - 1, 0, len(sizes) - 1)
            is_inside = (bounds[row, column] <= own[:, 1]) & (own[:, 2] <= bounds[row + 1, column])
            is_rival = (writers != writers[column]) & (writers != "")
            use, other = np.nonzero((is_inside & is_usable[row, column])[:, None] & is_usable[row] & is_rival)
            edges = [bounds[row[use] + end, side] for side in (column, other) for end in (0, 1)]
            found.append(np.column_stack([own[use], *edges]))
    names = ["feature", "first", "stop", "row_first", "row_stop", "their_first", "their_stop"]
    return pd.DataFrame(np.concatenate(found) if found else None, columns=names)


def _cropped(places: pd.DataFrame) -> pd.DataFrame:
    along = (places["first"] - places["row_first"]) / (places["row_stop"] - places["row_first"])
    opposite = places["their_first"] + (along * (places["their_stop"] - places["their_first"])).astype(int)
    return places.assign(
        row_first=np.maximum(places["row_first"], places["first"] - OWN_REACH),
        row_stop=np.minimum(places["row_stop"], places["stop"] + OWN_REACH),
        their_first=np.maximum(places["their_first"], opposite - THEIR_REACH),
        their_stop=np.minimum(places["their_stop"], opposite + THEIR_REACH),
    )


def _sample_links(tokens: Tokens, rows: Ints) -> Links:
    """Between two new texts, made of the two sides of these rows."""
    sides, bounds = [], []
    for first, stop in (rows[:, :2].T, rows[:, 2:].T):
        sides.append(tokens.take(np.repeat(first, stop - first) + position_in_group(stop - first)))
        bounds += [totals_before(stop - first)[:-1], np.cumsum(stop - first)]
    first, second = (replace(side, form=side.form.compact()) for side in sides)
    joined = np.stack(bounds, axis=1)
    return Links(first=first, second=second, rows=joined, pairs=link_tokens((first, second), joined))


def _phrases(links: Links, uses: pd.DataFrame) -> pd.DataFrame:
    found = answering(links, uses["first"].to_numpy(), uses["stop"].to_numpy())
    return found[found["outcome"] == Outcome.PHRASE]


def _wordings(words: Labels, spans: pd.DataFrame) -> list[str]:
    """In the notation of features."""
    return [
        " ".join(words.values[code] for code in words.codes[first:stop])
        for first, stop in zip(spans["first"], spans["stop"], strict=True)
    ]


def _as_printed(corpus: Corpus, tokens: Tokens, spans: pd.DataFrame) -> list[str]:
    """In lower case, and each wording with the accents and spelling of its first use."""
    printed: dict[str, str] = {}
    wordings = _wordings(tokens.lower, spans)
    for wording, first, stop in zip(wordings, spans["first"], spans["stop"], strict=True):
        if wording not in printed:
            source = corpus.all_texts[tokens.text[first]]
            printed[wording] = concordance.plain(
                source.kept(tokens.start[first], tokens.end[stop - 1])
            ).lower()
    return [printed[wording] for wording in wordings]


def _commonest(wordings: list[str]) -> list[Answer]:
    return [Answer(*each) for each in Counter(wordings).most_common(MOST_ANSWERS) if each[1] >= LEAST_USES]


def _count(corpus: Corpus, tokens: Tokens, wording: str, translator: str) -> int:
    """How often a translator writes this."""
    first, *rest = map(tokens.word.values.index, wording.split(" "))
    at = np.flatnonzero(tokens.word.codes == first)
    for step, code in enumerate(rest, 1):
        at = at[tokens.word.codes.take(at + step, mode="clip") == code]
    return int(np.array([text.translator == translator for text in corpus.texts])[tokens.text[at]].sum())
