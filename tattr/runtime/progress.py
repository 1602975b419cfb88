"""Long work says how far it is; the page or the command line decides how to show that.

A listener may raise to stop the work, as Streamlit's does when the user moves on.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[str, float], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(label: str, share: float = 0.0) -> None:
    """Say what is being done, in the user's words, and the share of it that is finished."""
    if listener := _listener.get():
        listener(label, min(share, 1.0))


def track(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
    """Yield the items, reporting after each."""
    report(label)
    for done, item in enumerate(items, start=1):
        yield item
        report(label, done / max(total, 1))


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def within(step: str) -> Iterator[None]:
    """Name the step of a longer job before whatever is reported inside it."""
    outer = _listener.get()
    with listening(outer and (lambda label, share: outer(f"{step}. {label}", share))):
        yield
