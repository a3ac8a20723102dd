"""A state dict as layers. Its keys say which library saved it, and so how W is laid out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError, Message, some_of
from gcn_viewer.core.model.convention import LIBRARY_TITLES, Library, preset
from gcn_viewer.core.model.conversion import is_cheaper_transformed_first, parameter_from
from gcn_viewer.core.model.layer import ActivationName, Layer, identity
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
_LINEAR_INSIDE = re.compile(r"\.(linear|fc|dense|proj\w*)$")
_OTHER_KINDS = {
    "lin_l": "SAGEConv", "lin_rel": "PyG's GraphConv", "att_src": "GATConv", "attn_l": "GATConv",
    "fc_neigh": "SAGEConv", "eps": "GINConv", "lins": "ChebConv", "running_mean": "BatchNorm",
    "lin.bias": "Linear/SGConv",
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
    parts = _parts_by_layer(tables)
    keys = {key for layer in parts.values() for key in layer} - {"bias"} or {"weight"}
    # PyG's convolutions have no bare weight, and DGL's no lin.
    if len(keys) > 1 or ("" in parts and len(parts) > 1):
        odd = [name or "lin" for name, layer in parts.items() if "weight" in layer or not name]
        raise InputError(
            "{names} is not a graph convolution like the others: "
            "a Linear layer cannot be represented.",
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
        if layers and weights.shape[0] != layers[-1].outputs:
            raise InputError(
                "{name} takes {inputs} features, but {before} before it gives {outputs}. "
                "Layers go in stored order, and in .safetensors in the order of their names.",
                name=name,
                inputs=weights.shape[0],
                before=[*parts][number - 2],
                outputs=layers[-1].outputs,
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
    reading.note(
        Message(
            "A checkpoint records neither activations, nor layer options, nor how the features "
            "were "
            "scaled. Assumed, unless given: the defaults of {library}, ReLU between the layers, "
            "none "
            "after the last, and features as they are.",
            library=LIBRARY_TITLES[convention.library],
        )
    )
    return tuple(layers)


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
