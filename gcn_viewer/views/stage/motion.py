"""How the matrices move while a step is animated."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gcn_viewer.core.arrays import Floats, taken
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.kit.drawing import colour, draw_text, eased, pen
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.values import digits_of
from gcn_viewer.views.stage.grid import Grid

_MET, _SUMMED = 0.55, 0.9
"""When a column has reached its row, and when their sum is complete."""


def on_the_way(grid: Grid, scene: Scene, final: Floats, progress: float) -> Floats:
    """A result's values as they grow from what the step began with."""
    step, rows, columns = scene.step, grid.rows.indices, grid.columns.indices
    if grid.matrix is not step.result or step.captions:
        return final
    match step.key[1]:
        case "self-loops" | "activate" | "normalise":
            source = next(each for each in step.matrices if not each.operation.is_diagonal)
            start = taken(source.values, rows, columns)
        case "degree":
            start = np.zeros_like(final)
        case "aggregate" | "transform" if (cell := scene.cell) and cell.matrix is grid.matrix:
            start, progress = final.copy(), eased(progress, _MET, _SUMMED)
            start[np.ix_(rows == cell.row, columns == cell.column)] = 0
        case _:
            return final
    share = eased(progress)
    return (
        final
        if share == 1
        else np.where(start == final, final, start * (1 - share) + final * share)
    )


def paint_meeting(
    painter: QPainter, grids: Sequence[Grid], scene: Scene, theme: Theme, progress: float
) -> None:
    """The column of a product turns onto its row, pair by pair, and both go into the result."""
    cell = scene.cell
    if scene.step.layout[1:2] != ("×",) or scene.step.key[1] not in ("aggregate", "transform"):
        return
    if (
        not cell
        or cell.matrix is not scene.step.result
        or not all(grid.shows_digits for grid in grids)
    ):
        return
    left, right, result = grids[0], grids[1], grids[-1]
    if not (left.rows.holds(cell.row) and right.columns.holds(cell.column)):
        return
    painter.save()
    painter.setOpacity(1 - eased(progress, 0.75, _SUMMED))
    for (inner, column), role in scene.marks_in(right.matrix).items():
        if not (right.rows.holds(inner) and left.columns.holds(inner)):
            continue
        partner = left.cell_rect(cell.row, inner)
        rect = _between(
            right.cell_rect(inner, column),
            partner.translated(0, partner.height()),
            eased(progress, 0, _MET - 0.15),
        )
        rect = _between(
            rect, result.cell_rect(cell.row, cell.column), eased(progress, _MET, _SUMMED)
        )
        painter.setPen(pen(theme.colour_of(role), 2))
        painter.setBrush(colour(theme.panel))
        painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), 4, 4)
        text = digits_of(right.matrix, scene.style).of(
            right.matrix, inner, column, right.matrix.at(inner, column)
        )
        draw_text(painter, rect, text, theme.colour_of(role), right.text_size, bold=True)
    painter.restore()


def _between(start: QRectF, end: QRectF, share: float) -> QRectF:
    return QRectF(
        start.topLeft() * (1 - share) + end.topLeft() * share,
        start.size() * (1 - share) + end.size() * share,
    )
