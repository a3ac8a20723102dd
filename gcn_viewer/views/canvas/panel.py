"""The canvas with its tools above it and a hint below."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from gcn_viewer.core.messages import Message
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.canvas.gestures import Tool
from gcn_viewer.views.canvas.view import CanvasView
from gcn_viewer.views.kit.controls import STRETCH, Controls, Panel, beside, label
from gcn_viewer.views.kit.theme import Appearance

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
        tools = beside(
            *map(controls.button, ("select", "draw", "erase")),
            controls.button("pan", icon_only=True),
            STRETCH,
            controls.button("layouts"),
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
        self._show_hint()

    def _show_hint(self) -> None:
        self._hint.setText(str(_HINTS[self.view.tool]))
