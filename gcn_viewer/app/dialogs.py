"""The window's dialogs: files, numbers, and help."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QMessageBox,
    QSpinBox,
    QWidget,
)

from gcn_viewer.core.graphs.generators import SEED, Generator
from gcn_viewer.core.maths.entry import parse_entry
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import InputError, natural_key, tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.views.kit.controls import Scrolling, label, stacked
from gcn_viewer.views.kit.questions import run_dialog, tell

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_Result = TypeVar("_Result")


_MOST_FIELDS_IN_VIEW = 14


class _Form(QDialog):
    """Stays open, with the reason, for as long as `read` refuses its fields."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Sequence[tuple[str, QWidget]],
        read: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(300)
        self._read = read
        self._reason = label(kind="reason")
        self._reason.setWordWrap(True)
        self._reason.hide()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        rows = QWidget()
        form = QFormLayout(rows)
        form.setContentsMargins(0, 0, 0, 0)
        for name, field in fields:
            form.addRow(name, field)
        if len(fields) > _MOST_FIELDS_IN_VIEW:
            (scrolled := Scrolling(title)).setWidget(rows)
            rows = scrolled
        self.setLayout(stacked(rows, self._reason, buttons, spacing=8, margins=(12, 12)))

    def accept(self) -> None:
        try:
            self._read()
        except InputError as error:
            self._reason.setText(str(error))
            self._reason.show()
        else:
            super().accept()


def ask_form(
    parent: QWidget, title: str, fields: Sequence[tuple[str, QWidget]], read: Callable[[], _Result]
) -> _Result | None:
    results: list[_Result] = []
    run_dialog(_Form(parent, title, fields, lambda: results.append(read())))
    return results[0] if results else None


def ask_number(parent: QWidget, name: str, value: float) -> float | None:
    field = QLineEdit(shortest(value))
    field.selectAll()
    return ask_form(
        parent, tr("GCN Viewer"), [(name, field)], lambda: parse_entry(field.text()).value
    )


def ask_text(parent: QWidget, name: str) -> str | None:
    field = QLineEdit()
    return ask_form(parent, tr("GCN Viewer"), [(name, field)], field.text)


def ask_count(parent: QWidget, name: str, value: int, allowed: range) -> int | None:
    field = QSpinBox(minimum=allowed[0], maximum=allowed[-1], value=value)
    field.selectAll()
    return ask_form(parent, tr("GCN Viewer"), [(name, field)], field.value)


def ask_seed(window: MainWindow) -> int | None:
    """Offers a new seed each time, so that Enter alone gives new numbers."""
    offered = window.preferences.number("seed", 0) % SEED.highest + 1
    seed = ask_count(window, str(SEED.title), offered, range(SEED.lowest, SEED.highest + 1))
    if seed is not None:
        window.preferences.set("seed", seed)
    return seed


def ask_graph(parent: QWidget, generator: Generator) -> Project | None:
    if not generator.parameters:
        return generator.build()
    fields = {
        parameter: QSpinBox(
            minimum=parameter.lowest, maximum=parameter.highest, value=parameter.default
        )
        for parameter in generator.parameters
    }
    next(iter(fields.values())).selectAll()
    return ask_form(
        parent,
        str(generator.title),
        [(str(parameter.title), field) for parameter, field in fields.items()],
        lambda: generator.build(
            **{parameter.name: field.value() for parameter, field in fields.items()}
        ),
    )


def choose_data(window: MainWindow, title: str, *, several: bool) -> list[Path]:
    """Any file is offered, since a format is told by its contents and not by its name."""
    mode = QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile
    return in_natural_order(_chosen(window, title, mode))


def in_natural_order(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: natural_key(path.name))


def choose_folder(window: MainWindow, title: str) -> Path | None:
    return next(iter(_chosen(window, title, QFileDialog.FileMode.Directory)), None)


def choose_to_save(window: MainWindow, title: str, name: str, kinds: str) -> Path | None:
    return next(iter(_chosen(window, title, QFileDialog.FileMode.AnyFile, kinds, name)), None)


def _chosen(
    window: MainWindow, title: str, mode: QFileDialog.FileMode, kinds: str = "", name: str = ""
) -> list[Path]:
    dialog = QFileDialog(window, title, window.preferences.text("folder"), kinds)
    dialog.setFileMode(mode)
    if name:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        # The dialog adds the suffix itself, so it asks about the file that will really be replaced.
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.selectFile(name)
        dialog.filterSelected.connect(partial(_follow_filter, dialog))
    if not run_dialog(dialog):
        return []
    path, *others = map(Path, dialog.selectedFiles())
    window.preferences.set(
        "folder", str(path if mode == QFileDialog.FileMode.Directory else path.parent)
    )
    return [path, *others]


def _follow_filter(dialog: QFileDialog, chosen: str) -> None:
    if suffix := re.search(r"\*(\.\w+)", chosen):
        dialog.setDefaultSuffix(suffix[1])


def show_keys(parent: QWidget) -> None:
    text = tr(
        "Everywhere\n"
        "Page Up and Page Down step. F6 moves to the next panel. "
        "Esc cancels a gesture, then clears the selection.\n\n"
        "Graph\n"
        "In Draw, click to add a node and drag from a node to connect; hold Shift to move one. "
        "Double-click a node to rename it, or an edge to set its weight. "
        "Arrows select, Shift+arrows extend, Ctrl+arrows move.\n\n"
        "Tables\n"
        "Type over a cell, or press F2 to edit it. Cells take 1/3, 1e-3 and sqrt(2). "
        "Double-click a header to rename it.\n\n"
        "Matrices and worked sum\n"
        "Hover to preview a cell, click to pin it. Click a factor to see where it came from; "
        "Alt+Left returns. Arrows and Enter do the same."
    )
    tell(parent, text, QMessageBox.Icon.NoIcon)


def show_about(parent: QWidget) -> None:
    text = tr(
        "GCN Viewer {version}\n\n"
        "Steps through the graph convolutional network of Kipf and Welling (2017).\n\n"
        "Made with Qt for Python (LGPL), NumPy, SciPy and networkx. "
        "Set in Inter and STIX Two Math (SIL Open Font License), with Phosphor icons.",
        version=version("gcn-viewer"),
    )
    tell(parent, text, QMessageBox.Icon.NoIcon)
