"""Results remembered in memory and on disk, by their inputs and the code that made them.

An input is anything whose `repr` says all about it, or an object with a `cache_key`. Such an object may
also have `origins`, the checksums by which `forget` finds what was made from it, and `private`, which
keeps the result off the disk. The files are Tattr's own pickles: nothing a user supplies is read as one.
"""

import hashlib
import inspect
import json
import os
import pickle
import threading
import zlib
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, wraps
from importlib import metadata
from pathlib import Path
from typing import Any, Final, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from tattr import places, progress
from tattr.files import write_atomically

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MEMORY_LIMIT = 600_000_000
DISK_LIMIT = 2_000_000_000
MISSING: Final = object()

# A result is stale when the code of its own layer, or of one it builds on, has changed. The corpus
# layer stands apart, because all that it passes on is in the texts, and so in the key.
_LAYERS = ("annotation", "alignment", "features", "models", "un", "analysis", "views")
_LIBRARIES = ("numpy", "pandas", "scikit-learn", "spacy")


@dataclass(frozen=True)
class Entry:
    """The place of one result. `cached` is the usual way in; batches use entries directly."""

    key: str
    origins: frozenset[str]
    on_disk: bool

    @property
    def path(self) -> Path:
        return _folder() / self.key

    def load(self) -> Any:
        """The result, or MISSING."""
        with _guard:
            if self.key in _memory:
                _memory.move_to_end(self.key)
                return _memory[self.key][0]
        if not self.on_disk:
            return MISSING
        try:
            with self.path.open("rb") as file:
                header, data = json.loads(file.readline()), file.read()
            if zlib.crc32(data) != header["crc"]:
                return MISSING
            value = pickle.loads(data)
            os.utime(self.path)
        except Exception:  # however an entry is damaged, it is rebuilt
            return MISSING
        self._remember(value, len(data))
        return value

    def store(self, value: object) -> None:
        if not self.on_disk:
            buffers: list[pickle.PickleBuffer] = []  # weighs arrays without copying them
            size = len(pickle.dumps(value, protocol=5, buffer_callback=buffers.append))
            self._remember(value, size + sum(memoryview(buffer).nbytes for buffer in buffers))
            return
        data = pickle.dumps(value, protocol=5)
        self._remember(value, len(data))
        header = json.dumps({"crc": zlib.crc32(data), "origins": sorted(self.origins)})
        with suppress(OSError):  # a full or read-only disk costs speed, not the result
            write_atomically(self.path, header.encode() + b"\n" + data, durable=False)
            _note_written(len(data))

    def _remember(self, value: object, size: int) -> None:
        if _passing.get():
            return
        with _guard:
            _usage.memory += size - (_memory.pop(self.key)[1] if self.key in _memory else 0)
            _memory[self.key] = (value, size, self.origins)
            while _usage.memory > MEMORY_LIMIT and len(_memory) > 1:
                _usage.memory -= _memory.popitem(last=False)[1][1]


@dataclass
class _Usage:
    memory: int = 0
    written_since_trim: int = DISK_LIMIT  # so that a process's first write trims


_memory: OrderedDict[str, tuple[Any, int, frozenset[str]]] = OrderedDict()
_usage = _Usage()
_guard = threading.Lock()
_passing = ContextVar("passing", default=False)
_locks: WeakValueDictionary[str, Any] = WeakValueDictionary()


def entry(function: Callable[..., Any], *inputs: object, disk: bool = True) -> Entry:
    """Where the result of `function` for these inputs is kept."""
    digest = hashlib.sha256(f"{function.__module__}.{function.__qualname__}".encode())
    digest.update(f"{_code_version(function.__module__)}{places.chosen_model()}".encode())
    origins: set[str] = set()
    for leaf in _leaves(inputs):
        origins.update(getattr(leaf, "origins", ()))
        disk = disk and not getattr(leaf, "private", False)
        digest.update(ascii(getattr(leaf, "cache_key", leaf)).encode() + b"\0")
    return Entry(digest.hexdigest()[:40], frozenset(origins), disk)


def cached(*, disk: bool = True) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Remember a function's results, which callers must not change. Threads that ask at once share a run."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        signature = inspect.signature(function)

        @wraps(function)
        def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            bound = signature.bind(*args, **kwargs)
            bound.apply_defaults()
            place = entry(function, *bound.arguments.values(), disk=disk)
            with alone(place):
                value = place.load()
                if value is MISSING:
                    value = function(*args, **kwargs)
                    place.store(value)
            return cast(Result, value)

        return remembering

    return decorate


def forget(origins: Iterable[str]) -> None:
    """Delete every result that was made from any of these texts or files."""
    doomed = frozenset(origins)
    with _guard:
        for key in [key for key, (_, _, sources) in _memory.items() if sources & doomed]:
            _usage.memory -= _memory.pop(key)[1]
    for path in _folder().glob("*"):
        try:
            with path.open("rb") as file:
                unrelated = doomed.isdisjoint(json.loads(file.readline())["origins"])
        except (OSError, ValueError, KeyError, TypeError):
            unrelated = False  # a damaged entry could hold anything
        if not unrelated:
            path.unlink(missing_ok=True)


def clear_memory() -> None:
    with _guard:
        _memory.clear()
        _usage.memory = 0


@contextmanager
def passing() -> Iterator[None]:
    """Keep nothing from the work inside in memory: for input that streams past in shards."""
    token = _passing.set(True)
    try:
        yield
    finally:
        _passing.reset(token)


@contextmanager
def alone(place: Entry) -> Iterator[None]:
    """Let one thread at a time work on a result."""
    with _guard:
        lock = _locks.setdefault(place.key, threading.RLock())
    while not lock.acquire(timeout=0.5):
        progress.report("Waiting for the same work in another window")  # lets the listener stop us
    try:
        yield
    finally:
        lock.release()


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, tuple | list) and not hasattr(value, "cache_key"):
        yield len(value)
        for item in value:
            yield from _leaves(item)
    else:
        yield value


def _folder() -> Path:
    return places.home() / "cache"


def _note_written(size: int) -> None:
    _usage.written_since_trim += size
    if _usage.written_since_trim < DISK_LIMIT // 20:
        return
    _usage.written_since_trim = 0
    newest_first = sorted(os.scandir(_folder()), key=lambda file: -file.stat().st_mtime)
    total = 0
    for file in newest_first:
        total += file.stat().st_size
        if total > DISK_LIMIT:
            Path(file.path).unlink(missing_ok=True)


@cache
def _code_version(module: str) -> str:
    layer = [*module.split("."), ""][1]
    layers = _LAYERS[: _LAYERS.index(layer) + 1] if layer in _LAYERS else ("corpus",)
    return "".join(map(_layer_version, layers)) + _library_versions()


@cache
def _layer_version(layer: str) -> str:
    digest = hashlib.sha256()
    for path in sorted((Path(__file__).parent / layer).rglob("*.*")):
        if path.suffix != ".pyc" and path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()


@cache
def _library_versions() -> str:
    return " ".join(map(metadata.version, _LIBRARIES))
