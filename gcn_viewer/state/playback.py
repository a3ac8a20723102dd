"""Walks through the steps on a timer, and if asked through each cell of them."""

from PySide6.QtCore import QObject, QTimer, Signal

from gcn_viewer.core.engine.matrix import NODE_BY_NODE
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.state.lessons import LessonPlayer
from gcn_viewer.state.motion import SPEEDS
from gcn_viewer.state.workspace import Workspace

PAUSE_MS, READING_MS = 1200, 5000
"""After each animation, of a step and of a scene with a caption."""
_MOST_CELLS_WALKED = 200


class Playback(QObject):
    toggled = Signal()

    def __init__(self, workspace: Workspace, player: LessonPlayer) -> None:
        super().__init__(workspace)
        self._workspace, self._player = workspace, player
        self.cell_by_cell = False
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._advance)
        workspace.document.opened.connect(self.stop)

    @property
    def playing(self) -> bool:
        return self.timer.isActive()

    def toggle(self) -> None:
        if self.playing:
            self.stop()
            return
        is_lesson = self._player.is_playing
        if self._at_end:
            (self._player.go_to if is_lesson else self._workspace.go_to_index)(0)
        self.timer.start(
            (READING_MS if is_lesson else PAUSE_MS)
            + (SPEEDS[self._workspace.motion.speed] or SPEEDS["normal"])
        )
        self.toggled.emit()

    def stop(self) -> None:
        self.timer.stop()
        self.toggled.emit()

    @property
    def _at_end(self) -> bool:
        if self._player.is_playing:
            return self._player.index == len(self._player.scenes) - 1
        return self._workspace.step_index == len(self._workspace.steps) - 1

    def _advance(self) -> None:
        if self._workspace.document.is_waiting:
            return
        if (scene := self._player.index) is None:
            self._walk()
        else:
            self._player.go_to(scene + 1)
        if self._at_end:
            self.stop()

    def _walk(self) -> None:
        workspace, cell = self._workspace, self._workspace.pinned.cell
        later = [
            each
            for each in self._cells()
            if cell and (each.row, each.column) > (cell.row, cell.column)
        ]
        if not later:
            workspace.go_to_index(workspace.step_index + 1)
        if cells := later or self._cells():
            workspace.select_cell(cells[0])
            workspace.motion.start()

    def _cells(self) -> list[Cell]:
        """The cells of this step that are worth a look, in reading order."""
        step = self._workspace.pinned.step
        if not self.cell_by_cell or step.result is None or step.key[1] in ("input", "output"):
            return []
        matrix, (rows, columns) = step.result, step.result.shape
        if matrix.operation.acts_on_diagonal:
            return [Cell(matrix, row, row) for row in range(min(rows, _MOST_CELLS_WALKED))]
        cells = (
            Cell(matrix, *divmod(at, columns))
            for at in range(min(rows * columns, _MOST_CELLS_WALKED))
        )
        return [cell for cell in cells if cell.value or matrix.axes != NODE_BY_NODE]
