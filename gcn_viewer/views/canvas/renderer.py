"""Paints the canvas frame after frame, redoing only what has changed since the last one."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gcn_viewer.core.arrays import Ints
from gcn_viewer.core.progress import aside
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.canvas.annotations import Annotations, annotate
from gcn_viewer.views.canvas.colours import Colours, colours_of, is_pending, paint_key
from gcn_viewer.views.canvas.crowd import Crowd
from gcn_viewer.views.canvas.geometry import MOST_LINES, Geometry
from gcn_viewer.views.canvas.motion import paint_messages, paint_reach
from gcn_viewer.views.canvas.painting import (
    paint_annotations,
    paint_lines,
    paint_marks,
    paint_nodes,
)
from gcn_viewer.views.kit.easel import OUTDATED, Easel, as_image
from gcn_viewer.views.kit.theme import Theme

_MOST_IN_VECTOR_FIGURE = 20_000
_MOST_LABELLED_IN_A_HURRY = 12
_FIGURE_RATIO = 1.5
_MOST_DRAGGED_NODES = 1_000


class Renderer:
    def __init__(self, easel: Easel | None = None) -> None:
        """A figure has no easel: it waits for its picture, and is vectors as far as it can be."""
        self._easel = easel
        self.is_hurried = False
        """Whether the view is on the move, so that many labels must wait until it rests."""
        self._crowd = Crowd()
        self._annotations: tuple[object, Annotations] | None = None

    def annotations(self, geometry: Geometry, scene: Scene) -> Annotations:
        key = geometry, scene.step, scene.selection, scene.style
        if self._annotations is None or self._annotations[0] != key:
            self._annotations = key, annotate(geometry, scene)
        return self._annotations[1]

    def paint(
        self,
        painter: QPainter,
        resting: Geometry,
        now: Geometry,
        moving: Ints,
        scene: Scene,
        theme: Theme,
        progress: float = 1.0,
    ) -> None:
        """`now` differs from `resting` in the places of the `moving` nodes."""
        colours, nodes, edges = (
            colours_of(scene, as_dots=not now.is_detailed),
            now.visible_nodes,
            now.edges,
        )
        if not resting.is_crowded:
            lines = now.lines
        elif self._easel is None and len(nodes) + len(edges) <= _MOST_IN_VECTOR_FIGURE:
            lines = now.lines_of(np.arange(len(edges)))
        else:
            self._paint_crowd(painter, resting, moving, colours, theme, scene.is_live)
            dragged = moving[:_MOST_DRAGGED_NODES]
            nodes, near = nodes if now.is_detailed else dragged, edges.around(dragged)
            lines = now.lines_of(near[:: len(near) // MOST_LINES + 1])
        paint_lines(painter, now, lines, theme)
        paint_reach(painter, now, scene, theme)
        paint_nodes(painter, now, scene, colours, theme, nodes, progress)
        paint_marks(painter, now, scene, colours, theme, progress)
        if not self.is_hurried or len(now.visible_nodes) <= _MOST_LABELLED_IN_A_HURRY:
            paint_annotations(painter, self.annotations(now, scene), scene, theme, progress)
        if progress < 1:
            paint_messages(painter, now, scene, theme, progress)
        if not is_pending(colours):
            paint_key(painter, now.rect, colours, theme)

    def _paint_crowd(
        self,
        painter: QPainter,
        geometry: Geometry,
        moving: Ints,
        colours: Colours,
        theme: Theme,
        is_live: bool,
    ) -> None:
        rect, draw = geometry.rect, partial(self._crowd.pixels, geometry, colours, moving, theme)
        if self._easel is None:
            painter.drawImage(rect, as_image(aside(partial(draw, _FIGURE_RATIO))))
            return
        ratio, subject = (
            painter.device().devicePixelRatioF(),
            (id(geometry.edges.sources), colours, theme),
        )
        if drawn := self._easel.picture(
            subject, (geometry, moving.tobytes(), ratio), partial(draw, ratio)
        ):
            then: Geometry = drawn.view[0]
            corners = (
                then.camera.to_drawing(each, then.rect)
                for each in (then.rect.topLeft(), then.rect.bottomRight())
            )
            (left, top), (right, bottom) = geometry.camera.to_screen(np.array([*corners]), rect)
            is_late = drawn.subject != subject and not is_live
            painter.setOpacity(OUTDATED if is_late or is_pending(colours) else 1)
            painter.drawImage(QRectF(left, top, right - left, bottom - top), drawn.image)
            painter.setOpacity(1)
