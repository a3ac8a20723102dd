"""A model made of PyG's layers."""

from __future__ import annotations

import re
from copy import copy
from dataclasses import replace
from functools import partial
from inspect import Parameter
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

import numpy as np

from gcn_viewer.core.engine.library_code import TORCH_MODULES
from gcn_viewer.core.layers import kinds
from gcn_viewer.core.layers.kind import Kind
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.core.model.layer import ActivationName, Layer, identity
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.adapters.calling import (
    call,
    in_sequence,
    is_required,
    parameters_of,
    require_tensors,
    weight_parameter,
)
from gcn_viewer.formats.adapters.checking import (
    Meaning,
    array_of,
    checked_project,
    convolution,
    edges_of,
    is_a,
    is_linear,
    with_stored_classes,
)
from gcn_viewer.formats.checkpoints.state import layer_from, usual_names
from gcn_viewer.formats.classes import as_array

if TYPE_CHECKING:
    from gcn_viewer.formats.adapters.watching import Call

_ACTIVATION_OF = {text: name for name, text in TORCH_MODULES.items()}
_FEATURE_NAMES = "x", "h", "feat", "features", "inputs"


def from_pyg(
    model: Any, x: Any, edge_index: Any = None, edge_weight: Any = None, batch: Any = None
) -> Project:
    """A layer, a Sequential or a module that calls them, checked against its own output.

    The model is run once in evaluation mode, and left as it was. `batch` numbers each
    node's graph, for a model that pools them. A Data in place of `x` gives all of these, and
    the classes and masks too.
    """
    if edge_index is not None:
        from torch_geometric.data import Data

        data = Data(x, edge_index)
    elif getattr(x, "edge_index", None) is None or getattr(x, "x", None) is None:
        raise InputError("Pass x and an edge_index, or a Data that has both.")
    else:
        data = copy(x)
    if edge_weight is not None:
        data.edge_weight = data.edge_attr = edge_weight
    if batch is not None:
        data.batch = batch
    require_tensors(x=data.x, edge_weight=data.edge_weight, batch=data.batch)
    return _with_classes_of(data, _watched(model, data, must_weigh=edge_weight is not None))


def _watched(model: Any, data: Any, *, must_weigh: bool) -> Project:
    from gcn_viewer.formats.adapters.watching import Watcher

    attribute = _as_weights(data.edge_attr, data.edge_index)

    def weights_for(module: Any) -> Any:
        if not (taker := weight_parameter(module)):
            return data.edge_weight if must_weigh else None
        if taker.name == "edge_attr" and hasattr(data.edge_attr, "detach"):
            return data.edge_attr
        return attribute if data.edge_weight is None and is_required(taker) else data.edge_weight

    def run(module: Any, features: Any) -> Any:
        if not (parameters := parameters_of(module)):
            return module()
        (first, *rest), edge_index, edge_weight = parameters, data.edge_index, weights_for(module)
        if is_a(module, "torch_geometric", "MLP"):
            return module(features)
        if "batch" in [each.name for each in rest]:
            return call(module, features, edge_index, edge_weight, batch=data.batch)
        if not rest and is_linear(module):
            return module(features)
        if first.name == "edge_index":
            return call(module, edge_index, features, edge_weight)
        if first.kind is Parameter.VAR_POSITIONAL or (
            rest and (rest[0].default is Parameter.empty or rest[0].name == "edge_index")
        ):
            return call(module, features, edge_index, edge_weight)
        if first.name in _FEATURE_NAMES:
            return module(features)
        (given := copy(data)).x = features
        return module(given)

    watcher = Watcher(data.x, lambda each: is_linear(each) or _kind_of(each) is not None, "x")
    watch = partial(watcher.calls_of, model, lambda features: in_sequence(model, features, run))
    offered = [each.reshape(-1) for each in (data.edge_weight, attribute) if each is not None]
    given = (_edges(data.edge_index, weights) for weights in offered or [None])
    return checked_project(watch, _read, data.x, *given)


def _as_weights(attribute: Any, index: Any) -> Any:
    """None unless it is one finite number for each edge."""
    if hasattr(attribute, "detach") and attribute.numel() == len(attribute) == index.shape[-1]:
        return attribute.reshape(-1) if attribute.isfinite().all() else None
    return None


def _with_classes_of(data: Any, project: Project) -> Project:
    stored = data.to_dict()
    classes = stored.get("y")
    if (
        project.has_readout
        and classes is not None
        and len(classes) == len(project.nodes.graph_numbers)
    ):
        classes = as_array(classes)[project.nodes.graphs]
    return with_stored_classes(project, classes, stored)


def _kind_of(module: Any) -> Kind | None:
    return next(
        (kind for kind in kinds().values() if is_a(module, "torch_geometric", kind.pyg_class)), None
    )


def _read(made: Call) -> Meaning:
    if (kind := _kind_of(made.module)) is None:
        return _pooling(made)
    if kind.name == "gcn":
        return _convolution(made)
    module = made.module
    if not isinstance(module.aggr, str) or (
        "aggr" not in kind.options and module.aggr not in ("add", "sum")
    ):
        raise _unknown_aggregation(made)
    entries = usual_names({name: array_of(each) for name, each in module.state_dict().items()})
    options = {name: getattr(module, name) for name in kind.options if hasattr(module, name)}
    options |= {"aggr": "sum"} if options.get("aggr") == "add" else {}
    last: ActivationName = "none"
    if hasattr(module, "nn"):
        inner, last = _activations_of(module.nn, made.name)
        options |= {"activation": inner, "train_eps": module.eps.requires_grad}
    plain = {name: type(kind.options[name].default)(value) for name, value in options.items()}
    layer = replace(layer_from(kind, entries, 0, made.name, **plain), activation=last)
    ends = _edges(made.arguments.get("edge_index"), None)
    if module.flow == "target_to_source":
        ends = replace(ends, sources=ends.targets, targets=ends.sources) if ends.directed else ends
    return Meaning(layer, ends)


def _activations_of(mlp: Any, name: str) -> tuple[ActivationName, ActivationName]:
    """The one after an MLP's first Linear layer, and the one after its last."""
    found: list[ActivationName] = []
    for part in _parts_of(mlp):
        if is_linear(part):
            found.append("none")
        elif found[-1:] == ["none"] and (known := _ACTIVATION_OF.get(_written(part))):
            found[-1] = known
        elif type(part).__name__ not in ("Dropout", "Identity"):
            raise InputError(
                "The model uses {name}, which GCN Viewer cannot represent.", name=f"{name}: {part}"
            )
    return (found[0], found[-1]) if found else ("none", "none")


def _parts_of(mlp: Any) -> list[Any]:
    """Its modules in the order in which they act."""
    if not is_a(mlp, "torch_geometric", "MLP"):
        return [mlp] if is_linear(mlp) else [*mlp.children()]
    parts = []
    for linear, norm in zip_longest(mlp.lins, mlp.norms):
        parts += [linear] if norm is None else [linear, norm, mlp.act]
    return [part for part in parts if part is not None]


def _written(module: Any) -> str:
    """As TORCH_MODULES has it, if its settings are the usual ones."""
    settings = re.sub(r"(, )?inplace=True|negative_slope=0.01\b|alpha=1.0\b", "", repr(module))
    return f"nn.{settings}".replace("dim=-1", "dim=1")


def _pooling(made: Call) -> Meaning:
    nodes, width = made.arguments["x"].shape
    batch = made.arguments["batch"]
    aggr = made.name.split("_")[1].replace("add", "sum")
    layer = Layer(
        0,
        identity(width),
        None,
        "none",
        has_weights=False,
        kind_name="readout",
        options=(("aggr", aggr),),
    )
    return Meaning(layer, graphs=np.zeros(nodes, np.int64) if batch is None else array_of(batch))


def _unknown_aggregation(made: Call) -> InputError:
    return InputError(
        "{name} has aggr={aggr!r}, which GCN Viewer cannot represent.",
        name=made.name,
        aggr=made.module.aggr,
    )


def _convolution(made: Call) -> Meaning:
    layer, index = made.module, made.arguments.get("edge_index")
    if layer.aggr not in ("add", "sum"):
        raise _unknown_aggregation(made)
    convention = Convention.pyg(
        layer.improved, layer.add_self_loops and layer.normalize, layer.normalize, layer.flow
    )
    if _is_sparse(index):  # Given a sparse matrix, PyG adds to the loops that are there.
        convention = replace(convention, old_loops="add")
    edges = _edges(index, made.arguments.get("edge_weight"))
    return Meaning(
        convolution(convention, array_of(layer.lin.weight).T, array_of(layer.bias), 0), edges
    )


def _edges(index: Any, weights: Any) -> Edges:
    if not hasattr(index, "is_sparse_csr"):
        raise InputError(
            "The edges are a {kind}, which GCN Viewer cannot represent. Pass an edge_index.",
            kind=type(index).__name__,
        )
    if not _is_sparse(index):
        if index.dim() != 2 or len(index) != 2 or index.is_floating_point():
            raise InputError("An edge_index is two rows of node numbers, counted from 0.")
        return edges_of(index[0], index[1], weights)
    cells = index.to_sparse_coo().coalesce()
    targets, sources = cells.indices()
    return edges_of(sources, targets, cells.values())


def _is_sparse(index: Any) -> bool:
    return bool(getattr(index, "is_sparse", False) or getattr(index, "is_sparse_csr", False))
