"""Layers as the entries of a PyG state dict, and back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from gcn_viewer.core.arrays import Floats, dense
from gcn_viewer.core.layers import kinds
from gcn_viewer.core.layers.kind import Kind
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.conversion import parameter_from
from gcn_viewer.core.model.layer import Extra, Layer
from gcn_viewer.core.model.project import Project

# Other names for the same entries: PyG 2.3's GAT, and other ways to write an MLP.
_ALIASES = {
    "lin_src.weight": "lin.weight",
    "nn.lins.0.": "nn.0.",
    "nn.lins.1.": "nn.2.",
    "nn.weight": "nn.0.weight",
    "nn.bias": "nn.0.bias",
    "nn.3.": "nn.2.",
}


def entries_of(layer: Layer) -> dict[str, Floats]:
    """By their keys within the layer's module."""

    def stored(values: Floats, layout: str) -> Floats:
        return np.ascontiguousarray(
            {"matrix": values.T, "vector": values[0], "heads": values.T[None]}[layout]
        )

    parameters = layer.kind.parameters
    entries = {
        parameters[key].stored_as: stored(dense(table.values), parameters[key].layout)
        for key, table in layer.parameters.items()
    }
    if "nn.2.bias" in entries and "nn.2.weight" not in entries:
        entries["nn.0.bias"] = entries.pop("nn.2.bias")
    return entries


def module_name(layer: Layer, number: int) -> str:
    return f"{'conv' if layer.kind.needs_nodes else 'lin'}{number}"


def state_dict(project: Project) -> dict[str, Floats]:
    return {
        f"{module_name(layer, number)}.{key}": values
        for number, layer in enumerate(project.layers, start=1)
        for key, values in entries_of(layer).items()
    }


def usual_names(entries: Mapping[str, Any]) -> dict[str, Any]:
    named = {}
    for name, values in entries.items():
        for alias, usual in _ALIASES.items():
            name = f".{name}".replace(f".{alias}", f".{usual}")[1:]
        named[name] = values
    # PyG 2.3 stores the same matrix twice.
    return {
        name: values
        for name, values in named.items()
        if not name.endswith("lin_dst.weight")
        or not np.array_equal(values, named.get(name.replace("lin_dst", "lin"), ()))
    }


def kind_with(keys: set[str]) -> Kind | None:
    """The kind that has all these entries, and the fewest others."""
    fitting = (
        kind
        for kind in kinds().values()
        if "W" in kind.parameters
        and {kind.parameters["W"].stored_as}
        <= keys
        <= {each.stored_as for each in kind.parameters.values()}
    )
    return min(fitting, key=lambda kind: len(kind.parameters), default=None)


def layer_from(
    kind: Kind, entries: Mapping[str, Any], number: int, name: str, **options: Any
) -> Layer:
    """With no activation. Options that are not given are read off the shapes, or the default."""
    entries = dict(entries)
    if "nn.0.bias" in entries and "nn.2.weight" not in entries:
        entries["nn.2.bias"] = entries.pop("nn.0.bias")
    tables = {}
    for key, parameter in kind.parameters.items():
        if (values := entries.pop(parameter.stored_as, None)) is not None:
            values = np.atleast_2d(values[0] if values.ndim == 3 and len(values) == 1 else values)
            tables[key] = parameter_from(
                values if parameter.layout == "vector" else values.T,
                f"{name}.{parameter.stored_as}",
            )
    try:
        options = {
            **kind.options_from({key: table.shape for key, table in tables.items()}),
            **options,
        }
        layer = Layer(number, tables.pop("W"), tables.pop("b", None), "none", kind_name=kind.name)
    except KeyError:
        entries["?"] = None
    if entries:
        raise InputError(
            "{name} has other parameters than a plain {kind}, and cannot be represented.",
            name=name,
            kind=kind.pyg_class,
        )
    return replace(
        layer,
        options=tuple(sorted(options.items())),
        extras=tuple(Extra(*each) for each in tables.items()),
    )
