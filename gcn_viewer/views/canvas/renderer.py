"""Paints the canvas frame after frame, redoing only what has changed since the last one."""

import numpy as np
from PySide6.QtGui import QPainter, QPixmap

from gcn_viewer.core.arrays import Ints
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.canvas.annotations import Annotations, annotate
from gcn_viewer.views.canvas.geometry import Geometry
from gcn_viewer.views.canvas.motion import paint_messages, paint_reach
from gcn_viewer.views.canvas.painting import (
    paint_annotations,
    paint_class_legend,
    paint_graph,
    paint_marks,
)
from gcn_viewer.views.kit.drawing import colour
from gcn_viewer.views.kit.theme import Theme


class Renderer:
    def __init__(self, *, keeps_picture: bool = True) -> None:
        """A figure keeps no picture of what is still, so that it is vectors throughout."""
        self._keeps_picture = keeps_picture
        self._backdrop: tuple[object, QPixmap] | None = None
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
        if (now.is_detailed and now.has_few_lines) or not self._keeps_picture:
            paint_reach(painter, now, scene, theme)
            paint_graph(painter, now, scene, theme, now.visible_nodes, now.visible_lines, progress)
        else:
            is_moving = np.zeros(len(now.points), dtype=bool)
            is_moving[moving] = True
            dragged = is_moving[now.lines.sources] | is_moving[now.lines.targets]
            ratio = painter.device().devicePixelRatioF()
            shown = (
                None
                if scene.step.on_nodes is None
                else (scene.step.on_nodes, scene.selection.column)
            )
            key = resting, moving.tobytes(), scene.project.nodes, shown, theme, ratio
            if self._backdrop is None or self._backdrop[0] != key:
                nodes = resting.visible_nodes[~is_moving[resting.visible_nodes]]
                lines = resting.visible_lines[~dragged[resting.visible_lines]]
                self._backdrop = key, _backdrop(resting, scene, theme, nodes, lines, ratio)
            painter.drawPixmap(0, 0, self._backdrop[1])
            paint_reach(painter, now, scene, theme)
            paint_graph(painter, now, scene, theme, moving, np.flatnonzero(dragged))
        paint_marks(painter, now, scene, theme, progress)
        paint_annotations(painter, self.annotations(now, scene), scene, theme, progress)
        if progress < 1:
            paint_messages(painter, now, scene, theme, progress)
        if now.is_detailed or scene.step.on_nodes is None:  # Else the dots show values.
            paint_class_legend(painter, now.rect, scene, theme)


def _backdrop(
    geometry: Geometry, scene: Scene, theme: Theme, nodes: Ints, lines: Ints, ratio: float
) -> QPixmap:
    picture = QPixmap((geometry.rect.size() * ratio).toSize())
    picture.setDevicePixelRatio(ratio)
    picture.fill(colour(theme.panel))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_graph(painter, geometry, scene, theme, nodes, lines)
    return picture
