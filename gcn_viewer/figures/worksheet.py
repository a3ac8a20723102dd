"""A worksheet as pages: the exercises with blanks, and then their answers, worked out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.lesson import Secret
from gcn_viewer.core.teaching.exercises import Exercise
from gcn_viewer.core.teaching.veil import veiled
from gcn_viewer.figures.pictures import Picture, Shot, paint_canvas, paint_matrices
from gcn_viewer.state.scene import Scene
from gcn_viewer.state.selection import Selection
from gcn_viewer.views.kit.drawing import LEFT, RIGHT, draw_paragraph, draw_text
from gcn_viewer.views.kit.theme import LIGHT
from gcn_viewer.views.kit.typeset import typeset
from gcn_viewer.views.worked_sum.painting import paint_sum, place_sum

_A4 = QSizeF(794, 1123)
_MARGIN, _MATRICES = 56, 250
_PAPER = replace(
    LIGHT,
    scale=0.9,
    is_for_paper=True,
    positive=LIGHT.panel,
    negative=LIGHT.panel,
    border=LIGHT.line,
)


def pages(exercises: Sequence[Exercise], seed: int, style: Style) -> list[Picture]:
    style = replace(style, exact=True)
    return [
        Picture(
            _A4,
            partial(paint, number, exercise, seed, style),
            _PAPER.panel,
            Shot(_plain(exercise.trace, style), str(exercise.task)).words,
        )
        for paint in (_question, _answer)
        for number, exercise in enumerate(exercises, start=1)
    ]


def _plain(trace: Trace, style: Style) -> Scene:
    return Scene(trace, trace.steps[0], Selection(highlighted=False), style)


def _head(painter: QPainter, title: str, seed: int) -> QRectF:
    """Returns the room that is left."""
    body = QRectF(0, 0, _A4.width(), _A4.height()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    line = QRectF(body.left(), body.top(), body.width(), 30)
    draw_text(painter, line, title, _PAPER.text, 22, LEFT, bold=True)
    draw_text(
        painter,
        line,
        tr("Graph convolutions by hand · seed {seed}", seed=seed),
        _PAPER.muted,
        12,
        RIGHT,
    )
    return body.adjusted(0, 42, 0, 0)


def _question(
    number: int, exercise: Exercise, seed: int, style: Style, painter: QPainter, _: float
) -> None:
    body, scene = (
        _head(painter, tr("Exercise {number}", number=number), seed),
        _plain(exercise.trace, style),
    )
    foot = QRectF(body.left(), body.bottom() + 14, body.width(), 20)
    draw_text(painter, foot, tr("Name: {line}", line="_" * 30), _PAPER.muted, 13, RIGHT)
    draw_paragraph(painter, body, str(exercise.task), _PAPER.text, 15)
    top = QRectF(body.left(), body.top() + 56, body.width(), 270)
    paint_canvas(
        painter, top.adjusted(0, 0, -0.55 * top.width() * bool(exercise.given), 0), scene, _PAPER
    )
    given = [*map(exercise.trace.matrix, exercise.given)]
    paint_matrices(painter, top.adjusted(0.47 * top.width(), 10, 0, -10), scene, given, _PAPER)
    blank = veiled(exercise.trace, [*map(Secret, exercise.asked)])
    for place in range(0, len(exercise.asked), 2):
        room = QRectF(
            body.left(),
            top.bottom() + 10 + place / 2 * (_MATRICES + 50),
            body.width(),
            _MATRICES + 40,
        )
        pair = [*map(blank.matrix, exercise.asked[place : place + 2])]
        line = typeset(style.written(exercise.formulas(exercise.asked[place : place + 2])), 19)
        line.paint(
            painter, room.center().x() - line.width / 2, room.top() + 22, _PAPER.text, _PAPER
        )
        paint_matrices(painter, room.adjusted(0, 34, 0, 0), _plain(blank, style), pair, _PAPER)


def _answer(
    number: int, exercise: Exercise, seed: int, style: Style, painter: QPainter, _: float
) -> None:
    body, trace = (
        _head(painter, tr("Answers to exercise {number}", number=number), seed),
        exercise.trace,
    )
    height = min(body.height() / len(exercise.asked), _MATRICES + 50)
    for place, cell in enumerate(exercise.worked_cells()):
        step = trace.home(cell.matrix)
        assert step
        scene = Scene(trace, step, Selection().with_cell(trace.project, cell), style)
        room = QRectF(body.left(), body.top() + place * height, body.width(), height - 8)
        width = (0.46 if cell.matrix.axes[1].is_node else 0.26) * room.width()
        paint_matrices(
            painter, room.adjusted(0, 0, width - room.width(), 0), scene, [cell.matrix], _PAPER
        )
        draw_paragraph(
            painter, room.adjusted(width + 16, 24, 0, 0), str(step.sentence), _PAPER.muted, 13
        )
        if placed := place_sum(room.adjusted(width + 16, 64, 0, -20), scene, _PAPER):
            paint_sum(painter, placed, scene, _PAPER)
