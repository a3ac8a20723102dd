"""A state dict as layers. Its keys say which library saved it, and so how W is laid out."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from gcn_viewer.core.layers import kinds
from gcn_viewer.core.layers.kind import Kind
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError, Message, some_of
from gcn_viewer.core.model.convention import LIBRARY_TITLES, Library, preset
from gcn_viewer.core.model.conversion import is_cheaper_transformed_first, parameter_from
from gcn_viewer.core.model.layer import ActivationName, Layer, identity
from gcn_viewer.formats.checkpoints.state import kind_with, layer_from, usual_names
from gcn_viewer.formats.reading.source import NO, YES, Reading


@dataclass(frozen=True)
class _Layout:
    libraries: tuple[Library, ...]
    is_transposed: bool = False


_LAYOUTS = {
    "lin.weight": _Layout(("pyg",), is_transposed=True),
    "weight": _Layout(("dgl", "pygcn")),
    "weights_0": _Layout(("paper",)),  # Kipf's own code.
    "kernel": _Layout(("paper",)),  # Spektral.
}
_KEY = re.compile(
    r"(?:(?P<layer>.*?)[./])??(?P<part>lin\.weight|weight|weights_0|kernel|bias)(?::0)?"
)
_LINEAR = re.compile(r"(lins?|linear|fc)\.?\d+")
_LINEAR_INSIDE = re.compile(r"\.(linear|fc|dense|proj\w*)$")
_OTHER_KINDS = {
    "lin_rel": "PyG's GraphConv", "attn_l": "DGL's GATConv", "fc_neigh": "DGL's SAGEConv",
    "apply_func": "DGL's GINConv", "lins": "ChebConv", "running_mean": "BatchNorm",
    "lin.bias": "Linear/SGConv", "att": "GATv2Conv",
}  # fmt: skip


def is_checkpoint(tables: Mapping[str, Any], suffix: str) -> bool:
    if set(tables) == {"weight"}:
        return suffix in (".pt", ".pth", ".safetensors")
    found = [match for name in tables if (match := _KEY.fullmatch(name))]
    return any(match["layer"] or match["part"] not in ("weight", "bias") for match in found) or set(
        tables
    ) == {"weight", "bias"}


def read_layers(tables: Mapping[str, Any], reading: Reading) -> tuple[Layer, ...]:
    """With the library's defaults, ReLU between the layers and none after the last."""
    if modules := _pyg_modules(usual_names(tables)):
        return _mixed_layers(modules, reading)
    parts = _parts_by_layer(tables)
    keys = {key for layer in parts.values() for key in layer} - {"bias"} or {"weight"}
    # PyG's convolutions have no bare weight, and DGL's no lin.
    if len(keys) > 1 or ("" in parts and len(parts) > 1):
        odd = [name or "lin" for name, layer in parts.items() if "weight" in layer or not name]
        raise InputError(
            "{names} does not fit the keys of the other layers.",
            names=some_of(odd or [*parts]),
        )
    check_limits(layers=len(parts))
    (key,) = keys
    layout = _layout(key, parts)
    convention = preset(_library(layout, reading))
    is_transposed = _is_transposed(
        layout, [own[key].shape for own in parts.values() if key in own], reading
    )
    layers: list[Layer] = []
    for number, (name, own) in enumerate(parts.items(), start=1):
        bias = parameter_from(np.atleast_2d(own["bias"]), f"{name}.bias") if "bias" in own else None
        weights = (
            parameter_from(own[key].T if is_transposed else own[key], f"{name}.{key}")
            if key in own
            else identity(own["bias"].size)
        )
        activation: ActivationName = "relu" if number < len(parts) else "none"
        layers.append(
            Layer(
                number,
                weights,
                bias,
                activation,
                convention,
                is_cheaper_transformed_first(weights),
                key in own,
            )
        )
    return _chained(dict(zip(parts, layers, strict=True)), reading)


def _pyg_modules(tables: Mapping[str, Any]) -> dict[str, tuple[Kind, dict[str, Any]]]:
    """Each module's kind and entries, if all are of PyG's kinds and not all are GCN."""
    modules = defaultdict[str, dict[str, Any]](dict)
    for name, (module, key) in _places(tables).items():
        modules[module][key] = tables[name]
    found = {name: (kind, own) for name, own in modules.items() if (kind := kind_with(set(own)))}
    names = {kind.name for kind, _ in found.values()}
    is_flat = any(own[kind.parameters["W"].stored_as].ndim != 2 for kind, own in found.values())
    # DGL's convolutions have the keys of Linear, and only their names tell them apart.
    may_be_dgl = names == {"linear"} and not all(map(_LINEAR.fullmatch, found))
    if len(found) < len(modules) or names == {"gcn"} or may_be_dgl or is_flat:
        return {}
    # Numbers that count through all modules say more than the order of a .safetensors file.
    numbers = {name: int(end[0]) for name in found if (end := re.search(r"\d{1,9}$", name))}
    is_counted = sorted(set(numbers.values())) == sorted(numbers.values()) and len(numbers) == len(
        found
    )
    return {
        name: found[name]
        for name in (sorted(found, key=numbers.__getitem__) if is_counted else found)
    }


def _places(names: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Each entry's module, and its key within that."""
    keys = {each.stored_as for kind in kinds().values() for each in kind.parameters.values()}

    def split(name: str, among: Iterable[str]) -> tuple[str, str]:
        key = max((key for key in among if f".{name}".endswith(f".{key}")), key=len, default=name)
        return name.removesuffix(key).rstrip("."), key

    places = {name: split(name, keys) for name in names}
    # What holds other layers is a model, so its lin.weight is a Linear layer and no GCNConv.
    paths = [module.split(".") for module, key in places.values() if module and key != "bias"]
    models = {".".join(path[:depth]) for path in paths for depth in range(len(path))}
    return {
        name: split(name, ["weight", "bias"]) if place[0] in models else place
        for name, place in places.items()
    }


def _mixed_layers(
    modules: Mapping[str, tuple[Kind, dict[str, Any]]], reading: Reading
) -> tuple[Layer, ...]:
    check_limits(layers=len(modules))
    convention, layers = preset(_library(_LAYOUTS["lin.weight"], reading)), {}
    for number, (name, (kind, entries)) in enumerate(modules.items(), start=1):
        layer = layer_from(kind, entries, number, name)
        layers[name] = replace(
            layer,
            activation="relu" if number < len(modules) else "none",
            convention=convention,
            transform_first=is_cheaper_transformed_first(layer.weights),
        )
    reading.note(
        Message("A readout leaves no trace in a checkpoint. If the model has one, add it.")
    )
    return _chained(layers, reading)


def _chained(layers: Mapping[str, Layer], reading: Reading) -> tuple[Layer, ...]:
    for (before, first), (name, second) in pairwise(layers.items()):
        if second.inputs != first.outputs:
            raise InputError(
                "{name} takes {inputs} features, but {before} before it gives {outputs}. "
                "Layers go in stored order, and in .safetensors in the order of their names.",
                name=name,
                inputs=second.inputs,
                before=before,
                outputs=first.outputs,
            )
    reading.note(
        Message(
            "A checkpoint records neither activations, nor layer options, nor how the features "
            "were scaled. Assumed, unless given: the defaults of {library}, ReLU between the "
            "layers, none after the last, and features as they are.",
            library=LIBRARY_TITLES[next(iter(layers.values())).convention.library],
        )
    )
    return tuple(layers.values())


def _parts_by_layer(tables: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    for name in tables:
        kind = next(
            (kind for part, kind in _OTHER_KINDS.items() if f".{part}." in f".{name}."), None
        )
        if kind:
            raise InputError(
                "“{name}” belongs to {kind}, which cannot be represented.", name=name, kind=kind
            )
    parts: dict[str, dict[str, Any]] = {}
    for name, values in tables.items():
        if (found := _KEY.fullmatch(name)) is None:
            raise InputError("“{name}” is no parameter of a graph convolution.", name=name)
        if found["part"] != "bias" and values.ndim != 2:
            raise InputError(
                "“{name}” is no matrix, so its layer is no graph convolution. "
                "Is it a norm or a PReLU?",
                name=name,
            )
        parts.setdefault(found["layer"] or "", {})[found["part"]] = values
    return parts


def _layout(key: str, names: Iterable[str]) -> _Layout:
    is_home_made = key == "weight" and all(_LINEAR_INSIDE.search(name) for name in names)
    return _Layout(("paper", "pygcn"), is_transposed=True) if is_home_made else _LAYOUTS[key]


def _is_transposed(layout: _Layout, shapes: list[tuple[int, int]], reading: Reading) -> bool:
    """As the keys say, unless the shapes chain only the other way."""
    plain, transposed = (
        all(one[1 - way] == other[way] for one, other in pairwise(shapes)) for way in (0, 1)
    )
    by_keys = layout.is_transposed
    assumed = transposed if plain != transposed and len(layout.libraries) > 1 else by_keys
    options = {NO: Message("inputs"), YES: Message("outputs, as PyTorch stores them")}
    title, sure = Message("Rows of the weights"), assumed == by_keys
    return reading.choose("transpose", title, options, YES if assumed else NO, sure=sure) == YES


def _library(layout: _Layout, reading: Reading) -> str:
    sole = layout.libraries[0] if len(layout.libraries) == 1 else None
    is_open = sole is None and reading.answer("convention") is None
    options: dict[str, Message] = {
        name: title
        for name, title in LIBRARY_TITLES.items()
        if not is_open or name in layout.libraries
    }
    reason = (
        Message("These keys fit several libraries.")
        if sole is None
        else Message("The keys say so.")
    )
    return reading.choose("convention", Message("Convention"), options, sole, reason)
