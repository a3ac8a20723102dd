"""Waits for long work behind a progress bar with a Cancel button."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QProgressBar,
    QProgressDialog,
    QWidget,
)

from gcn_viewer.core.messages import Message, tr
from gcn_viewer.core.progress import Cancelled, running_aside, watched_by
from gcn_viewer.state.tasks import Task
from gcn_viewer.views.kit.controls import label, stacked
from gcn_viewer.views.kit.questions import run_dialog

_Result = TypeVar("_Result")

_FRAME, _TOO_SHORT_TO_SHOW = 0.016, 0.4


class ProgressDialog(QDialog):
    """Stays until the work has really ended, so that nothing goes on behind the user's back."""

    def __init__(self, parent: QWidget, task: Task[Any]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("GCN Viewer"))
        self.setMinimumWidth(380)
        self._task = task
        self._doing = label(kind="")
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._buttons.rejected.connect(self.reject)
        self.setLayout(stacked(self._doing, self._bar, self._buttons, spacing=10, margins=(14, 12)))
        self._timer = QTimer(self, interval=30)
        self._timer.timeout.connect(self._follow)
        self._timer.start()

    def reject(self) -> None:
        self._task.cancel()
        self._buttons.setEnabled(False)

    def _follow(self) -> None:
        doing, share = self._task.progress
        self._doing.setText(tr("{doing}…", doing=doing))
        self._bar.setValue(round(1000 * share))
        if self._task.future.done():
            self._timer.stop()
            self.accept()


@contextmanager
def watching(parent: QWidget) -> Iterator[None]:
    """For work that paints, and so must stay in this thread. Events are handled as it reports."""
    dialog = QProgressDialog(parent, maximum=1000, minimumDuration=300)
    dialog.setWindowTitle(tr("GCN Viewer"))
    dialog.setModal(True)

    def listen(doing: Message, share: float) -> None:
        dialog.setLabelText(tr("{doing}…", doing=doing))
        dialog.setValue(round(1000 * share))
        _keep_painting()
        if dialog.wasCanceled():
            raise Cancelled

    try:
        with watched_by(listen), running_aside(wait_quietly):
            yield
    finally:
        dialog.reset()
        dialog.deleteLater()


def wait_quietly(work: Callable[[], _Result]) -> _Result:
    """With no dialog, which would take the keys that are typed meanwhile."""
    task = Task(work)
    if not wait([task.future], _FRAME).done:
        QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
        while not wait([task.future], _FRAME).done:
            _keep_painting()
        QApplication.restoreOverrideCursor()
    return task.future.result()


def _keep_painting() -> None:
    """Keys and clicks are held back, and not lost."""
    QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def wait_for(parent: QWidget, work: Callable[[], _Result]) -> _Result:
    """Raises whatever `work` raises, and `Cancelled` if the user stops it."""
    task = Task(work)
    started = time.monotonic()
    while not wait([task.future], _FRAME).done:
        if time.monotonic() - started > _TOO_SHORT_TO_SHOW:
            run_dialog(ProgressDialog(parent, task))
        else:
            _keep_painting()
    return task.future.result()
