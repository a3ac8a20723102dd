"""Where nodes, edges and loops are on screen, as arrays, and what lies under a point.

Points are complex numbers: x + iy. That makes turning and measuring one operation each.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from gcn_viewer.core.arrays import Bools, Floats, Ints
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.views.canvas.camera import Camera

Points = NDArray[np.complex128]

_MOST_DETAILED_NODES = 80
_MOST_DETAILED_LINES = 400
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


_lines: WeakKeyDictionary[Edges, Lines] = WeakKeyDictionary()


def lines_of(edges: Edges, nodes: int) -> Lines:
    if edges not in _lines:
        apart = edges.sources != edges.targets
        sources, targets = edges.sources[apart], edges.targets[apart]
        if not edges.directed:
            sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
        pairs = np.unique(sources * nodes + targets)
        sources, targets = np.divmod(pairs, max(nodes, 1))
        _lines[edges] = Lines(sources, targets, np.isin(targets * nodes + sources, pairs))
    return _lines[edges]


@dataclass(frozen=True, eq=False)
class Geometry:
    rect: QRectF
    camera: Camera
    positions: Floats
    edges: Edges
    graph: Matrix | None
    """The graph as the step sees it, whose diagonal says which nodes have a loop."""
    unit: float

    @cached_property
    def points(self) -> Points:
        return np.asarray(self.camera.to_screen(self.positions, self.rect) @ [1, 1j])

    @cached_property
    def radius(self) -> float:
        return float(np.clip(21 * self.camera.scales.mean(), 1.8 * self.unit, 20 * self.unit))

    @cached_property
    def visible_nodes(self) -> Ints:
        margin = 2 * self.radius
        return self.nodes_within(self.rect.adjusted(-margin, -margin, margin, margin))

    @cached_property
    def lines(self) -> Lines:
        return lines_of(self.edges, len(self.positions))

    @cached_property
    def visible_lines(self) -> Ints:
        starts, ends = self.points[self.lines.sources], self.points[self.lines.targets]
        rect = self.rect
        return np.flatnonzero(
            (np.maximum(starts.real, ends.real) >= rect.left())
            & (np.minimum(starts.real, ends.real) <= rect.right())
            & (np.maximum(starts.imag, ends.imag) >= rect.top())
            & (np.minimum(starts.imag, ends.imag) <= rect.bottom())
        )

    @property
    def is_detailed(self) -> bool:
        """Whether nodes are few and large enough to be circles with labels, rather than dots."""
        return self.radius >= 6 and len(self.visible_nodes) <= _MOST_DETAILED_NODES

    @property
    def has_few_lines(self) -> bool:
        return len(self.visible_lines) <= _MOST_DETAILED_LINES

    @property
    def arrow_size(self) -> float:
        return max(5.0, 0.55 * self.radius)

    @property
    def loop_radius(self) -> float:
        return 0.62 * self.radius

    def segments(self, lines: Ints) -> tuple[Points, Points]:
        """The two ends of each line, on the rims of its nodes."""
        starts, ends = (
            self.points[self.lines.sources[lines]],
            self.points[self.lines.targets[lines]],
        )
        directions = unit_vectors(ends - starts)
        aside = directions * 0.3j * self.radius * self.lines.opposed[lines]
        rim = directions * np.minimum(self.radius, np.abs(ends - starts) / 2)
        return starts + rim + aside, ends - rim + aside

    def segment(self, source: int, target: int) -> tuple[complex, complex]:
        """The line between two joined nodes, from `source` to `target`."""
        found = (self.lines.sources == source) & (self.lines.targets == target)
        backwards = not found.any()
        if backwards:
            found = (self.lines.sources == target) & (self.lines.targets == source)
        start, end = (complex(points[0]) for points in self.segments(np.flatnonzero(found)))
        return (end, start) if backwards else (start, end)

    @cached_property
    def loops(self) -> dict[int, complex]:
        """The centre of each loop that is drawn."""
        if not self.is_detailed:
            return {}
        looped = np.zeros(len(self.points), dtype=bool)
        looped[self.edges.sources[self.edges.sources == self.edges.targets]] = True
        if self.graph is not None:
            looped |= np.abs(self.graph.values.diagonal()) > 0
            looped |= np.isnan(self.graph.values.diagonal()) & (not self.graph.is_input)
        nodes = self.visible_nodes[looped[self.visible_nodes]]
        return {node: self.loop_centre(node) for node in nodes.tolist()}

    def loop_centre(self, node: int) -> complex:
        """On top of the node, unless an edge is in the way."""
        lines, centre = self.lines, complex(self.points[node])
        others = np.concatenate(
            [lines.targets[lines.sources == node], lines.sources[lines.targets == node]]
        )
        towards = unit_vectors(self.points[others] - centre)
        nearness = (_LOOP_DIRECTIONS[:, None] * towards.conj()).real.max(axis=1, initial=-1)
        direction = _LOOP_DIRECTIONS[np.maximum(nearness, 0.45).argmin()]
        return centre + complex(direction) * 1.3 * self.radius

    def nodes_within(self, rect: QRectF) -> Ints:
        x, y = self.points.real, self.points.imag
        return np.flatnonzero(
            (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())
        )

    def node_at(self, point: QPointF) -> int | None:
        distances = np.abs(self.points - as_complex(point))
        if len(distances) and distances.min() <= max(self.radius + 2, 6):
            return int(distances.argmin())
        return None

    def edges_at(self, point: QPointF) -> Ints:
        """The edges of the line or loop under a point; several if they are parallel."""
        target = as_complex(point)
        for node, centre in self.loops.items():
            if abs(centre - target) <= self.loop_radius + 3:
                return self.edges.between(node, node)
        starts, ends = self.segments(self.visible_lines)
        along = ends - starts
        share = ((target - starts) * along.conj()).real / np.maximum(np.abs(along) ** 2, 1e-9)
        distances = np.abs(starts + np.clip(share, 0, 1) * along - target)
        if not len(distances) or distances.min() > (6 if self.has_few_lines else 1):
            return np.arange(0)
        line = self.visible_lines[distances.argmin()]
        return self.edges.between(self.lines.sources[line], self.lines.targets[line])


def unit_vectors(vectors: Points) -> Points:
    units: Points = vectors / np.maximum(np.abs(vectors), 1e-9)
    return units


def chevrons(start: complex, end: complex, size: float) -> list[complex]:
    """The tips of the two marks that show a message on its way from `start` to `end`."""
    direction = (end - start) / max(abs(end - start), 1e-9)
    middle = (start + end) / 2
    return [middle, middle + direction * 0.8 * size]
