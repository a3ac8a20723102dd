"""How long work tells of its progress, and how it is cancelled, with no argument passed down."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import call
from typing import Any, TypeVar

from gcn_viewer.core.messages import Message

_Result = TypeVar("_Result")

Listener = Callable[[Message, float], None]
"""Gets what is being done and how much of it, from 0 to 1. It cancels by raising `Cancelled`."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_runner: ContextVar[Callable[[Callable[[], Any]], Any]] = ContextVar("runner", default=call)


class Cancelled(Exception):
    pass


@contextmanager
def watched_by(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def running_aside(runner: Callable[[Callable[[], Any]], Any]) -> Iterator[None]:
    token = _runner.set(runner)
    try:
        yield
    finally:
        _runner.reset(token)


def aside(work: Callable[[], _Result]) -> _Result:
    """A slow part of work that must stay in its thread. This part may go to another."""
    result: _Result = _runner.get()(work)
    return result


def report_progress(task: Message, done: float, total: float) -> None:
    if listener := _listener.get():
        listener(task, min(done / total, 1.0) if total else 1.0)
