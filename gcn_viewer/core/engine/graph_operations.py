"""Operations that prepare the graph. All of them are sparse: nothing allocates n × n."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Array, Floats, column_of, diagonal_matrix, row_of
from gcn_viewer.core.engine.matrix import Matrix, Operation
from gcn_viewer.core.engine.operations import as_typed, largest_terms, sender
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import (
    ONE,
    Cell,
    Constant,
    Expression,
    Number,
    Product,
    Quotient,
    Role,
    sqrt,
)
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.graph import Edges

_OFF_DIAGONAL = Explanation((), Message("Every cell off the diagonal is 0."))


class _Diagonal(Operation):
    @property
    def is_diagonal(self) -> bool:
        return True


@dataclass(frozen=True)
class Adjacency(Operation):
    edges: Edges
    size: int

    def compute(self) -> Array:
        return self.edges.adjacency(self.size)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        found = self.edges.between(row, column)
        ends = {"source": nodes[row], "target": nodes[column]}
        if not len(found):
            return Explanation((), Message("No edge leads from {source} to {target}.", **ends))
        caption = Message(
            "edge {source} → {target}" if self.edges.directed else "edge {source} – {target}",
            **ends,
        )
        terms = largest_terms(
            found,
            self.edges.weight_values[found],
            lambda edge: Term(as_typed(self.edges.weights, edge, 0), caption, _role(row, column)),
        )
        if len(found) > 1:
            return Explanation(terms, Message("The weights of parallel edges add up."))
        return Explanation(terms, Message("The cell holds the weight of the edge."))


@dataclass(frozen=True)
class Identity(_Diagonal):
    size: int
    weight: float

    def compute(self) -> Array:
        return diagonal_matrix(np.full(self.size, float(self.weight)))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if row != column:
            return _OFF_DIAGONAL
        term = Term(Constant(float(self.weight)), Message("new self-loop"), Role.SELF)
        return Explanation((term,), Message("Every node gets the same loop."))


@dataclass(frozen=True)
class AddLoops(Operation):
    adjacency: Matrix
    loops: Matrix

    @property
    def acts_on_diagonal(self) -> bool:
        return True

    def compute(self) -> Array:
        return csr_array(self.adjacency.values + self.loops.values)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        role = _role(row, column)
        terms = (
            Term(Cell(self.adjacency, row, column, role), Message("from the graph"), role),
            Term(Cell(self.loops, row, column, role), Message("new self-loop"), role),
        )
        if row != column:
            return Explanation(terms, Message("Loops change only the diagonal."))
        if self.adjacency.at(row, row):
            note = Message("This node had a loop already; the new one is added to it.")
            return Explanation(terms, note)
        return Explanation(terms, Message("The loop lets the node keep its own features."))


@dataclass(frozen=True)
class Degree(_Diagonal):
    adjacency: Matrix
    of_columns: bool = False

    def compute(self) -> Array:
        weights = self.adjacency.values

        def sums(matrix: Array) -> Floats:
            return np.asarray(matrix.sum(axis=0 if self.of_columns else 1))

        degrees = sums(weights)
        if self.adjacency.extent[0] < 0:
            # 0.1 + 0.2 − 0.3 is a degree of 0, not of 5.6e-17 with a factor of a hundred million.
            errors = csr_array(weights, copy=True)
            errors.data = np.abs(errors.data) * np.finfo(np.float64).eps
            degrees[np.abs(degrees) < sums(errors)] = 0
        return diagonal_matrix(degrees)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if row != column:
            return _OFF_DIAGONAL
        line = (column_of if self.of_columns else row_of)(self.adjacency.values, row)
        used = np.flatnonzero(line)

        def term(other: int) -> Term:
            role = _role(row, other)
            caption = Message("its loop" if other == row else "edge with {node}", node=nodes[other])
            place = (other, row) if self.of_columns else (row, other)
            return Term(Cell(self.adjacency, *place, role), caption, role)

        note = Message(
            "The degree adds up the node's column."
            if self.of_columns
            else "The degree adds up the node's row."
        )
        return Explanation(largest_terms(used, line[used], term), note)


@dataclass(frozen=True)
class InverseDegree(_Diagonal):
    """1 / d or 1 / √d on the diagonal, and 0 where the degree is 0."""

    degree: Matrix
    root: bool

    @property
    def degrees(self) -> Floats:
        return self.degree.values.diagonal()

    def compute(self) -> Array:
        degrees = self.degrees
        return diagonal_matrix(_divided(1.0, np.sqrt(degrees) if self.root else degrees))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if row != column:
            return _OFF_DIAGONAL
        if self.degree.at(row, row) == 0:
            note = Message("The degree is 0, which has no inverse, so the factor is taken as 0.")
            return Explanation((), note)
        term = Term(self._inverse(Cell(self.degree, row, row, Role.SELF)))
        return Explanation((term,), Message("The higher a node's degree, the smaller its factor."))

    def closed_form(self, row: int, column: int) -> Expression | None:
        degree = self.degree.at(row, column)
        return self._inverse(Number(degree)) if degree else None

    def blame(self, row: int, nodes: Sequence[str]) -> Message | None:
        if not self.root:
            return None
        return Message(
            "Node {node} has degree {degree}, and a negative number has no square root. "
            "Raise the weights of its edges, or choose another normalisation.",
            node=nodes[row],
            degree=shortest(self.degree.at(row, row)).replace("-", "−"),
        )

    def _inverse(self, degree: Expression) -> Expression:
        return Quotient(ONE, sqrt(degree) if self.root else degree)


@dataclass(frozen=True)
class Normalise(Operation):
    """The adjacency with `factor` on its left, on its right, or on both sides.

    The value divides by the degrees instead of multiplying by their rounded inverses,
    so that 1 / √(2 · 2) is 0.5 and not 0.4999999999999999.
    """

    adjacency: Matrix
    degree: Matrix
    factor: Matrix
    left: bool
    right: bool

    def compute(self) -> Array:
        adjacency = csr_array(self.adjacency.values)
        degrees = self.degree.values.diagonal()
        sides = [np.repeat(degrees, np.diff(adjacency.indptr))] if self.left else []
        sides += [degrees[adjacency.indices]] if self.right else []
        divisors = _geometric_mean(*sides) if len(sides) == 2 else sides[0]
        values = _divided(adjacency.data, divisors)
        return csr_array((values, adjacency.indices, adjacency.indptr), shape=adjacency.shape)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        caption, role = sender(row, column, nodes)
        factors = [Cell(self.factor, row, row, Role.SELF)] if self.left else []
        factors += [Cell(self.adjacency, row, column, role)]
        factors += [Cell(self.factor, column, column, role)] if self.right else []
        if self.adjacency.at(row, column) == 0:
            note = Message("There is no edge here, and scaling does not make one.")
            return Explanation((Term(Product(tuple(factors))),), note)
        note = Message(
            "This is how much of node {source}'s vector reaches node {target}.",
            source=nodes[column],
            target=nodes[row],
        )
        return Explanation((Term(Product(tuple(factors)), caption, role),), note)

    def closed_form(self, row: int, column: int) -> Expression | None:
        ends = [row] * self.left + [column] * self.right
        degrees = tuple(Number(self.degree.at(end, end)) for end in ends)
        weight = Number(self.adjacency.at(row, column))
        if not all(number.value for number in (weight, *degrees)):
            return None
        return Quotient(weight, sqrt(Product(degrees)) if len(degrees) == 2 else degrees[0])


def _role(row: int, column: int) -> Role:
    return Role.SELF if row == column else Role.NEIGHBOUR


def _divided(numerators: Floats | float, divisors: Floats) -> Floats:
    quotients: Floats = np.zeros_like(divisors)
    return np.divide(numerators, divisors, out=quotients, where=divisors != 0)


def _geometric_mean(first: Floats, second: Floats) -> Floats:
    products = first * second
    means: Floats = np.sqrt(products)
    out_of_range = np.isinf(products) | (products < np.finfo(np.float64).tiny)
    means[out_of_range] = np.sqrt(first[out_of_range]) * np.sqrt(second[out_of_range])
    return means
