"""A named matrix that knows what its axes mean and how it was made."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from graphlib import TopologicalSorter
from typing import Any

import numpy as np

from gcn_viewer.core.arrays import Array, stored, value_at
from gcn_viewer.core.maths.explanation import Explanation
from gcn_viewer.core.maths.expression import Expression
from gcn_viewer.core.maths.notation import COMMA, Letter, Link, Notation, Plain, row, separated
from gcn_viewer.core.messages import Message

_PART = 100_000


class Axis(Enum):
    NODE = auto()
    FEATURE = auto()
    """A column of X."""
    CHANNEL = auto()
    """A feature that a layer has made."""
    SINGLE = auto()
    """The one row of a bias."""
    SHARE = auto()
    """The one column of a receptive field."""
    VALUE = auto()
    """Either axis of a single number."""
    GRAPH = auto()
    """One of several graphs, after a readout."""

    @property
    def is_node(self) -> bool:
        return self is Axis.NODE

    @property
    def is_indexed(self) -> bool:
        return self not in (Axis.SINGLE, Axis.SHARE, Axis.VALUE)


Axes = tuple[Axis, Axis]
NODE_BY_NODE: Axes = (Axis.NODE, Axis.NODE)


class Operation(ABC):
    """How a matrix is made: its value, the explanation of any one cell, and its derivative.

    Operations are frozen dataclasses, so two with the same operands are equal,
    and the later one need not be computed.
    """

    @property
    def axes(self) -> Axes:
        return NODE_BY_NODE

    @property
    def operands(self) -> list[Matrix]:
        given = (each if isinstance(each, tuple) else (each,) for each in vars(self).values())
        return [each for some in given for each in some if isinstance(each, Matrix)]

    @property
    def shape(self) -> tuple[int, int]:
        """Of the result, known without computing it."""
        return self.operands[0].shape

    @property
    def is_diagonal(self) -> bool:
        return False

    @property
    def acts_on_diagonal(self) -> bool:
        """Whether the cells worth a look are those on the diagonal."""
        return self.is_diagonal

    @property
    def is_row_wise(self) -> bool:
        """Whether a node's row is made from that node's rows alone. Only edges can cross over."""
        return not any(each.axes[1].is_node for each in self.operands)

    @property
    def is_input(self) -> bool:
        """Whether the user has typed its cells."""
        return False

    @property
    def may_overflow(self) -> bool:
        """If not, the tape need not look at the result."""
        return True

    @property
    def is_transposed(self) -> bool:
        """Whether an edge's cell stands in the row of its target, and not of its source."""
        return False

    @abstractmethod
    def compute(self) -> Array: ...

    @abstractmethod
    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        """`nodes` holds the node labels, for captions."""

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation | None:
        """What turns the gradient of its `result` into that of an operand. None passes it on."""
        raise NotImplementedError

    def formula(self) -> Notation | None:
        """In symbols, for a step that shows nothing else."""
        return None

    def layout(self) -> tuple[Matrix | str, ...]:
        """The matrices and signs that lead up to the result."""
        return (*[item for each in self.operands for item in (",", each)], "→")[1:]

    def numpy(self) -> str:
        """As an expression for an exported script, with its fields in braces."""
        raise NotImplementedError

    def closed_form(self, row: int, column: int) -> Expression | None:
        """The cell as a later sum should quote it, if that says more than a decimal."""
        return None

    def blame(self, row: int, nodes: Sequence[str]) -> Message | None:
        """Why this row is not finite, if the cause is other than overflow."""
        return None


@dataclass(frozen=True, eq=False, repr=False)
class Matrix:
    name: str
    symbol: Notation
    meaning: Message
    operation: Operation
    values: Array
    is_pending: bool = False
    """Whether it is still being computed. Its values are then out of date, or zeros."""

    def __repr__(self) -> str:
        return f"<Matrix {self.name} {self.shape}>"

    @cached_property
    def axes(self) -> Axes:
        return self.operation.axes

    @property
    def shape(self) -> tuple[int, int]:
        return self.values.shape[0], self.values.shape[1]

    @cached_property
    def turned(self) -> Any:
        """The transposed values. SciPy takes as long to make that view as to multiply by it."""
        return self.values.T

    def overwrite(self, values: Array) -> None:
        """For a run, which owns its matrices."""
        vars(self).pop("turned", None)
        vars(self)["values"] = values

    @property
    def link(self) -> Link:
        """The symbol, for use in a formula."""
        return Link(self.symbol, self)

    @cached_property
    def is_transposed(self) -> bool:
        return self.operation.is_transposed

    @property
    def is_input(self) -> bool:
        return self.operation.is_input

    @property
    def has_hidden(self) -> bool:
        return math.isnan(self._bounds[0])

    @cached_property
    def is_whole(self) -> bool:
        values = stored(self.values)
        parts = (values[start : start + _PART] for start in range(0, len(values), _PART))
        return all((part == part.round()).all() for part in parts)

    def oriented(self, first: int, second: int) -> tuple[int, int]:
        """The cell of an edge with these ends, or the ends of the edge in this cell."""
        return (second, first) if self.is_transposed else (first, second)

    def entry(self, indices: str) -> Notation:
        """A cell in general, as in A[i, j]."""
        return row(self.link, Plain("["), separated([*map(Letter, indices)], COMMA), Plain("]"))

    @cached_property
    def extent(self) -> tuple[float, float]:
        """The lowest and highest value, widened to include zero."""
        if not self.has_hidden:
            return self._bounds
        values = stored(self.values)
        return float(np.fmin.reduce(values, initial=0)), float(np.fmax.reduce(values, initial=0))

    @cached_property
    def _bounds(self) -> tuple[float, float]:
        values = stored(self.values)
        return float(values.min(initial=0)), float(values.max(initial=0))

    def at(self, row: int, column: int) -> float:
        return value_at(self.values, row, column)


def made_from(results: Iterable[Matrix]) -> list[Matrix]:
    """The results and all that went into them, each after its operands."""
    graph, waiting = dict[Matrix, list[Matrix]](), [*results]
    while waiting:
        if (matrix := waiting.pop()) not in graph:
            graph[matrix] = matrix.operation.operands
            waiting += graph[matrix]
    return [*TopologicalSorter(graph).static_order()]
