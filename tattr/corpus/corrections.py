"""What a user can change in a corpus. Each function gives a new snapshot."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from tattr.corpus import metadata
from tattr.corpus.readers.archives import File
from tattr.corpus.readers.naming import INSIDE
from tattr.corpus.storage.snapshot import Original, Snapshot
from tattr.corpus.text import RowEdit, Span, Text
from tattr.errors import InputError

MAX_NAME_CHARACTERS = 80


def rename(base: Snapshot, name: str) -> Snapshot:
    if not (name := metadata.tidy(name)[:MAX_NAME_CHARACTERS]):
        raise InputError("A corpus needs a name. Type one.")
    return replace(base, corpus=replace(base.corpus, name=name))


def describe(base: Snapshot, values: Mapping[str, Mapping[str, str]]) -> Snapshot:
    """Correct the metadata of texts, by name. Typing “McDuff” corrects every “Mcduff”."""
    texts = [
        metadata.corrected(text, values[text.name], text.name) if text.name in values else text
        for text in base.corpus.texts
    ]
    typed = {metadata.tidy(value) for row in values.values() for value in row.values()}
    return _with_texts(base, metadata.unify(texts, preferred=typed))


def remove(base: Snapshot, names: Collection[str]) -> Snapshot:
    """Leave out texts, with their corrections and every original that holds one of them."""
    texts = tuple(text for text in base.corpus.texts if text.name not in names)
    if not texts:
        raise InputError("A corpus needs at least one text. To be rid of them all, delete the corpus.")
    gone, left = _files_of(names), _files_of(text.name for text in texts)
    checksums = {text.checksum for text in texts}
    edits = tuple(edit for edit in base.corpus.row_edits if checksums.issuperset(edit.checksums))
    return replace(
        base,
        corpus=replace(base.corpus, texts=texts, row_edits=edits),
        originals=tuple(
            original
            for original in base.originals
            if original.name not in gone or (original.name in left and _holds_only(original, checksums))
        ),
        proposed_spans={name: spans for name, spans in base.proposed_spans.items() if name not in names},
    )


def without_stray_originals(base: Snapshot) -> Snapshot:
    """An earlier release kept a removed text's file when a newer one had its name."""
    surplus = Counter(original.name for original in base.originals)
    surplus -= _files_of(text.name for text in base.corpus.texts)
    checksums = {text.checksum for text in base.corpus.texts}
    kept = (each for each in base.originals if each.name not in surplus or _holds_only(each, checksums))
    return replace(base, originals=tuple(kept))


def set_spans(base: Snapshot, name: str, spans: tuple[Span, ...]) -> Snapshot:
    """Move a text's boundaries, remembering where cleaning put them."""
    proposed = {text.name: text.spans for text in base.corpus.texts if text.name == name}
    proposed |= base.proposed_spans
    if proposed.get(name) == spans:
        del proposed[name]
    texts = (replace(text, spans=spans) if text.name == name else text for text in base.corpus.texts)
    return replace(_with_texts(base, texts), proposed_spans=proposed)


def set_row_edits(base: Snapshot, edits: Iterable[RowEdit]) -> Snapshot:
    plain = (
        RowEdit(tuple(checksums), tuple(tuple(map(int, row)) for row in bounds))
        for checksums, bounds in edits
    )
    return replace(base, corpus=replace(base.corpus, row_edits=tuple(plain)))


def dismiss_refusals(base: Snapshot) -> Snapshot:
    return replace(base, corpus=replace(base.corpus, refused=()))


def _files_of(names: Iterable[str]) -> Counter[str]:
    """How many of the texts so named may have come from a file of each name."""
    pieces = [name.split(INSIDE) for name in names]
    return Counter(INSIDE.join(each[: count + 1]) for each in pieces for count in range(len(each)))


def _holds_only(original: Original, checksums: set[str]) -> bool:
    """Files can share a name, and a table has many texts, so only reading it again tells."""
    from tattr.corpus.readers.batches import contents_of

    try:
        texts = contents_of(File(original.name, original.read())).texts
    except InputError:
        return False
    return checksums.issuperset(text.checksum for text in texts)


def _with_texts(base: Snapshot, texts: Iterable[Text]) -> Snapshot:
    return replace(base, corpus=replace(base.corpus, texts=tuple(texts)))
