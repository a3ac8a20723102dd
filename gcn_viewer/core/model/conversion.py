"""Copies the caller's arrays and graphs into the model's own values, checking them on the way."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from scipy import sparse

from gcn_viewer.core.arrays import (
    WIDE,
    Array,
    Floats,
    Ints,
    compact,
    dense,
    first_non_finite,
    is_symmetric,
    shape_text,
)
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError, Note, some_of, tr
from gcn_viewer.core.model.graph import Edges, Nodes
from gcn_viewer.core.model.table import ROWS, Table

if TYPE_CHECKING:
    import networkx as nx

_Setting = TypeVar("_Setting")


def matrix_from(given: Any, name: str) -> Array:
    """A finite float64 copy of anything that looks like a matrix."""
    try:
        source: Any = given if sparse.issparse(given) else np.asarray(given)
    except ValueError:
        raise InputError("The rows of {name} differ in length.", name=name) from None
    if np.ma.is_masked(given):
        raise InputError("{name} has masked cells. Fill them first.", name=name)
    if source.dtype == object and all(isinstance(item, Real | np.bool_) for item in source.flat):
        source = source.astype(np.float64)  # Fractions, or a data frame of mixed columns.
    if source.dtype.kind not in "biuf":
        raise InputError("{name} must hold real numbers, not {kind}.", name=name, kind=source.dtype)
    if source.ndim != 2:
        raise InputError(
            "{name} must have rows and columns, but its shape is {shape}.",
            name=name,
            shape=source.shape,
        )
    check_limits(values=source.size, nodes=source.shape[0], width=source.shape[1])
    matrix: Array
    if isinstance(source, np.ndarray):
        matrix = np.array(source, dtype=np.float64, order="C")
    else:
        matrix = sparse.csr_array(source.astype(np.float64), copy=True)
        matrix.sum_duplicates()
    if (cell := first_non_finite(matrix)) is not None:
        raise InputError(
            "{name}[{row}, {column}] is not a finite number.",
            name=name,
            row=cell[0],
            column=cell[1],
        )
    return matrix


def features_from(given: Any) -> Table:
    return Table(compact(matrix_from(given, "X")))


def features_of_nodes(given: Any, nodes: Nodes) -> tuple[Table, tuple[str, ...]]:
    """The features and their names. The rows of a data frame go to the nodes that they name."""
    table = features_from(given)
    if not _is_data_frame(given):
        return table, ("",) * table.shape[1]
    rows = {str(label): row for row, label in enumerate(given.index)}
    if rows.keys() == set(nodes.labels) and len(rows) == table.shape[0]:
        table = table.take(np.array([rows[label] for label in nodes.labels], dtype=np.int64), ROWS)
    elif any(nodes.names) and any(names_from(given.index)):
        odd = sorted(rows.keys() ^ set(nodes.labels)) or [tr("a repeated label")]
        raise InputError("The rows of X and the nodes of A differ in {names}.", names=some_of(odd))
    return table, names_from(given.columns)


def names_from(labels: Iterable[Any]) -> tuple[str, ...]:
    """Distinct names, left automatic where a label is its own position."""
    # File names can bring lone surrogates, which no file could hold.
    names = [str(label).encode(errors="replace").decode() for label in labels]
    if len(set(names)) < len(names):
        names = distinct(names)
    return tuple("" if name == str(place) else name for place, name in enumerate(names))


def distinct(names: Iterable[str]) -> list[str]:
    """A name that comes again gets a prime."""
    seen: dict[str, None] = {}
    for name in names:
        while name in seen:
            name += "′"
        seen[name] = None
    return list(seen)


def _is_data_frame(given: Any) -> bool:
    return hasattr(given, "columns") and hasattr(given, "index")


def parameter_from(given: Any, name: str) -> Table:
    matrix = matrix_from(given, name)
    check_limits(values=matrix.shape[0] * matrix.shape[1])
    return Table(dense(matrix))


def is_cheaper_transformed_first(weights: Table) -> bool:
    inputs, outputs = weights.shape
    return inputs >= WIDE and inputs > outputs


def per_layer(settings: Sequence[_Setting], layers: int, name: str) -> Sequence[_Setting]:
    if len(settings) != layers:
        raise InputError(
            "“{name}” needs one entry per layer: {layers}, not {given}.",
            name=name,
            layers=layers,
            given=len(settings),
        )
    return settings


def graph_from(given: Any) -> tuple[Nodes, Edges]:
    # Whoever holds a networkx graph has imported networkx, so nobody else pays for the import.
    networkx = sys.modules.get("networkx")
    if _is_data_frame(given):
        if set(given.columns) == set(given.index):
            given = given[given.index]
        nodes, edges = _graph_from_adjacency(matrix_from(given, "A"))
        return replace(nodes, names=names_from(given.index)), edges
    if networkx is None or not isinstance(given, networkx.Graph):
        return _graph_from_adjacency(matrix_from(given, "A"))
    nodes, edges = graph_from_networkx(given)
    if edges.weighted:
        note = tr("The graph's “weight” attributes count as edge weights.")
        warnings.warn(note, Note, stacklevel=3)
    return nodes, edges


def graph_from_networkx(graph: nx.Graph[Any]) -> tuple[Nodes, Edges]:
    check_limits(nodes=len(graph), edges=graph.number_of_edges())
    rows = {node: row for row, node in enumerate(graph)}
    listed: list[tuple[Any, Any, Any]] = list(graph.edges(data="weight"))
    ends = np.array([(rows[source], rows[target]) for source, target, _ in listed], dtype=np.int64)
    weights = None
    if any(weight is not None for *_, weight in listed):
        column = [[1.0 if weight is None else weight] for *_, weight in listed]
        weights = dense(matrix_from(column, "weight"))
    edges = Edges.listed(ends.reshape(-1, 2), weights, directed=graph.is_directed())
    return replace(Nodes.numbered(len(graph)), names=names_from(graph)), edges


def edges_from_arrows(sources: Ints, targets: Ints, weights: Floats | None) -> Edges:
    """A library's edge list, which is undirected if every arrow has its exact opposite."""
    if weights is not None:
        if weights.size != len(sources):
            raise InputError("The edge weights must be one number for each edge.")
        weights = dense(matrix_from(weights.reshape(-1, 1), "edge_weight"))[:, 0]
    arrows = np.column_stack(
        [sources, targets, np.ones(len(sources)) if weights is None else weights]
    )
    there, back = (rows[np.lexsort(rows.T)] for rows in (arrows, arrows[:, [1, 0, 2]]))
    directed = not np.array_equal(there, back)
    kept = directed | (sources <= targets)
    ends = np.column_stack([sources, targets])[kept]
    return Edges.listed(ends, None if weights is None else weights[kept], directed=directed)


def _graph_from_adjacency(matrix: Array) -> tuple[Nodes, Edges]:
    if matrix.shape[0] != matrix.shape[1]:
        raise InputError("A must be square, but it is {shape}.", shape=shape_text(matrix.shape))
    adjacency = sparse.csr_array(matrix)
    adjacency.eliminate_zeros()
    directed = not is_symmetric(adjacency)
    listed = adjacency.tocoo() if directed else sparse.triu(adjacency, format="coo")
    check_limits(edges=listed.nnz)
    weights = listed.data if np.any(listed.data != 1) else None
    edges = Edges.listed(np.column_stack(listed.coords), weights, directed=directed)
    return Nodes.numbered(matrix.shape[0]), edges
