"""Paints the cells and headers of a table with the marks of the shared selection."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from gcn_viewer.core.maths.rounding import rounded
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.table import COLUMNS
from gcn_viewer.views.inputs.edge_sheet import EdgeSheet
from gcn_viewer.views.inputs.matrix_sheets import BiasSheet, WeightSheet
from gcn_viewer.views.inputs.model import Index, along_of
from gcn_viewer.views.inputs.sheet import Sheet
from gcn_viewer.views.kit.drawing import (
    CENTRE,
    RIGHT,
    colour,
    draw_change_mark,
    draw_outline,
    draw_text,
)
from gcn_viewer.views.kit.fonts import elided, text_width

if TYPE_CHECKING:
    from gcn_viewer.views.inputs.table import SheetTable


class CellPainter(QStyledItemDelegate):
    def __init__(self, table: SheetTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, row, column = self._table, index.row(), index.column()
        sheet, scene, theme = table.sheet, table.workspace.scene, table.appearance.theme
        rect, size, area = QRectF(option.rect), theme.px(13), table.marks.area
        is_edge_list = isinstance(sheet, EdgeSheet)
        in_range = area is not None and row in area.rows and column in area.columns
        if in_range or (is_edge_list and row in table.marks.edges):
            painter.fillRect(rect, colour(theme.link, 0.14))
        if row == 0 and table.horizontalHeader().isHidden():
            painter.fillRect(QRectF(rect.left(), rect.top(), rect.width(), 1), colour(theme.border))
        is_name = sheet.is_text(column)
        room = rect.adjusted(4, 0, -theme.px(7), 0)
        text = sheet.text(row, column)
        if not is_name and text_width(text, size) > room.width():
            shorter = (
                rounded(float(sheet.plain(row, column)), count)
                for count in range(scene.decimals, 0, -1)
            )
            text = next((each for each in shorter if text_width(each, size) <= room.width()), text)
        text = elided(text if is_name else text.replace("-", "−"), room.width(), size)
        ink = theme.quiet if text == "0" and not is_name else theme.text
        draw_text(painter, room, text, ink, size, CENTRE if is_name else RIGHT)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if (row, column) in table.marks.changed:
            draw_change_mark(painter, rect, theme)
        if (row, column) == table.marks.cursor:
            draw_outline(painter, rect, theme.link)
        elif role := table.marks.roles.get((row, column)):
            draw_outline(painter, rect, theme.colour_of(role), 1.6)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


class Header(QHeaderView):
    """Painted directly: Qt's own header asks about every selected cell of every section."""

    def __init__(self, orientation: Qt.Orientation, table: SheetTable) -> None:
        super().__init__(orientation, table)
        self._table = table
        self.along = along_of(orientation)
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(8)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def sizeHint(self) -> QSize:
        theme, sheet = self._table.appearance.theme, self._table.sheet
        count = sheet.shape[self.along]
        last = (self._text(sheet, index) for index in range(max(0, count - 30), count))
        widest = max((text_width(text, theme.px(12), True) for text in last), default=0)
        least = theme.px(54 if isinstance(sheet, WeightSheet | BiasSheet) else 28)
        return QSize(max(least, min(round(widest) + 14, theme.px(100))), theme.px(20))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        table = self._table
        theme, axis = table.appearance.theme, table.sheet.axis(self.along)
        role = table.workspace.scene.node_roles.get(section) if axis and axis.is_node else None
        size = theme.px(12)
        text = elided(self._text(table.sheet, section), rect.width() - 4, size, bool(role))
        ink = theme.colour_of(role) if role else theme.muted
        draw_text(painter, QRectF(rect), text, ink, size, bold=bool(role))
        # The table's grid has no lines of its own at the top and on the left.
        painter.setPen(colour(theme.border))
        painter.drawLine(
            rect.bottomLeft() if self.along == COLUMNS else rect.topRight(), rect.bottomRight()
        )

    def _text(self, sheet: Sheet, section: int) -> str:
        label = sheet.labels(self.along)[section]
        if not (isinstance(sheet, WeightSheet) and sheet.key.startswith("W")):
            return label
        return tr("out {label}" if self.along == COLUMNS else "in {label}", label=label)
