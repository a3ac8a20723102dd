"""Lays out and paints the worked sum: one column per term, one line per stage of the working."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QTransform

from gcn_viewer.core.maths.explanation import Term
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.maths.notation import Operator, row
from gcn_viewer.core.maths.working import Working, work_out
from gcn_viewer.core.messages import shortened
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.kit.drawing import colour, draw_text
from gcn_viewer.views.kit.fonts import text_width
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.typeset import Box, typeset

# The sum is set at one size and then scaled to fit.
_SIZE, _CAPTION_SIZE, _CAPTION_HEIGHT, _LINE_GAP = 20, 14, 24, 9
_SMALLEST_SCALE, _ABRIDGED_SCALE, _LARGEST_SCALE = 0.62, 0.75, 1.1
_NARROWEST_GAP, _WIDEST_GAP = 2, 14
_MOST_COLUMNS, _USUAL_COLUMN = 8, 170


@dataclass(frozen=True)
class SumLayout:
    boxes: tuple[tuple[QPointF, Box], ...]
    captions: tuple[tuple[QRectF, Term], ...]
    width: float
    height: float

    def scale_in(self, rect: QRectF, theme: Theme) -> float:
        fitting = min(rect.width() / self.width, rect.height() / self.height)
        # In coarse steps, since Qt rasterises the glyphs afresh for every scale.
        return math.floor(min(fitting, _LARGEST_SCALE * theme.scale) * 32) / 32


@dataclass(frozen=True)
class PlacedSum:
    layout: SumLayout
    transform: QTransform
    overflow: float
    """How many pixels wider than its rectangle the sum is."""

    @property
    def factors(self) -> list[tuple[QRectF, Cell]]:
        return [
            (self.transform.mapRect(rect), link.target)
            for origin, box in self.layout.boxes
            for rect, link in box.links(origin.x(), origin.y())
            if isinstance(link.target, Cell)
        ]

    def is_total_at(self, point: QPointF) -> bool:
        """Whether the point is in the column that stands for the terms left out."""
        return any(
            term.stands_for > 1 and self.transform.mapRect(rect).contains(point)
            for rect, term in self.layout.captions
        )


class _Boxes(NamedTuple):
    subject: Box
    lines: list[list[Box]]
    result: Box | None

    @classmethod
    def of(cls, working: Working) -> _Boxes:
        lines = [[typeset(entry, _SIZE) for entry in line] for line in working.lines]
        result = typeset(row(working.sign, working.result), _SIZE + 2) if working.result else None
        return cls(typeset(working.subject, _SIZE), lines, result)


def place_sum(
    rect: QRectF, scene: Scene, theme: Theme, scroll: int | None = None
) -> PlacedSum | None:
    """Fits the sum by totalling its smallest terms; with a `scroll` position, lists them all."""
    if scene.cell is None or scene.cell.matrix.is_pending:
        return None
    length = len(scene.explanation.terms)
    if scroll is None and length > _MOST_COLUMNS:
        length = min(_MOST_COLUMNS, max(2, int(rect.width() / theme.px(_USUAL_COLUMN))))
    while True:
        explanation = scene.explanation.abridged(length)
        working = work_out(scene.cell, explanation, scene.project.nodes.labels, scene.style)
        boxes = _Boxes.of(working)
        layout = _lay_out(boxes, explanation.terms, _NARROWEST_GAP)
        is_cramped = rect.width() < layout.width * _ABRIDGED_SCALE * theme.scale
        if theme.is_for_hall and is_cramped and len(boxes.lines) > 1:
            boxes = boxes._replace(lines=boxes.lines[1:])  # The symbols take the most room.
            layout = _lay_out(boxes, explanation.terms, _NARROWEST_GAP)
        # Once terms are left out anyway, the others may as well be easy to read.
        is_whole = explanation is scene.explanation
        least = (
            _SMALLEST_SCALE * (theme.scale if theme.is_for_hall else 1)
            if is_whole
            else _ABRIDGED_SCALE * theme.scale
        )
        room = rect.width() / (layout.width * least)
        if scroll is not None or room >= 1 or len(explanation.terms) <= 2:
            break
        length = max(2, min(len(explanation.terms) - 1, math.ceil(len(explanation.terms) * room)))
    scale = layout.scale_in(rect, theme)
    if scroll is not None:
        scale = max(scale, min(0.75 * theme.scale, rect.height() / layout.height))
    scale = max(scale, 0.2)
    if (spare := rect.width() / scale - layout.width) > 0:
        gap = min(_WIDEST_GAP, _NARROWEST_GAP + spare / (2 * len(explanation.terms) + 3))
        layout = _lay_out(boxes, explanation.terms, gap)
    spare = rect.width() - scale * layout.width
    left = rect.left() + (spare / 2 if spare >= 0 else -(scroll or 0))
    top = rect.center().y() - scale * layout.height / 2
    return PlacedSum(layout, QTransform(scale, 0, 0, scale, left, top), max(0.0, -spare))


def paint_sum(painter: QPainter, placed: PlacedSum, scene: Scene, theme: Theme) -> None:
    for rect, cell in placed.factors if scene.pointed else ():
        if cell == scene.pointed:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(theme.colour_of(cell.role), 0.14))
            painter.drawRoundedRect(rect.adjusted(-3, -3, 3, 3), 4, 4)
    painter.save()
    painter.setTransform(placed.transform, combine=True)
    for rect, term in placed.layout.captions:
        ink = theme.link if term.stands_for > 1 else theme.colour_of(term.role)
        top = QRectF(rect.left(), 0, rect.width(), _CAPTION_SIZE * 1.3)
        draw_text(painter, top, _caption(term), ink, _CAPTION_SIZE, bold=True)
    for origin, box in placed.layout.boxes:
        box.paint(painter, origin.x(), origin.y(), theme.text, theme)
    painter.restore()


def _lay_out(working: _Boxes, terms: tuple[Term, ...], gap: float) -> SumLayout:
    """`gap` is the space on each side of an = or a + between columns."""
    subject, lines, result = working
    equals, plus = typeset(Operator("="), _SIZE), typeset(Operator("+"), _SIZE)
    widest = [max(box.width for box in column) for column in zip(*lines, strict=True)]
    widths = widest.copy()
    for index, term in enumerate(terms):
        widths[index] = max(widths[index], text_width(_caption(term), _CAPTION_SIZE, True) - 14)
    start = subject.width + equals.width + 2 * gap
    lefts = [
        start + sum(widths[:index]) + index * (plus.width + 2 * gap) for index in range(len(widths))
    ]

    boxes: list[tuple[QPointF, Box]] = []
    y = float(_CAPTION_HEIGHT if any(term.caption for term in terms) else 0)
    right = start
    for line in lines:
        y += max(box.ascent for box in (*line, subject))
        if not boxes:
            boxes.append((QPointF(0, y), subject))
        boxes.append((QPointF(subject.width + gap, y), equals))
        for index, (left, width, box) in enumerate(zip(lefts, widths, line, strict=True)):
            if index:
                boxes.append((QPointF(left - plus.width - gap, y), plus))
            # The lines of a lone term start under each other; columns of terms are centred.
            x = left + (width - (box.width if len(line) > 1 else widest[0])) / 2
            boxes.append((QPointF(x, y), box))
            right = x + box.width
        baseline = y
        y += max(box.descent for box in line) + _LINE_GAP
    width = lefts[-1] + widths[-1] + 8
    if result is not None:
        boxes.append((QPointF(right + 2 * gap, baseline), result))
        width = max(width, right + 2 * gap + result.width)
    captions = tuple(
        (QRectF(left, 0, width, y), term)
        for left, width, term in zip(lefts, widths, terms, strict=False)
    )
    return SumLayout(tuple(boxes), captions, width, y - _LINE_GAP + 2)


def _caption(term: Term) -> str:
    return shortened(str(term.caption or ""), 28)
