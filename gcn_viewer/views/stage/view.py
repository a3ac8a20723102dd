"""The stage as a widget: hover, click, arrow keys, and zooming into large matrices."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSlider, QWidget

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.expression import Cell, Role
from gcn_viewer.core.messages import tr
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.kit.controls import Controls, beside, label
from gcn_viewer.views.kit.easel import Easel
from gcn_viewer.views.kit.editor import EntryEditor
from gcn_viewer.views.kit.painted import ARROWS, PaintedView, is_typing, key_of
from gcn_viewer.views.kit.theme import Appearance
from gcn_viewer.views.kit.values import in_full
from gcn_viewer.views.stage.arrangement import Lens, track_key
from gcn_viewer.views.stage.grid import Grid
from gcn_viewer.views.stage.painting import StageLayout, lay_out_stage, paint_stage

_ZOOM_STEPS = 20
_MOST_MATRICES = 6
_PRAISE_MS = 2500


class StageView(PaintedView):
    edit_requested = Signal(Cell, str)
    """Carries the cell, and the text that was typed over it, if any."""

    def __init__(self, workspace: Workspace, appearance: Appearance, controls: Controls) -> None:
        super().__init__(tr("Stage"), workspace, appearance)
        self.setMinimumSize(420, 240)
        self._controls = controls
        self.editor = EntryEditor(self, workspace.document)
        self.praise = label(kind="praise")
        self.praise.setParent(self)
        self.praise.hide()
        self._lens = Lens()
        self._edited = ""
        """The name of the matrix that the editor was opened on."""
        self.easels = [Easel(self) for _ in range(_MOST_MATRICES)]
        for easel in self.easels:
            easel.finished.connect(self.update)
        self._laid_out: tuple[object, StageLayout] | None = None
        self._drag: tuple[Grid, QPointF] | None = None
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_ZOOM_STEPS)
        self.slider.setAccessibleName(tr("Zoom of the matrices"))
        self.slider.setFixedWidth(90)
        self.slider.valueChanged.connect(self._set_zoom)
        self._zoom_bar = QWidget(self)
        self._zoom_bar.setLayout(beside(label(tr("Whole")), self.slider, label(tr("Digits"))))
        workspace.changed.connect(self._place_zoom_bar)
        workspace.moved.connect(self._reveal_cell)
        workspace.moved.connect(self._drop_stray_entry)
        workspace.motion.advanced.connect(self._animate)

    @property
    def stage_layout(self) -> StageLayout:
        scene = self.workspace.scene
        key = scene.step, scene.style, scene.frame, self.size(), self._lens, self.theme
        if self._laid_out is None or self._laid_out[0] != key:
            self._laid_out = key, lay_out_stage(QRectF(self.rect()), scene, self._lens, self.theme)
        return self._laid_out[1]

    def zoom(self, steps: int) -> None:
        self.slider.setValue(self.slider.value() + steps)

    def open_editor(self, cell: Cell, text: str, typed: str, accept: Callable[[str], None]) -> None:
        """Over the cell, with its `text`, or with what has been `typed` over it."""
        if grid := self.stage_layout.grid_of(cell.matrix):
            rect = QRectF(
                0,
                0,
                max(grid.columns.cell, self.theme.px(70)),
                max(grid.rows.cell, self.theme.px(26)),
            )
            rect.moveCenter(grid.cell_rect(cell.row, cell.column).center())
            self._edited = cell.matrix.name
            self.editor.open(rect.toRect(), None if typed else text, accept)
            if typed:
                self.editor.insert(typed)

    def cheer(self, text: str) -> None:
        """Shows a word of praise for a moment, also where there is no status line."""
        self.praise.setText(text)
        self.praise.adjustSize()
        self.praise.move(self.width() - self.praise.width() - 8, self.theme.px(34))
        self.praise.show()
        QTimer.singleShot(_PRAISE_MS, self.praise, self.praise.hide)

    def show_digits(self) -> None:
        self.slider.setValue(_ZOOM_STEPS)

    def paint(self, painter: QPainter) -> None:
        workspace = self.workspace
        paint_stage(
            painter,
            self.stage_layout,
            workspace.scene,
            self.theme,
            workspace.motion.progress,
            self.easels,
        )

    def tip_at(self, point: QPointF) -> str | None:
        if cell := self.stage_layout.cell_at(point):
            return in_full(self.workspace.scene.trace, cell)
        symbol = self.stage_layout.symbol_at(point)
        if isinstance(symbol, Matrix):
            return tr("{name}: {meaning}", name=symbol.name, meaning=symbol.meaning)
        return str(symbol) if symbol else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if cell := self.stage_layout.cell_at(point):
            self.workspace.select_cell(cell)
            grid = self.stage_layout.grid_of(cell.matrix)
            self._drag = (
                (grid, point) if grid and event.button() == Qt.MouseButton.LeftButton else None
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        workspace = self.workspace
        if self._drag:
            grid, start = self._drag
            if (event.position() - start).manhattanLength() >= QApplication.startDragDistance():
                self._scroll(grid, start - event.position())
        else:
            cell = self.stage_layout.cell_at(event.position())
            workspace.preview(
                workspace.selection.with_cell(workspace.project, cell) if cell else None
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if cell := self.stage_layout.cell_at(event.position()):
            self.edit_requested.emit(cell, "")

    def wheelEvent(self, event: QWheelEvent) -> None:
        cell = self.stage_layout.cell_at(event.position())
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1 if event.angleDelta().y() > 0 else -1)
        elif cell and (grid := self.stage_layout.grid_of(cell.matrix)):
            self._scroll(grid, -QPointF(event.angleDelta()) / 2)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        names = (
            *("copy-matrix", "copy-labelled", "copy-matrix-latex", "export-matrix", "copy-latex"),
            *("copy-image", "hide-cell", "hide-row", "hide-matrix", "reveal"),
        )
        self._controls.context_menu(self, names).popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cell, key = self.workspace.pinned.cell, key_of(event)
        if cell and key in ARROWS:
            self.workspace.select_cell(self._next_cell(cell, *ARROWS[key]))
        elif cell and (key == Qt.Key.Key_Return or is_typing(event)):
            self.edit_requested.emit(cell, event.text().strip())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_zoom_bar()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._place_zoom_bar()

    def _drop_stray_entry(self) -> None:
        if all(matrix.name != self._edited for matrix in self.workspace.pinned.step.matrices):
            self.editor.cancel()

    def _animate(self) -> None:
        if any(grid.shows_digits for grid in self.stage_layout.arrangement.grids):
            self.update()

    def _next_cell(self, cell: Cell, across: int, down: int) -> Cell:
        """Arrows walk through a matrix and, at its side, on into the next one."""
        grids = self.stage_layout.arrangement.grids
        shown = list({grid.matrix: grid for grid in grids}.values())
        place = next(index for index, grid in enumerate(shown) if grid.matrix is cell.matrix)
        grid = shown[place]
        column = (0 if grid.folded else max(grid.columns.place_of(cell.column), 0)) + across
        if not 0 <= column < grid.columns.count:
            if not 0 <= place + across < len(shown):
                return cell
            grid = shown[place + across]
            column = 0 if across > 0 else grid.columns.count - 1
        below = shown[place].rows.place_of(cell.row) + down
        row = grid.rows.index_of(max(0, min(below, grid.rows.count - 1)))
        return Cell(grid.matrix, row, row if grid.folded else grid.columns.index_of(column))

    def _scroll(self, grid: Grid, by: QPointF) -> None:
        rows, columns = grid.rows, grid.columns
        self._centre(
            grid.matrix,
            rows.first + rows.shown / 2 + by.y() / rows.cell,
            columns.first + columns.shown / 2 + by.x() / columns.cell,
        )

    def _centre(self, matrix: Matrix, row: float, column: float) -> None:
        centres = {track_key(matrix, 0): row, track_key(matrix, 1): column}
        self._lens = replace(self._lens, centres={**self._lens.centres, **centres})
        self.update()

    def _centre_on_marks(self) -> None:
        scene = self.workspace.pinned
        # Later cells win, so each matrix shows the node's own term and the result shows the cell.
        factors = sorted(scene.marked, key=lambda cell: cell.role is Role.SELF)
        layout, cells = self.stage_layout, [*factors, scene.cell] if scene.cell else []
        for matrix, cell in {cell.matrix: cell for cell in cells}.items():
            if grid := layout.grid_of(matrix):
                self._centre(
                    matrix,
                    grid.rows.place_of(cell.row) + 0.5,
                    grid.columns.place_of(cell.column) + 0.5,
                )

    def _reveal_cell(self) -> None:
        cell = self.workspace.pinned.cell
        grid = self.stage_layout.grid_of(cell.matrix) if cell else None
        if not cell or not grid or (self.underMouse() and QApplication.mouseButtons()):
            return

        def is_in_view(each: Cell) -> bool:
            own = self.stage_layout.grid_of(each.matrix)
            return not own or (
                own.rows.holds(each.row) and (own.folded or own.columns.holds(each.column))
            )

        marked = [cell, *self.workspace.pinned.marked]
        if {each.matrix for each in marked} != {each.matrix for each in marked if is_in_view(each)}:
            self._centre_on_marks()

    def _set_zoom(self, steps: int) -> None:
        self._lens = replace(self._lens, zoom=steps / _ZOOM_STEPS)
        self._centre_on_marks()

    def _place_zoom_bar(self) -> None:
        layout = self.stage_layout
        self._zoom_bar.setVisible(layout.arrangement.zoomable)
        if layout.arrangement.zoomable:
            self._zoom_bar.adjustSize()
            right = layout.title.right() - self.theme.px(110) - self._zoom_bar.width()
            top = layout.title.center().y() - self._zoom_bar.height() / 2
            self._zoom_bar.move(round(right), round(top))
