"""What a press of the mouse button on the canvas turns into. One class per gesture."""

from __future__ import annotations

from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication

from gcn_viewer.core.arrays import Floats, Ints
from gcn_viewer.views.canvas.geometry import as_point
from gcn_viewer.views.kit.drawing import colour, pen

if TYPE_CHECKING:
    from gcn_viewer.views.canvas.view import CanvasView

_EXTENDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class Tool(Enum):
    SELECT = auto()
    DRAW = auto()
    ERASE = auto()
    PAN = auto()


class Gesture:
    """A press is a click until the pointer has moved far enough to make it a drag.

    Nothing is edited before the release, so a gesture is one edit and is cancelled by dropping it.
    """

    def __init__(self, canvas: CanvasView, event: QMouseEvent) -> None:
        self.canvas = canvas
        self.start = self.end = event.position()
        self.extending = bool(event.modifiers() & _EXTENDING)
        self.dragging = False

    @property
    def displacement(self) -> tuple[Ints, Floats] | None:
        """The nodes that follow the pointer, and how far they have come."""
        return None

    def move(self, point: QPointF) -> None:
        self.end = point
        self.dragging |= (point - self.start).manhattanLength() >= QApplication.startDragDistance()
        if self.dragging:
            self.drag()

    def release(self) -> None:
        if self.dragging:
            self.drop()
        else:
            self.click()

    def click(self) -> None:
        workspace = self.canvas.workspace
        if (found := self.canvas.selection_at(self.start)) is not None:
            workspace.select(workspace.selection.toggled(found) if self.extending else found)
        elif not self.extending:
            workspace.select(workspace.selection.cleared())

    def drag(self) -> None: ...

    def drop(self) -> None: ...

    def paint(self, painter: QPainter) -> None: ...


class Pan(Gesture):
    def __init__(self, canvas: CanvasView, event: QMouseEvent) -> None:
        super().__init__(canvas, event)
        self._camera = canvas.camera

    def drag(self) -> None:
        self.canvas.look_through(self._camera.panned(self.end - self.start))


class AddNode(Pan):
    def click(self) -> None:
        if self.canvas.selection_at(self.start) is not None:
            super().click()
        else:
            self.canvas.add_node_at(self.start)


class MoveNodes(Gesture):
    def __init__(self, canvas: CanvasView, event: QMouseEvent, node: int) -> None:
        super().__init__(canvas, event)
        selected = canvas.workspace.pinned.selected_nodes
        self._nodes = selected if node in selected else np.array([node])

    @property
    def displacement(self) -> tuple[Ints, Floats] | None:
        moved = self.canvas.camera.distance(self.end - self.start)
        return (self._nodes, moved) if self.dragging else None

    def drop(self) -> None:
        if displacement := self.displacement:
            self.canvas.hold_still()
            self.canvas.editing.move(*displacement)


class Connect(Gesture):
    def __init__(self, canvas: CanvasView, event: QMouseEvent, node: int) -> None:
        super().__init__(canvas, event)
        self._source = node

    def drop(self) -> None:
        canvas = self.canvas
        target = canvas.geometry_now.node_at(self.end)
        if target is None and QRectF(canvas.rect()).contains(self.end):
            canvas.add_node_at(self.end, joined_to=self._source)
        elif target is not None and target != self._source:
            canvas.editing.connect(self._source, target)

    def paint(self, painter: QPainter) -> None:
        geometry = self.canvas.geometry_now
        target = geometry.node_at(self.end)
        start = complex(geometry.points[self._source])
        end = (
            complex(self.end.x(), self.end.y())
            if target is None
            else complex(geometry.points[target])
        )
        if target == self._source:
            return
        rim = (end - start) / abs(end - start) * geometry.radius
        stroke = QPen(pen(self.canvas.theme.link, 2))
        stroke.setStyle(Qt.PenStyle.DashLine if target is None else Qt.PenStyle.SolidLine)
        painter.setPen(stroke)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawLine(as_point(start + rim), as_point(end - rim))
        painter.drawEllipse(as_point(end), geometry.radius, geometry.radius)


class BoxSelect(Gesture):
    @property
    def box(self) -> QRectF:
        return QRectF(self.start, self.end).normalized()

    def drop(self) -> None:
        workspace = self.canvas.workspace
        before = workspace.selection
        boxed = before.with_nodes(
            workspace.project, self.canvas.geometry_now.nodes_within(self.box)
        )
        if self.extending:
            boxed = replace(boxed, nodes=boxed.nodes | before.nodes, edges=before.edges)
        workspace.select(boxed)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(pen(self.canvas.theme.link))
        painter.setBrush(colour(self.canvas.theme.link, 0.1))
        painter.drawRect(self.box)


class Erase(BoxSelect):
    def click(self) -> None:
        geometry, nothing = self.canvas.geometry_now, np.arange(0)
        self.canvas.hold_still()
        if (node := geometry.node_at(self.start)) is not None:
            self.canvas.editing.remove(np.array([node]), nothing)
        else:
            self.canvas.editing.remove(nothing, geometry.edges_at(self.start))

    def drop(self) -> None:
        self.canvas.hold_still()
        self.canvas.editing.remove(self.canvas.geometry_now.nodes_within(self.box), np.arange(0))


def gesture_for(canvas: CanvasView, event: QMouseEvent) -> Gesture | None:
    if event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
        return None
    tool, node = canvas.tool, canvas.geometry_now.node_at(event.position())
    if tool is Tool.PAN or event.button() == Qt.MouseButton.MiddleButton:
        return Pan(canvas, event)
    if tool is Tool.ERASE:
        return Erase(canvas, event)
    drawing = tool is Tool.DRAW and not event.modifiers() & _EXTENDING
    if node is None:
        return AddNode(canvas, event) if drawing else BoxSelect(canvas, event)
    return Connect(canvas, event, node) if drawing else MoveNodes(canvas, event, node)
