"""Values on the edges: scores, their softmax for each node, and the way back through both.

All are stored in the cells of the same matrix of counts, so they line up value by value.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import (
    Array,
    Floats,
    Sparse,
    column_of,
    per_row,
    row_of,
    spread,
    values_on,
    with_values,
)
from gcn_viewer.core.engine.elementwise import Shaped
from gcn_viewer.core.engine.matrix import Axes, Matrix, Operation
from gcn_viewer.core.engine.terms import largest_terms, sender, sum_of_products
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import (
    Cell,
    Constant,
    Expression,
    Negation,
    Number,
    Product,
    Quotient,
    Role,
    Sum,
    exp,
)
from gcn_viewer.core.maths.notation import Notation, called, row
from gcn_viewer.core.messages import Message

_NO_EDGE = Explanation((), Message("There is no edge here."))
_LARGEST_PLAIN_EXPONENT = 30
_MOST_TERMS_IN_DIVISOR = 4


class OnEdges(Operation):
    counts: Matrix

    @property
    def shape(self) -> tuple[int, int]:
        return self.counts.shape

    @property
    def is_transposed(self) -> bool:
        return self.counts.is_transposed

    @property
    def pattern(self) -> Sparse:
        values = self.counts.values
        assert isinstance(values, csr_array)
        return values


@dataclass(frozen=True)
class EdgeScores(OnEdges):
    receiving: Matrix
    sending: Matrix
    counts: Matrix
    slope: float

    def sums(self) -> Floats:
        receiving, sending = (column_of(end.values, 0) for end in (self.receiving, self.sending))
        return spread(self.pattern, receiving) + sending.take(self.pattern.indices)

    def compute(self) -> Array:
        sums = self.sums()
        return with_values(self.pattern, np.where(sums > 0, sums, self.slope * sums))

    def is_shrunk(self, row: int, column: int) -> bool:
        return self.receiving.at(row, 0) + self.sending.at(column, 0) <= 0

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if not self.counts.at(row, column):
            return _NO_EDGE
        ends = (
            Cell(self.receiving, row, 0, Role.SELF),
            Cell(self.sending, column, 0, Role.NEIGHBOUR),
        )
        if self.is_shrunk(row, column):
            term = Term(Product((Constant(self.slope), Sum(ends))))
            return Explanation(
                (term,), Message("The sum is not positive, so the slope shrinks it.")
            )
        return Explanation(
            (
                Term(ends[0], Message("receiver"), Role.SELF),
                Term(ends[1], Message("sender"), Role.NEIGHBOUR),
            )
        )

    def formula(self) -> Notation:
        return called("LeakyReLU", row(self.receiving.entry("i"), "+", self.sending.entry("j")))

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation:
        return ToEnds(upstream, self, of is self.sending)

    def numpy(self) -> str:
        sums = "({receiving} + {sending}.T)"
        return f"np.where({sums} > 0, 1, {{slope}}) * {sums} * ({{counts}} > 0)"


@dataclass(frozen=True)
class ToEnds(Operation):
    """The gradients of a node's scores, added up over its edges as receiver or as sender."""

    upstream: Matrix
    scores: EdgeScores
    as_sender: bool

    @property
    def axes(self) -> Axes:
        return self.scores.sending.axes

    @property
    def shape(self) -> tuple[int, int]:
        return self.scores.sending.shape

    def compute(self) -> Array:
        pattern, slopes = (
            self.scores.pattern,
            np.where(self.scores.sums() > 0, 1, self.scores.slope),
        )
        cells = with_values(pattern, values_on(pattern, self.upstream.values) * slopes)
        return np.asarray((cells.T if self.as_sender else cells) @ np.ones(self.shape))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        def term(other: int) -> Term:
            place = (other, row) if self.as_sender else (row, other)
            cell = Cell(self.upstream, *place, Role.NEIGHBOUR)
            is_shrunk = self.scores.is_shrunk(*place)
            return Term(
                Product((Constant(self.scores.slope), cell)) if is_shrunk else cell,
                *sender(row, other, nodes),
            )

        used = np.flatnonzero((column_of if self.as_sender else row_of)(self.upstream.values, row))
        values = np.array([term(other).value for other in used.tolist()])
        return Explanation(largest_terms(used, values, term))

    def formula(self) -> Notation:
        return called("sum", row(self.upstream.link, "⊙", called("slope", self.scores.counts.link)))


@dataclass(frozen=True)
class EdgeSoftmax(OnEdges):
    """Each of several parallel edges gets a share, and the cell holds them all."""

    scores: Matrix
    counts: Matrix

    def compute(self) -> Array:
        pattern = self.pattern
        scores = values_on(pattern, self.scores.values)
        powers = pattern.data * np.exp(
            scores - spread(pattern, per_row(np.maximum, pattern, scores))
        )
        return with_values(pattern, powers / spread(pattern, per_row(np.add, pattern, powers)))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        counts, scores = row_of(self.counts.values, row), row_of(self.scores.values, row)
        if not counts[column]:
            return _NO_EDGE
        senders = np.flatnonzero(counts)
        largest = float(scores[senders].max())
        shift = largest if abs(largest) > _LARGEST_PLAIN_EXPONENT else 0.0

        def power(other: int) -> Expression:
            score = Cell(self.scores, row, other, sender(row, other, nodes)[1])
            value = exp(Sum((score, Negation(Number(shift)))) if shift else score)
            return value if counts[other] == 1 else Product((Constant(counts[other]), value))

        total: Expression = Number(float(counts[senders] @ np.exp(scores[senders] - shift)))
        if len(senders) <= _MOST_TERMS_IN_DIVISOR:
            total = Sum(tuple(map(power, senders.tolist())))
        note = Message("The divisor adds up the same term for all of the node's edges.")
        return Explanation(
            (Term(Quotient(power(column), total), *sender(row, column, nodes)),), note
        )

    def formula(self) -> Notation:
        return called("softmax", self.scores.link)

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation:
        return ThroughShares(upstream, result)

    def numpy(self) -> str:
        return "edge_softmax({scores}, {counts})"


@dataclass(frozen=True)
class ThroughShares(Shaped):
    upstream: Matrix
    shares: Matrix

    def compute(self) -> Array:
        shares = csr_array(self.shares.values)
        upstream = values_on(shares, self.upstream.values)
        means = per_row(np.add, shares, upstream * shares.data)
        return with_values(shares, shares.data * (upstream - spread(shares, means)))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        mean = sum_of_products(self.upstream, self.shares, row)
        gap = Sum((Cell(self.upstream, row, column, Role.NEIGHBOUR), Negation(mean)))
        note = Message("A share can grow only at the cost of the others in its row.")
        return Explanation((Term(Product((Cell(self.shares, row, column), gap))),), note)

    def formula(self) -> Notation:
        return row(self.shares.link, "⊙", called("centred", self.upstream.link))
