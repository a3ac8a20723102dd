"""Summing up a set of rows: which rows count, and their sum, mean or maximum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import (
    Array,
    Floats,
    Sparse,
    column_of,
    dense,
    per_row,
    row_of,
    spread,
    taken,
    with_values,
)
from gcn_viewer.core.engine.elementwise import Shaped
from gcn_viewer.core.engine.graph_operations import OfGraph, role_of
from gcn_viewer.core.engine.matrix import Axes, Matrix, Operation
from gcn_viewer.core.engine.operations import MatrixProduct
from gcn_viewer.core.engine.terms import largest_terms
from gcn_viewer.core.engine.turned import Gathering
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import Call, Cell, Constant, Product, Quotient, Role
from gcn_viewer.core.maths.notation import Notation, Word, called
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.graph import Edges

AGGREGATIONS = {"mean": Message("Mean"), "sum": Message("Sum"), "max": Message("Maximum")}

_MOST_COMPARED = 6
_MOST_VALUES_AT_ONCE = 4_000_000


def aggregation(name: str, counts: Matrix, H: Matrix) -> Operation:
    return (
        Largest(counts, H)
        if name == "max"
        else (Mean if name == "mean" else MatrixProduct)(counts, H)
    )


@dataclass(frozen=True)
class Counts(OfGraph):
    """How many edges arrive at each row's node from each column's, whatever they weigh."""

    edges: Edges
    size: int
    with_loops: bool
    """Whether the graph's own loops are replaced by exactly one at every node."""

    @property
    def is_transposed(self) -> bool:
        return self.edges.directed

    def compute(self) -> Array:
        sources, targets, _ = self.edges.arrows()
        if self.with_loops:
            kept, loops = sources != targets, np.arange(self.size)
            sources, targets = (np.append(side[kept], loops) for side in (sources, targets))
        cells = targets.astype(np.int32), sources.astype(np.int32)
        return csr_array((np.ones(len(sources)), cells), shape=self.shape)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        is_new = self.with_loops and row == column
        count = 1 if is_new else len(self.edges.between(column, row))
        note = Message(
            "Edges from {source} to {target}: {count}",
            source=nodes[column],
            target=nodes[row],
            count=count,
        )
        return Explanation((Term(Constant(count), role=role_of(row, column)),), note)

    def formula(self) -> Notation:
        return Word(str(Message("edges from column to row")))

    def numpy(self) -> str:
        return "count_edges(edges, n, with_loops={with_loops})"


@dataclass(frozen=True)
class Mean(MatrixProduct):
    """The product with each row divided by how much it has counted. The mean of nothing is 0."""

    def compute(self) -> Array:
        sums, totals = super().compute(), _totals(self.left)
        if isinstance(sums, np.ndarray):
            return sums / totals
        return with_values(sums, sums.data / spread(sums, totals[:, 0]))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        total, whole = (
            Constant(max(row_of(self.left.values, row).sum(), 1.0)),
            super().explain(row, column, nodes),
        )
        terms = (replace(term, expression=Quotient(term.expression, total)) for term in whole.terms)
        return replace(whole, terms=tuple(terms))

    def formula(self) -> Notation:
        return called("mean", self.left.link, self.right.link)

    def layout(self) -> tuple[Matrix | str, ...]:
        return Operation.layout(self)

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation:
        return SharedOut(self.left, upstream)

    def numpy(self) -> str:
        return "{left} @ {right} / np.maximum({left}.sum(axis=1, keepdims=True), 1)"


def _totals(counts: Matrix) -> Floats:
    return np.asarray(counts.values @ np.ones((counts.shape[1], 1))).clip(min=1)


@dataclass(frozen=True)
class SharedOut(Gathering):
    """The gradient of a mean goes in equal parts to what it has counted."""

    def compute(self) -> Array:
        return np.asarray(self.left.values.T @ (dense(self.right.values) / _totals(self.left)))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        totals, counts = _totals(self.left)[:, 0], column_of(self.left.values, row)

        def term(other: int) -> Term:
            plain = self.term(row, column, other, nodes)
            return replace(plain, expression=Quotient(plain.expression, Constant(totals[other])))

        used = np.flatnonzero(counts)
        return Explanation(
            largest_terms(
                used, (counts * column_of(self.right.values, column) / totals)[used], term
            )
        )

    def formula(self) -> Notation:
        return called("shared", self.left.link, self.right.link)


@dataclass(frozen=True)
class Largest(Operation):
    """Column by column, over the rows that count. The maximum of nothing is 0."""

    counts: Matrix
    source: Matrix

    @property
    def axes(self) -> Axes:
        return self.counts.axes[0], self.source.axes[1]

    @property
    def shape(self) -> tuple[int, int]:
        return self.counts.shape[0], self.source.shape[1]

    def compute(self) -> Array:
        pattern, result = csr_array(self.counts.values), np.zeros(self.shape)
        for columns, sent in _sent(pattern, self.source):
            result[:, columns] = per_row(np.maximum, pattern, sent)
        return result

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if not len(used := np.flatnonzero(row_of(self.counts.values, row))):
            return Explanation(
                (), Message("Nothing arrives here, and the maximum of nothing is 0.")
            )
        largest = np.sort(
            used[np.argsort(-taken(self.source.values, used, [column])[:, 0])[:_MOST_COMPARED]]
        )
        cells = tuple(
            Cell(self.source, other, column, Role.NEIGHBOUR) for other in largest.tolist()
        )
        note = (
            Message("These are the largest of {count:,}.", count=len(used))
            if len(used) > len(cells)
            else None
        )
        return Explanation((Term(Call("max", cells) if len(cells) > 1 else cells[0]),), note)

    def formula(self) -> Notation:
        return called("max", self.counts.link, self.source.link)

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation:
        return ToLargest(of, upstream, self.counts, result)

    def numpy(self) -> str:
        return "largest({counts}, {source})"


def _sent(pattern: Sparse, source: Matrix) -> Iterator[tuple[slice, Floats]]:
    """A few columns at a time: for each stored cell, the row that it counts."""
    width = max(1, _MOST_VALUES_AT_ONCE // max(pattern.nnz, 1))
    for start in range(0, source.shape[1], width):
        columns = slice(start, start + width)
        yield columns, dense(source.values[:, columns]).take(pattern.indices, axis=0)


@dataclass(frozen=True)
class ToLargest(Shaped):
    """The gradient of a maximum goes to the row that gave it. Equals share it."""

    source: Matrix
    upstream: Matrix
    counts: Matrix
    largest: Matrix

    def compute(self) -> Array:
        pattern, result = csr_array(self.counts.values), np.zeros(self.shape)
        for columns, sent in _sent(pattern, self.source):
            wins = (sent == spread(pattern, dense(self.largest.values)[:, columns])) * pattern.data[
                :, None
            ]
            each = dense(self.upstream.values)[:, columns] / np.maximum(
                per_row(np.add, pattern, wins), 1
            )
            np.add.at(result[:, columns], pattern.indices, wins * spread(pattern, each))
        return result

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        values, counts = column_of(self.source.values, column), column_of(self.counts.values, row)
        won = np.flatnonzero(
            (counts != 0) & (column_of(self.largest.values, column) == values[row])
        )
        shares = counts / np.maximum(np.asarray(self.counts.values @ (values == values[row])), 1)

        def term(other: int) -> Term:
            cell = Cell(self.upstream, other, column, Role.NEIGHBOUR)
            return Term(cell if shares[other] == 1 else Product((Constant(shares[other]), cell)))

        amounts = (shares * column_of(self.upstream.values, column))[won]
        note = Message("A value gets a gradient only where it was the largest.")
        return Explanation(largest_terms(won, amounts, term), note)

    def formula(self) -> Notation:
        return called("argmax", self.source.link, self.upstream.link)

    def layout(self) -> tuple[Matrix | str, ...]:
        return self.source, ",", self.upstream, "→"
