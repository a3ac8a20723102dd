"""The Edit menu, which acts on the panel that has the focus."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from gcn_viewer.app import exporting, figure_export
from gcn_viewer.app.commands import SEPARATOR, Command, Menu
from gcn_viewer.app.exporting import copy_chosen
from gcn_viewer.app.importing import sources_in, take
from gcn_viewer.core.messages import tr
from gcn_viewer.views.inputs import clipboard
from gcn_viewer.views.inputs.table import SheetTable

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def menu() -> Menu:
    return Menu(
        "edit",
        tr("&Edit"),
        [
            Command(
                "undo",
                _undo_title,
                lambda w: w.document.undo(),
                ["Ctrl+Z"],
                "arrow-u-up-left",
                tr("Undo"),
                lambda w: w.document.history.undo_name,
            ),
            Command(
                "redo",
                _redo_title,
                lambda w: w.document.redo(),
                ["Ctrl+Shift+Z", "Ctrl+Y"],
                "arrow-u-up-right",
                tr("Redo"),
                lambda w: w.document.history.redo_name,
            ),
            SEPARATOR,
            Command("cut", tr("Cu&t"), _cut, ["Ctrl+X"], enabled=_focused_table),
            Command("copy", tr("&Copy"), _copy, ["Ctrl+C"]),
            Command("paste", tr("&Paste"), _paste, ["Ctrl+V"]),
            Command(
                "delete",
                tr("&Delete"),
                _delete,
                ["Del", "Backspace"],
                enabled=_can_delete,
            ),
            SEPARATOR,
            Command("select-all", tr("Select &all"), _select_all, ["Ctrl+A"]),
            Command("deselect", tr("C&lear the selection"), _escape, ["Esc"]),
            SEPARATOR,
            Command(
                "copy-matrix",
                tr("Copy the &matrix"),
                partial(exporting.copy_chosen, labelled=False),
                ["Ctrl+Shift+C"],
                enabled=exporting.chosen_matrix,
            ),
            Command(
                "copy-labelled",
                tr("Copy the matrix with la&bels"),
                partial(exporting.copy_chosen, labelled=True),
                ["Ctrl+Shift+B"],
                enabled=exporting.chosen_matrix,
            ),
            Command(
                "copy-matrix-latex",
                tr("Copy the matrix as LaT&eX"),
                exporting.copy_matrix_latex,
                ["Ctrl+Shift+M"],
                enabled=exporting.chosen_matrix,
            ),
            Command("copy-image", tr("Copy as &image"), figure_export.copy_image, ["Ctrl+Shift+I"]),
            Command(
                "copy-latex",
                tr("Copy the sum as LaTe&X"),
                exporting.copy_latex,
                ["Ctrl+Shift+L"],
                short=tr("Copy as LaTeX"),
                enabled=lambda w: w.workspace.pinned.cell,
            ),
        ],
    )


def _undo_title(window: MainWindow) -> str:
    name = window.document.history.undo_name
    return tr("&Undo: {edit}", edit=name) if name else tr("&Undo")


def _redo_title(window: MainWindow) -> str:
    name = window.document.history.redo_name
    return tr("&Redo: {edit}", edit=name) if name else tr("&Redo")


def _focused_table(window: MainWindow) -> SheetTable | None:
    # The window's own focus widget, which stays while a menu is open.
    focused = window.focusWidget()
    return focused if isinstance(focused, SheetTable) else None


def has_selection(window: MainWindow) -> bool:
    return bool(window.workspace.selection.nodes or window.workspace.selection.edges)


def _copy(window: MainWindow) -> None:
    if (table := _focused_table(window)) and table.area:
        clipboard.copy(table.sheet, table.area)
    else:
        copy_chosen(window, labelled=False)


def _cut(window: MainWindow) -> None:
    _copy(window)
    _delete(window)


def _paste(window: MainWindow) -> None:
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


def _can_delete(window: MainWindow) -> bool:
    return bool(_focused_table(window)) or (
        window.focusWidget() is window.canvas and has_selection(window)
    )


def _delete(window: MainWindow) -> None:
    if (table := _focused_table(window)) is None:
        window.canvas.hold_still()
        window.canvas.editing.remove_selected()
    elif table.area:
        window.document.edit(
            tr("Clear cells of {table}", table=table.sheet.name),
            partial(table.sheet.cleared, table.area),
        )


def _select_all(window: MainWindow) -> None:
    if table := _focused_table(window):
        table.selectAll()
    else:
        window.canvas.setFocus()
        window.canvas.select_all()


def _escape(window: MainWindow) -> None:
    if window.canvas.cancel_gesture():
        return
    window.cancel_entries()
    if window.presenter.is_presenting:
        window.presenter.leave()
    else:
        window.workspace.select(window.workspace.selection.cleared())
