"""Operations that no correct layer has."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, issparse

from gcn_viewer.core.arrays import Array, dense
from gcn_viewer.core.engine.matrix import Axes, Matrix, Operation
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import Cell, Negation, Product, Role, Sum
from gcn_viewer.core.messages import Message

_NOISE = 1e-13


@dataclass(frozen=True)
class Difference(Operation):
    """Values that differ only by the order of their arithmetic count as equal."""

    first: Matrix
    second: Matrix

    @property
    def axes(self) -> Axes:
        return self.first.axes

    @property
    def is_diagonal(self) -> bool:
        return self.first.operation.is_diagonal and self.second.operation.is_diagonal

    @property
    def acts_on_diagonal(self) -> bool:
        return self.first.operation.acts_on_diagonal

    @property
    def is_transposed(self) -> bool:
        return self.first.is_transposed

    def compute(self) -> Array:
        first, second = self.first.values, self.second.values
        noise = _NOISE * max(map(abs, (*self.first.extent, *self.second.extent)))
        if issparse(first) and issparse(second):
            gaps = csr_array(first - second)
            gaps.data[np.abs(gaps.data) <= noise] = 0
            return gaps
        values = dense(first) - dense(second)
        return np.where(np.abs(values) <= noise, 0.0, values)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        first, second = Cell(self.first, row, column), Cell(self.second, row, column)
        return Explanation((Term(Sum((first, Negation(second)))),))


@dataclass(frozen=True)
class Elementwise(Operation):
    """What NumPy's * does: cell times cell, with a single row repeated downwards."""

    left: Matrix
    right: Matrix
    bias: Matrix | None = None

    @property
    def axes(self) -> Axes:
        return self.left.axes[0], self.right.axes[1]

    @property
    def is_transposed(self) -> bool:
        return self.left.is_transposed or self.right.is_transposed

    def compute(self) -> Array:
        left, right = self.left.values, self.right.values
        if issparse(left) and issparse(right) and not self.bias:
            return csr_array(csr_array(left).multiply(right))
        return dense(left) * dense(right) + (dense(self.bias.values) if self.bias else 0)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        factors = tuple(
            Cell(side, min(row, side.shape[0] - 1), min(column, side.shape[1] - 1), role)
            for side, role in ((self.left, Role.SELF), (self.right, Role.WEIGHT))
        )
        bias = (
            (Term(Cell(self.bias, 0, column, Role.WEIGHT), Message("bias")),) if self.bias else ()
        )
        note = Message("A cell meets the cell in the same place, and nothing is summed.")
        return Explanation((Term(Product(factors)), *bias), note)
