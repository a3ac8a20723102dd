"""Degrees, their powers, and the adjacency scaled by them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import (
    Array,
    Floats,
    Ints,
    column_of,
    diagonal_matrix,
    row_of,
    with_values,
)
from gcn_viewer.core.engine.graph_operations import Diagonal, OfGraph, role_of
from gcn_viewer.core.engine.matrix import Matrix, Operation
from gcn_viewer.core.engine.terms import largest_terms, sender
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
    Sum,
    sqrt,
)
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.graph import Edges


@dataclass(frozen=True)
class Degree(Diagonal):
    adjacency: Matrix
    of_columns: bool = False

    def compute(self) -> Array:
        weights = self.adjacency.values

        def sums(matrix: Array) -> Floats:
            return np.asarray((matrix.T if self.of_columns else matrix) @ np.ones(matrix.shape[0]))

        degrees = sums(weights)
        if self.adjacency.extent[0] < 0:
            # 0.1 + 0.2 − 0.3 is a degree of 0, not of 5.6e-17 with a factor of a hundred million.
            errors = csr_array(weights, copy=True)
            errors.data = np.abs(errors.data) * np.finfo(np.float64).eps
            degrees[np.abs(degrees) < sums(errors)] = 0
        return diagonal_matrix(degrees)

    def explain_node(self, node: int, nodes: Sequence[str]) -> Explanation:
        line = (column_of if self.of_columns else row_of)(self.adjacency.values, node)
        used = np.flatnonzero(line)

        def term(other: int) -> Term:
            place = (other, node) if self.of_columns else (node, other)
            role = role_of(node, other)
            return Term(Cell(self.adjacency, *place, role), _edge_with(node, other, nodes), role)

        note = Message(
            "The degree adds up the node's column."
            if self.of_columns
            else "The degree adds up the node's row."
        )
        return Explanation(largest_terms(used, line[used], term), note)


@dataclass(frozen=True)
class EdgeCount(Diagonal, OfGraph):
    """How many edges each node has coming in, or going out, whatever they weigh."""

    edges: Edges
    size: int
    incoming: bool
    with_old_loops: bool
    with_new_loops: bool

    def ends(self) -> tuple[Ints, Ints]:
        """For each edge that counts, the node that it counts for and the node at its other end."""
        sources, targets, _ = self.edges.arrows()
        kept = self.with_old_loops | (sources != targets)
        loops = np.arange(self.size * self.with_new_loops)
        sources, targets = (np.concatenate([side[kept], loops]) for side in (sources, targets))
        return (targets, sources) if self.incoming else (sources, targets)

    def compute(self) -> Array:
        return diagonal_matrix(np.bincount(self.ends()[0], minlength=self.size).astype(np.float64))

    def explain_node(self, node: int, nodes: Sequence[str]) -> Explanation:
        own, others = replace(self, edges=self.edges.take(self.edges.touching(node))).ends()
        others = np.sort(others[own == node])
        terms = largest_terms(
            others,
            np.ones(len(others)),
            lambda other: Term(ONE, _edge_with(node, other, nodes), role_of(node, other)),
        )
        note = Message(
            "Each incoming edge counts as 1, whatever its weight."
            if self.incoming
            else "Each outgoing edge counts as 1, whatever its weight."
        )
        return Explanation(terms, note)


@dataclass(frozen=True)
class DegreePower(Diagonal):
    """(d + eps) to the power ±½ or ±1 on the diagonal, and 0 where that would divide by 0."""

    degree: Matrix
    exponent: float
    eps: float = 0.0
    at_least_one: bool = False

    @property
    def bases(self) -> Floats:
        bases: Floats = self.degree.values.diagonal() + self.eps
        return np.maximum(bases, 1.0) if self.at_least_one else bases

    @property
    def is_root(self) -> bool:
        return abs(self.exponent) == 0.5

    def base(self, node: int) -> float:
        base = self.degree.at(node, node) + self.eps
        return max(base, 1.0) if self.at_least_one else base

    def compute(self) -> Array:
        values = np.sqrt(self.bases) if self.is_root else self.bases
        return diagonal_matrix(_divided(1.0, values) if self.exponent < 0 else values)

    def explain_node(self, node: int, nodes: Sequence[str]) -> Explanation:
        degree: Expression = Cell(self.degree, node, node, Role.SELF)
        if self.base(node) == 0:
            note = Message("The degree is 0, which has no inverse, so the factor is taken as 0.")
            return Explanation((), note)
        if self.at_least_one and self.degree.at(node, node) == 0:
            return Explanation((Term(ONE),), Message("A degree of 0 is raised to 1."))
        term = Term(self._power(Sum((degree, Constant(self.eps))) if self.eps else degree))
        note = Message("The higher a node's degree, the smaller its factor.")
        return Explanation((term,), note if self.exponent < 0 else None)

    def closed_form(self, row: int, column: int) -> Expression | None:
        return self._power(Number(self.base(row))) if row == column and self.base(row) else None

    def blame(self, row: int, nodes: Sequence[str]) -> Message | None:
        if not self.is_root:
            return None
        return Message(
            "Node {node} has degree {degree}, and a negative number has no square root. "
            "Raise the weights of its edges, or choose another normalisation.",
            node=nodes[row],
            degree=shortest(self.degree.at(row, row)).replace("-", "−"),
        )

    def _power(self, base: Expression) -> Expression:
        value = sqrt(base) if self.is_root else base
        return Quotient(ONE, value) if self.exponent < 0 else value


@dataclass(frozen=True)
class Normalise(Operation):
    """The adjacency with a diagonal matrix on its left, on its right, or on both sides."""

    adjacency: Matrix
    left: Matrix | None
    right: Matrix | None

    @property
    def is_transposed(self) -> bool:
        return self.adjacency.is_transposed

    @property
    def _inverses(self) -> list[DegreePower]:
        """The factors, if together they are one over a degree or over a mean of two."""
        sides = [side.operation for side in (self.left, self.right) if side]
        powers = [side for side in sides if isinstance(side, DegreePower)]
        is_inverse = [power.exponent for power in powers] == [-1 / len(sides)] * len(sides)
        return powers if is_inverse else []

    def compute(self) -> Array:
        adjacency = csr_array(self.adjacency.values)
        # Each spreads one value per node over the stored cells.
        ends: list[Callable[[Floats], Floats]] = []
        if self.left:
            ends.append(lambda values: values.repeat(np.diff(adjacency.indptr)))
        if self.right:
            ends.append(lambda values: values.take(adjacency.indices))
        if inverses := self._inverses:
            # Dividing by the degrees makes 1 / √(2 · 2) exactly 0.5; their inverses would not.
            degrees = [end(power.bases) for power, end in zip(inverses, ends, strict=True)]
            divisors = _geometric_mean(*degrees) if len(degrees) == 2 else degrees[0]
            values = _divided(adjacency.data, divisors)
        else:
            values = adjacency.data
            for side, end in zip(filter(None, (self.left, self.right)), ends, strict=True):
                values = values * end(side.values.diagonal())
        return with_values(adjacency, values)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        caption, role = sender(row, column, nodes)
        factors = [Cell(self.left, row, row, Role.SELF)] if self.left else []
        factors += [Cell(self.adjacency, row, column, role)]
        factors += [Cell(self.right, column, column, role)] if self.right else []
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
        ends = [row] * bool(self.left) + [column] * bool(self.right)
        degrees = tuple(map(Number, map(DegreePower.base, self._inverses, ends)))
        weight = Number(self.adjacency.at(row, column))
        if not degrees or not all(number.value for number in (weight, *degrees)):
            return None
        return Quotient(weight, sqrt(Product(degrees)) if len(degrees) == 2 else degrees[0])


def _edge_with(node: int, other: int, nodes: Sequence[str]) -> Message:
    return Message("its loop" if other == node else "edge with {node}", node=nodes[other])


def _divided(numerators: Floats | float, divisors: Floats) -> Floats:
    quotients: Floats = numerators / divisors
    quotients[divisors == 0] = 0
    return quotients


def _geometric_mean(first: Floats, second: Floats) -> Floats:
    products = first * second
    means: Floats = np.sqrt(products)
    out_of_range = np.isinf(products) | (products < np.finfo(np.float64).tiny)
    means[out_of_range] = np.sqrt(first[out_of_range]) * np.sqrt(second[out_of_range])
    return means
