"""A graph as a file lists it, before its direction is settled."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from gcn_viewer.core.arrays import Array, Bools, Floats, Ints
from gcn_viewer.core.limits import MAX_EDGES, check_limits
from gcn_viewer.core.messages import Message
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.headers import keyword
from gcn_viewer.formats.reading.source import Reading, as_options

NONE = "none"

_WEIGHT_NAMES = (
    *("weight", "weights", "edgeweight", "重み", "权重", "value", "w", "wt", "strength"),
    *("count", "freq", "frequency", "score", "similarity", "v3", "x3"),
)
_ATTRIBUTE = re.compile(r"""['"](\w+)['"]: *(?:np\.\w+\()?([^,)}]+)""")
_WHOLE_NUMBERS = re.compile(r"(?:-?[0-9]{1,18}\0)++")


@dataclass(frozen=True)
class NodeTable:
    """What is known about nodes: one row each, under the names of its columns."""

    names: Sequence[str]
    grid: Grid


@dataclass(frozen=True)
class Listing:
    ids: list[str]
    sources: Ints
    targets: Ints
    weights: Floats | None = None
    declared: bool | None = None
    """Whether the file says that it is directed, if it says."""
    is_matrix: bool = False
    """Whether an undirected edge would stand here in both directions."""
    has_node_list: bool = True
    has_labels: bool = True
    """If not, the ids are only row numbers."""
    attributes: NodeTable | None = None

    def __post_init__(self) -> None:
        # An undirected edge may still be listed twice here.
        listed = len(self.sources)
        check_limits(nodes=len(self.ids), edges=listed * (listed > 2 * MAX_EDGES))

    @classmethod
    def of_matrix(cls, matrix: Array, labels: Sequence[str] | None = None) -> Listing:
        cells = sparse.coo_array(matrix)
        cells.eliminate_zeros()
        return cls(
            list(labels or map(str, range(matrix.shape[0]))),
            cells.row.astype(np.int64),
            cells.col.astype(np.int64),
            cells.data if np.any(cells.data != 1) else None,
            is_matrix=True,
            has_labels=labels is not None,
        )

    def with_nodes(self, ids: list[str]) -> Listing:
        """The same edges among these nodes, in this order. Edges to other nodes are dropped."""
        rows = {node: row for row, node in enumerate(ids)}
        new_row = np.array([rows.get(node, -1) for node in self.ids], dtype=np.int64)
        sources, targets = new_row[self.sources], new_row[self.targets]
        kept = (sources >= 0) & (targets >= 0)
        weights = None if self.weights is None else self.weights[kept]
        return replace(
            self,
            ids=ids,
            sources=sources[kept],
            targets=targets[kept],
            weights=weights,
            attributes=None,
        )

    def with_directions(self, directed: Bools) -> Listing:
        """Declares each edge's direction. Among arrows, an undirected edge becomes two."""
        if directed.all() or not directed.any():
            return replace(self, declared=bool(directed.any())) if len(directed) else self
        both = ~directed & (self.sources != self.targets)
        return replace(
            self,
            sources=np.concatenate([self.sources, self.targets[both]]),
            targets=np.concatenate([self.targets, self.sources[both]]),
            weights=None
            if self.weights is None
            else np.concatenate([self.weights, self.weights[both]]),
            declared=True,
        )


def are_whole_numbers(ids: Sequence[str]) -> bool:
    return not ids or bool(_WHOLE_NUMBERS.fullmatch("\0".join(ids) + "\0"))


def in_order(ids: list[str]) -> list[str]:
    """Whole numbers ascending; anything else as it first appeared."""
    return sorted(ids, key=int) if are_whole_numbers(ids) else ids


def is_weight_name(name: str) -> bool:
    return keyword(name) in _WEIGHT_NAMES


def weight_among(attributes: str) -> str:
    """The weight in an edge's attributes as Python prints them: {'weight': 2}. Or nothing."""
    values = {keyword(name): value for name, value in _ATTRIBUTE.findall(attributes)}
    return next((values[name] for name in _WEIGHT_NAMES if name in values), "")


def choose_weight(
    names: Sequence[str], numeric: Sequence[str], reading: Reading, assumed: str = ""
) -> str | None:
    """Which of an edge's further columns is its weight, if any."""
    if not names and reading.answer("weight_column") is None:
        return None
    named = [name for known in _WEIGHT_NAMES for name in names if keyword(name) == known]
    named = [name for name in named if name in numeric or "weight" in keyword(name)]
    named += [name for name in numeric if "weight" in keyword(name)]
    found = named[0] if named else assumed
    options = as_options(names) | {NONE: Message("none")}
    sure = bool(named) or not numeric
    chosen = reading.choose(
        "weight_column", Message("Edge weights"), options, found or NONE, sure=sure
    )
    return None if chosen == NONE else chosen
