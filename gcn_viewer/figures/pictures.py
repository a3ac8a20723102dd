"""What can be drawn of a scene: a whole slide, the canvas, the stage, or one matrix."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSizeF
from PySide6.QtGui import QPainter
from shiboken6 import delete

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.messages import translated
from gcn_viewer.core.progress import aside
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.canvas.camera import Camera
from gcn_viewer.views.canvas.geometry import Geometry
from gcn_viewer.views.canvas.renderer import Renderer
from gcn_viewer.views.insights.panel import PLOTTED, new_plot
from gcn_viewer.views.kit.drawing import (
    LEFT,
    RIGHT,
    colour,
    draw_paragraph,
    draw_text,
    paragraph_height,
    pen,
)
from gcn_viewer.views.kit.fonts import elided
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.values import digits_of
from gcn_viewer.views.stage.arrangement import Lens, arrange
from gcn_viewer.views.stage.painting import lay_out_stage, paint_arrangement, paint_stage
from gcn_viewer.views.worked_sum.painting import paint_sum, place_sum
from gcn_viewer.views.worked_sum.view import title_of

SLIDE = QSizeF(1280, 720)
HALL_SCALE = 1.25
"""How much larger than at a desk everything is, on a slide or when presenting at this size."""

_ANIMATED = "self-loops", "degree", "normalise", "aggregate", "transform", "activate"

Paint = Callable[[QPainter, float], None]
"""Gets the progress of the animation."""


@dataclass(frozen=True)
class Picture:
    size: QSizeF
    paint: Paint
    background: str
    words: str
    """Whatever it may write that the bundled fonts may lack."""
    moves: bool = False
    reading: int = 0
    """How many letters of caption there are to read."""

    def draw(self, painter: QPainter, progress: float = 1.0) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.fillRect(
            QRectF(0, 0, self.size.width(), self.size.height()), colour(self.background)
        )
        self.paint(painter, progress)


@dataclass(frozen=True)
class Shot:
    """A scene with what goes with it on a slide."""

    scene: Scene
    caption: str = ""
    insight: str = ""
    depth: int = 1
    place: str = ""
    """In its lesson, as in "3 of 6"."""

    @property
    def title(self) -> str:
        return translated(self.scene.project.lesson.title) if self.place else ""

    @property
    def words(self) -> str:
        project, step = self.scene.project, self.scene.step
        names = (
            *project.nodes.labels[:2000],
            *project.nodes.class_names,
            *project.feature_labels[:2000],
        )
        return "".join(
            [
                self.title,
                self.place,
                self.caption,
                str(step.heading.title),
                str(step.sentence),
                *names,
            ]
        )


def slide(shot: Shot, theme: Theme) -> Picture:
    theme, scene = replace(theme, scale=HALL_SCALE, is_for_hall=True), shot.scene

    def paint(painter: QPainter, progress: float) -> None:
        body = QRectF(0, 0, SLIDE.width(), SLIDE.height()).adjusted(20, 16, -20, -16)
        foot = QRectF(body.left() + 10, body.bottom() - 4, body.width() - 20, 16)
        draw_text(painter, foot, elided(shot.title, 0.8 * foot.width(), 12), theme.muted, 12, LEFT)
        draw_text(painter, foot, shot.place, theme.muted, 12, RIGHT)
        body.setBottom(body.bottom() - 10 * bool(shot.place))
        if shot.caption:
            text = body.adjusted(10, 0, -10, 0)
            text.setTop(text.bottom() - paragraph_height(text.width(), shot.caption, 22))
            draw_paragraph(painter, text, shot.caption, theme.text, 22)
            body.setBottom(text.top() - 20)
            _rule(painter, body.left(), body.right(), body.bottom() + 8, theme)
        graph = QRectF(body.left(), body.top(), 0.31 * body.width(), body.height())
        right = body.adjusted(graph.width() + 12, 0, 0, 0)
        paint_canvas(painter, graph, scene, theme, progress)
        if shot.insight in PLOTTED:
            _paint_insight(painter, right, shot, theme)
            return
        stage = right.adjusted(0, 0, 0, -0.32 * body.height())
        paint_stage(painter, lay_out_stage(stage, scene, Lens(), theme), scene, theme, progress)
        _rule(painter, right.left(), right.right(), stage.bottom() + 2, theme)
        paint_working(painter, right.adjusted(12, stage.height() + 8, -12, 0), scene, theme)

    return Picture(
        SLIDE,
        paint,
        theme.panel,
        shot.words,
        moves=shot.insight not in PLOTTED
        and (scene.step.key[1] in _ANIMATED or bool(scene.links and scene.messages_flow)),
        reading=len(shot.caption),
    )


def canvas(shot: Shot, theme: Theme) -> Picture:
    rect, theme = QRectF(0, 0, 640, 480), replace(theme, scale=HALL_SCALE)
    return Picture(
        rect.size(),
        lambda painter, _: paint_canvas(painter, rect, shot.scene, theme),
        theme.panel,
        shot.words,
    )


def thumbnail(shot: Shot, theme: Theme) -> Picture:
    rect, theme = QRectF(0, 0, 352, 220), replace(theme, scale=0.8)
    return Picture(
        rect.size(),
        lambda painter, _: paint_canvas(painter, rect, shot.scene, theme),
        theme.panel,
        shot.words,
    )


def matrix(shot: Shot, shown: Matrix, theme: Theme) -> Picture:
    (rows, columns), cell = shown.shape, 14 * digits_of(shown, shot.scene.style).length + 30
    rect = QRectF(0, 0, min(200 + cell * columns, 1280), min(130 + 42 * rows, 900))
    scene, theme = shot.scene, replace(theme, scale=1.0)

    def paint(painter: QPainter, _: float) -> None:
        paint_matrices(painter, rect.adjusted(10, 6, -10, -6), scene, [shown], theme)

    return Picture(rect.size(), paint, theme.panel, shot.words)


def paint_canvas(
    painter: QPainter, rect: QRectF, scene: Scene, theme: Theme, progress: float = 1.0
) -> None:
    geometry = Geometry.of(
        scene, rect, Camera.fitting(scene.drawing, rect, theme.scale), theme.scale
    )
    Renderer().paint(painter, geometry, geometry, np.arange(0), scene, theme, progress)


def paint_matrices(
    painter: QPainter, rect: QRectF, scene: Scene, matrices: Sequence[Matrix], theme: Theme
) -> None:
    layout = tuple(item for each in matrices for item in (",", each))[1:]
    alone = replace(scene, step=replace(scene.step, layout=layout))
    paint_arrangement(painter, arrange(rect, alone, Lens(), theme), alone, theme)


def paint_working(painter: QPainter, rect: QRectF, scene: Scene, theme: Theme) -> None:
    if placed := place_sum(rect.adjusted(0, theme.px(24), 0, 0), scene, theme):
        title = QRectF(rect.left(), rect.top(), rect.width(), theme.px(20))
        draw_text(painter, title, title_of(scene), theme.muted, theme.px(13), LEFT, bold=True)
        paint_sum(painter, placed, scene, theme)


def _paint_insight(painter: QPainter, rect: QRectF, shot: Shot, theme: Theme) -> None:
    plot, px = new_plot(shot.insight), theme.px
    plot.take(aside(plot.work_for(shot.scene)))
    plot.show_scene(shot.scene, shot.depth, theme)
    top = QRectF(rect.left() + px(10), rect.top(), rect.width() - px(20), px(32))
    draw_text(painter, top, plot.title(shot.scene), theme.text, px(20), LEFT, bold=True)
    draw_paragraph(
        painter, top.adjusted(0, px(32), 0, px(44)), plot.sentence(shot.scene), theme.muted, px(14)
    )
    plot.paint_into(painter, rect.adjusted(0, px(76), 0, 0))
    delete(plot)


def _rule(painter: QPainter, left: float, right: float, y: float, theme: Theme) -> None:
    painter.setPen(pen(theme.border))
    painter.drawLine(QLineF(left, y, right, y))
