"""One layer at a time: its size, its activation, W and b."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gcn_viewer.core.engine.activations import ACTIVATIONS
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.inputs.matrix_sheets import BiasSheet, FeatureSheet, WeightSheet
from gcn_viewer.views.inputs.table import SheetTable
from gcn_viewer.views.kit.controls import STRETCH, Controls, beside, paragraph, stacked
from gcn_viewer.views.kit.theme import Appearance


class LayerPage(QWidget):
    layer_changed = Signal()

    def __init__(self, workspace: Workspace, appearance: Appearance, controls: Controls) -> None:
        super().__init__()
        self._workspace, self._appearance = workspace, appearance
        self._layer_id: int | None = None
        self._step_key = workspace.pinned.step.key
        self.index, self.key = 0, "W"
        # Any sheet does until the first layer is shown: a project may have none.
        placeholder = FeatureSheet(workspace.project)
        self.weights = SheetTable(tr("Weights"), placeholder, workspace, appearance, controls)
        self.bias = SheetTable(tr("Bias"), placeholder, workspace, appearance, controls)
        self.bias.horizontalHeader().hide()
        self.bias.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.bias.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        bars = self.weights.horizontalScrollBar(), self.bias.horizontalScrollBar()
        for one, other in (bars, bars[::-1]):
            one.valueChanged.connect(other.setValue)
        self._chooser = controls.button("layers")
        self._kind, self._parameter = controls.button("kinds"), controls.button("parameters")
        self._activation = controls.button("activations")
        size = controls.button("resize-layer")
        narrow, widen = (
            controls.button(name, icon_only=True, kind="flat")
            for name in ("narrow-layer", "widen-layer")
        )
        settings = beside(
            self._chooser,
            self._kind,
            size,
            narrow,
            widen,
            self._activation,
            STRETCH,
            spacing=4,
        )
        buttons = controls.side_buttons("fills", "bias", "import-weights", "layer-options")
        self._nothing = paragraph(tr("A readout has no weights."), "muted")
        self.setLayout(
            stacked(
                settings,
                beside(
                    stacked(self._parameter, self.weights, self._nothing, self.bias, spacing=2),
                    buttons,
                ),
                spacing=4,
            )
        )
        workspace.moved.connect(self._follow_step)
        appearance.changed.connect(self.refresh)

    @property
    def layer(self) -> Layer | None:
        layers = self._workspace.project.layers
        return layers[self.index] if self.index < len(layers) else None

    @property
    def table(self) -> SheetTable:
        in_bias = self.bias.hasFocus() or self.bias.editor.hasFocus()
        return self.bias if in_bias else self.weights

    def show_layer(self, index: int, key: str = "b") -> None:
        """`key` picks the parameter in the upper table. The bias has a table of its own."""
        layer_id, key = self._workspace.project.layers[index].id, self.key if key == "b" else key
        # A refused entry belongs to the layer it was typed in, which therefore stays.
        if (layer_id, key) == (self._layer_id, self.key) or not (
            self.weights.editor.commit() and self.bias.editor.commit()
        ):
            return
        self._layer_id, self.key = layer_id, key
        self.refresh()
        self.layer_changed.emit()

    def refresh(self) -> None:
        project = self._workspace.project
        ids = [layer.id for layer in project.layers]
        if not ids:
            return
        self.index = (
            ids.index(self._layer_id) if self._layer_id in ids else min(self.index, len(ids) - 1)
        )
        layer = project.layers[self.index]
        self._layer_id = layer.id
        self.key = self.key if self.key in layer.parameters else "W"
        self.weights.show_sheet(WeightSheet(project, self.index, self.key))
        self.weights.setVisible(bool(layer.kind.parameters))
        self._nothing.setVisible(not layer.kind.parameters)
        self._parameter.setVisible(bool(layer.extras))
        self._parameter.setText(self.key)
        self._kind.setText(str(layer.kind.title))
        self.bias.show_sheet(BiasSheet(project, self.index))
        self.bias.setVisible(layer.bias is not None)
        self.bias.setFixedHeight(self._appearance.theme.px(26))
        self._chooser.setText(tr("Layer {number}", number=self.index + 1))
        self._activation.setText(str(ACTIVATIONS[layer.activation].title))

    def _follow_step(self) -> None:
        """Stepping into a layer brings up its weights."""
        key = self._workspace.pinned.step.key
        if key != self._step_key and key[0] is not None:
            self.show_layer([layer.id for layer in self._workspace.project.layers].index(key[0]))
        self._step_key = key
