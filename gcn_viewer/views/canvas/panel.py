"""The canvas with its tools above it and a hint below."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from gcn_viewer.core.messages import Message, plural, shortened
from gcn_viewer.core.model.graph import indices_of
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.canvas.gestures import Tool
from gcn_viewer.views.canvas.view import CanvasView
from gcn_viewer.views.kit.controls import STRETCH, Controls, Panel, beside, label
from gcn_viewer.views.kit.theme import Appearance

_FEW_NODES = 20
_HINTS = {
    Tool.SELECT: Message("Drag to move · double-click to edit · Draw adds nodes and edges"),
    Tool.DRAW: Message("Click to add a node · drag from a node to connect · Delete removes"),
    Tool.ERASE: Message("Click a node or an edge to delete it · drag a box for many"),
    Tool.PAN: Message("Drag, or press the arrow keys, to move the view"),
}


class CanvasPanel(Panel):
    def __init__(self, workspace: Workspace, appearance: Appearance, controls: Controls) -> None:
        super().__init__()
        self.view = CanvasView(workspace, appearance, controls)
        self._hint = label(kind="hint")
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._workspace, self._focus = workspace, controls.button("focus", icon_only=True)
        tools = beside(
            *map(controls.button, ("select", "draw", "erase")),
            controls.button("pan", icon_only=True),
            STRETCH,
            controls.button("layouts"),
            self._focus,
            *(
                controls.button(name, icon_only=True, kind="flat")
                for name in ("zoom-out", "zoom-in", "fit")
            ),
            spacing=3,
        )
        self.chrome = [QWidget(), self._hint]
        self.chrome[0].setLayout(tools)
        self.hold(self.chrome[0], self.view, self._hint)
        self.view.tool_changed.connect(self._show_hint)
        workspace.changed.connect(self._show_hint)
        self._show_hint()

    def _show_hint(self) -> None:
        scene, viewpoint = self._workspace.pinned, self._workspace.viewpoint
        self._focus.setVisible(bool(scene.focus) or len(scene.project.nodes) > _FEW_NODES)
        hint = _HINTS[self.view.tool]
        if (focus := scene.focus) and viewpoint.centre is not None:
            (centre,) = indices_of(scene.project.nodes.ids, [viewpoint.centre])
            hint = Message(
                "Focus on {node}, {hops}: {count:,} of {total:,} nodes"
                if focus.left_out
                else "Focus on {node}, {hops}: {count:,} nodes",
                node=shortened(scene.project.nodes.labels[centre], 24),
                count=len(focus.rows),
                total=len(focus.rows) + focus.left_out,
                hops=plural("1 hop", "{count} hops", viewpoint.hops),
            )
        self._hint.setText(str(hint))
