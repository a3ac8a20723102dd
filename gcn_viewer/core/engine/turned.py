"""The way back through a matrix product: products in which one side is transposed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Array, column_of, dense, row_of, spread, with_values
from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Axes, Axis, Matrix, Operation
from gcn_viewer.core.engine.terms import largest_terms, sender
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import Cell, Product, Role
from gcn_viewer.core.maths.notation import THIN_SPACE, Notation, called, row, transposed
from gcn_viewer.core.messages import Message


@dataclass(frozen=True)
class Gathering(Operation):
    """leftᵀ · right: a sum over the rows of both."""

    left: Matrix
    right: Matrix

    @property
    def axes(self) -> Axes:
        return self.left.axes[1], self.right.axes[1]

    @property
    def shape(self) -> tuple[int, int]:
        return self.left.shape[1], self.right.shape[1]

    def compute(self) -> Array:
        return np.asarray(self.left.turned @ dense(self.right.values))

    def term(self, row: int, column: int, other: int, nodes: Sequence[str]) -> Term:
        caption, role = None, Role.SELF
        if self.left.axes == NODE_BY_NODE:
            caption, role = sender(row, other, nodes)
        elif self.left.axes[0].is_node:
            caption, role = Message("node {node}", node=nodes[other]), Role.NEIGHBOUR
        factors = Cell(self.left, other, row, role), Cell(self.right, other, column, role)
        return Term(Product(factors), caption, role)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        products = column_of(self.left.values, row) * column_of(self.right.values, column)
        used = np.flatnonzero(products)
        note = Message(
            "The gradient goes back along the edges that the messages came by."
            if self.left.axes == NODE_BY_NODE
            else "Each row adds its input times its gradient. Terms that are 0 are left out."
        )
        return Explanation(
            largest_terms(used, products[used], lambda other: self.term(row, column, other, nodes)),
            note,
        )

    def formula(self) -> Notation:
        return row(transposed(self.left.link), THIN_SPACE, self.right.link)


@dataclass(frozen=True)
class TurnedProduct(Operation):
    """left · rightᵀ, or with `like` only those of its cells that are stored there."""

    left: Matrix
    right: Matrix
    like: Matrix | None = None

    @property
    def axes(self) -> Axes:
        return self.left.axes[0], self.right.axes[0]

    @property
    def shape(self) -> tuple[int, int]:
        return self.left.shape[0], self.right.shape[0]

    @property
    def is_transposed(self) -> bool:
        return bool(self.like and self.like.is_transposed)

    def compute(self) -> Array:
        left, right = dense(self.left.values), dense(self.right.values)
        if self.like is None:
            return np.asarray(left @ right.T)
        pattern = csr_array(self.like.values)
        return with_values(pattern, np.vecdot(spread(pattern, left), right[pattern.indices]))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if self.like and column not in csr_array(self.like.values)[[row]].indices:
            return Explanation((), Message("There is no edge here."))
        role = Role.NEIGHBOUR if self.like else Role.WEIGHT

        def term(inner: int) -> Term:
            return Term(
                Product(
                    (Cell(self.left, row, inner, Role.SELF), Cell(self.right, column, inner, role))
                )
            )

        products = row_of(self.left.values, row) * row_of(self.right.values, column)
        note = Message("Each output that this value went into hands back its gradient.")
        return Explanation(largest_terms(np.arange(len(products)), products, term), note)

    def formula(self) -> Notation:
        return row(self.left.link, THIN_SPACE, transposed(self.right.link))

    def layout(self) -> tuple[Matrix | str, ...]:
        return self.left, ",", self.right, "→"


@dataclass(frozen=True)
class ColumnSums(Operation):
    source: Matrix

    @property
    def axes(self) -> Axes:
        return Axis.SINGLE, self.source.axes[1]

    @property
    def shape(self) -> tuple[int, int]:
        return 1, self.source.shape[1]

    def compute(self) -> Array:
        return np.asarray(np.ones((1, self.source.shape[0])) @ dense(self.source.values))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        used = np.flatnonzero(values := column_of(self.source.values, column))
        terms = largest_terms(
            used, values[used], lambda other: Term(Cell(self.source, other, column, Role.NEIGHBOUR))
        )
        return Explanation(
            terms, Message("The bias went into every row, so their gradients add up.")
        )

    def formula(self) -> Notation:
        return called("sum", self.source.link)
