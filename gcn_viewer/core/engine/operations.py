"""Operations on features and weights: inputs, copies and products."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.arrays import Array, Floats, dense, row_of, taken
from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Axes, Matrix, Operation
from gcn_viewer.core.engine.terms import largest_terms, sender
from gcn_viewer.core.engine.turned import ColumnSums, Gathering, TurnedProduct
from gcn_viewer.core.maths.entry import parse_entry
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import Cell, Expression, Product, Role
from gcn_viewer.core.maths.notation import THIN_SPACE, Notation, row
from gcn_viewer.core.messages import Message, listing, plural
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.parallel import product

_MOST_ZERO_TERMS = 8
_MOST_NAMES = 5


@dataclass(frozen=True)
class Given(Operation):
    table: Table
    table_axes: Axes
    is_typed: bool = True

    @property
    def axes(self) -> Axes:
        return self.table_axes

    @property
    def shape(self) -> tuple[int, int]:
        return self.table.shape

    @property
    def is_input(self) -> bool:
        return self.is_typed

    @property
    def may_overflow(self) -> bool:
        return False

    def compute(self) -> Array:
        return self.table.values

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        note = Message("This is an input. Double-click its cell to change it.")
        return Explanation(
            (Term(as_typed(self.table, row, column)),), note if self.is_typed else None
        )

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

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> None:
        return None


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
                if not self.left.axes[0].is_node:
                    caption, role = Message("node {node}", node=nodes[inner]), Role.NEIGHBOUR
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
            is_node = self.left.axes[0].is_node
            return Explanation(terms, _silent_nodes(coefficients, row, nodes) if is_node else None)
        return Explanation(terms, _skipped_features(len(coefficients) - len(used)))

    def formula(self) -> Notation:
        factors = row(self.left.link, THIN_SPACE, self.right.link)
        return row(factors, "+", self.bias.link) if self.bias else factors

    def layout(self) -> tuple[Matrix | str, ...]:
        return self.left, "×", self.right, *(("+", self.bias) if self.bias else ()), "="

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation:
        if of is self.left:
            return TurnedProduct(upstream, self.right, of if of.axes == NODE_BY_NODE else None)
        return Gathering(self.left, upstream) if of is self.right else ColumnSums(upstream)


def as_typed(table: Table, row: int, column: int) -> Expression:
    return parse_entry(table.text(row, column)).tree


def _silent_nodes(coefficients: Floats, node: int, nodes: Sequence[str]) -> Message | None:
    silent = np.flatnonzero(coefficients == 0)
    if not len(silent):
        return None
    return plural(
        "Node {names} sends nothing to {node}: its coefficient is 0.",
        "Nodes {names} send nothing to {node}: their coefficients are 0.",
        len(silent),
        names=listing([nodes[other] for other in silent[:_MOST_NAMES].tolist()], len(silent)),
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
