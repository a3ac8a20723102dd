"""What shows amounts on the graph by size: messages on their way, and a receptive field."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from gcn_viewer.core.arrays import column_of
from gcn_viewer.core.maths.expression import Role
from gcn_viewer.core.maths.rounding import concise
from gcn_viewer.core.teaching.reach import REACH
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.canvas.annotations import Pill
from gcn_viewer.views.canvas.geometry import Geometry, as_point
from gcn_viewer.views.canvas.painting import paint_pill
from gcn_viewer.views.kit.drawing import colour, eased
from gcn_viewer.views.kit.fonts import text_width
from gcn_viewer.views.kit.theme import Theme

_ALL_ARRIVED = 0.85
_MOST_HALOS = 300


def paint_messages(
    painter: QPainter, geometry: Geometry, scene: Scene, theme: Theme, progress: float
) -> None:
    """Each term of the chosen cell travels to its node as a disc, and the node adds them up."""
    graph, cell = scene.step.on_edges, scene.cell
    if not (graph and cell and scene.messages_flow and scene.links and geometry.is_detailed):
        return
    if cell.matrix is not scene.step.result or scene.step.captions or not scene.shows(cell.row):
        return
    home, largest = complex(geometry.points[cell.row]), max(map(abs, graph.extent)) or 1.0
    terms, total = scene.explanation.terms, 0.0
    painter.setPen(Qt.PenStyle.NoPen)
    for place, term in enumerate(terms):
        start = 0.4 * place / len(terms)
        share = eased(progress, start, start + _ALL_ARRIVED - 0.4)
        total += term.value * (share == 1)
        coefficient = next((each for each in term.factors if each.matrix is graph), None)
        if coefficient is None or share == 1:
            continue
        if not scene.shows(sender := coefficient.row + coefficient.column - cell.row):
            continue
        is_own = sender == cell.row
        if is_own:  # Once round the loop.
            centre = geometry.loop_centre(cell.row)
            point = centre + (home - centre) * 0.48 * np.exp(2j * np.pi * share)
        else:
            point = home + (complex(geometry.points[sender]) - home) * (1 - share)
        strength = 0.3 if math.isnan(coefficient.value) else abs(coefficient.value) / largest
        radius = 0.75 * geometry.radius * math.sqrt(strength)
        painter.setBrush(colour(theme.colour_of(Role.SELF if is_own else Role.NEIGHBOUR), 0.9))
        painter.drawEllipse(as_point(point), radius, radius)
    text, size = (
        f"∑ {concise(cell.value if math.isnan(cell.value) else total, scene.decimals)}",
        theme.px(13),
    )
    rect = QRectF(0, 0, text_width(text, size, True) + size, 1.7 * size)
    rect.moveCenter(as_point(home))
    if total or progress > _ALL_ARRIVED:
        paint_pill(painter, Pill(rect, text, Role.SELF), size, theme)


def paint_reach(painter: QPainter, geometry: Geometry, scene: Scene, theme: Theme) -> None:
    """A halo on each node that reaches the focus, with an area that follows its share."""
    if scene.step.key != REACH or not scene.cell:
        return
    shares = np.abs(np.nan_to_num(column_of(scene.cell.matrix.values, 0)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(theme.neighbour, 0.22))
    reached, largest = geometry.visible_nodes[shares[geometry.visible_nodes] > 0], shares.max()
    for node in reached[np.argsort(-shares[reached])[:_MOST_HALOS]].tolist():
        radius = max(geometry.radius, 4) * math.sqrt(1.5 + 4 * shares[node] / largest)
        painter.drawEllipse(as_point(geometry.points[node]), radius, radius)
