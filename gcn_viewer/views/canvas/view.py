"""The canvas as a widget: it hands the mouse to gestures, and keeps the camera."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy

from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.graphs.layouts import free_places, positions_of
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import tr
from gcn_viewer.state.selection import Selection
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.canvas.camera import Camera
from gcn_viewer.views.canvas.editing import GraphEditing
from gcn_viewer.views.canvas.geometry import Geometry, as_point
from gcn_viewer.views.canvas.gestures import Gesture, Tool, gesture_for
from gcn_viewer.views.canvas.keyboard import move_by_key
from gcn_viewer.views.canvas.renderer import Renderer
from gcn_viewer.views.canvas.tips import tip_at
from gcn_viewer.views.kit.controls import Controls
from gcn_viewer.views.kit.drawing import draw_paragraph
from gcn_viewer.views.kit.easel import Easel
from gcn_viewer.views.kit.editor import EntryEditor
from gcn_viewer.views.kit.painted import ARROWS, PaintedView, key_of
from gcn_viewer.views.kit.theme import Appearance

_READABLE = 0.7
_UNREST_MS = 120
_CURSORS = {
    Tool.SELECT: Qt.CursorShape.ArrowCursor,
    Tool.DRAW: Qt.CursorShape.CrossCursor,
    Tool.ERASE: Qt.CursorShape.PointingHandCursor,
    Tool.PAN: Qt.CursorShape.OpenHandCursor,
}


class CanvasView(PaintedView):
    tool_changed = Signal()

    def __init__(self, workspace: Workspace, appearance: Appearance, controls: Controls) -> None:
        super().__init__(tr("Graph"), workspace, appearance)
        self.setMinimumSize(200, 140)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.editing = GraphEditing(workspace)
        self.editor = EntryEditor(self, workspace.document)
        self.easel = Easel(self)
        self.easel.finished.connect(self.update)
        self.renderer = Renderer(self.easel)
        self._unrest = QTimer(self, singleShot=True, interval=_UNREST_MS)
        self._unrest.timeout.connect(self.update)
        self._focused: object = None
        self._controls = controls
        self._gesture: Gesture | None = None
        self._renames_on_release = self._just_added = False
        self._geometry: tuple[object, Geometry] | None = None
        self._camera: Camera | None = None
        """None while the view keeps fitting the graph by itself."""
        workspace.document.opened.connect(self._start_over)
        workspace.document.edited.connect(self._follow_edit)
        workspace.changed.connect(self._follow_focus)
        workspace.motion.advanced.connect(self._animate)
        self._start_over()

    @property
    def camera(self) -> Camera:
        return self.geometry_now.camera

    @property
    def geometry_now(self) -> Geometry:
        """Where things are, leaving aside a drag in progress."""
        scene, rect, unit = self.workspace.scene, QRectF(self.rect()), self.theme.scale
        # The cached geometry holds the positions, so their id cannot pass to another array.
        key = (
            rect,
            self._camera,
            id(scene.positions),
            scene.project.edges,
            scene.step.on_edges,
            unit,
        )
        if self._geometry is None or self._geometry[0] != key:
            camera = self._camera or Camera.fitting(scene.drawing, rect, unit)
            self._geometry = key, Geometry.of(scene, rect, camera, unit)
        return self._geometry[1]

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.setCursor(_CURSORS[tool])
        self.update()
        self.tool_changed.emit()

    def look_through(self, camera: Camera | None) -> None:
        self._camera = camera
        if camera:
            self._unrest.start()
        self.update()

    def hold_still(self) -> None:
        """Stops fitting, so that the drawing does not jump away under the hand that edits it."""
        self._camera = self.camera

    def fit(self) -> None:
        self.look_through(None)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        rect = QRectF(self.rect())
        self.look_through(
            self.camera.zoomed(factor, rect.center() if about is None else about, rect)
        )

    def go_to(self, node: int) -> None:
        """Brings a node into view, and near enough to be read."""
        geometry = self.geometry_now
        if not (geometry.is_detailed and geometry.rect.contains(as_point(geometry.points[node]))):
            x, y = geometry.positions[node].tolist()
            self.look_through(Camera(x, y, max(geometry.camera.scale, _READABLE * geometry.unit)))
        self.setFocus()

    def selection_at(self, point: QPointF) -> Selection | None:
        workspace, geometry = self.workspace, self.geometry_now
        if (node := geometry.node_at(point)) is not None:
            return workspace.selection.with_nodes(workspace.project, [node])
        edges = geometry.edges_at(point)
        return workspace.selection.with_edges(workspace.project, edges) if len(edges) else None

    def add_node_at(self, point: QPointF, joined_to: int | None = None) -> None:
        self.hold_still()
        self.editing.add_node(self.camera.to_drawing(point, QRectF(self.rect())), joined_to)
        self._just_added = True

    def add_node(self) -> None:
        self.editing.add_node(free_places(positions_of(self.workspace.project), 1))
        self.setFocus()

    def select_all(self) -> None:
        scene = self.workspace.pinned
        rows = scene.focus.rows if scene.focus else np.arange(len(scene.project.nodes))
        self.workspace.select(scene.selection.with_nodes(scene.project, rows))

    def edit_selected(self) -> None:
        """Opens an editor for the selected node's name or the selected edge's weight."""
        scene, geometry = self.workspace.pinned, self.geometry_now
        edges = scene.project.edges
        if len(scene.selected_nodes):
            node = int(scene.selected_nodes[-1])
            where, text = complex(geometry.points[node]), scene.project.nodes.labels[node]
            accept = partial(self.editing.rename, node)
        elif len(scene.selected_edges) and not scene.trace.matrices["A"].has_hidden:
            ends = [int(side[scene.selected_edges[-1]]) for side in (edges.sources, edges.targets)]
            parallel = edges.between(*ends)
            where = complex(geometry.points[ends].mean())
            total = shortest(float(edges.weight_values[parallel].sum()))
            text = edges.weights.text(int(parallel[0]), 0) if len(parallel) == 1 else total
            accept = partial(self.editing.set_weight, parallel)
        else:
            return
        rect = QRect(0, 0, self.theme.px(84), self.theme.px(26))
        rect.moveCenter(as_point(where).toPoint())
        rect.moveTop(max(0, min(rect.top(), self.height() - rect.height())))
        self.editor.open(rect, text, accept)

    def cancel_gesture(self) -> bool:
        """Whether there was one."""
        gesture, self._gesture = self._gesture, None
        self.update()
        return gesture is not None

    def paint(self, painter: QPainter) -> None:
        resting = now = self.geometry_now
        moving, offset = (self._gesture and self._gesture.displacement) or (
            np.arange(0),
            np.zeros(2),
        )
        if len(moving):
            positions = resting.positions.copy()
            positions[moving] += offset
            now = replace(resting, positions=positions)
        scene, progress = self.workspace.scene, self.workspace.motion.progress
        self.renderer.is_hurried = self._unrest.isActive() or len(moving) > 0
        self.renderer.paint(painter, resting, now, moving, scene, self.theme, progress)
        if self._gesture and self._gesture.dragging:
            self._gesture.paint(painter)
        if not len(resting.points):
            draw_paragraph(
                painter,
                now.rect,
                self.invitation,
                self.theme.muted,
                self.theme.px(15),
                centred=True,
            )

    @property
    def invitation(self) -> str:
        if self.tool is Tool.DRAW:
            return tr("Click anywhere to add a node.\nThen drag from it to draw an edge.")
        return tr("Choose Draw, then click to add a node.")

    def tip_at(self, point: QPointF) -> str | None:
        return tip_at(point, self.geometry_now, self.workspace.scene)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._renames_on_release = self._just_added = False
        self._gesture = gesture_for(self, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A quick second press may as well begin a drag, so the release decides."""
        self._renames_on_release = not self._just_added and self.tool is not Tool.ERASE
        self._gesture = None if self.tool is Tool.ERASE else gesture_for(self, event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture:
            self._gesture.move(event.position())
            self.update()
        elif not event.buttons():
            self.workspace.preview(self.selection_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.move(event.position())
            gesture.release()
            if self._renames_on_release and not gesture.dragging and not gesture.extending:
                self.edit_selected()
            self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a touchpad pan, and zoom with Ctrl."""
        on_touchpad = event.deviceType() == event.device().DeviceType.TouchPad
        if on_touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.look_through(self.camera.panned(QPointF(event.angleDelta()) / 2))
        else:
            self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        found, chosen = self.selection_at(QPointF(event.pos())), self.workspace.selection
        if found and not (found.nodes <= chosen.nodes and found.edges <= chosen.edges):
            self.workspace.select(found)
        names = (
            "rename",
            "connect",
            "delete",
            "classes",
            "splits",
            "add-node",
            "directed",
            "layouts",
            "fit",
        )
        self._controls.context_menu(self, names).popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_of(event)
        if key in ARROWS:
            move_by_key(self, complex(*ARROWS[key]), event.modifiers())
        elif key == Qt.Key.Key_Return:
            self.edit_selected()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._camera and event.oldSize().isValid():
            old, new = event.oldSize(), event.size()
            growth = (new.width() * new.height() / max(old.width() * old.height(), 1)) ** 0.5
            self.zoom(growth)

    def _follow_focus(self) -> None:
        viewpoint, focus = self.workspace.viewpoint, self.workspace.scene.focus
        focused = focus and (viewpoint.centre, len(focus.rows))
        if focused != self._focused:
            self._focused = focused
            self.fit()

    def _animate(self) -> None:
        if self.geometry_now.is_detailed and not self.geometry_now.is_crowded:
            self.update()

    def _start_over(self) -> None:
        self._gesture = None
        self.fit()
        self.use(Tool.SELECT if len(self.workspace.project.nodes) else Tool.DRAW)

    def _follow_edit(self, before: Trace) -> None:
        self._gesture = None
        # A node that arrives out of sight, from a table or by Undo, brings the view to it.
        old, new = before.project.nodes.ids, self.workspace.project.nodes.ids
        if old is not new and len(arrived := np.flatnonzero(~np.isin(new, old))):
            geometry = self.geometry_now
            if not np.isin(arrived, geometry.nodes_within(geometry.rect)).all():
                self.fit()
