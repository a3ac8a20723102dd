"""The Model menu. Its top settings apply to every layer, the rest to the layer in the Inputs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from gcn_viewer.app.commands import SEPARATOR, TICK_BOX, Command, Entry, Menu
from gcn_viewer.app.dialogs.forms import ask_count
from gcn_viewer.app.menus.conventions import Scope
from gcn_viewer.app.menus.kinds import kind_commands, parameter_commands
from gcn_viewer.core.edits import layers
from gcn_viewer.core.engine.activations import ACTIVATIONS
from gcn_viewer.core.limits import MAX_LAYERS, MAX_WIDTH
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.layer import ActivationName, Layer
from gcn_viewer.views.inputs.panel import LAYERS

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def menu() -> Menu:
    every, one = Scope(all_layers=True), Scope(all_layers=False)
    options: list[Entry] = [
        Menu("layer-conventions", tr("&Convention"), one.conventions),
        Menu("layer-normalisations", tr("&Normalisation"), one.normalisations()),
        Menu("layer-loops", tr("&Self-loops"), one.loops()),
        Command(
            "transform-first",
            tr("&Transform before aggregating"),
            _toggle_order,
            enabled=_is_gcn,
            checked=lambda w: (layer := _layer(w)) and layer.transform_first,
        ),
        Command(
            "no-weights",
            tr("No &weights (DGL's weight=False)"),
            _toggle_weights,
            enabled=_is_gcn,
            checked=lambda w: (layer := _layer(w)) and not layer.has_weights,
        ),
        SEPARATOR,
        Command(
            "remove-layer",
            tr("&Remove this layer"),
            _remove_layer,
            enabled=lambda w: len(w.document.project.layers) > 1,
        ),
    ]
    return Menu(
        "model",
        tr("&Model"),
        [
            Menu("conventions", tr("Con&vention"), every.conventions),
            Menu("normalisations", tr("&Normalisation"), every.normalisations()),
            Menu("loops", tr("&Self-loops"), every.loops()),
            SEPARATOR,
            Command(
                "add-layer",
                tr("&Add a layer"),
                _add_layer,
                ["Ctrl+L"],
                short=tr("+ Add layer"),
                enabled=lambda w: len(w.document.project.layers) < MAX_LAYERS,
            ),
            Menu("layers", tr("&Edit layer"), _layer_commands),
            Menu("parameters", tr("Edit &parameter"), parameter_commands),
            SEPARATOR,
            Menu("kinds", tr("&Kind of this layer"), kind_commands),
            Command(
                "resize-layer",
                tr("Resi&ze this layer…"),
                _ask_size,
                ["Ctrl+R"],
                short=_size_title,
                enabled=_layer,
                tip=tr("Inputs → outputs. Click to resize."),
            ),
            Command(
                "widen-layer",
                tr("Add an ou&tput"),
                partial(_resize, by=1),
                icon="plus",
                enabled=_layer,
            ),
            Command(
                "narrow-layer",
                tr("Remove the &last output"),
                partial(_resize, by=-1),
                icon="minus",
                enabled=lambda w: (layer := _layer(w)) and layer.outputs > 1,
            ),
            Menu("activations", tr("A&ctivation of this layer"), [*map(_activation, ACTIVATIONS)]),
            Command(
                "bias",
                tr("&Bias in this layer"),
                _toggle_bias,
                ["Ctrl+B"],
                icon=TICK_BOX,
                short=tr("Bias"),
                enabled=lambda w: (layer := _layer(w)) and layer.kind.parameters,
                checked=lambda w: (layer := _layer(w)) and layer.bias,
            ),
            Menu("layer-options", tr("&Options of this layer"), options, short=tr("Options")),
        ],
    )


def _layer(window: MainWindow) -> Layer | None:
    return window.inputs.layers.layer


def _is_gcn(window: MainWindow) -> bool:
    return bool((layer := _layer(window)) and layer.is_gcn)


def _change_layer(window: MainWindow, edit: str, **settings: Any) -> None:
    project = layers.change_layer(
        window.document.project, window.inputs.layers.index, is_made_up=False, **settings
    )
    window.document.edit(edit, project)


def _activation(name: ActivationName) -> Command:
    return Command(
        f"activation-{name}",
        str(ACTIVATIONS[name].title),
        partial(_change_layer, edit=tr("Change activation"), activation=name),
        enabled=_layer,
        checked=lambda w: (layer := _layer(w)) and layer.activation == name,
        tip=str(ACTIVATIONS[name].sentence),
    )


def _size_title(window: MainWindow) -> str:
    layer = _layer(window)
    return f"{layer.inputs} → {layer.outputs}" if layer else ""


def _ask_size(window: MainWindow) -> None:
    if layer := _layer(window):
        outputs = ask_count(
            window, tr("Outputs of the layer"), layer.outputs, range(1, MAX_WIDTH + 1)
        )
        _resize(window, by=(outputs or layer.outputs) - layer.outputs)


def _resize(window: MainWindow, by: int) -> None:
    project, boundary = window.document.project, window.inputs.layers.index + 1
    width = layers.width_at(project, boundary) + by
    window.document.edit(tr("Resize layer"), layers.with_width(project, boundary, width))


def _toggle_order(window: MainWindow) -> None:
    if layer := _layer(window):
        _change_layer(
            window, tr("Change order of products"), transform_first=not layer.transform_first
        )


def _toggle_weights(window: MainWindow) -> None:
    if layer := _layer(window):
        project = layers.set_has_weights(
            window.document.project, window.inputs.layers.index, not layer.has_weights
        )
        window.document.edit(
            tr("Remove weights") if layer.has_weights else tr("Add weights"), project
        )


def _toggle_bias(window: MainWindow) -> None:
    if layer := _layer(window):
        project = layers.set_bias(
            window.document.project, window.inputs.layers.index, not layer.bias
        )
        window.document.edit(tr("Remove bias") if layer.bias else tr("Add bias"), project)


def _add_layer(window: MainWindow) -> None:
    window.document.edit(tr("Add layer"), layers.add_layer(window.document.project))
    _edit_layer(window, len(window.document.project.layers) - 1)


def _remove_layer(window: MainWindow) -> None:
    project = layers.remove_layer(window.document.project, window.inputs.layers.index)
    window.document.edit(tr("Remove layer"), project)


def _edit_layer(window: MainWindow, index: int) -> None:
    window.inputs.layers.show_layer(index)
    window.inputs.show_tab(LAYERS)


def _layer_commands(window: MainWindow) -> Iterator[Entry]:
    def command(index: int, layer: Layer) -> Command:
        text = str(layer.title(index + 1))
        return Command(
            "", text, partial(_edit_layer, index=index), checked=lambda w: _layer(w) is layer
        )

    return (command(index, layer) for index, layer in enumerate(window.document.project.layers))
