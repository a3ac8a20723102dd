"""Lays out and paints a whole step: title, sentence, formula and matrices."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.messages import Message, tr
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.kit.drawing import (
    CENTRE,
    LEFT,
    RIGHT,
    draw_code,
    draw_paragraph,
    draw_text,
    paragraph_height,
)
from gcn_viewer.views.kit.easel import Easel
from gcn_viewer.views.kit.fonts import code_width
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.typeset import Box, typeset
from gcn_viewer.views.stage.arrangement import Arrangement, Lens, arrange
from gcn_viewer.views.stage.grid import Grid
from gcn_viewer.views.stage.matrix_painting import paint_matrix, title_rect
from gcn_viewer.views.stage.motion import paint_meeting


@dataclass(frozen=True)
class StageLayout:
    title: QRectF
    sentence: QRectF
    formula: Box | None
    formula_origin: QPointF
    code: QRectF
    body: QRectF
    arrangement: Arrangement

    def grid_of(self, matrix: Matrix) -> Grid | None:
        return next((grid for grid in self.arrangement.grids if grid.matrix is matrix), None)

    def cell_at(self, point: QPointF) -> Cell | None:
        return next(filter(None, (grid.cell_at(point) for grid in self.arrangement.grids)), None)

    def symbol_at(self, point: QPointF) -> Cell | Matrix | Message | None:
        origin = self.formula_origin
        for rect, link in self.formula.links(origin.x(), origin.y()) if self.formula else ():
            if rect.contains(point):
                return link.target
        grids = self.arrangement.grids
        return next((grid.matrix for grid in grids if title_rect(grid).contains(point)), None)


def lay_out_stage(rect: QRectF, scene: Scene, lens: Lens, theme: Theme) -> StageLayout:
    px = theme.px
    inner = rect.adjusted(px(10), px(2), -px(10), 0)
    title = QRectF(inner.left(), inner.top(), inner.width(), px(30))
    sentence = QRectF(title.left(), title.bottom(), title.width(), inner.height())
    sentence.setHeight(paragraph_height(sentence.width(), str(scene.step.sentence), px(14)))
    size = round(min(max(rect.height() / 15, 18), px(30)))
    notation = scene.step.formula and scene.style.written(scene.step.formula)
    formula = typeset(notation, size) if notation else None
    if notation and formula and formula.width > inner.width():
        formula = typeset(notation, int(size * inner.width() / formula.width))
    width = formula.width if formula else 0.0
    origin = QPointF(inner.center().x() - width / 2, sentence.bottom() + 1.45 * size)
    bottom, code = origin.y() + 0.55 * size, QRectF()
    if line := scene.step.heading.code:
        code = QRectF(0, 0, min(code_width(line, px(12)) + px(16), inner.width()), px(22))
        # Beside the formula if both fit, and else below it.
        if formula and (spare := inner.width() - width - code.width() - px(24)) >= 0:
            origin.setX(inner.left() + spare / 2)
            code.moveTo(origin.x() + width + px(24), origin.y() - 0.28 * size - px(11))
        else:
            code.moveTo(
                inner.center().x() - code.width() / 2,
                bottom if formula else sentence.bottom() + px(8),
            )
            bottom = max(bottom, code.bottom())
    body = QRectF(QPointF(inner.left(), bottom), inner.bottomRight())
    return StageLayout(
        title, sentence, formula, origin, code, body, arrange(body, scene, lens, theme)
    )


def paint_stage(
    painter: QPainter,
    layout: StageLayout,
    scene: Scene,
    theme: Theme,
    progress: float = 1.0,
    easels: Sequence[Easel] = (),
) -> None:
    px, step, steps = theme.px, scene.step, scene.trace.steps
    draw_text(painter, layout.title, str(step.heading.title), theme.text, px(20), LEFT, bold=True)
    counter = tr("Step {number} of {count}", number=steps.index(step) + 1, count=len(steps))
    ink = theme.danger if step.stops else theme.muted
    draw_text(
        painter, layout.title, tr("Stopped here") if step.stops else counter, ink, px(13), RIGHT
    )
    draw_paragraph(painter, layout.sentence, str(step.sentence), ink, px(14))
    if layout.formula:
        origin = layout.formula_origin
        layout.formula.paint(painter, origin.x(), origin.y(), theme.text, theme)
    if step.heading.code:
        draw_code(painter, layout.code, step.heading.code, theme)
    if not len(scene.project.nodes):
        hint = tr("The matrices appear as soon as the graph has a node.")
        draw_text(painter, layout.body, hint, theme.muted, px(14))
    paint_arrangement(painter, layout.arrangement, scene, theme, progress, easels)


def paint_arrangement(
    painter: QPainter,
    arrangement: Arrangement,
    scene: Scene,
    theme: Theme,
    progress: float = 1.0,
    easels: Sequence[Easel] = (),
) -> None:
    """With an easel for it, a matrix's heat map may come late."""
    for grid, easel in zip(arrangement.grids, chain(easels, repeat(None)), strict=False):
        paint_matrix(painter, grid, scene, theme, progress, easel)
    if progress < 1:
        paint_meeting(painter, arrangement.grids, scene, theme, progress)
    for sign, centre in arrangement.signs:
        if sign != ",":
            size = round(1.35 * arrangement.grids[0].text_size)
            draw_text(painter, QRectF(centre, centre), sign, theme.muted, size, CENTRE)
