"""Which rows are learnt from, the cross-entropy over them, and its gradient."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gcn_viewer.core.arrays import Array, Floats, dense
from gcn_viewer.core.engine.activations import ACTIVATIONS
from gcn_viewer.core.engine.elementwise import Shaped
from gcn_viewer.core.engine.matrix import Axes, Axis, Matrix, Operation
from gcn_viewer.core.engine.terms import largest_terms
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import (
    ONE,
    Call,
    Cell,
    Constant,
    Negation,
    Number,
    Quotient,
    Role,
    Sum,
)
from gcn_viewer.core.maths.notation import Brackets, Notation, Plain, called, row
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.graph import TRAIN, Nodes, Targets


def losses(logits: Floats, targets: Targets) -> Floats:
    """One for each target. From the logits, so that a tiny share is not rounded to 0."""
    return -ACTIVATIONS["log_softmax"].apply(logits.take(targets.rows, axis=0))[
        np.arange(len(targets.rows)), targets.classes
    ]


@dataclass(frozen=True)
class Labels(Operation):
    """A 1 at the class of each training row. No other class gets past this."""

    nodes: Nodes
    own_axes: Axes
    own_shape: tuple[int, int]

    @cached_property
    def targets(self) -> Targets:
        return self.nodes.targets(TRAIN, of_graphs=self.own_axes[0] is Axis.GRAPH)

    @property
    def axes(self) -> Axes:
        return self.own_axes

    @property
    def shape(self) -> tuple[int, int]:
        return self.own_shape

    def compute(self) -> Array:
        values = np.zeros(self.shape)
        values[self.targets] = 1
        return values

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if not len(own := self.targets.classes[self.targets.rows == row]):
            return Explanation((), Message("This row is not trained on, so its class is not used."))
        note = Message("Its class is {name}.", name=self.nodes.class_names[own[0]])
        return Explanation((Term(ONE),) * int(own[0] == column), note)


def _targets(Y: Matrix) -> Targets:
    assert isinstance(Y.operation, Labels)
    return Y.operation.targets


@dataclass(frozen=True)
class CrossEntropy(Operation):
    shares: Matrix
    Y: Matrix
    logits: Matrix

    @property
    def axes(self) -> Axes:
        return Axis.VALUE, Axis.VALUE

    @property
    def shape(self) -> tuple[int, int]:
        return 1, 1

    def compute(self) -> Array:
        targets = _targets(self.Y)
        is_hidden = any(
            np.isnan(dense(each.values)[targets]).any() for each in (self.shares, self.Y)
        )
        loss = losses(dense(self.logits.values), targets).mean()
        return np.full((1, 1), np.nan if is_hidden else loss)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        targets = _targets(self.Y)
        each, count = losses(dense(self.logits.values), targets), len(targets.rows)

        def term(place: int) -> Term:
            own = int(targets.rows[place])
            share = Cell(self.shares, own, int(targets.classes[place]), Role.NEIGHBOUR)
            loss = (
                Negation(Call("ln", (share,))) if not share.value < 1e-300 else Number(each[place])
            )
            caption = Message("node {node}", node=nodes[own]) if self.Y.axes[0].is_node else None
            return Term(Quotient(loss, Constant(count)), caption, Role.NEIGHBOUR)

        note = Message("The smaller the share of the right class, the larger the loss.")
        return Explanation(largest_terms(np.arange(count), each / count, term), note)

    def formula(self) -> Notation:
        total = called("sum", row(self.Y.link, "⊙", called("ln", self.shares.link)))
        return row(Plain("−"), total, Plain(f"/{len(_targets(self.Y).rows)}"))

    def layout(self) -> tuple[Matrix | str, ...]:
        return self.shares, ",", self.Y, "→"


@dataclass(frozen=True)
class Miss(Shaped):
    """The gradient of the loss through the softmax, in which most of both cancels."""

    shares: Matrix
    Y: Matrix

    def compute(self) -> Array:
        rows, values = _targets(self.Y).rows, np.zeros(self.shape)
        values[rows] = (dense(self.shares.values)[rows] - dense(self.Y.values)[rows]) / len(rows)
        return values

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if row not in (rows := _targets(self.Y).rows):
            return Explanation((), Message("This row is not trained on, so its class is not used."))
        gap = Sum((Cell(self.shares, row, column, Role.SELF), Negation(Cell(self.Y, row, column))))
        note = Message("The share that the model gave, minus the share that it should have given.")
        return Explanation((Term(Quotient(gap, Constant(len(rows)))),), note)

    def formula(self) -> Notation:
        gap = Brackets(row(self.shares.link, "−", self.Y.link))
        return row(gap, Plain(f"/{len(_targets(self.Y).rows)}"))
