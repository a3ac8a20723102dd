"""The worked sum as a widget: its title, its links back to each factor, and its note."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QScrollBar, QSizePolicy

from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Axis
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.messages import shortened, tr
from gcn_viewer.state.scene import Scene
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.kit.controls import STRETCH, Controls, beside, stacked
from gcn_viewer.views.kit.drawing import LEFT, draw_text
from gcn_viewer.views.kit.fonts import elided, text_width
from gcn_viewer.views.kit.painted import ARROWS, PaintedView, key_of
from gcn_viewer.views.kit.theme import Appearance
from gcn_viewer.views.kit.values import in_full
from gcn_viewer.views.worked_sum.painting import PlacedSum, paint_sum, place_sum


class SumView(PaintedView):
    def __init__(self, workspace: Workspace, appearance: Appearance, controls: Controls) -> None:
        super().__init__(tr("Worked sum"), workspace, appearance)
        self.setMinimumHeight(130)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._placed: tuple[object, PlacedSum | None] | None = None
        self._back = controls.button("back")
        self.scroll_bar = QScrollBar(Qt.Orientation.Horizontal)
        self.scroll_bar.setSingleStep(40)
        self.scroll_bar.hide()
        self.scroll_bar.valueChanged.connect(self._scrolled)
        self.buttons = [self._back, controls.button("copy-latex")]
        buttons = beside(STRETCH, *self.buttons)
        self.setLayout(stacked(buttons, STRETCH, self.scroll_bar, margins=(2, 2)))
        workspace.moved.connect(self.scroll_bar.hide)

    @property
    def placed(self) -> PlacedSum | None:
        scene, px = self.workspace.scene, self.theme.px
        scroll = self.scroll_bar.value() if self.scroll_bar.isVisible() else None
        key = scene.step, scene.cell, scene.style, self.size(), self.theme, scroll
        if self._placed is None or self._placed[0] != key:
            body = QRectF(self.rect()).adjusted(px(10), px(34), -px(10), -px(24))
            self._placed = key, place_sum(body, scene, self.theme, scroll)
        return self._placed[1]

    def paint(self, painter: QPainter) -> None:
        scene, theme, px = self.workspace.scene, self.theme, self.theme.px
        rect = QRectF(self.rect()).adjusted(px(10), 2, -px(10), 0)
        right = self._back.x() - 8 if self._back.isVisible() else rect.right()
        title = QRectF(rect.left(), rect.top(), right - rect.left(), px(28))
        heading = elided(title_of(scene), title.width(), px(15), bold=True)
        draw_text(painter, title, heading, theme.text, px(15), LEFT, bold=True)
        if (placed := self.placed) is None:
            hint = tr("Updating…" if scene.cell else "There is no cell to explain yet.")
            draw_text(painter, rect, hint, theme.muted, px(14))
            return
        paint_sum(painter, placed, scene, theme)
        if not self.scroll_bar.isVisible():
            rect.setTop(rect.bottom() - px(20))
            draw_text(painter, rect, self._note(rect.width()), theme.muted, px(12.5), LEFT)

    def tip_at(self, point: QPointF) -> str | None:
        scene = self.workspace.scene
        if cell := self._factor_at(point):
            return f"{in_full(scene.trace, cell)}\n{cell.matrix.meaning}"
        if self.placed and self.placed.is_total_at(point):
            return tr("Click to list the terms.")
        return in_full(scene.trace, scene.cell) if scene.cell else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self._factor_at(event.position())
        clickable = cell or (self.placed and self.placed.is_total_at(event.position()))
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor
        )
        self.workspace.point_at(cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if cell := self._factor_at(event.position()):
            self.workspace.follow(cell)
        elif self.placed and self.placed.is_total_at(event.position()):
            self._list_all_terms()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has already led to another sum, where the second would land by chance."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, pointed = key_of(event), self.workspace.scene.pointed
        factors = (
            list(dict.fromkeys(cell for _, cell in self.placed.factors)) if self.placed else []
        )
        if key in ARROWS and factors:
            step = sum(ARROWS[key])
            place = factors.index(pointed) + step if pointed in factors else min(step, 0)
            self.workspace.point_at(factors[place % len(factors)])
        elif key == Qt.Key.Key_Return and pointed:
            self.workspace.follow(pointed)
        elif key == Qt.Key.Key_Space:
            self._list_all_terms()
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.workspace.point_at(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.scroll_bar.hide()

    def _list_all_terms(self) -> None:
        self.scroll_bar.setValue(0)
        self.scroll_bar.show()
        overflow = round(self.placed.overflow) if self.placed else 0
        self.scroll_bar.setRange(0, overflow)
        self.scroll_bar.setPageStep(self.width())
        self.scroll_bar.setVisible(overflow > 0)
        self.update()

    def _scrolled(self) -> None:
        self.update()

    def _factor_at(self, point: QPointF) -> Cell | None:
        factors = self.placed.factors if self.placed else []
        return next(
            (cell for rect, cell in factors if rect.adjusted(-2, -3, 2, 3).contains(point)), None
        )

    def _note(self, width: float) -> str:
        explanation, size = self.workspace.scene.explanation, self.theme.px(12.5)
        note = str(explanation.note or "")
        inviting = tr("{note} Click a factor to see where it came from.", note=note).strip()
        fits = explanation.factors and text_width(inviting, size) <= width
        return inviting if fits else elided(note, width, size)


def title_of(scene: Scene) -> str:
    if (cell := scene.cell) is None:
        return tr("How a cell is made")
    rows, columns = scene.trace.labels(cell.matrix)
    places = {"row": shortened(rows[cell.row], 24), "column": shortened(columns[cell.column], 24)}
    if cell.matrix.axes == NODE_BY_NODE:
        return tr("How this cell is made: row {row}, column {column}", **places)
    if not cell.matrix.is_input and not cell.matrix.axes[0].is_node:
        is_single = cell.matrix.shape == (1, 1)
        return tr(
            "How this value is made"
            if is_single
            else "How this cell is made: row {row}, column {column}",
            **places,
        )
    if cell.matrix.axes[0] is Axis.VALUE:
        return str(cell.matrix.meaning)
    if not cell.matrix.axes[1].is_indexed:
        return tr("How this cell is made: node {row}", **places)
    if cell.matrix.axes[0].is_node:
        return tr("How this cell is made: node {row}, feature {column}", **places)
    if cell.matrix.axes[0].is_indexed:
        return tr("The weight from input {row} to output {column}", **places)
    return tr("The bias of output {column}", **places)
