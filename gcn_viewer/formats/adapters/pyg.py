"""A model made of PyG's GCNConv."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from inspect import Parameter
from typing import TYPE_CHECKING, Any

from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.adapters.calling import call, in_sequence, parameters_of, require_tensors
from gcn_viewer.formats.adapters.checking import Reading, array_of, checked_project, edges_of, is_a

if TYPE_CHECKING:
    from gcn_viewer.formats.adapters.watching import Call

_FEATURE_NAMES = "x", "h", "feat", "features", "inputs"


def from_pyg(model: Any, x: Any, edge_index: Any, edge_weight: Any = None) -> Project:
    """A GCNConv, a Sequential or a module that calls them, checked against its own output.

    The model is run once in evaluation mode, and left as it was.
    """
    from gcn_viewer.formats.adapters.watching import Watcher

    require_tensors(x=x, edge_weight=edge_weight)

    def run(module: Any, features: Any) -> Any:
        if not (parameters := parameters_of(module)):
            return module()
        first, *rest = parameters
        if first.name == "edge_index":
            return call(module, edge_index, features, edge_weight)
        if first.kind is Parameter.VAR_POSITIONAL or (
            rest and (rest[0].default is Parameter.empty or rest[0].name == "edge_index")
        ):
            return call(module, features, edge_index, edge_weight)
        if first.name in _FEATURE_NAMES:
            return module(features)
        from torch_geometric.data import Data

        return module(Data(features, edge_index, edge_attr=edge_weight, edge_weight=edge_weight))

    watcher = Watcher(x, partial(is_a, library="torch_geometric", name="GCNConv"), "x")
    watch = partial(watcher.calls_of, model, lambda features: in_sequence(model, features, run))
    return checked_project(watch, _read, x, _edges(edge_index, edge_weight))


def _read(made: Call) -> Reading:
    layer, index = made.module, made.arguments.get("edge_index")
    if layer.aggr not in ("add", "sum"):
        raise InputError(
            "{name} has aggr={aggr!r}, which GCN Viewer cannot represent.",
            name=made.name,
            aggr=layer.aggr,
        )
    convention = Convention.pyg(
        layer.improved, layer.add_self_loops and layer.normalize, layer.normalize, layer.flow
    )
    if _is_sparse(index):  # Given a sparse matrix, PyG adds to the loops that are there.
        convention = replace(convention, old_loops="add")
    edges = _edges(index, made.arguments.get("edge_weight"))
    return Reading(edges, convention, array_of(layer.lin.weight).T, array_of(layer.bias))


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
