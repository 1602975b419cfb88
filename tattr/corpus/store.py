"""The corpora saved on this machine, a folder each."""

import json
import re
import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from tattr import cache, places, progress
from tattr.corpus import snapshot
from tattr.corpus.snapshot import MANIFEST, Snapshot
from tattr.errors import InputError
from tattr.files import write_atomically

_IDENTIFIER = re.compile(r"[a-z0-9-]{1,64}")
_writing = threading.RLock()


def new_identifier() -> str:
    """It says nothing of the corpus, because it stands in the URL."""
    return f"own-{secrets.token_hex(6)}"


def folder_of(identifier: str) -> Path:
    if not _IDENTIFIER.fullmatch(identifier):
        raise InputError("There is no such saved corpus. Choose one from the list.")
    return _home() / identifier


def titles() -> dict[str, str]:
    """Every saved corpus's name by its identifier, including those that can't be opened."""
    found = {}
    for path in _home().glob(f"*/{MANIFEST}"):
        if _IDENTIFIER.fullmatch(path.parent.name):
            try:
                found[path.parent.name] = _name_in(path.read_bytes())
            except (OSError, ValueError, KeyError, TypeError):
                found[path.parent.name] = "A damaged corpus"
    return dict(sorted(found.items(), key=lambda item: (item[1].casefold(), item[0])))


def load(identifier: str) -> Snapshot:
    return load_folder(folder_of(identifier))


def load_folder(folder: Path) -> Snapshot:
    """A saved corpus, or a study that has been unzipped."""
    with _writing, _explaining("opened"):
        return _loaded(folder, (folder / MANIFEST).read_bytes())


def save(identifier: str, saved: Snapshot) -> None:
    """Write what is new, then the manifest, so that a crash leaves the old corpus or the new one."""
    if saved.corpus.private:
        raise ValueError("a private corpus must stay off the disk")
    folder = folder_of(identifier)
    with _writing, _explaining("saved"):
        before = _files_in(folder)
        files = snapshot.pack(saved)
        missing = [path for path in files if path == MANIFEST or not (folder / path).exists()]
        try:
            for path in progress.track(missing, "Saving the corpus", len(missing)):
                write_atomically(folder / path, files[path]())
        finally:
            if not (folder / MANIFEST).exists():
                shutil.rmtree(folder, ignore_errors=True)
        dropped = {path: checksum for path, checksum in before.items() if path not in files}
        if texts := [checksum for path, checksum in dropped.items() if not path.startswith("marks/")]:
            _forget(texts)
        for path in dropped:
            (folder / path).unlink(missing_ok=True)


def delete(identifier: str, *, forget: bool = True) -> None:
    """Delete a corpus, damaged or not, and with `forget` all that was cached from it."""
    folder = folder_of(identifier)
    with _writing, _explaining("deleted"):
        if forget:
            _forget(
                [*_files_in(folder).values(), *(path.name.partition(".")[0] for path in folder.glob("*/*"))]
            )
        for subfolder in folder.glob("*/"):
            shutil.rmtree(subfolder)
        if folder.exists():
            shutil.rmtree(folder)


def _home() -> Path:
    return places.home() / "corpora"


@lru_cache(maxsize=64)
def _name_in(manifest: bytes) -> str:
    return str(json.loads(manifest)["name"])


@lru_cache(maxsize=4)
def _loaded(folder: Path, manifest: bytes) -> Snapshot:
    return snapshot.unpack(
        lambda path: manifest if path == MANIFEST else (folder / path).read_bytes(), f"The corpus in {folder}"
    )


def _files_in(folder: Path) -> dict[str, str]:
    return (
        dict(snapshot.files_named((folder / MANIFEST).read_bytes())) if (folder / MANIFEST).exists() else {}
    )


def _forget(checksums: list[str]) -> None:
    _loaded.cache_clear()
    cache.forget(checksums)


@contextmanager
def _explaining(done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"The corpus could not be {done}: {(error.strerror or str(error)).lower()}. "
            f"Check the free space in {_home()}, and its permissions."
        ) from error
