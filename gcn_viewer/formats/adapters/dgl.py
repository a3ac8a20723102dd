"""A model made of DGL's GraphConv."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.adapters.calling import call, in_sequence, parameters_of, require_tensors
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

if TYPE_CHECKING:
    from gcn_viewer.formats.adapters.watching import Call

_GRAPH_NAMES = "g", "graph"


def from_dgl(model: Any, graph: Any, x: Any, edge_weight: Any = None) -> Project:
    """A GraphConv, a Sequential or a module that calls them, checked against its own output.

    The model is run once in evaluation mode. It and the graph are left as they were.
    """
    from gcn_viewer.formats.adapters.watching import Watcher

    def run(module: Any, features: Any) -> Any:
        if not (parameters := parameters_of(module)):
            return module()
        first, *rest = parameters
        if not rest:
            return module(graph if first.name in _GRAPH_NAMES else features)
        if rest[0].name in _GRAPH_NAMES:
            return call(module, features, graph, edge_weight)
        return call(module, graph, features, edge_weight)

    require_tensors(x=x, edge_weight=edge_weight)
    given = _edges(graph, edge_weight)
    watcher = Watcher(
        x, lambda module: is_linear(module) or is_a(module, "dgl", "GraphConv"), "feat"
    )
    watch = partial(watcher.calls_of, model, lambda features: in_sequence(model, features, run))
    with graph.local_scope():
        project = checked_project(watch, _read, x, given)
    return with_stored_classes(project, graph.ndata.get("label"), graph.ndata)


def _read(made: Call) -> Meaning:
    layer, arguments = made.module, made.arguments
    # GraphConv adds no loops: any that it gets are in the graph.
    convention = Convention.dgl(layer._norm, layer._allow_zero_in_degree, add_self_loop=False)
    weights = arguments.get("weight") if layer.weight is None else layer.weight
    edges = _edges(arguments.get("graph"), arguments.get("edge_weight"))
    width = arguments["feat"].shape[-1]
    return Meaning(convolution(convention, array_of(weights), array_of(layer.bias), width), edges)


def _edges(graph: Any, weights: Any) -> Edges:
    if not getattr(graph, "is_homogeneous", False) or graph.is_block:
        raise InputError(
            "The graph is a block or is heterogeneous, which GCN Viewer cannot represent."
        )
    sources, targets = graph.edges(order="eid")
    return edges_of(sources, targets, weights)
