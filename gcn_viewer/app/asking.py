"""Asking the room: hiding values, revealing them, checking a guess, and typing on the stage."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.core.model.lesson import Secret
from gcn_viewer.core.teaching.guess import is_right
from gcn_viewer.core.teaching.reach import REACH
from gcn_viewer.core.teaching.veil import lasting
from gcn_viewer.views.inputs.sheet import Sheet

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def can_hide(window: MainWindow) -> bool:
    cell = window.workspace.pinned.cell
    return (
        cell is not None
        and cell.matrix.name in window.workspace.trace
        and window.workspace.pinned.step.key != REACH
        and not window.workspace.rival
    )


def hide(window: MainWindow, indices: int) -> None:
    """With two indices the chosen cell, with one its row, and with none its matrix."""
    if cell := window.workspace.pinned.cell:
        _keep(window, (*window.workspace.outlook.secrets, _secret(window, cell, indices)))
        window.stage.setFocus()


def reveal(window: MainWindow) -> None:
    """The chosen cell if it is hidden, and otherwise what was hidden last."""
    cell, secrets = window.workspace.pinned.cell, window.workspace.outlook.secrets
    if cell and math.isnan(cell.value) and can_hide(window):
        _reveal_cell(window, cell)
    else:
        last = max((at for at, each in enumerate(secrets) if not each.is_revealed), default=0)
        _keep(window, secrets[:last] + secrets[last + 1 :])


def reveal_all(window: MainWindow) -> None:
    _keep(window, ())


def type_on_stage(window: MainWindow, cell: Cell, typed: str) -> None:
    """A hidden cell takes a guess. An input is edited in its table, or in place if that is away."""
    if math.isnan(cell.value):
        window.stage.open_editor(cell, "", typed, partial(_check, window, cell))
    elif window.inputs.table.isVisible():
        window.inputs.edit_cell(cell, typed)
    elif sheet := window.inputs.sheet_of(cell.matrix):
        text = sheet.text(cell.row, cell.column)
        window.stage.open_editor(cell, text, typed, partial(_write, window, sheet, cell))


def _check(window: MainWindow, cell: Cell, guess: str) -> None:
    window.document.settle()
    plain, _ = replace(window.workspace.outlook, secrets=()).over(window.document.trace, None)
    shown = {matrix.name: matrix for step in plain.steps for matrix in step.matrices}
    if not is_right(guess, shown[cell.matrix.name].at(cell.row, cell.column)):
        raise InputError("{guess} is not it. Try again, or press Esc.", guess=guess.strip())
    _reveal_cell(window, cell)
    window.stage.cheer(tr("Right: {guess}", guess=guess.strip()))


def _write(window: MainWindow, sheet: Sheet, cell: Cell, text: str) -> None:
    window.document.edit(
        tr("Edit {table}", table=sheet.name), sheet.written(cell.row, cell.column, [[text]])
    )


def _secret(window: MainWindow, cell: Cell, indices: int) -> Secret:
    place = lasting(window.workspace.project, cell.matrix.axes, (cell.row, cell.column)[:indices])
    row, column, *_ = *place, None, None
    return Secret(cell.matrix.name, row, column)


def _reveal_cell(window: MainWindow, cell: Cell) -> None:
    shown = replace(_secret(window, cell, 2), is_revealed=True)
    _keep(window, (*window.workspace.outlook.secrets, shown))


def _keep(window: MainWindow, secrets: tuple[Secret, ...]) -> None:
    workspace = window.workspace
    workspace.look(replace(workspace.outlook, secrets=secrets))
    matrices = (matrix for step in workspace.steps for matrix in step.matrices)
    if secrets and not any(matrix.has_hidden for matrix in matrices):
        workspace.look(replace(workspace.outlook, secrets=()))
