"""The nodes as points, placed by their vectors at the step that is shown."""

import html
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF

from gcn_viewer.core.arrays import Floats, Ints
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.messages import shortened, tr
from gcn_viewer.core.model.graph import NO_CLASS, Nodes
from gcn_viewer.core.teaching.spectra import in_the_plane
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.insights.plots import TOO_LARGE, Plots, is_too_large
from gcn_viewer.views.kit.fonts import font
from gcn_viewer.views.kit.theme import Theme

_MOST_LABELS = 40
_SPOT = np.array([0.09, 0.06])
"""How much of the plot a label takes."""
_MOST_POINTS = 4_000


def embedded(scene: Scene) -> Matrix:
    vectors = (
        each
        for each in (scene.step.result, scene.step.on_nodes)
        if each and each.axes[0].is_node and not each.axes[1].is_node
    )
    layers = (
        [f"H{number}" for number in range(len(scene.project.layers), 0, -1)]
        if scene.step.key[1] == "output"
        else []
    )
    earlier = (
        each for name in layers if (each := scene.trace.matrices.get(name)) and each.axes[0].is_node
    )
    return next(vectors, None) or next(earlier, scene.trace.matrices["X"])


class EmbeddingPlot(Plots):
    def __init__(self, count: int = 1) -> None:
        super().__init__(count)
        self.points: Floats = np.empty((0, 2))
        self._dressed: object = None
        self._groups: list[tuple[Any, Ints]] = []
        self._texts: list[Any] = []

    def title(self, scene: Scene) -> str:
        return tr("Embedding: {name}", name=embedded(scene).name)

    def sentence(self, scene: Scene) -> str:
        if embedded(scene).has_hidden:
            return tr("Some of these values are hidden, so no points are shown.")
        if is_too_large(embedded(scene)):
            return str(TOO_LARGE)
        if embedded(scene).shape[1] > 2:
            return tr(
                "Each node's vector, seen along the two directions in which the nodes differ most."
            )
        return tr("Each node stands where its vector points. Step on to see the nodes move.")

    def subject(self, scene: Scene) -> object:
        return embedded(scene)

    def work_for(self, scene: Scene) -> Callable[[], Floats]:
        matrix = embedded(scene)
        if matrix.has_hidden or matrix.is_pending or is_too_large(matrix) or not matrix.shape[0]:
            return partial(np.empty, (0, 2))
        return partial(in_the_plane, matrix.values)

    def show_scene(self, scene: Scene, depth: int, theme: Theme) -> None:
        matrix = embedded(scene)
        titles = [*scene.trace.labels(matrix)[1][:2], ""][:2]
        if matrix.shape[1] > 2:
            titles = [tr("principal component {number}", number=number) for number in (1, 2)]
        if (key := (scene.project.nodes, theme, titles)) != self._dressed:
            self._dressed, self.drawn = key, None
            self._dress(scene.project.nodes, titles, theme)
        if self.drawn is None:
            self.drawn = True
            self._place(scene.project.nodes.labels, theme)
        chosen = [node for node, role in scene.node_roles.items() if node < len(self.points)]
        self._rings.setData(
            pos=self.points[chosen],
            pen=[pg.mkPen(theme.colour_of(scene.node_roles[node]), width=2.5) for node in chosen],
        )

    def node_at(self, point: QPointF) -> int | None:
        box = self.plots[0].vb
        place = box.mapSceneToView(self.mapToScene(point.toPoint()))
        distances = np.hypot(*((self.points - place.toTuple()) / box.viewPixelSize()).T)
        return int(distances.argmin()) if len(distances) and distances.min() < 12 else None

    def _dress(self, nodes: Nodes, titles: list[str], theme: Theme) -> None:
        """Makes the items, which takes too long to do for every epoch."""
        plot = self.dress(0, titles[0], titles[1], theme)
        size = theme.px(13 if len(nodes) <= 100 else 5)
        self.legend(plot, theme).setVisible(1 < len(nodes.class_names) <= len(theme.class_dots))
        sample = np.arange(0, len(nodes), len(nodes) // _MOST_POINTS + 1)
        self._groups, self._texts = [], []
        for group in np.unique(nodes.classes[sample]).tolist():
            ink, name = theme.quiet, None
            if group != NO_CLASS:
                ink = theme.class_dots[group % len(theme.class_dots)]
                name = html.escape(shortened(nodes.class_names[group], 20))
            plot.addItem(dots := pg.ScatterPlotItem(size=size, pen=None, brush=ink, name=name))
            self._groups.append((dots, sample[nodes.classes[sample] == group]))
        self._rings = pg.ScatterPlotItem(size=size + theme.px(8), brush=None)
        plot.addItem(self._rings, ignoreBounds=True)
        self.letter(theme)

    def _place(self, labels: tuple[str, ...], theme: Theme) -> None:
        self.points = np.empty((0, 2)) if self.numbers is None else self.numbers
        for dots, members in self._groups:
            dots.setData(pos=self.points[members] if len(self.points) else self.points)
        while self._texts:
            self.plots[0].removeItem(self._texts.pop())
        if 0 < len(self.points) <= _MOST_LABELS:
            self._label(self.plots[0], labels, theme)
        self.frame_points()

    def frame_points(self) -> None:
        self.plots[0].autoRange(padding=0.14)

    def _label(self, plot: Any, labels: tuple[str, ...], theme: Theme) -> None:
        """Nodes that stand on one spot share a label."""
        spots = defaultdict[int, list[int]](list)
        span = np.maximum(np.ptp(self.points, axis=0), 1e-9 * (1 + np.abs(self.points).max()))
        for node, point in enumerate(self.points):
            near = (at for at in spots if (abs(self.points[at] - point) < _SPOT * span).all())
            spots[next(near, node)].append(node)
        for members in spots.values():
            text = pg.TextItem(
                shortened(", ".join(labels[node] for node in members), 9),
                theme.text,
                anchor=(0.5, 1.3),
            )
            text.setFont(font(theme.px(12)))
            text.setPos(self.points[members, 0].mean(), self.points[members, 1].max())
            plot.addItem(text, ignoreBounds=True)
            self._texts.append(text)
