"""Results remembered in memory and on disk, by their inputs and the code that made them.

`tattr.runtime.inputs` says what an input may be. One private part, however deep, keeps the result off the disk.
The files are Tattr's own pickles: nothing a user supplies is read as one.
"""

import hashlib
import inspect
import json
import os
import pickle
import re
import threading
import time
import zlib
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, wraps
from importlib import metadata
from pathlib import Path
from typing import Any, Final, NamedTuple, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from tattr.runtime import places, progress
from tattr.runtime.files import UNFINISHED, write_atomically
from tattr.runtime.inputs import Identity, identify

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MEMORY_LIMIT = 600_000_000
DISK_LIMIT = 2_000_000_000
MISSING: Final = object()
_SUFFIX = ".result"
_EARLIER_FORMAT = re.compile(r"[0-9a-f]{40}")
"""Such entries are never read, and may hold a visitor's marker list."""
_ABANDONED_SECONDS = 600

# A result is stale when the code of its own layer, or of one it builds on, has changed. The corpus
# layer stands apart, because all that it passes on is in the texts, and so in the key.
_LAYERS = ("annotation", "reuse", "alignment", "features", "datasets", "models", "analysis", "views")
_LIBRARIES = ("icu4py", "numpy", "pandas", "scikit-learn", "spacy")


@dataclass(frozen=True)
class Entry:
    """The place of one result. `cached` is the usual way in; batches use entries directly."""

    key: str
    inputs: Identity
    on_disk: bool

    @property
    def path(self) -> Path:
        return _folder() / f"{self.key}{_SUFFIX}"

    def load(self) -> Any:
        """The result, or MISSING."""
        with _guard:
            if self.key in _memory:
                _memory.move_to_end(self.key)
                return _memory[self.key].value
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
        header = json.dumps({"crc": zlib.crc32(data), "origins": sorted(self._origins_with(value))})
        with suppress(OSError):  # a full or read-only disk costs speed, not the result
            write_atomically(self.path, header.encode() + b"\n" + data, durable=False)
            _note_written(len(data))

    def _origins_with(self, value: object) -> frozenset[str]:
        """A result can bring texts of its own, as a corpus does that was read from a zip."""
        return self.inputs.origins.union(getattr(value, "origins", ()))

    def _remember(self, value: object, size: int) -> None:
        if _passing.get():
            return
        with _guard:
            _usage.memory += size - (_memory.pop(self.key).size if self.key in _memory else 0)
            _memory[self.key] = _Held(value, size, self._origins_with(value), self.inputs.private_origins)
            while _usage.memory > MEMORY_LIMIT and len(_memory) > 1:
                _usage.memory -= _memory.popitem(last=False)[1].size


class _Held(NamedTuple):
    value: Any
    size: int
    origins: frozenset[str]
    private_origins: frozenset[str]


@dataclass
class _Usage:
    memory: int = 0
    written_since_trim: int = DISK_LIMIT  # so that a process's first write trims


_memory: OrderedDict[str, _Held] = OrderedDict()
_usage = _Usage()
_guard = threading.Lock()
_passing = ContextVar("passing", default=False)
_locks: WeakValueDictionary[str, Any] = WeakValueDictionary()


def entry(function: Callable[..., Any], *inputs: object, disk: bool = True) -> Entry:
    """Where the result of `function` for these inputs is kept."""
    identity = identify(inputs)
    code = f"{function.__module__}.{function.__qualname__} {_code_version(function.__module__)}"
    key = hashlib.sha256(f"{code} {places.chosen_model()} {identity.digest}".encode()).hexdigest()[:40]
    return Entry(key, identity, disk and not identity.private)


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
    _drop(lambda held: held.origins & doomed)
    for path in _folder().glob("*"):
        try:
            with path.open("rb") as file:
                unrelated = doomed.isdisjoint(json.loads(file.readline())["origins"])
        except (OSError, ValueError, KeyError, TypeError):
            unrelated = False  # a damaged entry could hold anything
        if not unrelated:
            path.unlink(missing_ok=True)


def forget_private(*inputs: object) -> None:
    """Drop what was made from the private ones among these. Results from a public copy of them stay."""
    doomed = identify(inputs).private_origins
    _drop(lambda held: held.private_origins & doomed)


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


def _drop(is_doomed: Callable[[_Held], object]) -> None:
    with _guard:
        for key in [key for key, held in _memory.items() if is_doomed(held)]:
            _usage.memory -= _memory.pop(key).size


def _folder() -> Path:
    return places.home() / "cache"


def _note_written(size: int) -> None:
    _usage.written_since_trim += size
    if _usage.written_since_trim < DISK_LIMIT // 20:
        return
    _usage.written_since_trim = 0
    total = 0
    for file in sorted(os.scandir(_folder()), key=lambda file: -file.stat().st_mtime):
        if file.name.endswith(UNFINISHED):
            is_kept = time.time() - file.stat().st_mtime < _ABANDONED_SECONDS
        elif file.name.endswith(_SUFFIX):
            total += file.stat().st_size
            is_kept = total <= DISK_LIMIT
        else:
            is_kept = not _EARLIER_FORMAT.fullmatch(file.name)
        if not is_kept:
            Path(file.path).unlink(missing_ok=True)


@cache
def _code_version(module: str) -> str:
    layer = [*module.split("."), ""][1]
    layers = _LAYERS[: _LAYERS.index(layer) + 1] if layer in _LAYERS else ("corpus",)
    return "".join(map(_layer_version, ("languages", *layers))) + _library_versions()


@cache
def _layer_version(layer: str) -> str:
    digest = hashlib.sha256()
    for path in sorted((Path(__file__).parents[1] / layer).rglob("*.*")):
        if path.suffix != ".pyc" and path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()


@cache
def _library_versions() -> str:
    return " ".join(map(metadata.version, _LIBRARIES))
