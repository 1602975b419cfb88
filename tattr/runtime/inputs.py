"""What the cache knows of a function's inputs: their digest, their texts and whether they are private.

An input is a number, a string, an enum or None, or a dataclass, tuple, list, set or mapping of inputs.
A large object stands for its parts with a `cache_key`, and is private unless it has `private = False`.
Any object may have `origins`, the checksums of its texts, and a dataclass may call itself `private`.
"""

import hashlib
import json
from collections.abc import Mapping, Set
from dataclasses import dataclass, field, fields, is_dataclass
from enum import Enum
from typing import NamedTuple


class Identity(NamedTuple):
    digest: str
    private: bool
    origins: frozenset[str]
    private_origins: frozenset[str]
    """Those of the origins that come from a private part."""


def identify(value: object) -> Identity:
    walk = _Walk()
    digest = hashlib.sha256(json.dumps(walk.plain(value)).encode()).hexdigest()
    return Identity(digest, walk.private, frozenset(walk.origins), frozenset(walk.private_origins))


@dataclass
class _Walk:
    private: bool = False
    origins: set[str] = field(default_factory=set)
    private_origins: set[str] = field(default_factory=set)

    def plain(self, value: object) -> object:
        """The value as JSON, noting on the way where its parts come from."""
        kind = f"{type(value).__module__}.{type(value).__qualname__}"
        if isinstance(value, Enum):
            return {kind: value.name}
        if value is None or isinstance(value, str | int | float):
            return value
        if (key := getattr(value, "cache_key", None)) is not None:
            return {kind: [self._note(value, private_unless_said=True), self.plain(key)]}
        if is_dataclass(value):
            parts = [self.plain(getattr(value, each.name)) for each in fields(value)]
            return {kind: [self._note(value, private_unless_said=False), *parts]}
        if isinstance(value, tuple | list):
            return [self.plain(item) for item in value]
        if isinstance(value, Mapping):
            return {"mapping": self.plain(list(value.items()))}
        if isinstance(value, Set):
            return {"set": sorted(json.dumps(self.plain(item)) for item in value)}
        if isinstance(value, range):
            return {"range": [value.start, value.stop, value.step]}
        if getattr(value, "shape", None) == () and hasattr(value, "item"):  # a NumPy scalar
            return self.plain(value.item())
        raise TypeError(f"A {kind} can't be an input to the cache. Give it a cache_key and `private`.")

    def _note(self, value: object, *, private_unless_said: bool) -> bool:
        private, origins = bool(getattr(value, "private", private_unless_said)), getattr(value, "origins", ())
        self.origins.update(origins)
        if private:
            self.private = True
            self.private_origins.update(origins)
        return private
