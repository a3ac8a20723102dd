"""The calls that a model made as a project, which must then give the model's own numbers."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Ints, dense, largest_cell
from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.engine.trace import Trace, TraceStopped
from gcn_viewer.core.layers import kinds
from gcn_viewer.core.messages import InputError, Note, phrase, tr
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.conversion import (
    edges_from_arrows,
    is_cheaper_transformed_first,
    parameter_from,
)
from gcn_viewer.core.model.difference import difference
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.core.model.layer import Layer, identity
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.checkpoints.state import layer_from
from gcn_viewer.formats.classes import as_array, with_classes

if TYPE_CHECKING:
    from gcn_viewer.formats.adapters.watching import Call

_MASKS = "train_mask", "val_mask", "test_mask"
_ROUNDING = {8: 1e-9, 4: 1e-4, 2: 5e-2}
"""By the bytes of a float: how far a layer may be off, as a share of its largest value."""


class Mismatch(InputError):
    """The model does not compute what its layers' settings say."""


@dataclass(frozen=True)
class Meaning:
    """What one call of a library's layer means."""

    layer: Layer
    """With any id, and no activation unless the module has one of its own."""
    edges: Edges | None = None
    graphs: Ints | None = None
    """Of a readout, each node's graph."""


def convolution(convention: Convention, weights: Any, bias: Any, inputs: int) -> Layer:
    """`weights` is (inputs, outputs), or None."""
    table = identity(inputs) if weights is None else parameter_from(weights, "W")
    row = None if bias is None else parameter_from(np.atleast_2d(bias), "b")
    return Layer(
        0, table, row, "none", convention, is_cheaper_transformed_first(table), weights is not None
    )


def is_linear(module: Any) -> bool:
    return is_a(module, "torch", "Linear") or is_a(module, "torch_geometric", "Linear")


def linear(made: Call) -> Meaning:
    entries = {name: array_of(getattr(made.module, name)) for name in ("weight", "bias")}
    present = {name: values for name, values in entries.items() if values is not None}
    return Meaning(layer_from(kinds()["linear"], present, 0, made.name))


def array_of(tensor: Any) -> Any:
    if tensor is None:
        return None
    tensor = tensor.detach().cpu()
    tensor = tensor.to_dense() if tensor.is_sparse or tensor.is_sparse_csr else tensor
    return (tensor.double() if tensor.is_floating_point() else tensor).numpy().copy()


def edges_of(sources: Any, targets: Any, weights: Any) -> Edges:
    return edges_from_arrows(array_of(sources), array_of(targets), array_of(weights))


def is_a(module: Any, library: str, name: str) -> bool:
    """Without importing the library, which whoever holds such a module has done."""
    return any(
        (kind.__module__.partition(".")[0], kind.__name__) == (library, name)
        for kind in type(module).__mro__
    )


def checked_project(
    watch: Callable[[], Sequence[Call]],
    read: Callable[[Call], Meaning],
    features: Any,
    given: Edges,
    *also_given: Edges,
) -> Project:
    """`also_given` are the same edges with other weights, among which the model may choose."""
    from gcn_viewer.formats.adapters.watching import LayerRaised

    try:
        calls = watch()
    except LayerRaised as raised:
        error = raised.__cause__
        assert error
        try:
            stop = forward(_project(raised.calls, read, features, given)).stop
        except (ValueError, IndexError):
            stop = None
        if stop is None:
            raise error from None
        raise TraceStopped(
            "The model raises in {name}. {cause}", name=raised.calls[-1].name, cause=stop.message
        ) from error
    project = _project(calls, read, features, given)
    if given.weighted and not project.edges.weighted:
        note = tr(
            "The graph has edge weights that did not reach the layers, so the project has none. "
            "If they should, pass them as edge_weight."
        )
        warnings.warn(note, Note, stacklevel=3)
    elif all(difference(project.edges, each) for each in (given, *also_given)):
        note = tr("The model changes the graph or its weights first. This is what its layers get.")
        warnings.warn(note, Note, stacklevel=3)
    trace = forward(project)
    for number, call in enumerate(calls, start=1):
        if (
            trace.stop
            and f"H{number}" not in trace
            and not np.isfinite(array_of(call.result)).all()
        ):
            warnings.warn(
                tr(
                    "The model gives NaN in {name}. {cause}",
                    name=call.name,
                    cause=trace.stop.message,
                ),
                Note,
                stacklevel=3,
            )
            break
        _compare(trace, number, call)
    return project


def _project(
    calls: Sequence[Call], read: Callable[[Call], Meaning], features: Any, given: Edges
) -> Project:
    meanings = [linear(call) if is_linear(call.module) else read(call) for call in calls]
    graphs = [
        (call.name, each.edges)
        for call, each in zip(calls, meanings, strict=True)
        if each.edges is not None
    ]
    for name, edges in graphs:
        if difference(edges, graphs[0][1]):
            raise InputError(
                "{name} gets other edges or edge weights than {first}, and a project has one "
                "graph.",
                name=name,
                first=graphs[0][0],
            )
    X, layers = array_of(features), []
    for number, (call, meaning) in enumerate(zip(calls, meanings, strict=True), start=1):
        own = meaning.layer.activation
        if "none" not in (own, call.activation) and not own == call.activation == "relu":
            raise InputError(
                "The model uses {name}, which GCN Viewer cannot represent.",
                name=tr("{name} on top of {other}", name=call.activation, other=own),
            )
        layers.append(
            replace(meaning.layer, id=number, activation=call.activation if own == "none" else own)
        )
    project = Project.from_arrays(csr_array((len(X), len(X))), X, [])
    numbers = next(
        (each.graphs for each in meanings if each.graphs is not None), project.nodes.graphs
    )
    edges = graphs[0][1] if graphs else given
    return replace(
        project, nodes=replace(project.nodes, graphs=numbers), edges=edges, layers=tuple(layers)
    )


def _compare(trace: Trace, number: int, call: Call) -> None:
    assert call.result is not None
    names = {"number": number, "name": call.name}
    if trace.stop and f"H{number}" not in trace:
        raise Mismatch(
            "Layer {number}, {name}, differs from the model, which goes on where we stop. {cause}",
            cause=trace.stop.message,
            **names,
        )
    ours, theirs = dense(trace[f"H{number}"]), array_of(call.result)
    if ours.shape != theirs.shape:
        raise Mismatch("Layer {number}, {name}, differs from the model in its shape.", **names)
    errors = np.nan_to_num(np.abs(ours - theirs), nan=np.inf, posinf=np.inf)
    scale = max(map(abs, (*trace.matrix(f"Z{number}").extent, *trace.matrix(f"H{number}").extent)))
    if errors.size and errors.max() > _ROUNDING[call.result.element_size()] * max(scale, 1e-3):
        row, column = largest_cell(errors)
        raise Mismatch(
            "Layer {number}, {name}, is the first that differs from the model. The largest error "
            "is {error:.3g}, at node {row}, column {column}. Has it been subclassed, or has it "
            "cached another graph?",
            error=errors.max(),
            row=row,
            column=column,
            **names,
        )


def with_stored_classes(project: Project, classes: Any, stored: Any) -> Project:
    """`stored` holds masks under the names that both libraries' data sets use."""
    if classes is None:
        return project
    classes, left_out = as_array(classes), phrase("The classes are left out. {cause}")
    try:
        if classes.dtype.kind == "f" and (classes >= max(project.widths[-1], 2)).any():
            raise InputError("They are floats, as the targets of a regression are.")
        project = with_classes(project, classes)
        left_out = phrase("The splits are left out. {cause}")
        return with_classes(project, classes, *(stored.get(name) for name in _MASKS))
    except InputError as error:
        warnings.warn(tr(left_out, cause=error), Note, stacklevel=3)
        return project
