"""What a user can change in a corpus. Each function gives a new snapshot."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from tattr.corpus import metadata, sources
from tattr.corpus.readers.archives import File, Unpacked
from tattr.corpus.readers.naming import INSIDE, file_of, is_column
from tattr.corpus.storage.snapshot import Original, Snapshot
from tattr.corpus.text import ColumnRole, Corpus, RowEdit, Span, Text, WordLink
from tattr.errors import InputError

MAX_NAME_CHARACTERS = 80


def rename(base: Snapshot, name: str) -> Snapshot:
    if not (name := metadata.tidy(name)[:MAX_NAME_CHARACTERS]):
        raise InputError("A corpus needs a name. Type one.")
    return replace(base, corpus=replace(base.corpus, name=name))


def describe(base: Snapshot, values: Mapping[str, Mapping[str, str]]) -> Snapshot:
    """Correct the metadata of texts, by name. Typing “McDuff” corrects every “Mcduff”.

    A source that is given a translator becomes a translation.
    """
    typed = {metadata.tidy(value) for row in values.values() for value in row.values()}
    texts = [
        metadata.corrected(text, values[text.name], text.name) if text.name in values else text
        for text in base.corpus.all_texts
    ]
    changed = cleaned_since(base, _with_texts(base, metadata.unify(texts, preferred=typed)))
    roles = {name: role for name, row in values.items() if (role := metadata.role_given(row))}
    corpus = sources.with_roles(changed.corpus, roles)
    if not corpus.texts:
        raise InputError("A corpus needs at least one translation. Add one before making this text a source.")
    return replace(changed, corpus=corpus)


def cleaned_since(before: Snapshot, after: Snapshot) -> Snapshot:
    """Clean anew each text whose language has changed. Boundaries that the user has moved stay."""
    from tattr.corpus.readers.batches import cleaned_again

    was = {text.name: text.language for text in before.corpus.all_texts}
    texts, proposed = [], dict(after.proposed_spans)
    for text in after.corpus.all_texts:
        if was.get(text.name, text.language) != text.language:
            own = (each for each in after.originals if each.name == file_of(text))
            found = replace(text, spans=proposed.get(text.name, text.spans))
            found = cleaned_again(found, (file_from(each, private=text.private) for each in own))
            if text.name in proposed:
                proposed[text.name] = found.spans
            else:
                text = found
        texts.append(text)
    return replace(_with_texts(after, texts), proposed_spans=proposed)


def remove(base: Snapshot, names: Collection[str]) -> Snapshot:
    """Leave out texts or sources, with all that points to them and every original that holds one of them.

    A table's source column goes with the last of its translations.
    """
    corpus = base.corpus
    texts = tuple(text for text in corpus.texts if text.name not in names)
    if not texts:
        raise InputError("A corpus needs at least one text. To be rid of them all, delete the corpus.")
    columns = {source.name for source in corpus.sources if is_column(source)}
    needed = {each.earlier for each in corpus.relations if each.later not in names}
    doomed = {*names, *(columns - needed)}
    left = replace(
        corpus, texts=texts, sources=tuple(each for each in corpus.sources if each.name not in doomed)
    )
    doomed_columns = columns & doomed
    beside_doomed = [each.later for each in corpus.relations if each.earlier in doomed_columns]
    affected, in_use = _files_of([*doomed, *beside_doomed]), _files_of(text.name for text in left.all_texts)
    originals = (
        original
        for original in base.originals
        if original.name not in affected or (original.name in in_use and _holds_only(original, left))
    )
    return replace(base, corpus=left, originals=tuple(originals)).pruned()


def set_column_roles(base: Snapshot, table: Original, roles: Iterable[ColumnRole]) -> Snapshot:
    """Read a table again. Its texts are replaced, and so is a source that only they had."""
    from tattr.corpus.readers.batches import contents_of, extend

    if table not in base.originals:
        raise InputError(f"{table.name} has been changed or removed. Look at its columns again.")
    corpus, recast = base.corpus, replace(table, column_roles=tuple(roles))
    file = file_from(recast, private=corpus.private)
    contents_of(file)  # says why, if these roles can't be read
    held = {text.checksum for text in contents_of(file_from(table)).texts}
    if not held <= corpus.origins:
        raise InputError(f"{table.name} no longer reads as it did. Remove its texts, and upload it again.")
    own = {text.name for text in corpus.all_texts if file_of(text) == table.name and text.checksum in held}
    relations = tuple(each for each in corpus.relations if each.later not in own)
    needed = {each.earlier for each in relations}
    own |= {source.name for source in corpus.sources if is_column(source) and source.name not in needed}
    others = replace(
        corpus,
        texts=tuple(text for text in corpus.texts if text.name not in own),
        sources=tuple(source for source in corpus.sources if source.name not in own),
        relations=relations,
        refused=(),
    )
    again, _ = extend(others, Unpacked([file]))
    if len(again.texts) <= len(others.texts):
        raise InputError(f"These roles leave {table.name} with no translation. Choose others.")
    return replace(
        base,
        corpus=again,
        originals=tuple(recast if each == table else each for each in base.originals),
        proposed_spans={name: spans for name, spans in base.proposed_spans.items() if name not in own},
    ).pruned()


def file_from(original: Original, *, private: bool = False) -> File:
    return File(original.name, original.read(), private, original.column_roles)


def without_stray_originals(base: Snapshot) -> Snapshot:
    """An earlier release kept a removed text's file when a newer one had its name."""
    corpus = base.corpus
    own_files = (*corpus.texts, *(source for source in corpus.sources if not is_column(source)))
    surplus = Counter(original.name for original in base.originals)
    surplus -= _files_of(text.name for text in own_files)
    kept = (each for each in base.originals if each.name not in surplus or _holds_only(each, corpus))
    return replace(base, originals=tuple(kept))


def set_spans(base: Snapshot, name: str, spans: tuple[Span, ...]) -> Snapshot:
    """Move a text's boundaries, remembering where cleaning put them."""
    proposed = {text.name: text.spans for text in base.corpus.all_texts if text.name == name}
    proposed |= base.proposed_spans
    if proposed.get(name) == spans:
        del proposed[name]
    texts = (replace(text, spans=spans) if text.name == name else text for text in base.corpus.all_texts)
    return replace(_with_texts(base, texts), proposed_spans=proposed)


def set_row_edits(base: Snapshot, edits: Iterable[RowEdit]) -> Snapshot:
    plain = (
        RowEdit(tuple(checksums), tuple(tuple(map(int, row)) for row in bounds))
        for checksums, bounds in edits
    )
    return replace(base, corpus=replace(base.corpus, row_edits=tuple(plain)))


def set_word_links(base: Snapshot, links: Iterable[WordLink]) -> Snapshot:
    return replace(base, corpus=replace(base.corpus, word_links=tuple(links)))


def dismiss_refusals(base: Snapshot) -> Snapshot:
    return replace(base, corpus=replace(base.corpus, refused=()))


def _files_of(names: Iterable[str]) -> Counter[str]:
    """How many of the texts so named may have come from a file of each name."""
    pieces = [name.split(INSIDE) for name in names]
    return Counter(INSIDE.join(each[: count + 1]) for each in pieces for count in range(len(each)))


def _holds_only(original: Original, corpus: Corpus) -> bool:
    """Files can share a name, and a table has many texts, so only reading it again tells."""
    from tattr.corpus.readers.batches import contents_of

    try:
        table = contents_of(file_from(original))
    except InputError:
        return False
    cells = {cell for source in corpus.sources for cell in source.segments.values()}
    has_sources = all(cells.issuperset(column.values()) for column in table.sources.values())
    return has_sources and corpus.origins.issuperset(text.checksum for text in table.texts)


def _with_texts(base: Snapshot, all_texts: Iterable[Text]) -> Snapshot:
    """With a new version of each text and source, in their order."""
    changed, count = tuple(all_texts), len(base.corpus.texts)
    return replace(base, corpus=replace(base.corpus, texts=changed[:count], sources=changed[count:]))
