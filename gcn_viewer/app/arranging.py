"""Lays the graph out in the background, while the window stays in use."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QTimer

from gcn_viewer.core.arrays import Floats
from gcn_viewer.core.graphs.layouts import Layout, free_places, is_slow_to_lay_out, spring
from gcn_viewer.core.messages import tr
from gcn_viewer.state.tasks import Task

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


class Arranger(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self._task: Task[Floats] | None = None
        self._watch = QTimer(self, interval=40)
        self._watch.timeout.connect(self._follow)
        self._document.opened.connect(self._start_over)
        QTimer.singleShot(0, self, self._start_over)

    @property
    def is_busy(self) -> bool:
        return self._task is not None

    def start(self, layout: Layout) -> None:
        self.cancel()
        project = self._document.project
        self._ids = project.nodes.ids
        if is_slow_to_lay_out(project):
            self._task = Task(partial(layout, project))
            self._watch.start()
            self._window.refresh()
        else:
            self._place(layout(project))

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None
            self._watch.stop()
            self._window.status.show_progress(None)

    def _start_over(self) -> None:
        self.cancel()
        if self._document.needs_layout:
            self.start(spring)

    def _follow(self) -> None:
        task = self._task
        assert task
        self._window.status.show_progress(task.progress)
        if task.future.done() and not self._window.is_in_use:
            self.cancel()
            self._place(task.future.result())

    def _place(self, positions: Floats) -> None:
        """By id, since nodes may have come and gone meanwhile."""
        project = self._document.project
        _, now, then = np.intersect1d(project.nodes.ids, self._ids, True, return_indices=True)
        places = np.empty((len(project.nodes), 2))
        places[now] = positions[then]
        newcomers = np.delete(np.arange(len(places)), now)
        places[newcomers] = free_places(positions, len(newcomers))
        self._document.place(tr("Lay out graph"), replace(project, positions=places))
        self._window.canvas.fit()
