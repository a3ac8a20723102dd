"""The arrow keys on the canvas: alone they select, with Shift they extend, with Ctrl they move."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt

from gcn_viewer.views.canvas.geometry import as_point
from gcn_viewer.views.canvas.gestures import Tool

if TYPE_CHECKING:
    from gcn_viewer.views.canvas.view import CanvasView

_NUDGE, _PAN = 12, 40


def move_by_key(canvas: CanvasView, direction: complex, modifiers: Qt.KeyboardModifier) -> None:
    workspace = canvas.workspace
    if canvas.tool is Tool.PAN:
        canvas.look_through(canvas.camera.panned(as_point(-_PAN * direction)))
    elif modifiers & Qt.KeyboardModifier.ControlModifier:
        canvas.hold_still()
        offset = np.array([direction.real, direction.imag]) * _NUDGE / canvas.camera.scale
        canvas.editing.move(workspace.pinned.selected_nodes, offset)
    elif len(workspace.project.nodes):
        node = _next_node(canvas, direction)
        chosen = workspace.selection.with_nodes(workspace.project, [node])
        if modifiers & Qt.KeyboardModifier.ShiftModifier:
            chosen = replace(chosen, nodes=chosen.nodes | workspace.selection.nodes)
        workspace.select(chosen)
        geometry = canvas.geometry_now
        if not geometry.rect.contains(point := as_point(geometry.points[node])):
            canvas.look_through(canvas.camera.panned(geometry.rect.center() - point))


def _next_node(canvas: CanvasView, direction: complex) -> int:
    """The nearest node that lies that way, favouring those straight ahead."""
    workspace, points = canvas.workspace, canvas.geometry_now.points
    here = int((workspace.project.nodes.ids == workspace.selection.node).argmax())
    offsets = (points - points[here]) / direction
    costs = np.where(offsets.real > 0.5, offsets.real + 2 * np.abs(offsets.imag), np.inf)
    return (
        int(costs.argmin())
        if np.isfinite(costs).any() and workspace.selection.highlighted
        else here
    )
