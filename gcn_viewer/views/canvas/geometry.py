"""Where nodes, edges and loops are on screen, as arrays, and what lies under a point.

Points are complex numbers: x + iy. That makes turning and measuring one operation each.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from gcn_viewer.core.arrays import Bools, Floats, Ints, is_among
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.canvas.camera import Camera

Points = NDArray[np.complex128]

_MOST_DETAILED_NODES = 80
MOST_LINES = 400
_MOST_NEIGHBOURS_AVOIDED = 100
_LOOP_DIRECTIONS = -1j * np.exp(
    1j * np.pi / 6 * np.array([0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6])
)


def as_complex(point: QPointF) -> complex:
    return complex(point.x(), point.y())


def as_point(number: complex) -> QPointF:
    return QPointF(number.real, number.imag)


@dataclass(frozen=True)
class Lines:
    """One line for each pair of nodes that is joined, however many parallel edges join it."""

    sources: Ints
    targets: Ints
    opposed: Bools
    """Whether an arrow also leads the other way, so that the two must stand apart."""


@dataclass(frozen=True, eq=False)
class Geometry:
    rect: QRectF
    camera: Camera
    positions: Floats
    edges: Edges
    graph: Matrix | None
    """The graph as the step sees it, whose diagonal says which nodes have a loop."""
    unit: float
    among: Ints | None = None
    """In focus, the edges that are shown. The other nodes have NaN for a position."""

    @classmethod
    def of(cls, scene: Scene, rect: QRectF, camera: Camera, unit: float) -> Geometry:
        among = scene.focus.edges if scene.focus else None
        return cls(
            rect, camera, scene.positions, scene.project.edges, scene.step.on_edges, unit, among
        )

    @cached_property
    def points(self) -> Points:
        return self.camera.to_screen(self.positions, self.rect).view(np.complex128)[:, 0]

    @cached_property
    def radius(self) -> float:
        """In a crowd, no more than leaves the nodes room."""
        radius = min(max(21 * float(self.camera.scales.mean()), 1.5 * self.unit), 20 * self.unit)
        if (count := len(self.visible_nodes)) <= _MOST_DETAILED_NODES:
            return radius
        return min(radius, 0.3 * math.sqrt(self.rect.width() * self.rect.height() / count))

    @cached_property
    def visible_nodes(self) -> Ints:
        margin = 20 * self.unit
        return self.nodes_within(self.rect.adjusted(-margin, -margin, margin, margin))

    @property
    def is_detailed(self) -> bool:
        """Whether nodes are few and large enough to be circles with labels, rather than dots."""
        return self.radius >= 6 and len(self.visible_nodes) <= _MOST_DETAILED_NODES

    @property
    def is_crowded(self) -> bool:
        """Whether there is too much to draw stroke by stroke."""
        return self._few_edges is None

    @cached_property
    def lines(self) -> Lines:
        """Those that are drawn one by one, and can be clicked."""
        return self.lines_of(np.arange(0) if self._few_edges is None else self._few_edges)

    def lines_of(self, chosen: Ints) -> Lines:
        sources, targets = self.edges.sources[chosen], self.edges.targets[chosen]
        drawn = (sources != targets) & np.isfinite(self.points[sources] + self.points[targets])
        if not self.edges.directed:
            sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
        size = max(len(self.points), 1)
        pairs = np.unique((sources * size + targets)[drawn])
        sources, targets = np.divmod(pairs, size)
        return Lines(sources, targets, is_among(targets * size + sources, pairs))

    @cached_property
    def _few_edges(self) -> Ints | None:
        """Of a large graph, only edges with an end in view are drawn."""
        if len(self.visible_nodes) > MOST_LINES:
            return None
        if len(self.edges if self.among is None else self.among) <= MOST_LINES:
            return np.arange(len(self.edges)) if self.among is None else self.among
        near = self.edges.around(self.visible_nodes)
        return near if len(near) <= 2 * MOST_LINES else None

    @property
    def arrow_size(self) -> float:
        return max(5.0, 0.55 * self.radius)

    @property
    def loop_radius(self) -> float:
        return 0.62 * self.radius

    def segments(self, lines: Lines) -> tuple[Points, Points]:
        """The two ends of each line, on the rims of its nodes."""
        starts, ends = self.points[lines.sources], self.points[lines.targets]
        directions = unit_vectors(ends - starts)
        aside = directions * 0.3j * self.radius * lines.opposed
        rim = directions * np.minimum(self.radius, np.abs(ends - starts) / 2)
        return starts + rim + aside, ends - rim + aside

    def segment(self, source: int, target: int) -> tuple[complex, complex]:
        """The line between two joined nodes, from `source` to `target`."""
        ways = (source, target), (target, source)
        opposed = self.edges.directed and all(len(self.edges.between(*way)) for way in ways)
        start, end = self.segments(
            Lines(np.array([source]), np.array([target]), np.array([opposed]))
        )
        return complex(start[0]), complex(end[0])

    @cached_property
    def loops(self) -> dict[int, complex]:
        """The centre of each loop that is drawn."""
        nodes = self.visible_nodes.tolist() if self.is_detailed else []
        return {node: self.loop_centre(node) for node in nodes if self._has_loop(node)}

    def _has_loop(self, node: int) -> bool:
        if graph := self.graph:
            weight = graph.at(node, node)
            if not graph.is_input if math.isnan(weight) else weight:
                return True
        return self.edges.has_loops and len(self.edges.between(node, node)) > 0

    def loop_centre(self, node: int) -> complex:
        """On top of the node, unless an edge is in the way."""
        centre, near = (
            complex(self.points[node]),
            self.edges.touching(node)[:_MOST_NEIGHBOURS_AVOIDED],
        )
        apart = self.points[self.edges.sources[near] + self.edges.targets[near] - node] - centre
        towards = unit_vectors(apart[np.isfinite(apart)])
        nearness = (_LOOP_DIRECTIONS[:, None] * towards.conj()).real.max(axis=1, initial=-1)
        direction = _LOOP_DIRECTIONS[np.maximum(nearness, 0.45).argmin()]
        return centre + complex(direction) * 1.3 * self.radius

    def nodes_within(self, rect: QRectF) -> Ints:
        x, y = self.points.real, self.points.imag
        return np.flatnonzero(
            (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())
        )

    def node_at(self, point: QPointF) -> int | None:
        reach = max(self.radius + 2, 6)
        near = self.nodes_within(QRectF(point, point).adjusted(-reach, -reach, reach, reach))
        distances = np.abs(self.points[near] - as_complex(point))
        if len(near) and distances.min() <= reach:
            return int(near[distances.argmin()])
        return None

    def edges_at(self, point: QPointF) -> Ints:
        """The edges of the line or loop under a point; several if they are parallel."""
        target = as_complex(point)
        for node, centre in self.loops.items():
            if abs(centre - target) <= self.loop_radius + 3:
                return self.edges.between(node, node)
        starts, ends = self.segments(self.lines)
        along = ends - starts
        share = ((target - starts) * along.conj()).real / np.maximum(np.abs(along) ** 2, 1e-9)
        distances = np.abs(starts + np.clip(share, 0, 1) * along - target)
        if not len(distances) or distances.min() > 8 * self.unit:
            return np.arange(0)
        line = distances.argmin()
        return self.edges.between(self.lines.sources[line], self.lines.targets[line])


def unit_vectors(vectors: Points) -> Points:
    units: Points = vectors / np.maximum(np.abs(vectors), 1e-9)
    return units


def chevrons(start: complex, end: complex, size: float) -> list[complex]:
    """The tips of the two marks that show a message on its way from `start` to `end`."""
    direction = (end - start) / max(abs(end - start), 1e-9)
    middle = (start + end) / 2
    return [middle, middle + direction * 0.8 * size]
