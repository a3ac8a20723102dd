"""What the Edit, Graph and Table menus do. Where it matters, they act on the focused panel."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from gcn_viewer.app.dialogs import ask_seed
from gcn_viewer.app.exporting import copy_chosen
from gcn_viewer.app.importing import sources_in, take
from gcn_viewer.core.edits.edges import set_directed
from gcn_viewer.core.edits.layers import remove_features, width_at, with_width
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.table import COLUMNS
from gcn_viewer.views.inputs import clipboard, filling
from gcn_viewer.views.inputs.matrix_sheets import MatrixSheet
from gcn_viewer.views.inputs.panel import FEATURES
from gcn_viewer.views.inputs.table import SheetTable

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def undo_title(window: MainWindow) -> str:
    name = window.document.history.undo_name
    return tr("&Undo: {edit}", edit=name) if name else tr("&Undo")


def redo_title(window: MainWindow) -> str:
    name = window.document.history.redo_name
    return tr("&Redo: {edit}", edit=name) if name else tr("&Redo")


def connect_title(window: MainWindow) -> str:
    alone = len(window.workspace.selection.nodes) == 1
    return tr("&Connect the node to itself") if alone else tr("&Connect the selected nodes")


def rename_title(window: MainWindow) -> str:
    selection = window.workspace.selection
    return (
        tr("Set the edge's &weight")
        if selection.edges and not selection.nodes
        else tr("&Rename the node")
    )


def focused_table(window: MainWindow) -> SheetTable | None:
    # The window's own focus widget, which stays while a menu is open.
    focused = window.focusWidget()
    return focused if isinstance(focused, SheetTable) else None


def has_selection(window: MainWindow) -> bool:
    return bool(window.workspace.selection.nodes or window.workspace.selection.edges)


def copy(window: MainWindow) -> None:
    if (table := focused_table(window)) and table.area:
        clipboard.copy(table.sheet, table.area)
    else:
        copy_chosen(window, labelled=False)


def cut(window: MainWindow) -> None:
    copy(window)
    delete(window)


def paste(window: MainWindow) -> None:
    """Into the table that has the focus. Anywhere else, what is pasted is a graph."""
    if window.focusWidget() is window.stage and (cell := window.workspace.pinned.cell):
        window.inputs.reveal(cell)
    table, content = window.inputs.table, QGuiApplication.clipboard().mimeData() or QMimeData()
    sources = sources_in(content)
    if not window.inputs.isAncestorOf(window.focusWidget() or window):
        take(window, sources, None)
    elif sources[0].path or (cells := clipboard.cells_for(table.sheet, content)) is None:
        take(window, sources, window.inputs.tabs.currentIndex())
    elif project := clipboard.pasted(window, table.sheet, table.chosen_area, cells):
        window.document.edit(tr("Paste into {table}", table=table.sheet.name), project)


def can_delete(window: MainWindow) -> bool:
    return bool(focused_table(window)) or (
        window.focusWidget() is window.canvas and has_selection(window)
    )


def delete(window: MainWindow) -> None:
    if (table := focused_table(window)) is None:
        window.canvas.hold_still()
        window.canvas.editing.remove_selected()
    elif table.area:
        window.document.edit(
            tr("Clear cells of {table}", table=table.sheet.name),
            partial(table.sheet.cleared, table.area),
        )


def select_all(window: MainWindow) -> None:
    if table := focused_table(window):
        table.selectAll()
    else:
        window.canvas.setFocus()
        window.canvas.select_all()


def toggle_directed(window: MainWindow) -> None:
    project = window.document.project
    name = tr("Make undirected") if project.edges.directed else tr("Make directed")
    window.document.edit(name, partial(set_directed, project, not project.edges.directed))


def add_feature(window: MainWindow) -> None:
    project = window.document.project
    width = width_at(project, 0)
    window.document.edit(tr("Add feature"), partial(with_width, project, 0, width + 1))
    window.inputs.show_tab(FEATURES)
    window.inputs.features.go_to(0, width)


def can_change_features(window: MainWindow) -> bool:
    return window.inputs.table is window.inputs.features


def remove_selected_features(window: MainWindow) -> None:
    """If no cell of the table is chosen, the last feature goes."""
    area, project = window.inputs.features.chosen_area, window.document.project
    columns = area.columns if area else [width_at(project, 0) - 1]
    window.document.edit(tr("Remove feature"), partial(remove_features, project, np.array(columns)))


def rename_feature(window: MainWindow) -> None:
    table = window.inputs.features
    table.rename(COLUMNS, max(table.currentIndex().column(), 0))


def can_fill(window: MainWindow, name: str) -> bool:
    sheet = window.inputs.table.sheet
    return isinstance(sheet, filling.FILLS[name].sheets) and sheet.shape[0] > 0


def fill(window: MainWindow, name: str) -> None:
    table = window.inputs.table
    seed = ask_seed(window) if filling.FILLS[name].seeded else 0
    if seed is not None and isinstance(table.sheet, MatrixSheet):
        project = partial(filling.filled, table.sheet, table.chosen_area, name, seed)
        window.document.edit(tr("Fill {table}", table=table.sheet.name), project)


def transpose(window: MainWindow) -> None:
    sheet = window.inputs.table.sheet
    if project := filling.transposed(window, sheet):
        window.document.edit(tr("Transpose {table}", table=sheet.name), project)
