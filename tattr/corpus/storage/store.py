"""The corpora saved on this machine, a folder each."""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from tattr.corpus import corrections
from tattr.corpus.storage import snapshot
from tattr.corpus.storage.manifest import VERSION
from tattr.corpus.storage.snapshot import MANIFEST, Snapshot
from tattr.errors import InputError
from tattr.runtime import cache, places, progress
from tattr.runtime.files import UNFINISHED, write_atomically

_IDENTIFIER = re.compile(r"[a-z0-9-]{1,64}")
_OWN = "own-"
_DAMAGED = "A damaged corpus"


def new_identifier() -> str:
    """It says nothing of the corpus, because it stands in the URL."""
    return f"{_OWN}{secrets.token_hex(6)}"


def folder_of(identifier: str) -> Path:
    if not _IDENTIFIER.fullmatch(identifier):
        raise InputError("There is no such saved corpus. Choose one from the list.")
    return _home() / identifier


def titles() -> dict[str, str]:
    """Every saved corpus's name by its identifier, including those that can't be opened."""
    _sweep_once(_home())
    found = {}
    for path in _home().glob(f"*/{MANIFEST}"):
        if _IDENTIFIER.fullmatch(path.parent.name):
            found[path.parent.name] = _DAMAGED
            with suppress(OSError):
                found[path.parent.name] = _name_in(path.read_bytes())
    return dict(sorted(found.items(), key=lambda item: (item[1].casefold(), item[0])))


def load(identifier: str) -> Snapshot:
    return load_folder(folder_of(identifier))


def load_folder(folder: Path) -> Snapshot:
    """A saved corpus, or a study that has been unzipped."""
    with _explaining("opened"):
        while True:
            manifest = (folder / MANIFEST).read_bytes()
            try:
                return _loaded(folder, manifest)
            except InputError:  # a save may have dropped a file since the manifest was read
                if (folder / MANIFEST).read_bytes() == manifest:
                    raise


@contextmanager
def changing() -> Iterator[None]:
    """Keep every other thread and process from changing a corpus. Load, correct and save inside it."""
    lock = _lock(_home())
    while True:
        with _explaining("changed"), suppress(Timeout):
            lock.acquire(timeout=0.5)
            break
        progress.report("Waiting for a change in another window")  # lets the listener stop us
    try:
        yield
    finally:
        lock.release()


def save(identifier: str, saved: Snapshot) -> None:
    """Write what is new, then the manifest, so that a crash leaves the old corpus or the new one."""
    if saved.corpus.private:
        raise ValueError("a private corpus must stay off the disk")
    folder = folder_of(identifier)
    with changing(), _explaining("saved"):
        files = snapshot.pack(corrections.without_stray_originals(saved))
        missing = [path for path in files if path == MANIFEST or not (folder / path).exists()]
        try:
            for path in progress.track(missing, "Saving the corpus", len(missing)):
                write_atomically(folder / path, files[path]())
        finally:
            _sweep()


def delete(identifier: str) -> None:
    """Delete a corpus, damaged or not, and all that was cached from an upload."""
    folder = folder_of(identifier)
    with changing(), _explaining("deleted"):
        _forget(folder, [*_files_in(folder).values(), *map(_checksum_of, folder.glob("*/*"))])
        for subfolder in folder.glob("*/"):
            shutil.rmtree(subfolder)
        if folder.exists():
            shutil.rmtree(folder)
        _sweep()


def _sweep() -> None:
    """Delete what no manifest names: removed texts, and whatever a killed save left. Needs the lock."""
    for folder in _home().glob("*/"):
        with suppress(OSError):  # the next sweep tries again
            if _IDENTIFIER.fullmatch(folder.name):
                _sweep_folder(folder)


def _sweep_folder(folder: Path) -> None:
    is_saved = (folder / MANIFEST).exists()
    if is_saved:
        header = snapshot.header_of((folder / MANIFEST).read_bytes())
        if header is None or header.version > VERSION:
            return  # there is no telling which files it needs
    named = _files_in(folder)
    unnamed = {
        name: path
        for path in [*folder.glob("*/*"), *folder.glob(f"*{UNFINISHED}")]
        if (name := f"{path.parent.name}/{path.name}") not in named
    }
    strays = [path for name, path in unnamed.items() if snapshot.is_member(name) or name.endswith(UNFINISHED)]
    texts = [_checksum_of(path) for path in strays if path.parent.name != "marks"]
    _forget(folder, texts)
    for path in strays:
        path.unlink()
    if not is_saved:
        for emptied in [*folder.glob("*/"), folder]:
            emptied.rmdir()


@lru_cache
def _sweep_once(home: Path) -> None:
    """For when the app starts after a kill. A save that has the lock sweeps by itself."""
    if home.is_dir():
        with suppress(OSError), _lock(home).acquire(blocking=False):
            _sweep()


@lru_cache
def _lock(home: Path) -> BaseFileLock:
    """The system releases it when its holder is killed."""
    return FileLock(home.with_suffix(".lock"))


def _checksum_of(path: Path) -> str:
    return path.name.partition(".")[0]


def _home() -> Path:
    return places.home() / "corpora"


@lru_cache(maxsize=64)
def _name_in(manifest: bytes) -> str:
    header = snapshot.header_of(manifest)
    return header.name if header else _DAMAGED


@lru_cache(maxsize=4)
def _loaded(folder: Path, manifest: bytes) -> Snapshot:
    return snapshot.unpack(
        lambda path: manifest if path == MANIFEST else (folder / path).read_bytes(), f"The corpus in {folder}"
    )


def _files_in(folder: Path) -> dict[str, str]:
    return (
        dict(snapshot.files_named((folder / MANIFEST).read_bytes())) if (folder / MANIFEST).exists() else {}
    )


def _forget(folder: Path, checksums: list[str]) -> None:
    if checksums and folder.name.startswith(_OWN):  # the catalog's results are everyone's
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
