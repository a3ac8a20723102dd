"""One update of a parameter, as PyTorch's SGD and Adam make it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.arrays import Array, dense
from gcn_viewer.core.engine.elementwise import Shaped
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import (
    Cell,
    Constant,
    Negation,
    Number,
    Power,
    Product,
    Quotient,
    Role,
    Sum,
    sqrt,
)
from gcn_viewer.core.maths.notation import (
    THIN_SPACE,
    Brackets,
    Letter,
    Notation,
    Plain,
    Root,
    Scripts,
    numeral,
    row,
)
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import Message

MEAN_MEMORY, SQUARE_MEMORY, EPSILON = 0.9, 0.999, 1e-8


@dataclass(frozen=True)
class Blend(Shaped):
    """keep · old + take · new, with `new` squared if asked."""

    old: Matrix
    new: Matrix
    keep: float
    take: float
    squares: bool = False

    def compute(self) -> Array:
        old, new = dense(self.old.values), dense(self.new.values)
        result = self.take * (new * new if self.squares else new)
        result += old if self.keep == 1 else self.keep * old
        return result

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        old, new = Cell(self.old, row, column, Role.WEIGHT), Cell(self.new, row, column, Role.SELF)
        added = Product((Constant(self.take), Power(new, Constant(2)) if self.squares else new))
        return Explanation(
            (Term(old if self.keep == 1 else Product((Constant(self.keep), old))), Term(added))
        )

    def formula(self) -> Notation:
        keep, take = (
            row(numeral(shortest(abs(each))), THIN_SPACE) for each in (self.keep, self.take)
        )
        new = Scripts(Brackets(self.new.link), above=Plain("2")) if self.squares else self.new.link
        return row(
            *[keep] * (self.keep != 1), self.old.link, "−" if self.take < 0 else "+", take, new
        )


@dataclass(frozen=True)
class AdamStep(Shaped):
    weights: Matrix
    mean: Matrix
    square: Matrix
    rate: float
    epoch: int

    @property
    def corrections(self) -> tuple[float, float]:
        """Both averages begin at 0, and would be too small in the first epochs."""
        return 1 - MEAN_MEMORY ** (self.epoch + 1), 1 - SQUARE_MEMORY ** (self.epoch + 1)

    def compute(self) -> Array:
        of_mean, of_square = self.corrections
        step = np.sqrt(dense(self.square.values) / of_square)
        step += EPSILON
        np.divide(dense(self.mean.values) * (-self.rate / of_mean), step, out=step)
        return np.add(step, dense(self.weights.values), out=step)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        mean, square = (
            Quotient(Cell(average, row, column, Role.SELF), Number(correction))
            for average, correction in zip((self.mean, self.square), self.corrections, strict=True)
        )
        step = Product(
            (Constant(self.rate), Quotient(mean, Sum((sqrt(square), Constant(EPSILON)))))
        )
        note = Message("Both averages began at 0, and are divided by how far they have filled up.")
        return Explanation(
            (Term(Cell(self.weights, row, column, Role.WEIGHT)), Term(Negation(step))), note
        )

    def formula(self) -> Notation:
        mean, square = Letter("m", "hat"), Letter("v", "hat")
        return row(
            self.weights.link,
            "−",
            numeral(shortest(self.rate)),
            THIN_SPACE,
            mean,
            Plain("/"),
            Root(square),
        )
