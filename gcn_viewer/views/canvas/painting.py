"""Paints the graph: first what keeps still, then what the selection and the step add to it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gcn_viewer.core.arrays import Ints, taken
from gcn_viewer.core.maths.expression import Role
from gcn_viewer.core.model.graph import TRAIN
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.canvas.annotations import Annotations, Pill, Strip, name_size
from gcn_viewer.views.canvas.colours import Colours
from gcn_viewer.views.canvas.geometry import (
    Geometry,
    Lines,
    Points,
    as_point,
    chevrons,
    unit_vectors,
)
from gcn_viewer.views.kit.drawing import (
    LEFT,
    colour,
    draw_change_mark,
    draw_outline,
    draw_text,
    eased,
    pen,
)
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.values import digits_of, fills, shades_of

_MOST_ARROWHEADS = 1500
_MOST_THICK = 150
_MOST_HALOS = 300
_MOST_SELECTED = 2_000


def paint_lines(painter: QPainter, geometry: Geometry, lines: Lines, theme: Theme) -> None:
    starts, ends = geometry.segments(lines)
    width = min(1.8 * theme.scale, max(1.0, geometry.radius / 9))
    # Qt draws a hairline many times faster, and among many it looks the same.
    _lines(painter, starts, ends, pen(theme.line, round(width, 1) * (len(starts) <= _MOST_THICK)))
    if geometry.edges.directed and geometry.radius > 4 and len(starts) <= _MOST_ARROWHEADS:
        _arrowheads(painter, starts, ends, geometry.arrow_size, theme.quiet)


def paint_nodes(
    painter: QPainter,
    geometry: Geometry,
    scene: Scene,
    colours: Colours,
    theme: Theme,
    nodes: Ints,
    progress: float = 1.0,
) -> None:
    inks = colours.inks(nodes, theme, vivid=not geometry.is_detailed)
    if not geometry.is_detailed:
        for ink in np.unique(inks).tolist():
            stroke = pen(f"#{ink:08x}", 2 * geometry.radius)
            _points(painter, geometry.points[nodes[inks == ink]], stroke)
        return
    for node, ink in zip(nodes.tolist(), inks.tolist(), strict=True):
        if node in geometry.loops:
            stroke = pen(theme.line, 1.4 * theme.scale)
            _loop(painter, geometry, node, stroke, loop_growth(scene, node, progress))
        _node(painter, geometry, scene, theme, node, ink, None)


def paint_marks(
    painter: QPainter,
    geometry: Geometry,
    scene: Scene,
    colours: Colours,
    theme: Theme,
    progress: float = 1.0,
) -> None:
    """The selection, and the nodes and edges that take part in the explained cell."""
    edges = geometry.edges
    chosen = scene.selected_edges[:_MOST_HALOS]
    chosen = chosen[
        np.isfinite(geometry.points[edges.sources[chosen]] + geometry.points[edges.targets[chosen]])
    ]
    halo = pen(theme.link, max(4.0, 0.5 * geometry.radius), 0.3)
    for source, target in zip(
        edges.sources[chosen].tolist(), edges.targets[chosen].tolist(), strict=True
    ):
        _link(painter, geometry, source, target, halo)
    width = max(1.6, min(3.0 * theme.scale, geometry.radius / 5))
    for row, column in scene.links:
        ink = theme.itself if row == column else theme.neighbour
        source, target = scene.edge_of(row, column)
        if row == column:
            _loop(painter, geometry, row, pen(ink, width), loop_growth(scene, row, progress))
        else:
            _link(painter, geometry, source, target, pen(ink, width))
            start, end = geometry.segment(source, target)
            if edges.directed:
                _arrowheads(painter, np.array([start]), np.array([end]), geometry.arrow_size, ink)
            if scene.messages_flow:
                way = (start, end) if target == scene.receiver_of(row, column) else (end, start)
                _flow(painter, *way, geometry.arrow_size, pen(ink, width))
    selected = scene.selected_nodes[:: len(scene.selected_nodes) // _MOST_SELECTED + 1]
    selected = selected[np.isfinite(geometry.points[selected])]
    _points(painter, geometry.points[selected], pen(theme.link, 2.5 * geometry.radius + 2, 0.25))
    covered = [*edges.sources[chosen].tolist(), *edges.targets[chosen].tolist()]
    covered += (
        np.intersect1d(selected, geometry.visible_nodes).tolist() if geometry.is_detailed else []
    )
    nodes = np.array([*dict.fromkeys([*covered, *scene.node_roles])], dtype=np.int64)
    for node, fill in zip(
        nodes.tolist(), colours.inks(nodes, theme, vivid=False).tolist(), strict=True
    ):
        _node(painter, geometry, scene, theme, node, fill, scene.node_roles.get(node))


def paint_annotations(
    painter: QPainter, annotations: Annotations, scene: Scene, theme: Theme, progress: float = 1.0
) -> None:
    painter.setPen(QPen(colour(theme.quiet), 1, Qt.PenStyle.DotLine))
    for leader in annotations.leaders:
        painter.drawLine(*map(as_point, leader))
    for strip in annotations.strips:
        _strip(painter, strip, annotations.text_size, scene, theme)
    for pill in annotations.pills:
        shown = replace(pill, text=pill.counting(eased(progress))) if pill.counting else pill
        paint_pill(painter, shown, annotations.text_size, theme)


def loop_growth(scene: Scene, node: int, progress: float) -> float:
    is_new = scene.step.key[1] == "self-loops" and not len(scene.project.edges.between(node, node))
    return eased(progress) if progress < 1 and is_new else 1.0


def _lines(painter: QPainter, starts: Points, ends: Points, stroke: QPen) -> None:
    coordinates = (part.tolist() for part in (starts.real, starts.imag, ends.real, ends.imag))
    painter.setPen(stroke)
    painter.drawLines(list(map(QLineF, *coordinates)))


def _points(painter: QPainter, points: Points, stroke: QPen) -> None:
    if len(points):
        painter.setPen(stroke)
        x, y = points.real.copy(), points.imag.copy()
        painter.drawPointsNp(x, y)  # type: ignore[arg-type]  # The stub leaves out NumPy.


def _arrowheads(painter: QPainter, starts: Points, ends: Points, size: float, ink: str) -> None:
    """An edge's direction: a solid head at its end."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(ink))
    for tip, back in zip(ends.tolist(), (unit_vectors(starts - ends) * size).tolist(), strict=True):
        corners = tip - 0.1 * back, tip + back * (1 + 0.45j), tip + back * (1 - 0.45j)
        painter.drawPolygon([*map(as_point, corners)])


def _flow(painter: QPainter, start: complex, end: complex, size: float, stroke: QPen) -> None:
    """A message's direction: open chevrons on the way."""
    back = (start - end) / max(abs(start - end), 1e-9) * 0.55 * size
    painter.setPen(stroke)
    for tip in chevrons(start, end, size):
        painter.drawPolyline([*map(as_point, (tip + back * (1 + 1j), tip, tip + back * (1 - 1j)))])


def _link(painter: QPainter, geometry: Geometry, source: int, target: int, stroke: QPen) -> None:
    if source == target:
        _loop(painter, geometry, source, stroke)
    else:
        painter.setPen(stroke)
        painter.drawLine(*map(as_point, geometry.segment(source, target)))


def _loop(
    painter: QPainter, geometry: Geometry, node: int, stroke: QPen, grown: float = 1.0
) -> None:
    outwards = (geometry.loops.get(node) or geometry.loop_centre(node)) - geometry.points[node]
    radius = grown * geometry.loop_radius
    painter.setPen(stroke)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(
        as_point(geometry.points[node] + outwards * (0.6 + 0.4 * grown)), radius, radius
    )


def _node(
    painter: QPainter,
    geometry: Geometry,
    scene: Scene,
    theme: Theme,
    node: int,
    fill: int,
    role: Role | None,
) -> None:
    nodes, centre, radius = scene.project.nodes, as_point(geometry.points[node]), geometry.radius
    rim = min(radius / 4, (3.0 if role else 1.5) * theme.scale)
    painter.setPen(pen(theme.colour_of(role) if role else theme.quiet, round(rim, 1)))
    if not geometry.is_detailed:
        painter.setBrush(colour(theme.colour_of(role) if role else theme.quiet))
        painter.drawEllipse(centre, radius + 1.5, radius + 1.5)
        return
    painter.setBrush(colour(f"#{fill:08x}"))
    painter.drawEllipse(centre, radius, radius)
    if nodes.splits[node] == TRAIN:
        painter.setPen(pen(theme.colour_of(role) if role else theme.quiet, 1))
        painter.drawEllipse(centre, 0.8 * radius, 0.8 * radius)
    label = nodes.labels[node]
    if (size := name_size(label, radius)) is None:
        label, size = label[0], round(0.78 * radius)
    draw_text(painter, QRectF(centre, centre), label, theme.text, size, bold=True)


def paint_pill(painter: QPainter, pill: Pill, size: int, theme: Theme) -> None:
    ink = theme.colour_of(pill.role) if pill.role else theme.text
    painter.setPen(
        pen(ink if pill.role else theme.line) if pill.framed else QPen(Qt.PenStyle.NoPen)
    )
    painter.setBrush(colour(theme.panel, 1.0 if pill.framed else 0.85))
    painter.drawRoundedRect(pill.rect, pill.rect.height() / 2, pill.rect.height() / 2)
    draw_text(painter, pill.rect, pill.text, ink, size, bold=bool(pill.role) or not pill.framed)


def _strip(painter: QPainter, strip: Strip, size: int, scene: Scene, theme: Theme) -> None:
    matrix, rect = strip.matrix, strip.rect
    rows = range(strip.node, strip.node + 1)
    values = taken(matrix.values, rows, strip.columns)[0]
    colours, digits = fills(theme, not strip.with_digits), digits_of(matrix, scene.style)
    width = rect.width() / len(strip.columns)
    cells = {
        column: QRectF(rect.left() + place * width, rect.top(), width, rect.height())
        for place, column in enumerate(strip.columns)
    }
    for (column, cell), value, shade in zip(
        cells.items(), values.tolist(), shades_of(matrix, values), strict=True
    ):
        painter.setPen(pen(theme.line, 0.8))
        painter.setBrush(colours[shade])
        painter.drawRect(cell)
        if strip.with_digits:
            draw_text(
                painter,
                cell,
                digits.of(matrix, strip.node, column, value),
                theme.text if value else theme.quiet,
                size,
            )
    for _, column in scene.changed_cells(matrix, rows, strip.columns):
        draw_change_mark(painter, cells[column], theme)
    for (row, column), role in scene.marks_in(matrix).items() if strip.with_digits else ():
        if row == strip.node and column in cells:
            draw_outline(painter, cells[column].adjusted(-1, -1, 1, 1), theme.colour_of(role), 1.6)
    if strip.with_digits and len(strip.columns) < matrix.shape[1]:
        draw_text(painter, rect.translated(rect.width() + 1, 0), "…", theme.muted, size, LEFT)
