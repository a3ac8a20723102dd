"""Work in another thread that tells of its progress and can be cancelled."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from gcn_viewer.core.messages import Message
from gcn_viewer.core.progress import Cancelled, watched_by

_Result = TypeVar("_Result")

_WATCH_MS = 4
_threads = ThreadPoolExecutor(max_workers=32)


class Task(Generic[_Result]):
    """`work` may touch `core` and `formats` only, never Qt."""

    def __init__(self, work: Callable[[], _Result]) -> None:
        self.progress: tuple[Message, float] = Message("Working"), 0.0
        self._cancelled = Event()
        self.seconds = 0.0
        self.future = _threads.submit(self._run, work)

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, work: Callable[[], _Result]) -> _Result:
        started = time.monotonic()
        with watched_by(self._listen):
            result = work()
        self.seconds = time.monotonic() - started
        return result

    def _listen(self, doing: Message, share: float) -> None:
        self.progress = doing, share
        if self._cancelled.is_set():
            raise Cancelled


class Worker(QObject):
    """Runs one task at a time, and hands over its result in the window's thread."""

    finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.task: Task[Any] | None = None
        self._last_took = 0.0
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self.collect)
        self.is_held = False
        """Whether a result must wait, since whoever would get it is in the middle of a change."""

    def start(self, work: Callable[[], _Result], patience: float = 0.0) -> _Result | None:
        """The result if it comes within `patience` seconds. A later one goes to `finished`."""
        self.cancel()
        task = Task(work)
        # Where the last one took far longer, waiting would only add to the delay.
        if self._last_took < 2 * patience and wait([task.future], patience).done:
            return task.future.result()
        self.task = task
        self._watch.start()
        return None

    def cancel(self) -> None:
        if self.task:
            self.task.cancel()
        self.task = None
        self._watch.stop()

    def collect(self) -> None:
        if (task := self.task) and task.future.done() and not self.is_held:
            self.cancel()
            self._last_took = task.seconds
            self.finished.emit(task.future.result())
