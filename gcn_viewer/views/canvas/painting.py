"""Paints the graph: first what keeps still, then what the selection and the step add to it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gcn_viewer.core.arrays import Ints, block, column_of
from gcn_viewer.core.maths.expression import Role
from gcn_viewer.core.model.graph import NO_CLASS
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.canvas.annotations import Annotations, Pill, Strip, name_size
from gcn_viewer.views.canvas.geometry import Geometry, Points, as_point, chevrons, unit_vectors
from gcn_viewer.views.kit.drawing import (
    LEFT,
    colour,
    draw_change_mark,
    draw_outline,
    draw_text,
    eased,
    pen,
)
from gcn_viewer.views.kit.fonts import elided, text_width
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.values import SHADES, digits_of, fills, shades_of

_MOST_ARROWHEADS = 1500
_MOST_HALOS = 300


def paint_graph(
    painter: QPainter,
    geometry: Geometry,
    scene: Scene,
    theme: Theme,
    nodes: Ints,
    lines: Ints,
    progress: float = 1.0,
) -> None:
    """The given nodes and lines, unmarked."""
    starts, ends = geometry.segments(lines)
    if geometry.has_few_lines:
        width = min(1.8 * theme.scale, max(1.0, geometry.radius / 9))
        _lines(painter, starts, ends, pen(theme.line, round(width, 1)))
    else:
        # Qt draws thin aliased lines many times faster, and in such a crowd they look the same.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        _lines(painter, starts, ends, pen(theme.line, 0, 0.45))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if geometry.edges.directed and geometry.radius > 4 and len(lines) <= _MOST_ARROWHEADS:
        _arrowheads(painter, starts, ends, geometry.arrow_size, theme.quiet)
    if not geometry.is_detailed:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, geometry.has_few_lines)
        _dots(painter, geometry, scene, theme, nodes)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        return
    for node in nodes.tolist():
        if node in geometry.loops:
            _loop(
                painter,
                geometry,
                node,
                pen(theme.line, 1.4 * theme.scale),
                loop_growth(scene, node, progress),
            )
        _node(painter, geometry, scene, theme, node, None)


def paint_marks(
    painter: QPainter, geometry: Geometry, scene: Scene, theme: Theme, progress: float = 1.0
) -> None:
    """The selection, and the nodes and edges that take part in the explained cell."""
    edges = geometry.edges
    chosen = scene.selected_edges[:_MOST_HALOS]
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
                way = (start, end) if target == row else (end, start)
                _flow(painter, *way, geometry.arrow_size, pen(ink, width))
    selected = np.intersect1d(scene.selected_nodes, geometry.visible_nodes)
    _points(painter, geometry.points[selected], pen(theme.link, 2.5 * geometry.radius + 2, 0.25))
    covered = [*edges.sources[chosen].tolist(), *edges.targets[chosen].tolist()]
    covered += selected.tolist() if geometry.is_detailed else []
    for node in dict.fromkeys([*covered, *scene.node_roles]):
        _node(painter, geometry, scene, theme, node, scene.node_roles.get(node))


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


def paint_class_legend(painter: QPainter, rect: QRectF, scene: Scene, theme: Theme) -> None:
    size, x = theme.px(12), rect.left() + theme.px(4)
    names = scene.project.nodes.class_names[: len(theme.classes)]
    for index, name in enumerate(names):
        swatch = QRectF(x, rect.top() + 0.3 * size, size, size)
        painter.setPen(pen(theme.class_dots[index], 2))
        painter.setBrush(colour(theme.classes[index]))
        painter.drawEllipse(swatch)
        text = elided(name, (rect.right() - x) / (len(names) - index) - 1.9 * size, size)
        draw_text(painter, swatch.translated(1.3 * size, 0), text, theme.muted, size, LEFT)
        x += 1.9 * size + text_width(text, size)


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
    painter: QPainter, geometry: Geometry, scene: Scene, theme: Theme, node: int, role: Role | None
) -> None:
    nodes, centre, radius = scene.project.nodes, as_point(geometry.points[node]), geometry.radius
    group = int(nodes.classes[node])
    rim = min(radius / 4, (3.0 if role else 1.5) * theme.scale)
    painter.setPen(pen(theme.colour_of(role) if role else theme.quiet, round(rim, 1)))
    if not geometry.is_detailed:
        painter.setBrush(colour(theme.colour_of(role) if role else theme.quiet))
        painter.drawEllipse(centre, radius + 1.5, radius + 1.5)
        return
    painter.setBrush(
        colour(theme.panel if group == NO_CLASS else theme.classes[group % len(theme.classes)])
    )
    painter.drawEllipse(centre, radius, radius)
    label = nodes.labels[node]
    if (size := name_size(label, radius)) is None:
        label, size = label[0], round(0.78 * radius)
    draw_text(painter, QRectF(centre, centre), label, theme.text, size, bold=True)


def _dots(painter: QPainter, geometry: Geometry, scene: Scene, theme: Theme, nodes: Ints) -> None:
    """Too many nodes for vectors: each shows the chosen column, or its class, as its colour."""
    points, matrix, width = geometry.points[nodes], scene.step.on_nodes, 2 * geometry.radius
    if matrix is None:
        classes, inks = scene.project.nodes.classes[nodes], (*theme.class_dots, theme.quiet)
        hues = np.where(classes == NO_CLASS, -1, classes % len(theme.class_dots))
        for hue in np.unique(hues).tolist():
            _points(painter, points[hues == hue], pen(inks[hue], width))
        return
    column = min(scene.selection.column, matrix.shape[1] - 1)
    values = (
        matrix.values.diagonal()
        if matrix.operation.is_diagonal
        else column_of(matrix.values, column)
    )
    shades = shades_of(matrix, values[nodes])
    for shade in np.unique(shades).tolist():
        ink = theme.line if shade == SHADES else fills(theme, True)[shade].name()
        _points(painter, points[shades == shade], pen(ink, width))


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
    values = block(matrix.values, rows, strip.columns)[0]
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
