"""The Help menu."""

from __future__ import annotations

from importlib.metadata import version

from PySide6.QtWidgets import (
    QMessageBox,
    QWidget,
)

from gcn_viewer.app.commands import Command, Menu, key_names
from gcn_viewer.core.messages import tr
from gcn_viewer.views.kit.questions import tell


def menu() -> Menu:
    return Menu(
        "help",
        tr("&Help"),
        [
            Command("keys", tr("&Mouse and keys"), _show_keys, ["F1"]),
            Command("about", tr("&About GCN Viewer"), _show_about),
        ],
    )


def _show_keys(parent: QWidget) -> None:
    text = tr(
        "Everywhere\n"
        "Page Up and Page Down step. F6 moves to the next panel. "
        "Esc cancels a gesture, then clears the selection.\n\n"
        "Graph\n"
        "In Draw, click to add a node and drag from a node to connect; hold Shift to move one. "
        "Double-click a node to rename it, or an edge to set its weight. "
        "Arrows select, Shift+arrows extend, {control}arrows move. "
        "N adds a node, and C connects the selected ones.\n\n"
        "Tables\n"
        "Type over a cell, or press F2 to edit it. Cells take 1/3, 1e-3 and sqrt(2). "
        "Double-click a header to rename it.\n\n"
        "Matrices and worked sum\n"
        "Hover to preview a cell, click to pin it. Click a factor to see where it came from; "
        "{back} returns. Arrows and Enter do the same.\n\n"
        "Presenting\n"
        "F5 begins and ends. Page Down reveals what is hidden, then steps. "
        "B blacks the screen out. Click an edge and press Delete to ask “what if?”.",
        control=key_names("Ctrl+A").removesuffix("A"),
        back=key_names("Alt+Left"),
    )
    tell(parent, text, QMessageBox.Icon.NoIcon)


def _show_about(parent: QWidget) -> None:
    text = tr(
        "GCN Viewer {version}\n\n"
        "Steps through the graph convolutional network of Kipf and Welling (2017).\n\n"
        "Made with Qt for Python (LGPL), NumPy, SciPy and networkx. "
        "Set in Inter and STIX Two Math (SIL Open Font License), with Phosphor icons.",
        version=version("gcn-viewer"),
    )
    tell(parent, text, QMessageBox.Icon.NoIcon)
