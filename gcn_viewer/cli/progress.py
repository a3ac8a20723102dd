"""Progress as one line on a terminal, for work that takes long enough to need it."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from gcn_viewer.core.messages import Message
from gcn_viewer.core.progress import watched_by

_FIRST_AFTER, _THEN_EVERY = 0.5, 0.1


@contextmanager
def progress_line() -> Iterator[None]:
    due, shown = time.monotonic() + _FIRST_AFTER, ""

    def show(line: str) -> None:
        nonlocal shown
        print(f"\r{line:<{len(shown)}}\r", end="", file=sys.stderr, flush=True)
        shown = line

    def listen(doing: Message, share: float) -> None:
        nonlocal due
        if time.monotonic() >= due and sys.stderr.isatty():
            due = time.monotonic() + _THEN_EVERY
            show(f"{doing} {share:.0%}")

    try:
        with watched_by(listen):
            yield
    finally:
        if shown:
            show("")
