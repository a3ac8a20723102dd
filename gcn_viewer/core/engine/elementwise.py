"""Operations that add, mask or rearrange cells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.arrays import Array, dense, thinned
from gcn_viewer.core.engine.matrix import Axes, Matrix, Operation
from gcn_viewer.core.engine.turned import ColumnSums
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import Cell, Constant, Expression, Product, Quotient, Role
from gcn_viewer.core.maths.notation import (
    Brackets,
    Notation,
    Operator,
    Plain,
    called,
    row,
    separated,
)
from gcn_viewer.core.messages import Message


class Shaped(Operation):
    """With the shape and the axes of its first operand."""

    @property
    def axes(self) -> Axes:
        return self.operands[0].axes

    @property
    def is_transposed(self) -> bool:
        return self.operands[0].is_transposed


@dataclass(frozen=True)
class Added(Shaped):
    """A bias among the parts is added to every row."""

    parts: tuple[Matrix, ...]
    divisor: int = 1

    def compute(self) -> Array:
        first, *rest = (part.values for part in self.parts)
        return sum(rest, first) / self.divisor

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        def term(part: Matrix) -> Term:
            is_bias = not part.axes[0].is_indexed
            cell: Expression = Cell(
                part, 0 if is_bias else row, column, Role.WEIGHT if is_bias else Role.SELF
            )
            return Term(cell if self.divisor == 1 else Quotient(cell, Constant(self.divisor)))

        return Explanation(tuple(map(term, self.parts)))

    def formula(self) -> Notation:
        total = separated([part.link for part in self.parts], Operator("+"))
        return total if self.divisor == 1 else row(Brackets(total), Plain(f"/{self.divisor}"))

    def layout(self) -> tuple[Matrix | str, ...]:
        return *[item for part in self.parts for item in ("+", part)][
            1:
        ], "=" if self.divisor == 1 else "→"

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation | None:
        if not of.axes[0].is_indexed:
            return ColumnSums(upstream)
        return None if self.divisor == 1 else Added((upstream,), self.divisor)

    def numpy(self) -> str:
        total = " + ".join(f"{{parts[{place}]}}" for place in range(len(self.parts)))
        return total if self.divisor == 1 else f"({total}) / {self.divisor}"


@dataclass(frozen=True)
class Masked(Shaped):
    """Cell times cell. The mask of a sparse matrix has the same cells stored."""

    source: Matrix
    mask: Matrix

    def compute(self) -> Array:
        values, mask = self.source.values, self.mask.values
        if isinstance(values, np.ndarray) or isinstance(mask, np.ndarray) or values.nnz != mask.nnz:
            return dense(values) * dense(mask)
        # Without the zeros, which would cost later products as much as any other value.
        kept = np.flatnonzero(mask.data != 0)
        result = thinned(values, kept)
        result.data *= mask.data.take(kept)
        return result

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        factors = (
            Cell(self.source, row, column, Role.SELF),
            Cell(self.mask, row, column, Role.WEIGHT),
        )
        return Explanation((Term(Product(factors)),))

    def formula(self) -> Notation:
        return row(self.source.link, "⊙", self.mask.link)

    def layout(self) -> tuple[Matrix | str, ...]:
        return self.source, "⊙", self.mask, "="

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation:
        return Masked(upstream, self.mask)


@dataclass(frozen=True)
class Columns(Shaped):
    """Columns `start` to `stop`. Any that lie outside the source are 0."""

    source: Matrix
    start: int
    stop: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.source.shape[0], self.stop - self.start

    def compute(self) -> Array:
        result, before = np.zeros(self.shape), max(-self.start, 0)
        kept = dense(self.source.values)[:, max(self.start, 0) : self.stop]
        result[:, before : before + kept.shape[1]] = kept
        return result

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if not 0 <= self.start + column < self.source.shape[1]:
            return Explanation((), Message("This column belongs to another head."))
        return Explanation((Term(Cell(self.source, row, self.start + column, Role.SELF)),))

    def formula(self) -> Notation:
        if self.start < 0 or self.stop > self.source.shape[1]:
            return called("padded", self.source.link)
        return row(self.source.link, Plain(f"[:, {self.start}:{self.stop}]"))

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation:
        return Columns(upstream, -self.start, of.shape[1] - self.start)

    def numpy(self) -> str:
        return "{source}[:, {start}:{stop}]"


@dataclass(frozen=True)
class Joined(Shaped):
    """Equally wide matrices side by side."""

    parts: tuple[Matrix, ...]

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = self.parts[0].shape
        return rows, columns * len(self.parts)

    def compute(self) -> Array:
        return np.hstack([dense(part.values) for part in self.parts])

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        part, inner = divmod(column, self.parts[0].shape[1])
        return Explanation((Term(Cell(self.parts[part], row, inner, Role.SELF)),))

    def formula(self) -> Notation:
        return called("join", *(part.link for part in self.parts))

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation:
        start = self.parts.index(of) * of.shape[1]
        return Columns(upstream, start, start + of.shape[1])

    def numpy(self) -> str:
        return "np.hstack([{}])".format(
            ", ".join(f"{{parts[{place}]}}" for place in range(len(self.parts)))
        )
