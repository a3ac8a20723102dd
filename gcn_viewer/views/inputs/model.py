"""A sheet as Qt's tables see it."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from gcn_viewer.core.model.table import COLUMNS, ROWS, Along
from gcn_viewer.views.inputs.sheet import Sheet
from gcn_viewer.views.kit.painted import as_tooltip

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable


def along_of(orientation: Qt.Orientation) -> Along:
    return COLUMNS if orientation == Qt.Orientation.Horizontal else ROWS


class SheetModel(QAbstractTableModel):
    def __init__(self, sheet: Sheet, parent: QObject) -> None:
        super().__init__(parent)
        self.sheet = sheet
        self.shape = sheet.shape

    def show(self, sheet: Sheet) -> bool:
        """Whether the shape has changed, which makes the view forget its selection."""
        if sheet.shape == self.shape:
            self.sheet = sheet
            return False
        self.beginResetModel()
        self.sheet, self.shape = sheet, sheet.shape
        self.endResetModel()
        return True

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.shape[0]

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self.shape[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.sheet.text(index.row(), index.column())
        if role == Qt.ItemDataRole.ToolTipRole:
            text = self.sheet.text(index.row(), index.column())
            plain = self.sheet.plain(index.row(), index.column())
            return (
                as_tooltip(text if plain.endswith(text) else f"{text} = {plain}") if text else None
            )
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        labels = self.sheet.labels(along_of(orientation))
        text = labels[section] if 0 <= section < len(labels) else ""
        return as_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text
