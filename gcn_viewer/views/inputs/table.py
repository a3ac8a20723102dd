"""A table that edits as a spreadsheet does, and takes part in the shared selection."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QRect, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QApplication, QFrame, QHeaderView, QTableView

from gcn_viewer.core.engine.matrix import Axis
from gcn_viewer.core.maths.expression import Cell, Role
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.table import COLUMNS, ROWS, Along
from gcn_viewer.state.scene import Place
from gcn_viewer.state.selection import Selection
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.inputs.edge_sheet import EdgeSheet
from gcn_viewer.views.inputs.model import SheetModel
from gcn_viewer.views.inputs.node_sheet import NodeSheet
from gcn_viewer.views.inputs.painting import CellPainter, Header
from gcn_viewer.views.inputs.sheet import Area, Sheet
from gcn_viewer.views.kit.controls import Controls
from gcn_viewer.views.kit.editor import EntryEditor
from gcn_viewer.views.kit.painted import ARROWS, is_typing, key_of
from gcn_viewer.views.kit.theme import Appearance

_Key = Qt.Key


@dataclass(frozen=True)
class Marks:
    """What the cells need to know in order to paint, gathered once per frame."""

    changed: frozenset[Place] = frozenset()
    roles: Mapping[Place, Role] = field(default_factory=dict)
    edges: frozenset[int] = frozenset()
    area: Area | None = None
    cursor: Place | None = None


class SheetTable(QTableView):
    def __init__(
        self,
        name: str,
        sheet: Sheet,
        workspace: Workspace,
        appearance: Appearance,
        controls: Controls,
    ) -> None:
        super().__init__()
        self.workspace, self.appearance, self._controls = workspace, appearance, controls
        self.marks = Marks()
        self._model = SheetModel(sheet, self)
        self._marked: object = None
        self._syncing = False
        self._tabbed_from: int | None = None
        self.setAccessibleName(name)
        self.setHorizontalHeader(Header(Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(Header(Qt.Orientation.Vertical, self))
        self.setModel(self._model)
        self.setItemDelegate(CellPainter(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCornerButtonEnabled(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.editor = EntryEditor(self, workspace.document)
        self.editor.ended.connect(self._move_on)
        self.horizontalHeader().sectionDoubleClicked.connect(self._rename_column)
        self.verticalHeader().sectionDoubleClicked.connect(self._rename_row)
        self.doubleClicked.connect(self.edit_cell)
        workspace.changed.connect(self._follow_marks)
        workspace.moved.connect(self._follow_selection)
        appearance.changed.connect(self._fit_cells)

    @property
    def sheet(self) -> Sheet:
        return self._model.sheet

    @property
    def area(self) -> Area | None:
        """The selected cells, read from ranges: listing indexes would freeze a large table."""
        ranges = self.selectionModel().selection()
        parts = [ranges.at(index) for index in range(ranges.count())]
        if not parts:
            return None
        return Area(
            range(min(part.top() for part in parts), max(part.bottom() for part in parts) + 1),
            range(min(part.left() for part in parts), max(part.right() for part in parts) + 1),
        )

    @property
    def chosen_area(self) -> Area | None:
        """The selected cells, if the user can see that they are selected."""
        area, scene = self.area, self.workspace.pinned
        is_outlined = scene.marked and scene.marked[-1].matrix.name == self.sheet.name
        is_range = area and area.shape != (1, 1)
        return area if self.window().focusWidget() is self or is_outlined or is_range else None

    def show_sheet(self, sheet: Sheet) -> None:
        current = self.currentIndex()
        if self._model.show(sheet):
            self._place_quietly(max(current.row(), 0), max(current.column(), 0))
        if self.isVisible():
            self._fit_cells()
            self._repaint()

    def go_to(self, row: int, column: int) -> None:
        rows, columns = self.sheet.shape
        index = self._model.index(max(0, min(row, rows - 1)), max(0, min(column, columns - 1)))
        self.selectionModel().setCurrentIndex(
            index, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

    def edit_cell(self) -> None:
        self._open_editor(typing_over=False)

    def type_over(self, text: str) -> None:
        if self._open_editor(typing_over=True):
            self.editor.insert(text)

    def rename(self, along: Along, section: int) -> None:
        if self.sheet.axis(along) not in (Axis.NODE, Axis.FEATURE) or section < 0:
            return
        header = self.horizontalHeader() if along == COLUMNS else self.verticalHeader()
        start, size = header.sectionViewportPosition(section), header.sectionSize(section)
        rect = (
            QRect(start, 0, size, header.height())
            if along == COLUMNS
            else QRect(0, start, 90, size)
        )
        label = self.sheet.labels(along)[section]
        self.editor.open(
            rect.translated(header.pos()), label, partial(self._accept_name, along, section)
        )

    def event(self, event: QEvent) -> bool:
        # Elsewhere F2 renames the selected node.
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if (
            overriding
            and isinstance(event, QKeyEvent)
            and event.key() == _Key.Key_F2
            and not event.modifiers()
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_of(event)
        if key in (_Key.Key_Return, _Key.Key_Tab, _Key.Key_Backtab):
            self._move_on(event)
        elif key == _Key.Key_F2:
            self.edit_cell()
        elif is_typing(event):
            self.type_over(event.text())
        else:
            self._tabbed_from = None if key in ARROWS else self._tabbed_from
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """A Japanese keyboard begins an entry through the input method, not with a key."""
        if (event.commitString() or event.preeditString()) and self._open_editor(typing_over=True):
            QApplication.sendEvent(self.editor, event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._tabbed_from = None
        super().mousePressEvent(event)
        self._share_selection()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.buttons():
            super().mouseMoveEvent(event)
        elif not self.editor.isVisible():
            self.workspace.preview(self._selection_for(index.row(), index.column()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.workspace.preview(None)
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        names = "cut", "copy", "paste", "delete", "fills", "rename-feature", "remove-feature"
        self._controls.context_menu(self, names).popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, current, area = self.workspace.scene, self.currentIndex(), self.area
        matrix = scene.trace.matrices.get(self.sheet.name)
        self.marks = Marks(
            frozenset(scene.changed_cells(matrix, *self._in_view())),
            scene.marks_in(matrix),
            frozenset(scene.selected_edges.tolist()),
            area if area and area.shape != (1, 1) else None,
            (current.row(), current.column()) if self.hasFocus() else None,
        )
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_cells()

    def showEvent(self, event: QShowEvent) -> None:
        self._marked = None
        self._fit_cells()

    def scrollContentsBy(self, across: int, down: int) -> None:
        # A refused entry could not stay on its cell, and must not seem to belong to another.
        if not self.editor.commit():
            self.editor.cancel()
        super().scrollContentsBy(across, down)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        # Not Qt's own, which lists every selected cell for screen readers.
        self._repaint()
        if self.hasFocus():
            self._share_selection()

    def _in_view(self) -> Area:
        def sections(header: QHeaderView) -> range:
            first, size = max(header.logicalIndexAt(0), 0), header.viewport().size()
            last = header.logicalIndexAt(size.width() - 1, size.height() - 1)
            return range(first, header.count() if last < 0 else last + 1)

        return Area(sections(self.verticalHeader()), sections(self.horizontalHeader()))

    def _open_editor(self, typing_over: bool) -> bool:
        index = self.currentIndex()
        if not index.isValid():
            return False
        self.scrollTo(index)
        row, column = index.row(), index.column()
        rect = self.visualRect(index).translated(self.viewport().pos()).adjusted(-1, -1, 1, 1)
        text = None if typing_over else self.sheet.text(row, column)
        self.editor.open(rect, text, partial(self._accept_entry, row, column))
        return True

    def _accept_entry(self, row: int, column: int, text: str) -> None:
        sheet = self.sheet
        if isinstance(sheet, EdgeSheet) and (draft := sheet.drafted(row, column, text)):
            self.show_sheet(replace(sheet, draft=draft))
        else:
            name = tr("Edit {table}", table=sheet.name)
            self.workspace.document.edit(name, partial(sheet.written, row, column, [[text]]))

    def _accept_name(self, along: Along, section: int, text: str) -> None:
        name = tr("Rename node") if self.sheet.axis(along) is Axis.NODE else tr("Rename feature")
        self.workspace.document.edit(name, partial(self.sheet.renamed, along, section, text))

    def _rename_column(self, section: int) -> None:
        self.rename(COLUMNS, section)

    def _rename_row(self, section: int) -> None:
        self.rename(ROWS, section)

    def _move_on(self, event: QKeyEvent) -> None:
        """Tab goes along the row and wraps; Enter goes down, back to where the tabbing began."""
        key, current, (rows, columns) = key_of(event), self.currentIndex(), self.sheet.shape
        row, column, began = current.row(), current.column(), self._tabbed_from
        self._tabbed_from = None
        if not rows:
            return
        if key in ARROWS:
            self.go_to(row + ARROWS[key][1], column + ARROWS[key][0])
        elif key == _Key.Key_Return:
            upwards = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.go_to(row + (-1 if upwards else 1), column if began is None else began)
        else:
            step = 1 if key == _Key.Key_Tab else -1
            self.go_to(*divmod((row * columns + column + step) % (rows * columns), columns))
            if self.currentIndex().row() == row:
                self._tabbed_from = column if began is None else began

    def _selection_for(self, row: int, column: int, rows: range | None = None) -> Selection | None:
        workspace = self.workspace
        project, matrix = workspace.project, workspace.trace.matrices.get(self.sheet.name)
        if isinstance(self.sheet, EdgeSheet) and 0 <= row < len(project.edges):
            edges = [edge for edge in rows or () if edge < len(project.edges)]
            return workspace.selection.with_edges(project, [*edges, row])
        if isinstance(self.sheet, NodeSheet) and row >= 0:
            return workspace.selection.with_nodes(project, [*(rows or ()), row])
        if matrix is None or row < 0:
            return None
        return workspace.selection.with_cell(project, Cell(matrix, row, column))

    def _share_selection(self) -> None:
        current, area = self.currentIndex(), self.area
        if self._syncing or area is None:
            return
        if chosen := self._selection_for(current.row(), current.column(), area.rows):
            self._syncing = True
            self.workspace.select(chosen)
            self._syncing = False

    def _follow_selection(self) -> None:
        if self._syncing or self.hasFocus() or self.editor.isVisible():
            return
        scene = self.workspace.pinned
        cell, down = scene.cell, self.sheet.axis(ROWS)
        if isinstance(self.sheet, EdgeSheet) and len(scene.selected_edges):
            self._place_quietly(int(scene.selected_edges[0]), 0)
        elif cell and cell.matrix.name == self.sheet.name:
            self._place_quietly(cell.row, cell.column)
        elif cell and down and down.is_node and cell.matrix.axes[0].is_node:
            self._place_quietly(cell.row, 0)

    def _place_quietly(self, row: int, column: int) -> None:
        was_syncing, self._syncing = self._syncing, True
        self.go_to(row, column)
        self._syncing = was_syncing

    def _fit_cells(self) -> None:
        """Cells shrink a little before the table starts to scroll."""
        px, (rows, columns) = self.appearance.theme.px, self.sheet.shape
        across, down = self.horizontalHeader(), self.verticalHeader()
        width = (self.width() - down.sizeHint().width() - 2) // max(columns, 1)
        height = (
            self.height() - (0 if across.isHidden() else across.sizeHint().height()) - 1
        ) // max(rows, 1)
        sizes = (
            (across, max(px(40 if columns < 12 else 50), min(width, px(84)))),
            (down, min(height, px(28)) if height >= px(18) else px(22)),
        )
        for header, size in sizes:
            if header.defaultSectionSize() != size:
                header.setDefaultSectionSize(size)
        if down.width() != down.sizeHint().width():
            self.updateGeometries()

    def _follow_marks(self) -> None:
        """The cells are slow to paint, and most hovering marks none of them."""
        if not self.isVisible():
            return
        scene = self.workspace.scene
        matrix = scene.trace.matrices.get(self.sheet.name)
        marked = scene.marks_in(matrix), scene.selection.edges, scene.changes, scene.style
        if marked != self._marked:
            self._marked = marked
            self.viewport().update()
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.viewport().update()

    def _repaint(self) -> None:
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()
