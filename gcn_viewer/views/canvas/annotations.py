"""What the step writes on the graph: names, degrees, coefficients and each node's vector."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QRectF

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.expression import Role
from gcn_viewer.core.messages import shortened, tr
from gcn_viewer.state.scene import Place, Scene
from gcn_viewer.views.canvas.geometry import Geometry, chevrons
from gcn_viewer.views.canvas.placement import Placer
from gcn_viewer.views.kit.fonts import text_width
from gcn_viewer.views.kit.values import digits_of

_MOST_NODES_WITH_DIGITS = 12
_MOST_NODES_WITH_STRIPS = 40
_MOST_LABELLED_LINES = 40
_MOST_MARKED_LABELS = 20
_LEAST_LABELLED = 4
"""The radius of nodes between which a coefficient finds room."""
_MOST_COLOUR_CELLS = 8
_WIDEST_STRIP = 11
"""In ems: three values of three decimals."""


@dataclass(frozen=True)
class Pill:
    rect: QRectF
    text: str
    role: Role | None = None
    framed: bool = True
    counting: Callable[[float], str] | None = None
    """Its text on the way up from zero, for an animation."""


@dataclass(frozen=True)
class Strip:
    """A node's row of a matrix, or as much of it as there is room for."""

    rect: QRectF
    matrix: Matrix
    node: int
    columns: range
    with_digits: bool


@dataclass
class Annotations:
    text_size: int
    leaders: list[tuple[complex, complex]]
    pills: list[Pill] = field(default_factory=list)
    strips: list[Strip] = field(default_factory=list)
    dropped: int = 0
    """Labels for which there was no room. They are left out rather than piled up."""


def name_size(label: str, radius: float) -> int | None:
    """The text size at which a label fits inside its node."""
    size = round(max(0.78 * radius, min(10, 1.15 * radius)))
    fitting = int(size * 1.7 * radius / max(text_width(label, size, True), 1))
    return min(size, fitting) if fitting >= min(size, 10) or label.isdigit() else None


def annotate(geometry: Geometry, scene: Scene) -> Annotations:
    return _Annotator(geometry, scene).run()


class _Annotator:
    def __init__(self, geometry: Geometry, scene: Scene) -> None:
        self._geometry, self._scene = geometry, scene
        self._placer = Placer(geometry)
        self._size = round(
            min(max(0.6 * geometry.radius, 11 * geometry.unit), 12.5 * geometry.unit)
        )
        self._made = Annotations(self._size, self._placer.leaders)
        self._visible: list[int] = geometry.visible_nodes.tolist() if geometry.is_detailed else []

    def run(self) -> Annotations:
        scene, geometry = self._scene, self._geometry
        marked = scene.links[:_MOST_MARKED_LABELS] if geometry.radius >= _LEAST_LABELLED else []
        if scene.messages_flow:
            for row, column in marked:
                if row != column:
                    source, target = scene.edge_of(row, column)
                    start, end = geometry.segment(source, target)[
                        :: 1 if target == scene.receiver_of(row, column) else -1
                    ]
                    tips = np.array(chevrons(start, end, geometry.arrow_size))
                    self._placer.avoid(tips, radius=0.6 * geometry.arrow_size)
        explained = [node for node, role in scene.node_roles.items() if role is Role.SELF]
        # In a small graph every node has digits, placed first so that they keep still on hover.
        roomy = 0 < len(self._visible) <= _MOST_NODES_WITH_DIGITS
        with_digits = self._visible if roomy else explained
        for node in self._visible or explained:
            self._name(node)
        for node in with_digits:
            self._vector(node, with_digits=True)
        for place in dict.fromkeys([*marked, *self._all_links()]):
            self._coefficient(place, is_marked=place in marked)
        for node in self._visible if len(self._visible) <= _MOST_NODES_WITH_STRIPS else ():
            if node not in with_digits:
                self._vector(node, with_digits=False)
        return self._made

    def _name(self, node: int) -> None:
        label = self._scene.project.nodes.labels[node]
        if not self._visible or name_size(label, self._geometry.radius) is None:
            text = shortened(label, 18)
            self._add_pill(self._beside(node, self._pill_size(text)), text, self._role(node), False)

    def _vector(self, node: int, with_digits: bool) -> None:
        matrix = self._scene.step.on_nodes
        if matrix is None or matrix.is_pending:
            return
        digits = digits_of(matrix, self._scene.style)
        if matrix.operation.is_diagonal:
            value = matrix.at(node, node)

            def counted(share: float) -> str:
                number = (
                    digits(share * value) if share < 1 else digits.of(matrix, node, node, value)
                )
                return tr("degree {value}", value=number) if with_digits else number

            rect = self._beside(node, self._pill_size(counted(1)))
            self._add_pill(rect, counted(1), self._role(node), counting=counted)
            return
        # Digits for a long vector may find no room, where its colours alone still do.
        for digits_shown in (True, False) if with_digits else (False,):
            cell = (
                complex(max(0.6 * digits.length + 0.6, 1.6), 1.55) if digits_shown else 0.7 + 0.7j
            )
            fitting = max(1, int(_WIDEST_STRIP / cell.real))
            columns = self._columns(matrix, fitting if digits_shown else _MOST_COLOUR_CELLS)
            if rect := self._beside(
                node, self._size * complex(cell.real * len(columns), cell.imag)
            ):
                self._made.strips.append(Strip(rect, matrix, node, columns, digits_shown))
                return
            self._made.dropped += 1

    def _columns(self, matrix: Matrix, most: int) -> range:
        width = matrix.shape[1]
        first = max(0, min(self._scene.selection.column // most * most, width - most))
        return range(first, min(first + most, width))

    def _all_links(self) -> Iterator[Place]:
        """Every edge and loop, at the steps that make the graph's numbers, unless all are 1."""
        step, geometry = self._scene.step, self._geometry
        graph = step.on_edges
        if graph is None or step.result is not graph or not geometry.is_detailed:
            return
        lines, marked = geometry.lines, self._scene.links
        is_plain = graph.is_whole and graph.extent == (0, 1)
        if len(lines.sources) > _MOST_LABELLED_LINES or is_plain or graph.is_pending:
            return
        for ends in zip(lines.sources.tolist(), lines.targets.tolist(), strict=True):
            place = graph.oriented(*ends)
            if self._has_two_values(place):
                yield from (place, place[::-1])
            elif geometry.edges.directed or place[::-1] not in marked:
                yield place
        yield from ((node, node) for node in geometry.loops)

    def _has_two_values(self, place: Place) -> bool:
        """Row or column normalisation gives an undirected edge one coefficient each way."""
        graph = self._scene.step.on_edges
        if graph is None or self._geometry.edges.directed:
            return False
        return abs(graph.at(*place) - graph.at(*place[::-1])) > 0

    def _coefficient(self, place: Place, is_marked: bool) -> None:
        graph, geometry, (row, column) = self._scene.step.on_edges, self._geometry, place
        if graph is None or graph.is_pending:
            return
        text = digits_of(graph, self._scene.style).of(graph, row, column, graph.at(row, column))
        size = self._pill_size(text)
        if row == column:
            centre = geometry.loop_centre(row)
            outwards = centre - complex(geometry.points[row])
            rect = self._placer.around(centre, geometry.loop_radius, size, outwards / abs(outwards))
        else:
            # Of two coefficients, each stands nearer the node that receives with it.
            share = 0.25 if self._has_two_values(place) and not self._scene.messages_flow else 0.5
            start, end = geometry.segment(*self._scene.edge_of(row, column))
            rect = self._placer.along(start, end, size, share)
            if rect is None and is_marked:
                rect = self._placer.around((start + end) / 2, 0, size)
        role = Role.SELF if row == column else Role.NEIGHBOUR
        self._add_pill(rect, text, role if is_marked else None)

    def _role(self, node: int) -> Role | None:
        return self._scene.node_roles.get(node)

    def _pill_size(self, text: str) -> complex:
        return complex(text_width(text, self._size, True) + 0.9 * self._size, 1.55 * self._size)

    def _beside(self, node: int, size: complex) -> QRectF | None:
        return self._placer.around(
            complex(self._geometry.points[node]), self._geometry.radius + 1, size
        )

    def _add_pill(
        self,
        rect: QRectF | None,
        text: str,
        role: Role | None,
        framed: bool = True,
        counting: Callable[[float], str] | None = None,
    ) -> None:
        if rect is None:
            self._made.dropped += 1
        else:
            self._made.pills.append(Pill(rect, text, role, framed, counting))
