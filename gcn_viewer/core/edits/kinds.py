"""Gives a layer the parameters that its kind, its options and its widths call for."""

from dataclasses import replace

import numpy as np

from gcn_viewer.core.edits.fills import starter_weights
from gcn_viewer.core.layers import kinds
from gcn_viewer.core.model.layer import Extra, Layer, Setting, identity
from gcn_viewer.core.model.table import COLUMNS, ROWS, Table


def of_kind(layer: Layer, name: str, options: dict[str, Setting]) -> Layer:
    """Parameters that both kinds have keep their values, as far as they fit."""
    has_parameters = bool(kinds()[name].parameters)
    if name == layer.kind_name:
        options, has_weights = dict(layer.options) | options, layer.has_weights
    else:
        has_weights = has_parameters
    changed = replace(
        layer,
        kind_name=name,
        options=tuple(sorted(options.items())),
        bias=layer.bias if has_parameters else None,
        has_weights=has_weights,
    )
    return fitted(changed, layer.outputs)


def fitted(layer: Layer, outputs: int) -> Layer:
    """With that many outputs, or as near to it as its kind allows."""
    if layer.has_weights:
        shapes, old = layer.kind.shapes(layer.inputs, outputs, layer.settings), layer.parameters
        tables = {key: _resized(old.get(key), shape, layer, key) for key, shape in shapes.items()}
        weights = tables.pop("W")
        layer = replace(
            layer, weights=weights, extras=tuple(Extra(*each) for each in tables.items())
        )
    else:
        layer = replace(layer, weights=identity(layer.inputs), extras=())
    return replace(layer, bias=layer.bias and _resized(layer.bias, (1, layer.outputs), layer, "b"))


def _resized(table: Table | None, shape: tuple[int, int], layer: Layer, key: str) -> Table:
    def new(rows: int, columns: int, kept: int) -> Table:
        if layer.kind.parameters[key].layout == "vector":
            return Table(np.zeros((rows, columns)))
        seed = 10_000 * layer.id + kept + 1_000 * [*layer.kind.parameters].index(key)
        return starter_weights((rows, columns), seed)

    if table is None or table.shape == shape:
        return table or new(*shape, 0)
    rows, columns = map(min, table.shape, shape)
    table = table.take(np.arange(rows), ROWS).take(np.arange(columns), COLUMNS)
    table = table.joined(new(rows, shape[1] - columns, columns), COLUMNS)
    return table.joined(new(shape[0] - rows, shape[1], rows), ROWS)
