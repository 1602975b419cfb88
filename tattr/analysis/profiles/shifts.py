"""Shifts: what a translation does with its source, read from the automatic links of sentences and words.

Each is a table of occasions. `first` and `stop` are positions among the translation's tokens, and a measure is
the total of `above` over that of `below`. The constants were set by eye.
"""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from tattr.alignment.gaps import BORNE_OUT
from tattr.alignment.links import LIKELY, Links
from tattr.alignment.links.training import ROOT_LETTERS, stems_of
from tattr.annotation.names import case_counts, names_in
from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Bools, Ints, totals_before
from tattr.features.markers import OTHER, Markers
from tattr.features.sets.cohesion import marker_occurrences
from tattr.languages import without_accents

SHORTEST_PASSAGE = 8
"""In words. A shorter gap is more often the aligner's than the translator's."""
REPEAT_WITHIN = 100
"""How many tokens apart two uses of a source word can be, and still be felt as a repetition."""
SHORTEST_LOAN = 4
BOUND_SHARE = 0.8
"""A word is the source's if this share of the translation's uses stand opposite it."""
SHORTEST_RUN = 4
"""Fewer unlinked words are more often a missed link than a change."""
RUN_BORNE_OUT = 0.75
CONNECTING = ("additive", "adversative", "causal", OTHER)
"""The markers of time and condition too often stand for a participle or a mood."""
CONNECTIVE_SHARE = 0.15
CLAUSE_REACH = 8
PHRASE_REACH = 2
SIDES = TRANSLATION, SOURCE = 0, 1


class Shifts:
    """From the links of one translator's texts, as `first`, to their sources. There must be a row."""

    def __init__(self, links: Links) -> None:
        self._links, self._tokens = links, (links.first, links.second)
        self._rows = links.rows[:, :2], links.rows[:, 2:]
        turned, in_source_order = links.turned(), np.argsort(links.rows[:, 2], kind="stable")
        self._row_of = links.row_of, np.append(in_source_order, -1)[turned.row_of]
        self._is_content = tuple(map(_is_content, self._tokens))
        self._words = tuple(self._by_row(side, self._tokens[side].is_word) for side in SIDES)
        # By the aligner's own probability: its confidence is low for any rendering that is seldom used.
        self._pairs = links.pairs[links.pairs["probability"] >= LIKELY]

    def length(self) -> pd.DataFrame:
        return self._of_rows(*self._words)

    def sentences(self, fuller: int) -> pd.DataFrame:
        """The sentences that start in a row on the `fuller` side, beyond those on the other."""
        starts = [self._by_row(side, _opens_sentence(tokens)) for side, tokens in enumerate(self._tokens)]
        table = self._of_rows(np.maximum(starts[fuller] - starts[1 - fuller], 0), starts[SOURCE])
        # Where only one side breaks between two rows, the `earlier` row shows it.
        ours, theirs = (
            np.diff(tokens.sentence, prepend=-1)[rows[:, 0]] > 0
            for tokens, rows in zip(self._tokens, self._rows, strict=True)
        )
        follows = np.diff(self._links.first.text, prepend=-1)[table["first"]] == 0
        return table.assign(earlier=table["first"] - ((ours != theirs) & follows))

    def words(self, fuller: int) -> pd.DataFrame:
        """Runs of unlinked words on the `fuller` side, in a row whose other side has no room for them.

        So a free rendering, which leaves words unlinked on both sides, is neither addition nor omission.
        Nor is what only stands in the next row.
        """
        tokens, row_of = self._tokens[fuller], self._row_of[fuller]
        is_loose = tokens.is_word & self._is_spare[fuller] & (row_of >= 0)
        loose = pd.DataFrame({"row": row_of, "content": self._is_content[fuller]})[is_loose].reset_index()
        linked_before = np.cumsum(tokens.is_word & ~self._is_spare[fuller])[is_loose]
        runs = loose.groupby(["row", linked_before]).agg(
            first=("index", "min"), last=("index", "max"), words=("index", "size"), content=("content", "sum")
        )
        runs = runs[(runs["words"] >= SHORTEST_RUN) & (runs["content"] >= SHORTEST_RUN / 2)].reset_index(
            "row"
        )
        excess = self._words[fuller] - self._usual(fuller) * self._words[1 - fuller]
        content = [self._by_row(side, self._is_spare[side] & self._is_content[side]) for side in SIDES]
        surplus = content[fuller] - content[1 - fuller]
        surplus -= np.convolve(np.maximum(-surplus, 0), [1, 0, 1])[1:-1]
        runs = runs[
            (excess[runs["row"]] >= RUN_BORNE_OUT * runs["words"])
            & (surplus[runs["row"]] >= RUN_BORNE_OUT * runs["content"])
        ]
        own = runs["first"].to_numpy(), runs["last"].to_numpy() + 1
        first, stop = own if fuller == TRANSLATION else self._rows[TRANSLATION][runs["row"]].T
        found = _occasions(first, stop, runs["words"].to_numpy(), 0)
        return pd.concat([self._of_rows(0, self._words[SOURCE]), found])

    def passages(self, fuller: int) -> pd.DataFrame:
        """The words between two rows on the `fuller` side, if the other side is about as much shorter there."""
        between, around, is_run = [], [], np.ones(len(self._links.rows) - 1, dtype=bool)
        for tokens, rows in zip(self._tokens, self._rows, strict=True):
            before = totals_before(tokens.is_word)
            between.append(before[rows[1:, 0]] - before[rows[:-1, 1]])
            around.append(before[rows[1:, 1]] - before[rows[:-1, 0]])
            is_run &= (tokens.text[rows[1:, 0]] == tokens.text[rows[:-1, 0]]) & (between[-1] >= 0)
        # What is linked elsewhere was moved.
        is_run &= self._is_unmatched_between(fuller)
        usual = self._usual(fuller)
        lacking = between[fuller] - usual * between[1 - fuller]
        shortfall = around[fuller] - usual * around[1 - fuller]
        is_gap = is_run & (lacking >= SHORTEST_PASSAGE) & (shortfall >= BORNE_OUT * between[fuller])
        rows = self._rows[TRANSLATION]
        first, stop = (rows[:-1, 1], rows[1:, 0]) if fuller == TRANSLATION else (rows[:-1, 0], rows[1:, 1])
        gaps = _occasions(first, stop, between[fuller], between[SOURCE])[is_gap]
        return pd.concat([self._of_rows(0, self._words[SOURCE]), gaps])

    def connectives(self, markers: Markers) -> pd.DataFrame:
        """The markers that open a clause and have no link, nor a spare connective near in the source."""
        tokens = self._links.first
        found = marker_occurrences(tokens, markers, in_use=False, punctuation=False)
        kinds = found.names.map(markers.function_of).isin(CONNECTING)
        kinds &= ~found.names.isin(tokens.language.words("marker_use", "ambiguous"))
        spans = pd.DataFrame({"first": found.positions[:, 0], "stop": found.positions[:, -1] + 1})
        spans = spans.assign(connects=kinds[found.feature]).drop_duplicates(
            "first", keep="last"
        )  # the longest
        first, stop = spans.loc[spans["connects"], ["first", "stop"]].to_numpy().T
        linked = totals_before(~self._is_spare[TRANSLATION])
        opens_clause = _opens_sentence(tokens)[first] | (~tokens.is_word & tokens.space)[first - 1]
        is_added = opens_clause & (linked[first] == linked[stop]) & (self._links.row_of[first] >= 0)
        is_added &= ~self._may_answer(first)
        return pd.concat([self._of_rows(0, self._words[SOURCE]), _occasions(first, stop, 1, 0)[is_added]])

    def variation(self) -> pd.DataFrame:
        """Each source word soon repeated, and whether it is rendered otherwise than it was `earlier`."""
        uses = self._content_pairs[~self._is_name[SOURCE][self._content_pairs["second"]]]
        previous = uses.groupby(self._links.second.lower.codes[uses["second"]])[["first", "second"]].shift()
        is_repeat = uses["second"] - previous["second"] <= REPEAT_WITHIN
        first, earlier = (each.loc[is_repeat, "first"].to_numpy(np.int64) for each in (uses, previous))
        tokens = self._links.first
        roots = tokens.lower.renamed([stem[:ROOT_LETTERS] for stem in stems_of(tokens)]).codes

        def is_near(word: Ints, place: Ints) -> Bools:
            """The link may fall on either word of "bear fruit"."""
            around = roots.take(place[:, None] + np.arange(-PHRASE_REACH, PHRASE_REACH + 1), mode="clip")
            return np.asarray((around == roots[word, None]).any(axis=1))

        is_varied = ~is_near(first, earlier) & ~is_near(earlier, first)
        return _occasions(first, first + 1, is_varied, 1).assign(earlier=earlier)

    def order(self) -> pd.DataFrame:
        """Each two linked content words that follow one another in the source, and whether they change places."""
        ours, theirs = self._content_pairs[["first", "second"]].to_numpy().T
        is_pair = (np.diff(self._links.row_of[ours]) == 0) & (np.diff(ours) != 0)
        is_pair &= np.diff(self._links.second.sentence[theirs]) == 0
        first, last = np.sort([ours[:-1], ours[1:]], axis=0)
        return _occasions(first, last + 1, np.diff(ours) < 0, 1)[is_pair]

    def names(self) -> pd.DataFrame:
        """Each name that is linked to a name, and whether it has the same letters."""
        ours, theirs = self._pairs[["first", "second"]].to_numpy().T
        is_name = self._is_name[TRANSLATION][ours] & self._is_name[SOURCE][theirs]
        _, once = np.unique(theirs[is_name], return_index=True)
        first, second = ours[is_name][once], theirs[is_name][once]
        return _occasions(first, first + 1, self._is_copied[SOURCE][second], 1)

    def loans(self) -> pd.DataFrame:
        """The other words in the source's letters that the translation seldom has unless the source does."""
        tokens, is_copied = self._links.first, self._is_copied[TRANSLATION]
        codes, names = tokens.lower.codes, self._spelling[SOURCE][self._is_name[SOURCE]]
        is_bound = np.bincount(codes, is_copied) >= BOUND_SHARE * np.bincount(codes)
        is_loan = is_copied & is_bound[codes] & ~np.isin(self._spelling[TRANSLATION], names)
        is_loan &= tokens.lower.satisfies(lambda word: len(word) >= SHORTEST_LOAN and word.isalpha())
        first = np.flatnonzero(is_loan & ~self._is_name[TRANSLATION])
        return pd.concat([self._of_rows(0, self._words[SOURCE]), _occasions(first, first + 1, 1, 0)])

    @cached_property
    def _is_spare(self) -> list[Bools]:
        """By side and position: whether it has no link."""
        return [
            np.bincount(self._pairs[side], minlength=len(tokens)) == 0
            for side, tokens in zip(("first", "second"), self._tokens, strict=True)
        ]

    @cached_property
    def _content_pairs(self) -> pd.DataFrame:
        """In the source's order, each content word's surest link to a content word, if that is likely."""
        pairs = self._pairs[self._pairs["confidence"] >= LIKELY].sort_values(["second", "confidence"])
        pairs = pairs[
            self._is_content[TRANSLATION][pairs["first"]] & self._is_content[SOURCE][pairs["second"]]
        ]
        return pairs.drop_duplicates("second", keep="last")

    @cached_property
    def _is_name(self) -> list[Bools]:
        return [tokens.lower.among(*names_in(case_counts(tokens)).words) for tokens in self._tokens]

    @cached_property
    def _spelling(self) -> list[Ints]:
        """By side and position, a number that is the same for the same letters, whatever their accents."""
        joined = Labels.join([tokens.lower.mapped(without_accents) for tokens in self._tokens])
        return np.split(joined.codes, [len(self._links.first)])

    @cached_property
    def _is_copied(self) -> list[Bools]:
        """By side and position: whether the other side of its row has the same letters."""
        keys = [self._row_of[side].astype(np.int64) << 32 | self._spelling[side] for side in SIDES]
        return [np.isin(keys[side], keys[1 - side]) & (self._row_of[side] >= 0) for side in SIDES]

    def _may_answer(self, connectives: Ints) -> Bools:
        """Whether a source word that connectives often render, but none does here, is near each one's place."""
        source, pairs = self._links.second, self._pairs
        codes, rendered = source.lower.codes, pairs.loc[pairs["first"].isin(connectives), "second"].unique()
        uses = np.bincount(codes)
        is_connective = np.bincount(codes[rendered], minlength=len(uses)) >= CONNECTIVE_SHARE * uses
        spare = totals_before(is_connective[codes] & (np.bincount(rendered, minlength=len(codes)) == 0))
        anchors = pairs[source.is_word[pairs["second"]]]
        place = np.append(anchors["second"], len(source))[anchors["first"].searchsorted(connectives)]
        start, stop = np.clip([place - CLAUSE_REACH, place + CLAUSE_REACH], 0, len(source))
        return np.asarray(spare[stop] > spare[start])

    def _usual(self, side: int) -> float:
        """This side's words for each of the other's."""
        return float(self._words[side].sum() / max(self._words[1 - side].sum(), 1))

    def _is_unmatched_between(self, side: int) -> Bools:
        """For each two rows: whether no other row starts between them on this side."""
        starts = self._rows[side][:, 0]
        return np.asarray(np.diff(np.sort(starts).searchsorted(starts)) == 1)

    def _by_row(self, side: int, chosen: Bools) -> Ints:
        return np.asarray(np.diff(totals_before(chosen)[self._rows[side]])[:, 0])

    def _of_rows(self, above: Ints | int, below: Ints) -> pd.DataFrame:
        first, stop = self._rows[TRANSLATION].T
        return _occasions(first, stop, above, below)


def _occasions(first: Ints, stop: Ints, above: Any, below: Any) -> pd.DataFrame:
    return pd.DataFrame({"first": first, "stop": stop, "above": above, "below": below}).astype(np.int64)


def _is_content(tokens: Tokens) -> Bools:
    return tokens.is_word & ~tokens.lower.satisfies(tokens.language.is_function_word)


def _opens_sentence(tokens: Tokens) -> Bools:
    """Its first word, so that a quote mark or a row of stars is no sentence."""
    words, opens = np.flatnonzero(tokens.is_word), np.zeros(len(tokens), dtype=bool)
    opens[words] = np.diff(tokens.sentence[words], prepend=-1) > 0
    return opens
