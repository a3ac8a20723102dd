"""A run in the background that shows itself in the document as it goes, as one step of undo."""

import time
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.training.run import Run
from gcn_viewer.state.motion import SPEEDS
from gcn_viewer.state.tasks import Task
from gcn_viewer.state.workspace import Workspace

_FRAME_MS = 60
_WATCHED_FRAMES = 60
"""Over how many frames a run is spread at the normal speed of animation, so that it can be seen."""


class Trainer(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._document = workspace, workspace.document
        self.run: Run | None = None
        """The latest, until any edit but a move of nodes."""
        self._task: Task[Project] | None = None
        self._frames = QTimer(self, interval=_FRAME_MS)
        self._frames.timeout.connect(self._next_frame)
        self._document.edited.connect(self._follow_edit)
        self._document.opened.connect(self._forget)

    @property
    def is_running(self) -> bool:
        return self._frames.isActive()

    def start(self, project: Project) -> None:
        """`project` is the document's, made ready. A paused run goes on, unless wound back."""
        if not (self.run and not self.run.ending and self.run.epoch == project.training.epoch):
            self._begin(project)
        self._frames.start()
        self._next_frame()
        self.changed.emit()

    def update_once(self, project: Project) -> None:
        self.pause()
        run = self._begin(project, epochs=1)
        self._document.worked_out(partial(run.advance, 1))
        self._show(run.result())

    def pause(self) -> None:
        self._frames.stop()
        if task := self._task:
            self._task = None
            self._show(self._document.waited(task.future.result))
        self.changed.emit()

    def wind_to(self, epoch: int) -> None:
        self.pause()
        if self.run:
            self._amend(self.run.at(epoch))

    def _begin(self, project: Project, epochs: int | None = None) -> Run:
        self.run = run = self._document.worked_out(partial(Run, project, epochs))
        self._begin_undo_step()
        return run

    def _begin_undo_step(self) -> None:
        self._base, self._undo_step = self._document.project, object()

    def _next_frame(self) -> None:
        document, task = self._document, self._task
        if document.is_waiting or document.trace.is_pending or (task and not task.future.done()):
            return
        if task:
            self._task = None
            self._show(task.future.result())
        if self.run and self.is_running:
            frames = _WATCHED_FRAMES * SPEEDS[self._workspace.motion.speed] / SPEEDS["normal"]
            epochs = max(1, round(self.run.settings.epochs / max(frames, 1)))
            self._task = Task(partial(_advanced, self.run, epochs))

    def _show(self, project: Project) -> None:
        self._amend(project)
        if self.run and self.run.ending:
            self._frames.stop()
            self._document.noticed.emit(str(self.run.ending))
            self.changed.emit()

    def _amend(self, project: Project) -> None:
        # The first layout may have come meanwhile, and is no part of the run.
        base, now = (
            replace(each, positions=self._document.project.positions)
            for each in (self._base, project)
        )
        self._document.amend(tr("Train"), self._undo_step, base, now)

    def _follow_edit(self, before: Trace) -> None:
        now = self._document.project
        if self.run and replace(before.project, positions=now.positions) == now:
            self._begin_undo_step()
        else:
            self._forget()

    def _forget(self) -> None:
        if self._task:
            self._task.cancel()
        if self.is_running:
            self._document.noticed.emit(tr("The run has stopped, since the project has changed."))
        self._frames.stop()
        self.run = self._task = None
        self.changed.emit()


def _advanced(run: Run, epochs: int) -> Project:
    """By so many epochs, or by as many as fit into a frame."""
    due = time.monotonic() + _FRAME_MS / 1000
    for _ in range(epochs):
        run.advance(1)
        if run.ending or time.monotonic() > due:
            break
    return run.result()
