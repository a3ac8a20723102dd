"""Dialogs that ask for files and folders."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import (
    QFileDialog,
)

from gcn_viewer.core.messages import natural_key
from gcn_viewer.views.kit.questions import run_dialog

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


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
