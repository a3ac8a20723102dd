"""How long work tells of its progress, and how it is cancelled, with no argument passed down."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gcn_viewer.core.messages import Message

Listener = Callable[[Message, float], None]
"""Gets what is being done and how much of it, from 0 to 1. It cancels by raising `Cancelled`."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


class Cancelled(Exception):
    pass


@contextmanager
def watched_by(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report_progress(task: Message, done: float, total: float) -> None:
    if listener := _listener.get():
        listener(task, min(done / total, 1.0) if total else 1.0)
