"""The ways in: a name, a path or uploaded files become a corpus."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tattr.corpus import catalog, corrections, limits
from tattr.corpus.readers import archives
from tattr.corpus.readers.archives import File
from tattr.corpus.storage import store, study_zip
from tattr.corpus.storage.snapshot import MANIFEST, Original, Snapshot
from tattr.corpus.text import Corpus, Text
from tattr.errors import InputError
from tattr.runtime.cache import cached

_REFUSALS_SHOWN = 10


def open_corpus(name_or_path: str) -> Corpus:
    """A catalog corpus, a folder, a zip, a study, a table or a single file.

    A catalog corpus has the corrections that were made in the app. A file or folder of its name wins over it.
    """
    return open_snapshot(name_or_path).corpus


def open_snapshot(name_or_path: str) -> Snapshot:
    """As `open_corpus`, with the settings and markers if it is a study."""
    path = path_of(name_or_path)
    if name_or_path in catalog.entries() and not path.exists():
        if (store.folder_of(name_or_path) / MANIFEST).is_file():
            return with_catalog_sources(name_or_path, store.load(name_or_path))
        return Snapshot(corpus=catalog.open_entry(name_or_path))
    if (path / MANIFEST).is_file():
        return store.load_folder(path)
    if name_or_path and path.is_dir():
        found = archives.read_folder(path)
        corpus = _read(tuple(found.files), path.resolve().name)
        return Snapshot(corpus=_with_texts(corpus, found.refused))
    if not path.is_file():
        raise InputError(
            f"There is no file, folder or catalog corpus called {name_or_path}. "
            f"The catalog has {', '.join(catalog.entries())}."
        )
    file = archives.read_path(path, path.name)
    return study_zip.read(file) or Snapshot(corpus=_with_texts(_read((file,), path.name.partition(".")[0])))


def with_catalog_sources(identifier: str, saved: Snapshot) -> Snapshot:
    corpus = catalog.with_sources(identifier, saved.corpus)
    return saved if corpus is saved.corpus else replace(saved, corpus=corpus)


def path_of(typed: str) -> Path:
    """A path that can be looked at, though there may be nothing there."""
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 - Path's own fails on a name such as "~draft"
    try:
        (path / MANIFEST).exists()
    except OSError as error:
        raise archives.unopened(typed, error) from error
    return path


def read_upload(files: Sequence[tuple[str, bytes]], *, name: str, private: bool = False) -> Snapshot:
    """Documents, tables and archives as one corpus, with their bytes. What can't be read is in `refused`."""
    found = study_zip.read(File(*files[0], private)) if len(files) == 1 else None
    return found or add_files(Snapshot(corpus=Corpus(name=name, texts=())), files, private=private)


def add_files(base: Snapshot, files: Sequence[tuple[str, bytes]], *, private: bool = False) -> Snapshot:
    """The corpus with more texts, or as a metadata table among the files corrects it."""
    from tattr.corpus.readers.batches import extend

    found = archives.unpack([File(file_name, data, private) for file_name, data in files])
    corpus, used = extend(replace(base.corpus, refused=()), found)
    originals = {(each.name, each.checksum): each for each in base.originals}
    for file in used:
        original = Original(file.name, file.checksum, partial(bytes, file.data))
        originals.setdefault((file.name, file.checksum), original)
    extended = replace(base, corpus=_with_texts(corpus), originals=tuple(originals.values()))
    return corrections.cleaned_since(base, extended)


def read_text(name: str, data: bytes, *, private: bool = False) -> Text:
    """One file as one text. A table's works are joined, if they are by one translator."""
    from tattr.corpus.readers.batches import one_text

    return one_text(File(name, data, private))


def open_text(path: str, *, private: bool = False) -> Text:
    return read_text(Path(path).name, file_bytes(path), private=private)


def file_bytes(path: str) -> bytes:
    """At most a byte over the limit for a file, which is enough for a reader to refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limits.MAX_FILE_BYTES + 1)
    except IsADirectoryError as error:
        raise InputError(f"{path} is a folder. Name a file in it.") from error
    except OSError as error:
        raise archives.unopened(path, error) from error


def _with_texts(corpus: Corpus, refused: Sequence[str] = ()) -> Corpus:
    if refused:
        corpus = replace(corpus, refused=(*refused, *corpus.refused))
    if corpus.sources and not corpus.texts:
        raise InputError(
            f"{corpus.sources[0].name} is a source, and {corpus.name} has no translation. "
            "Add the translations together with it."
        )
    if not corpus.texts:
        raise InputError(
            "\n".join(corpus.refused[:_REFUSALS_SHOWN])
            or f"{corpus.name} has no texts in it. Add text files, a table or a zip."
        )
    return corpus


@cached()
def _read(files: tuple[File, ...], name: str) -> Corpus:
    from tattr.corpus.readers.batches import extend

    corpus, _ = extend(Corpus(name=name, texts=()), archives.unpack(files))
    corpus.cache_key  # noqa: B018 - computed now, it is stored with the corpus
    return corpus
