"""Nodes and edges. Both have ids that survive edits, while their positions in the arrays shift."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Floats, Ints, Sparse, dense, frozen
from gcn_viewer.core.model.table import ROWS, Table

NO_CLASS = -1


@dataclass(frozen=True, eq=False)
class Nodes:
    ids: Ints
    names: tuple[str, ...]
    """What the user typed; an empty name stands for the node's row number."""
    classes: Ints
    class_names: tuple[str, ...] = ()
    first_number: int = 0

    def __post_init__(self) -> None:
        frozen(self.ids)
        frozen(self.classes)

    @classmethod
    def numbered(cls, count: int) -> Nodes:
        return cls(np.arange(count), ("",) * count, np.full(count, NO_CLASS))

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
        found = (self.sources == source) & (self.targets == target)
        if not self.directed:
            found |= (self.sources == target) & (self.targets == source)
        return np.flatnonzero(found)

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
        rows, columns = self.sources, self.targets
        if not self.directed:
            # Summed in one half and then mirrored, so that the halves agree to the last bit.
            rows, columns = np.minimum(rows, columns), np.maximum(rows, columns)
        matrix = csr_array((self.weight_values, (rows, columns)), shape=(size, size))
        if self.directed:
            return matrix
        lower = matrix.T.tocsr()
        lower.data[lower.indices == np.repeat(np.arange(size), np.diff(lower.indptr))] = 0
        return csr_array(matrix + lower)


def labels_for(names: tuple[str, ...], prefix: str, first: int = 0) -> tuple[str, ...]:
    """Typed names as they are, and numbers for the rest, primed where a name has taken one."""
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
