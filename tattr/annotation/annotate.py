"""Texts to one token table, under any reading and to any depth."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from tattr.annotation.names import case_counts, names_in
from tattr.annotation.neutral import neutral_tables, neutral_tokens
from tattr.annotation.published import published_samples, published_tokens
from tattr.annotation.spelling import spelling_of
from tattr.annotation.stock import sentence_starts
from tattr.annotation.tagging import tag_tokens
from tattr.annotation.tokens import Depth, Labels, Reading, Tokens
from tattr.corpus.text import Text
from tattr.runtime import cache, progress
from tattr.runtime.parallel import spread

PIECE = 30_000
"""About how many tokens are tagged at a time."""


def annotate(texts: Sequence[Text], reading: Reading, depth: Depth) -> Tokens:
    """One table for the texts, in order. Each text is annotated once, and remembered on its own.
    Only which words are names depends on the other texts.

    A column has the same values at every depth that has it. The model's parts of speech depend on its
    parse, so Depth.TAGS brings heads too.
    """
    return _annotate([text.bare for text in texts], reading, depth > Depth.WORDS)


@cache.cached(disk=False)
def _annotate(texts: Sequence[Text], reading: Reading, parse: bool) -> Tokens:
    if not reading.mask_names:
        return _tagged(texts, reading, parse)
    ruled = Tokens.join(neutral_tables(texts, reading.body_only))
    names = (reading.names or names_in(case_counts(ruled))).words
    if reading.neutral_style:
        return (_tagged(texts, reading, parse) if parse else ruled).masked(ruled.lower.among(*names))
    tokens = _tagged(texts, reading, parse)
    spelling = spelling_of(tokens.language)
    respelt = tokens.lower.mapped(lambda word: spelling.parts(spelling.plain(word))[0])
    return tokens.masked(respelt.among(*names))


def _tagged(texts: Sequence[Text], reading: Reading, parse: bool) -> Tokens:
    for text in texts:
        text.language.require("tagger")
    tables = [_remembered(text, reading, parse) for text in texts]
    missing = {text.cache_key: text for text, table in zip(texts, tables, strict=True) if table is None}
    made = {}
    for text, table in _tag(list(missing.values()), reading, parse):
        _entry(text, reading, parse).store(table)
        made[text.cache_key] = table
    tokens = Tokens.join(
        [
            _settle(text, made[text.cache_key] if table is None else table, reading)
            for text, table in zip(texts, tables, strict=True)
        ]
    )
    return tokens if parse else replace(tokens, tag=None, pos=None, head=None)


def is_parsed(texts: Sequence[Text], reading: Reading) -> bool:
    """Whether the parse of every text is on disk, so that any depth comes quickly."""
    return all(_entry(text.bare, reading, True).path.exists() for text in texts)


def _cut(texts: Sequence[Text], reading: Reading) -> list[Tokens]:
    if reading.neutral_style:
        return neutral_tables(texts, reading.body_only)
    return [
        published_tokens(text, reading.body_only) for text in progress.track(texts, "Reading", len(texts))
    ]


def _entry(text: Text, reading: Reading, parse: bool) -> cache.Entry:
    return cache.entry(_tag, text, reading.body_only, reading.neutral_style, parse)


def _remembered(text: Text, reading: Reading, parse: bool) -> Tokens | None:
    for parsed in (True,) if parse else (True, False):
        if isinstance(table := _entry(text, reading, parsed).load(), Tokens):
            return table
    return None


def _settle(text: Text, tagged: Tokens, reading: Reading) -> Tokens:
    """The neutral reading knows words from marks better than the tagger does."""
    if not reading.neutral_style:
        return tagged
    is_word = neutral_tokens(text, reading.body_only).is_word
    return replace(tagged, is_word=is_word, is_name=tagged.is_name & is_word)


def _tag(texts: Sequence[Text], reading: Reading, parse: bool) -> Iterator[tuple[Text, Tokens]]:
    """Yield each text's table as soon as it is finished. Long texts are cut, and short ones packed."""
    if not texts:
        return
    tables = _cut(texts, reading)
    pieces = [_pieces(text, table, reading) for text, table in zip(texts, tables, strict=True)]
    batches = _pack([piece for parts in pieces for piece in parts])
    results = spread(
        partial(_tag_batch, parse=parse),
        batches,
        label="Parsing sentences" if parse else "Tagging words",
        total=len(batches),
        threads=True,
    )
    tagged = (piece for batch in results for piece in batch)
    for text, table, parts in zip(texts, tables, pieces, strict=True):
        whole = Tokens.join([next(tagged) for _ in parts]) if parts else _untagged(table)
        yield text, replace(whole, text=table.text, sentence=table.sentence, form=table.form)
    next(tagged, None)  # lets the progress reach its end


def _pieces(text: Text, table: Tokens, reading: Reading) -> list[Tokens]:
    """Cut in places that depend on this text alone: at sentences, or where the paper's tagger began anew."""
    starts = np.append(sentence_starts(table), len(table))
    marks = np.linspace(0, len(table), -(-len(table) // PIECE) + 1)
    cuts = starts[np.searchsorted(starts, marks)]
    if not reading.neutral_style and (samples := published_samples(text)):
        cuts = np.searchsorted(table.start, [0, *(end for _, end in samples), len(text.content)])
    return [table.take(slice(*bounds)) for bounds in pairwise(np.unique(cuts).tolist())]


def _pack(pieces: Sequence[Tokens]) -> list[list[Tokens]]:
    batches: list[list[Tokens]] = []
    filled = PIECE
    for piece in pieces:
        if filled >= PIECE:
            batches.append([])
            filled = 0
        batches[-1].append(piece)
        filled += len(piece)
    return batches


def _tag_batch(pieces: Sequence[Tokens], parse: bool) -> list[Tokens]:
    tokens = tag_tokens(Tokens.join([replace(piece, form=piece.form.compact()) for piece in pieces]), parse)
    cuts = np.cumsum([0, *map(len, pieces)]).tolist()
    return [tokens.take(slice(*bounds)) for bounds in pairwise(cuts)]


def _untagged(empty: Tokens) -> Tokens:
    nothing = Labels.of([])
    return replace(empty, tag=nothing, pos=nothing, head=nothing.codes)
