"""Walks through the steps on a timer."""

from PySide6.QtCore import QObject, QTimer, Signal

from gcn_viewer.state.workspace import Workspace

STEP_MS = 2500


class Playback(QObject):
    toggled = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.timer = QTimer(self, interval=STEP_MS)
        self.timer.timeout.connect(self._advance)
        workspace.document.opened.connect(self.stop)

    @property
    def playing(self) -> bool:
        return self.timer.isActive()

    def toggle(self) -> None:
        if self.playing:
            self.stop()
            return
        if self._at_end:
            self._workspace.go_to_index(0)
        self.timer.start()
        self.toggled.emit()

    def stop(self) -> None:
        self.timer.stop()
        self.toggled.emit()

    @property
    def _at_end(self) -> bool:
        return self._workspace.step_index == len(self._workspace.steps) - 1

    def _advance(self) -> None:
        self._workspace.go_to_index(self._workspace.step_index + 1)
        if self._at_end:
            self.stop()
