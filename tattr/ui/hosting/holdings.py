"""What the server keeps in memory for each browser, for how long, and how much of it."""

import threading
import time
from collections import UserDict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from typing import Any

from tattr.corpus.text import Text
from tattr.errors import InputError
from tattr.runtime import cache

HOURS_KEPT = 12
"""Counted from the browser's last use."""
MEMORY_LIMIT = 2_000_000_000
"""Bytes of files and characters of text, for all browsers together."""

_holdings: dict[str, "Holding"] = {}
_guard = threading.RLock()


@dataclass(frozen=True)
class PrivateTexts:
    """As an input to the cache, it makes a result last no longer than any of these texts."""

    origins: frozenset[str]
    private = True

    @property
    def cache_key(self) -> int:
        return hash(self.origins)


class Holding(UserDict[str, Any]):
    """One browser's values. They are weighed when assigned, so replace a value rather than change it."""

    def __init__(self) -> None:
        super().__init__()
        self.last_used = time.time()  # the monotonic clock stops while a laptop sleeps
        self.changing = threading.RLock()
        """For whoever replaces a value by one made from it, since tabs run at the same time."""
        self._sizes: dict[str, int] = {}
        self._origins: dict[str, set[str]] = {}

    @property
    def private_texts(self) -> PrivateTexts:
        return PrivateTexts(frozenset(origin for key in list(self.data) for origin in self._origins[key]))

    @property
    def size(self) -> int:
        return sum(self._sizes[key] for key in list(self.data))

    def __setitem__(self, key: str, value: Any) -> None:
        """When memory is full the newcomer is refused, so that nobody's work is dropped to make room."""
        parts = list(_parts(value))
        size = sum(len(part) for part in parts if isinstance(part, str | bytes))
        origins = {part.checksum for part in parts if isinstance(part, Text) and part.private}
        with _guard:
            growth = size - (self._sizes[key] if key in self else 0)
            if growth > 0 and growth + sum(each.size for each in _holdings.values()) > MEMORY_LIMIT:
                raise InputError(
                    "This server has no room for more uploads. Delete one that you no longer need, "
                    "or ask whoever runs Tattr to restart it."
                )
            self._sizes[key], self._origins[key], self.data[key] = size, origins, value


def of(browser: str) -> Holding:
    with _guard:
        holding = _holdings.setdefault(browser, Holding())
        holding.last_used = time.time()
        return holding


def expire() -> None:
    """Drop what has gone unused for too long, with every result that was made from its private parts."""
    with _guard:
        now = time.time()
        stale = [name for name, each in _holdings.items() if now - each.last_used > HOURS_KEPT * 3600]
        dropped = [_holdings.pop(name) for name in stale]
    cache.forget_private([each.private_texts for each in dropped])


def _parts(value: object) -> Iterator[object]:
    """The value and everything in it."""
    yield value
    if isinstance(value, Mapping):
        inner = list(value.values())
    elif isinstance(value, tuple | list | set | frozenset):
        inner = list(value)
    elif isinstance(value, partial):  # an uploaded original's bytes
        inner = list(value.args)
    elif is_dataclass(value):
        inner = [getattr(value, field.name) for field in fields(value)]
    else:
        return
    for item in inner:
        if not isinstance(item, int):
            yield from _parts(item)
