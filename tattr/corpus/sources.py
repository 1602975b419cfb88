"""Which texts are the originals of the others, and a table's source column as a source text."""

import heapq
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from tattr.corpus.metadata import SOURCE, TRANSLATION, distinctly_named, name_key, names_source
from tattr.corpus.readers.columns import language_code
from tattr.corpus.readers.naming import INSIDE, file_of, mentions, natural_order
from tattr.corpus.text import Corpus, Key, Relation, Text
from tattr.languages import ENGLISH, Language
from tattr.languages.identity import code_of, identify, may_be_in

Segments = Mapping[str, str]
"""The filled cells of a source column, in order, by their rows' labels."""

_NAME_PUT_BY = "translator"
"""Among a source's own columns, where no heading of the user's can be this."""


class _Evidence(NamedTuple):
    """That the texts in a language are translations, the weightiest first."""

    has_rivals: bool
    is_credited: bool
    translators: int
    is_english: bool
    texts: int


@dataclass
class _Column:
    segments: Segments
    translations: list[Text] = field(default_factory=list)


def find_sources(texts: Sequence[Text], credited: Collection[str]) -> set[str]:
    """The names of the texts that are called sources, or are in another language than the translations.

    A language is one of translations if two translators share a work in it, and so is the likeliest if none is.
    The `credited` texts are known to be translations, whatever their language.
    """
    credited = {*credited, *(text.name for text in texts if _is_translated(text))}
    named = {text.name for text in texts if names_source(text.translator)}
    by_language: dict[Language, list[Text]] = {}
    for text in texts:
        if text.name not in named:
            by_language.setdefault(text.language, []).append(text)

    def evidence(language: Language) -> _Evidence:
        signed = [text for text in by_language[language] if _is_signed(text)]
        versions = {(name_key(text.translator), text.work.casefold()) for text in signed}
        return _Evidence(
            has_rivals=len({work for _, work in versions}) < len(versions),
            is_credited=any(text.name in credited for text in by_language[language]),
            translators=len({translator for translator, _ in versions}),
            is_english=language == ENGLISH,
            texts=len(by_language[language]),
        )

    found = {language: evidence(language) for language in by_language}
    return named | {
        text.name
        for language, its in found.items()
        if not (its.has_rivals or its == max(found.values()))
        for text in by_language[language]
        if text.name not in credited
    }


def with_roles(corpus: Corpus, roles: Mapping[str, str]) -> Corpus:
    """The corpus with some texts made a SOURCE, and some sources a TRANSLATION, by name."""
    texts = [text for text in corpus.texts if roles.get(text.name) != SOURCE]
    texts += [_as_translation(each) for each in corpus.sources if roles.get(each.name) == TRANSLATION]
    sources = [
        replace(source, translator="") if source.translator else source
        for source in corpus.sources
        if roles.get(source.name) != TRANSLATION
    ]
    sources += [_as_source(text) for text in corpus.texts if roles.get(text.name) == SOURCE]
    relations = (
        each
        for each in corpus.relations
        if each.kind != "translation"
        or (roles.get(each.later) != SOURCE and roles.get(each.earlier) != TRANSLATION)
    )
    return replace(corpus, texts=tuple(texts), sources=tuple(sources), relations=tuple(relations))


def with_source_columns(corpus: Corpus, beside: Mapping[str, Segments]) -> Corpus:
    """The corpus with sources made of what stood `beside` each of its texts, by name.

    Their keys have the labels of their translations' keys.

    A source that it already has is used again if it has every segment. It is never rewritten, because
    codes and word links point into it.
    """
    columns = _columns([text for text in corpus.texts if beside.get(text.name)], beside)
    found = [_among(corpus.sources, column) for column in columns]
    made = [_source(column) for column, source in zip(columns, found, strict=True) if source is None]
    made = distinctly_named(made, taken=corpus.all_texts)
    unused = iter(made)
    relations = list(corpus.relations)
    for column, known in zip(columns, found, strict=True):
        source = known or next(unused)
        relations += [Relation("translation", text.name, source.name) for text in column.translations]
    return replace(corpus, sources=(*corpus.sources, *made), relations=tuple(relations))


def _is_translated(text: Text) -> bool:
    return text.source_language not in ("", language_code(text.language.code))


def _is_signed(text: Text) -> bool:
    """In `Ibsen_Gengangere.xml` the name is the author's."""
    return bool(text.translator) and not mentions(text.author, text.translator)


def _as_source(text: Text) -> Text:
    """The name that was taken for its translator's is put by, and is likely to be its author's."""
    name = "" if names_source(text.translator) else text.translator
    return replace(
        text,
        translator="",
        author=text.author or ("" if text.keys else name),
        own_columns={**text.own_columns, _NAME_PUT_BY: name} if name else text.own_columns,
    )


def _as_translation(source: Text) -> Text:
    """Its language is now the user's word, so that it stays a translation when more texts join it."""
    own_columns = dict(source.own_columns)
    name = own_columns.pop(_NAME_PUT_BY, "")
    return replace(
        source,
        translator=source.translator or name,
        author="" if source.author == name else source.author,
        own_columns=own_columns,
        language_is_stated=True,
    )


def _columns(texts: Iterable[Text], beside: Mapping[str, Segments]) -> list[_Column]:
    """Translations of a work share a column if it has a row in common and none that differs."""
    columns = []
    by_row: dict[tuple[str, ...], _Column] = {}
    for text in texts:
        segments = beside[text.name]
        rows = [(text.work, text.part, *row) for row in segments.items()]
        column = next((by_row[row] for row in rows if row in by_row), None)
        if column and all(column.segments.get(label, cell) == cell for label, cell in segments.items()):
            column.segments = _interleaved(column.segments, segments)
        else:
            columns.append(column := _Column(segments))
        column.translations.append(text)
        by_row |= dict.fromkeys(rows, column)
    return columns


def _among(sources: Sequence[Text], column: _Column) -> Text | None:
    return next((each for each in sources if column.segments.items() <= each.segments.items()), None)


def _interleaved(first: Segments, second: Segments) -> Segments:
    """The rows of both. Between two shared rows, the labels' numbers give the order.

    >>> list(_interleaved(dict.fromkeys("9134", ""), dict.fromkeys("9124", "")))
    ['9', '1', '2', '3', '4']
    """
    ours, theirs = _unshared_runs(first, second), _unshared_runs(second, first)
    labels = []
    for shared, run in ours.items():
        if shared is not None:
            labels.append(shared)
        if run or theirs[shared]:
            labels += heapq.merge(run, theirs[shared], key=natural_order)
    both = {**first, **second}
    return {label: both[label] for label in labels}


def _unshared_runs(segments: Segments, other: Segments) -> dict[str | None, list[str]]:
    """The labels that `other` lacks, by the last shared label before them, if any."""
    run: list[str] = []
    runs: dict[str | None, list[str]] = {None: run}
    for label in segments:
        if label in other:
            run = runs[label] = []
        else:
            run.append(label)
    return runs


def _source(column: _Column) -> Text:
    from tattr.corpus.cleaning import spans_within_rows

    first, cells = column.translations[0], column.segments.values()
    starts = accumulate((len(cell) + 1 for cell in cells), initial=0)
    content = "\n".join(cells) + "\n"
    given = Language(code_of(first.source_language) or first.language.code)
    language = given if given != first.language and may_be_in(given, content) else identify(content)
    return Text(
        name=file_of(first) + INSIDE + ", ".join(filter(None, ["Source", first.work, first.part])),
        content=content,
        spans=spans_within_rows(content, language),
        keys=tuple(map(Key, starts, column.segments)),
        language=language,
        work=first.work,
        part=first.part,
        author=first.author,
        private=any(text.private for text in column.translations),
    )
