"""The corpora that this user may open and change.

The owner's are saved on the disk. A visitor's are held in memory, and the owner's are hidden from them.
A corrected catalog corpus is kept in the same way, under the catalog's name.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import replace

import streamlit as st

from tattr import cache
from tattr.corpus import archives, catalog, corrections, store
from tattr.corpus.snapshot import Snapshot
from tattr.corpus.text import Corpus, RowEdit
from tattr.errors import InputError
from tattr.ui.visitors import held, is_visitor


def choices() -> dict[str, str]:
    """A distinct title for each identifier: the catalog, whose first is the default, then the user's own."""
    kept = _kept()
    titles = {
        name: f"{entry.title} (corrected)" if name in kept and is_corrected(name) else entry.title
        for name, entry in catalog.entries().items()
    }
    titles |= {choice: title for choice, title in kept.items() if choice not in titles}
    seen: Counter[str] = Counter()
    for choice, title in titles.items():
        seen[title] += 1
        titles[choice] = title if seen[title] == 1 else f"{title} ({seen[title]})"
    return titles


def is_kept(choice: str) -> bool:
    """Whether the corpus is an upload, or a catalog corpus with corrections or a marker list."""
    return choice in _kept()


def is_corrected(name: str) -> bool:
    """Whether a catalog corpus's texts or rows differ from the catalog's."""
    try:
        snapshot = open_snapshot(name)
        return is_kept(name) and not (snapshot.markers and _is_as_in_catalog(name, snapshot.corpus))
    except InputError:  # damaged; opening it says so
        return True


def open_choice(choice: str) -> Corpus:
    return open_snapshot(choice).corpus


def open_snapshot(choice: str) -> Snapshot:
    if is_kept(choice):
        return _held()[choice] if is_visitor() else store.load(choice)
    if choice in catalog.entries():
        return Snapshot(corpus=catalog.open_entry(choice))
    raise InputError(
        "That corpus is not here: it was deleted, or was uploaded in another visit or on another computer. "
        "Choose a corpus in the sidebar, or upload its files or its study on the Corpus page."
    )


def address(choice: str) -> str:
    """What to call the corpus on the command line. A visitor has to export the study first."""
    if not is_kept(choice):
        return choice
    return "study.zip" if is_visitor() else str(store.folder_of(choice))


def add(snapshot: Snapshot) -> str:
    """Keep a new corpus, and give its identifier."""
    choice = store.new_identifier()
    _keep(choice, snapshot)
    return choice


def change(choice: str, correct: Callable[[Snapshot], Snapshot]) -> None:
    """Correct the corpus as it now stands, so that two windows don't undo each other's work."""
    with nullcontext() if is_visitor() else store.changing():
        changed = correct(open_snapshot(choice))
        if choice in catalog.entries() and not changed.markers and _is_as_in_catalog(choice, changed.corpus):
            delete(choice)
        else:
            _keep(choice, changed)


def save_row_edits(choice: str, edits: Iterable[RowEdit]) -> None:
    """Replace all the corpus's corrections to its alignment."""
    change(choice, lambda snapshot: corrections.set_row_edits(snapshot, edits))


def delete(choice: str) -> None:
    """Delete an upload and what was computed from it, or a catalog corpus's corrections."""
    if not is_visitor():
        store.delete(choice)
        st.cache_resource.clear()  # charts of it
    elif snapshot := _held().get(choice):
        held()["library"] = {other: kept for other, kept in _held().items() if other != choice}
        cache.forget_private(snapshot.corpus.texts)


def _is_as_in_catalog(name: str, corpus: Corpus) -> bool:
    texts = tuple(replace(text, private=False) for text in corpus.texts)
    return not corpus.row_edits and texts == catalog.open_entry(name).texts


def _kept() -> dict[str, str]:
    if is_visitor():
        return {choice: snapshot.corpus.name for choice, snapshot in _held().items()}
    return store.titles()


def _held() -> dict[str, Snapshot]:
    snapshots: dict[str, Snapshot] = held().get("library", {})
    return snapshots


def _keep(choice: str, snapshot: Snapshot) -> None:
    if not is_visitor():
        store.save(choice, snapshot)
        return
    # Texts that are as the catalog has them stay public, so that a class shares their cached annotation.
    public = set(catalog.open_entry(choice).texts if choice in catalog.entries() else ())
    edited = {checksum for edit in snapshot.corpus.row_edits for checksum in edit.checksums}
    texts = tuple(
        text
        if text.private or (text in public and text.checksum not in edited)
        else replace(text, private=True)
        for text in snapshot.corpus.texts
    )
    snapshots = _held() | {choice: replace(snapshot, corpus=replace(snapshot.corpus, texts=texts))}
    sizes = [len(text.content) for each in snapshots.values() for text in each.corpus.texts]
    archives.check_totals("This visit", len(sizes), sum(sizes))
    held()["library"] = snapshots
