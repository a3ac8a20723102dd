"""Operations on features and weights: inputs, copies and products."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.arrays import Array, Floats, Ints, dense, row_of, taken
from gcn_viewer.core.engine.matrix import Axes, Matrix, Operation
from gcn_viewer.core.maths.entry import parse_entry
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import Cell, Expression, Product, Role
from gcn_viewer.core.messages import Message, listing, plural
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.products import product

MOST_TERMS = 100
_MOST_ZERO_TERMS = 8
_MOST_NAMES = 5


@dataclass(frozen=True)
class Given(Operation):
    table: Table
    table_axes: Axes

    @property
    def axes(self) -> Axes:
        return self.table_axes

    @property
    def shape(self) -> tuple[int, int]:
        return self.table.shape

    @property
    def is_input(self) -> bool:
        return True

    @property
    def may_overflow(self) -> bool:
        return False

    def compute(self) -> Array:
        return self.table.values

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        note = Message("This is an input. Double-click its cell to change it.")
        return Explanation((Term(as_typed(self.table, row, column)),), note)

    def closed_form(self, row: int, column: int) -> Expression | None:
        return as_typed(self.table, row, column) if (row, column) in self.table.typed else None


@dataclass(frozen=True)
class Copy(Operation):
    """The same values under a new name: a step that is switched off."""

    source: Matrix

    @property
    def axes(self) -> Axes:
        return self.source.axes

    @property
    def is_transposed(self) -> bool:
        return self.source.is_transposed

    @property
    def may_overflow(self) -> bool:
        return False

    def compute(self) -> Array:
        return self.source.values

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        term = Term(Cell(self.source, row, column, Role.SELF))
        return Explanation((term,), Message("The value passes through unchanged."))


@dataclass(frozen=True)
class MatrixProduct(Operation):
    """left · right + bias. Over nodes it gathers messages; over features it applies weights."""

    left: Matrix
    right: Matrix
    bias: Matrix | None = None

    @property
    def axes(self) -> Axes:
        return self.left.axes[0], self.right.axes[1]

    @property
    def shape(self) -> tuple[int, int]:
        return self.left.shape[0], self.right.shape[1]

    def compute(self) -> Array:
        result = product(self.left.values, self.right.values)
        if self.bias is not None:
            result = dense(result)
            result += dense(self.bias.values)
        return result

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        coefficients = row_of(self.left.values, row)
        over_nodes = self.left.axes[1].is_node
        skip_zeros = over_nodes or len(coefficients) > _MOST_ZERO_TERMS
        used = np.flatnonzero(coefficients) if skip_zeros else np.arange(len(coefficients))

        def term(inner: int) -> Term:
            if over_nodes:
                caption, role = sender(row, inner, nodes)
                roles = role, role
            else:
                caption, role = Message("feature {number} × weight", number=inner), Role.WEIGHT
                roles = Role.SELF, Role.WEIGHT
            factors = (
                Cell(self.left, row, inner, roles[0]),
                Cell(self.right, inner, column, roles[1]),
            )
            return Term(Product(factors), caption, role)

        terms = largest_terms(
            used, coefficients[used] * taken(self.right.values, used, [column])[:, 0], term
        )
        if self.bias is not None:
            terms += (Term(Cell(self.bias, 0, column, Role.WEIGHT), Message("bias"), Role.WEIGHT),)
        if over_nodes:
            return Explanation(terms, _silent_nodes(coefficients, row, nodes))
        return Explanation(terms, _skipped_features(len(coefficients) - len(used)))


def as_typed(table: Table, row: int, column: int) -> Expression:
    return parse_entry(table.text(row, column)).tree


def sender(node: int, other: int, nodes: Sequence[str]) -> tuple[Message, Role]:
    """The caption and role of what `node` gets from `other`."""
    if other == node:
        return Message("from itself"), Role.SELF
    return Message("from neighbour {node}", node=nodes[other]), Role.NEIGHBOUR


def largest_terms(indices: Ints, values: Floats, term: Callable[[int], Term]) -> tuple[Term, ...]:
    """A term for each index; of very many, the largest and one total for the rest."""
    if len(indices) <= MOST_TERMS:
        return tuple(map(term, indices.tolist()))
    ranked = np.argpartition(-np.abs(values), MOST_TERMS - 1)
    kept, rest = np.sort(ranked[: MOST_TERMS - 1]), ranked[MOST_TERMS - 1 :]
    return *map(term, indices[kept].tolist()), Term.total(float(values[rest].sum()), len(rest))


def _silent_nodes(coefficients: Floats, node: int, nodes: Sequence[str]) -> Message | None:
    silent = np.flatnonzero(coefficients == 0)
    if not len(silent):
        return None
    return plural(
        "Node {names} sends nothing to {node}: its coefficient is 0.",
        "Nodes {names} send nothing to {node}: their coefficients are 0.",
        len(silent),
        names=listing([nodes[other] for other in silent[:_MOST_NAMES]], len(silent)),
        node=nodes[node],
    )


def _skipped_features(count: int) -> Message:
    if not count:
        return Message("The node's row meets one column of weights, the same for every node.")
    return plural(
        "One feature is 0 for this node and adds nothing.",
        "{count:,} features are 0 for this node and add nothing.",
        count,
    )
