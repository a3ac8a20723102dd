"""Nodes and edges. Both have ids that survive edits, while their positions in the arrays shift."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Floats, Ints, Sparse, dense, frozen, grouped, runs
from gcn_viewer.core.model.table import ROWS, Table

NO_CLASS = -1
UNUSED, TRAIN, VALIDATION, TEST = range(4)
SPLITS = "", "train", "validation", "test"


class Targets(NamedTuple):
    rows: Ints
    classes: Ints


@dataclass(frozen=True, eq=False)
class Nodes:
    ids: Ints
    names: tuple[str, ...]
    """What the user typed; an empty name stands for the node's row number."""
    classes: Ints
    splits: Ints
    graphs: Ints
    """The number of the graph that each belongs to, for a readout."""
    class_names: tuple[str, ...] = ()
    first_number: int = 0

    def __post_init__(self) -> None:
        for array in (self.ids, self.classes, self.splits, self.graphs):
            frozen(array)

    @classmethod
    def numbered(cls, count: int) -> Nodes:
        zeros = np.zeros(count, dtype=np.int64)
        return cls(np.arange(count), ("",) * count, zeros + NO_CLASS, zeros, zeros)

    def take(self, rows: Ints) -> Nodes:
        names = tuple(self.names[row] for row in rows.tolist())
        arrays = {
            name: getattr(self, name)[rows] for name in ("ids", "classes", "splits", "graphs")
        }
        return replace(self, names=names, **arrays)

    def with_more(self, count: int) -> Nodes:
        """They have no class and no split, and belong to the last graph."""
        return replace(
            self,
            ids=np.append(self.ids, fresh_ids(self.ids, count)),
            names=self.names + ("",) * count,
            classes=np.append(self.classes, np.full(count, NO_CLASS)),
            splits=np.append(self.splits, np.full(count, UNUSED)),
            graphs=np.append(self.graphs, np.full(count, self.graphs.max(initial=0))),
        )

    def targets(self, split: int, *, of_graphs: bool) -> Targets:
        """The rows of a split that have a class. Any one of its nodes can speak for a graph."""
        rows = np.flatnonzero((self.classes != NO_CLASS) & (self.splits == split))
        if of_graphs:
            rows = rows[np.unique(self.graphs[rows], return_index=True)[1]]
        places = self.graph_numbers.searchsorted(self.graphs[rows]) if of_graphs else rows
        return Targets(places, self.classes[rows])

    def dissenters(self) -> Ints:
        """Marked nodes whose class or split is not that of the first such node in their graph."""
        rows = np.flatnonzero((self.classes != NO_CLASS) & (self.splits != UNUSED))
        first, groups = grouped(self.graphs[rows])
        others = rows[first[groups]]
        marks = np.column_stack([self.classes, self.splits])
        return np.asarray(rows[(marks[rows] != marks[others]).any(axis=1)])

    @cached_property
    def graph_numbers(self) -> Ints:
        return np.unique(self.graphs)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return labels_for(self.names, "", self.first_number)


@dataclass(frozen=True, eq=False)
class Edges:
    """Edges in the order given, with duplicates, loops and zero weights: only A adds them up.

    An undirected edge is listed once. Sources and targets are row numbers.
    """

    ids: Ints
    sources: Ints
    targets: Ints
    weights: Table
    directed: bool
    weighted: bool
    """Whether weights were given at all, which is not always the same as weights of 1."""

    def __post_init__(self) -> None:
        for array in (self.ids, self.sources, self.targets):
            frozen(array)

    @classmethod
    def listed(cls, ends: Ints, weights: Floats | None = None, *, directed: bool = False) -> Edges:
        """Edges from an (edges, 2) array of row numbers."""
        column = np.ones(len(ends)) if weights is None else weights
        return cls(
            ids=np.arange(len(ends)),
            sources=ends[:, 0].astype(np.int64),
            targets=ends[:, 1].astype(np.int64),
            weights=Table(column.reshape(-1, 1)),
            directed=directed,
            weighted=weights is not None,
        )

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def weight_values(self) -> Floats:
        return dense(self.weights.values)[:, 0]

    @cached_property
    def has_loops(self) -> bool:
        return bool((self.sources == self.targets).any())

    def arrows(self) -> tuple[Ints, Ints, Floats]:
        """Sources, targets and weights as a library takes them: an undirected edge twice."""
        back = np.flatnonzero((self.sources != self.targets) & (not self.directed))
        return (
            np.concatenate([self.sources, self.targets[back]]),
            np.concatenate([self.targets, self.sources[back]]),
            np.concatenate([self.weight_values, self.weight_values[back]]),
        )

    def between(self, source: int, target: int) -> Ints:
        """The edges that add up to A[source][target]."""
        near = min(self.touching(source), self.touching(target), key=len)
        sources, targets = self.sources[near], self.targets[near]
        found = (sources == source) & (targets == target)
        if not self.directed:
            found |= (sources == target) & (targets == source)
        return near.compress(found)

    def touching(self, node: int) -> Ints:
        """The edges with an end at this node, ascending."""
        starts, edges = self.incidence
        return edges[starts[node] : starts[node + 1]] if node + 1 < len(starts) else edges[:0]

    def counts(self, size: int) -> Ints:
        """How many edges each node has."""
        counts = np.diff(self.incidence[0])[:size]
        return np.pad(counts, (0, size - len(counts))).astype(np.int64)

    def around(self, nodes: Ints) -> Ints:
        """The edges with an end at any of these nodes; twice if they have two."""
        starts, edges = self.incidence
        first, last = (starts.take(each, mode="clip") for each in (nodes, nodes + 1))
        return edges.take(runs(first, last - first))

    @cached_property
    def incidence(self) -> tuple[Ints, Ints]:
        """The edges of node i are `edges[starts[i] : starts[i + 1]]`."""
        ends = np.column_stack([self.sources, self.targets]).ravel()
        cells = np.ones(len(ends), dtype=bool), ends, np.arange(0, len(ends) + 1, 2)
        by_node = csr_array(cells, shape=(len(self), int(ends.max(initial=0)) + 1)).tocsc()
        by_node.sum_duplicates()  # A loop has both of its ends at one node.
        return by_node.indptr.astype(np.int64), by_node.indices.astype(np.int64)

    def take(self, indices: Ints) -> Edges:
        return Edges(
            self.ids[indices],
            self.sources[indices],
            self.targets[indices],
            self.weights.take(indices, ROWS),
            self.directed,
            self.weighted,
        )

    def adjacency(self, size: int) -> Sparse:
        """A[i][j] is the summed weight of the edges i → j. An undirected loop counts once."""
        rows, columns = self.sources.astype(np.int32), self.targets.astype(np.int32)
        if not self.directed:
            # Summed in one half and then mirrored, so that the halves agree to the last bit.
            rows, columns = np.minimum(rows, columns), np.maximum(rows, columns)
        matrix = csr_array((self.weight_values, (rows, columns)), shape=(size, size))
        if self.directed:
            return matrix
        lower = matrix.T.tocsr()
        if self.has_loops:
            lower.data[lower.indices == np.repeat(np.arange(size), np.diff(lower.indptr))] = 0
        return matrix + lower


def labels_for(names: tuple[str, ...], prefix: str, first: int = 0) -> tuple[str, ...]:
    """Typed names as they are, and numbers for the rest, primed where a name has taken one."""
    if not any(names):
        return tuple([f"{prefix}{index}" for index in range(first, first + len(names))])
    taken = set(names)

    def automatic(index: int) -> str:
        label = f"{prefix}{index + first}"
        while label in taken:
            label += "′"
        return label

    return tuple(name or automatic(index) for index, name in enumerate(names))


def fresh_ids(ids: Ints, count: int) -> Ints:
    return np.arange(count) + int(ids.max(initial=-1)) + 1


def indices_of(ids: Ints, wanted: Collection[int]) -> Ints:
    """Where the wanted ids stand now, ascending. Ids that are gone are passed over."""
    if len(wanted) == 1:
        return np.flatnonzero(ids == next(iter(wanted)))
    return np.flatnonzero(np.isin(ids, list(wanted))) if wanted else np.arange(0)
