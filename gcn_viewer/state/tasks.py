"""Work in another thread that tells of its progress and can be cancelled."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Generic, TypeVar

from gcn_viewer.core.messages import Message
from gcn_viewer.core.progress import Cancelled, watched_by

_Result = TypeVar("_Result")


class Task(Generic[_Result]):
    """`work` may touch `core` and `formats` only, never Qt."""

    def __init__(self, work: Callable[[], _Result]) -> None:
        self.progress: tuple[Message, float] = Message("Working"), 0.0
        self._cancelled = Event()
        worker = ThreadPoolExecutor(max_workers=1)
        self.future = worker.submit(self._run, work)
        worker.shutdown(wait=False)

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, work: Callable[[], _Result]) -> _Result:
        with watched_by(self._listen):
            return work()

    def _listen(self, doing: Message, share: float) -> None:
        self.progress = doing, share
        if self._cancelled.is_set():
            raise Cancelled
