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
from gcn_viewer.core.teaching.veil import without
from gcn_viewer.views.inputs.sheet import Sheet

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def can_hide(window: MainWindow) -> bool:
    cell = window.workspace.pinned.cell
    return (
        cell is not None
        and cell.matrix.name in window.document.trace
        and not window.workspace.rival
    )


def hide(window: MainWindow, indices: int) -> None:
    """With two indices the chosen cell, with one its row, and with none its matrix."""
    if cell := window.workspace.pinned.cell:
        secret = Secret(cell.matrix.name, *(cell.row, cell.column)[:indices])
        _keep(window, (*window.workspace.outlook.secrets, secret))
        window.stage.setFocus()


def reveal(window: MainWindow) -> None:
    """The chosen cell if it is hidden, and otherwise what was hidden last."""
    cell, secrets = window.workspace.pinned.cell, window.workspace.outlook.secrets
    rest = without(secrets, cell.matrix, cell.row, cell.column) if cell else secrets
    _keep(window, secrets[:-1] if rest == secrets else rest)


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
    plain, _ = replace(window.workspace.outlook, secrets=()).over(window.document.trace, None)
    if not is_right(guess, plain.matrix(cell.matrix.name).at(cell.row, cell.column)):
        raise InputError("{guess} is not it. Try again, or press Esc.", guess=guess.strip())
    _keep(window, without(window.workspace.outlook.secrets, cell.matrix, cell.row, cell.column))
    window.stage.cheer(tr("Right: {guess}", guess=guess.strip()))


def _write(window: MainWindow, sheet: Sheet, cell: Cell, text: str) -> None:
    window.document.edit(
        tr("Edit {table}", table=sheet.name), sheet.written(cell.row, cell.column, [[text]])
    )


def _keep(window: MainWindow, secrets: tuple[Secret, ...]) -> None:
    window.workspace.look(replace(window.workspace.outlook, secrets=secrets))
