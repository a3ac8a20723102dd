"""Taking numbers out of the window: CSV files and the clipboard."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from gcn_viewer.app.commands import Command, Entry
from gcn_viewer.app.dialogs.paths import choose_folder, choose_to_save
from gcn_viewer.app.dialogs.waiting import wait_for
from gcn_viewer.core.arrays import shape_text
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.working import work_out
from gcn_viewer.core.messages import tr
from gcn_viewer.formats.matrix_text import clipboard_text
from gcn_viewer.formats.writing.catalogue import CSV, FORMATS, Format, format_by_suffix
from gcn_viewer.formats.writing.export import ExportConflict, export_file, export_folder
from gcn_viewer.formats.writing.matrices import matrix_latex, write_latex
from gcn_viewer.views.kit.questions import ask, tell

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_MOST_CONFLICTS_LISTED = 12


def is_labelled(window: MainWindow) -> bool:
    return bool(window.preferences.number("export-labels", 1))


def toggle_labels(window: MainWindow) -> None:
    window.preferences.set("export-labels", int(not is_labelled(window)))


def chosen_matrix(window: MainWindow) -> Matrix | None:
    scene = window.workspace.pinned
    matrix = scene.cell.matrix if scene.cell else scene.step.result
    return None if matrix and matrix.has_hidden else matrix


def chosen_title(window: MainWindow) -> str:
    matrix = chosen_matrix(window)
    return tr("&This matrix, {name}…", name=matrix.name) if matrix else tr("&This matrix…")


def matrix_commands(window: MainWindow) -> Iterator[Entry]:
    window.document.settle()
    for name, matrix in window.workspace.results.matrices.items():
        yield Command("", f"{name}…\t{shape_text(matrix.shape)}", partial(_export_named, name=name))


def export_all(window: MainWindow) -> None:
    window.document.settle()
    if (folder := choose_folder(window, tr("Export all matrices into a folder"))) is None:
        return
    export = partial(export_folder, window.workspace.results, folder, labelled=is_labelled(window))
    try:
        written = wait_for(window, export)
    except ExportConflict as conflict:
        lines = [*map(str, conflict.lines[:_MOST_CONFLICTS_LISTED])]
        if more := len(conflict.lines) - len(lines):
            lines.append(tr("So would {count} more.", count=more))
        question = tr(
            "These files were not written by an export, or have changed since:\n\n{files}",
            files="\n".join(lines),
        )
        if not ask(window, question, {tr("Export anyway"): True}, risky=True):
            return
        written = wait_for(window, partial(export, force=True))
    window.status.show_notice(
        tr("Exported {count} matrices to {folder}", count=len(written), folder=folder)
    )


def export_whole(window: MainWindow, form: Format) -> None:
    window.document.settle()
    if path := choose_to_save(window, tr("Export"), form.default_name, _filter(form)):
        _write(window, path, form, None)
        if form.advice:
            tell(window, str(wait_for(window, partial(form.advice, window.document.trace))))


def export_chosen(window: MainWindow) -> None:
    window.document.settle()
    if matrix := chosen_matrix(window):
        _export(window, matrix)


def copy_chosen(window: MainWindow, labelled: bool) -> None:
    window.document.settle()
    if matrix := chosen_matrix(window):
        QGuiApplication.clipboard().setText(
            wait_for(
                window, partial(clipboard_text, window.workspace.trace, matrix, labelled=labelled)
            )
        )
        window.status.show_notice(tr("Copied {name}", name=matrix.name))


def copy_matrix_latex(window: MainWindow) -> None:
    window.document.settle()
    if matrix := chosen_matrix(window):
        QGuiApplication.clipboard().setText(matrix_latex(matrix, window.workspace.style))
        window.status.show_notice(tr("Copied {name} as LaTeX", name=matrix.name))


def copy_latex(window: MainWindow) -> None:
    window.document.settle()
    scene = window.workspace.pinned
    if scene.cell:
        working = work_out(scene.cell, scene.explanation, scene.project.nodes.labels, scene.style)
        QGuiApplication.clipboard().setText(working.as_latex())
        window.status.show_notice(tr("Copied the sum as LaTeX"))


def _export_named(window: MainWindow, name: str) -> None:
    window.document.settle()
    _export(window, window.workspace.results.matrix(name))


def _export(window: MainWindow, matrix: Matrix) -> None:
    filters = ";;".join(_filter(form) for form in FORMATS.values() if form.holds == "matrices")
    if path := choose_to_save(
        window, tr("Export {name}", name=matrix.name), f"{matrix.name}.csv", filters
    ):
        form = format_by_suffix(path.suffix)
        _write(window, path, form if form and form.holds == "matrices" else CSV, [matrix.name])


def _write(window: MainWindow, path: Path, form: Format, only: list[str] | None) -> None:
    """Forced, because the file dialog has asked about replacing the file already."""
    trace, labelled = window.workspace.results, is_labelled(window)
    if form.write is write_latex:  # For reading, so with the numbers as they are shown.
        form = replace(form, write=partial(write_latex, style=window.workspace.style))
    if form.holds != "matrices":
        trace = window.document.trace
    elif only and only[0] not in trace:
        trace = window.workspace.trace
    wait_for(
        window, partial(export_file, trace, path, form, labelled=labelled, force=True, only=only)
    )
    window.status.show_notice(tr("Exported {path}", path=path))


def _filter(form: Format) -> str:
    return f"{form.title} (*{form.suffix})"
