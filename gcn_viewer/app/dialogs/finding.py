"""Finding a node by its label."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget

from gcn_viewer.core.maths.entry import half_width
from gcn_viewer.core.messages import tr
from gcn_viewer.views.kit.controls import label, stacked
from gcn_viewer.views.kit.painted import ARROWS, key_of
from gcn_viewer.views.kit.questions import run_dialog

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_MOST_LISTED = 50


def matches(labels: Sequence[str], typed: str) -> list[int]:
    """The node of that very label, and then those whose labels hold it, in any case."""
    whole = [labels.index(each) for each in (typed, half_width(typed)) if each in labels]
    part = typed.casefold()
    holding = (row for row, each in enumerate(labels) if part in each.casefold())
    return [*dict.fromkeys([*whole, *islice(holding, _MOST_LISTED)])]


class Finder(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Find a node"))
        self._labels = window.document.project.nodes.labels
        self.field, self.list = QLineEdit(placeholderText=tr("Label")), QListWidget()
        self.field.setAccessibleName(tr("Label"))
        self.list.setAccessibleName(tr("Nodes"))
        self._none = label(tr("No label holds that."))
        self.field.textChanged.connect(self._search)
        self.field.returnPressed.connect(self.accept)
        self.list.itemClicked.connect(self.accept)
        self.list.itemActivated.connect(self.accept)
        self.setLayout(stacked(self.field, self.list, self._none, margins=(10, 10)))
        self._search()

    def accept(self) -> None:
        if self.rows:
            super().accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_of(event) in ARROWS and self.field.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        self.rows = matches(self._labels, self.field.text().strip())
        self.list.clear()
        self.list.addItems([self._labels[row] for row in self.rows])
        self.list.setCurrentRow(0)
        self._none.setVisible(not self.rows)


def find_node(window: MainWindow) -> None:
    if run_dialog(finder := Finder(window)):
        workspace, node = window.workspace, finder.rows[finder.list.currentRow()]
        workspace.select(workspace.selection.with_nodes(workspace.project, [node]))
        if workspace.pinned.focus:
            workspace.view_from(replace(workspace.viewpoint, centre=workspace.selection.node))
        else:
            window.canvas.go_to(node)
