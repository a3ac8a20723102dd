"""Dropout: a seeded mask for each epoch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from gcn_viewer.core.arrays import Array, Bools, value_at, with_values
from gcn_viewer.core.engine.elementwise import Masked, Shaped
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.layers.recording import Recording
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import ONE, Constant, Negation, Quotient, Sum
from gcn_viewer.core.messages import Message

_GRAIN = 2**16


def dropped(this: Recording, H: Matrix) -> Matrix:
    training = this.tape.project.training
    if not training.settings.dropout or not this.layer.has_weights:
        return H
    this.begin(("dropout", Message("Dropout")))
    chance = Mask(
        H, training.settings.dropout, (training.settings.seed, this.number), training.epoch
    )
    mask = this.record("K", Message("The dropout mask of this epoch"), chance)
    kept = this.record(
        "H_drop", Message("What dropout has left of the layer's input"), Masked(H, mask)
    )
    return this.show(
        Message("Only in training, random values are dropped, and the rest scaled up."), kept
    )


@dataclass(frozen=True)
class Mask(Shaped):
    """Of a sparse matrix, only the cells that are stored get a chance to stay."""

    source: Matrix
    rate: float
    seed: tuple[int, int]
    epoch: int
    used: Bools | None = field(default=None, compare=False)
    """If given, all other stored cells are dropped as well."""

    def compute(self) -> Array:
        return self.values

    @cached_property
    def values(self) -> Array:
        values = self.source.values
        # Four chances from each raw draw, which is several times as fast as floats.
        draws = np.random.PCG64([*self.seed, self.epoch]).random_raw(values.size // 4 + 1)
        stays = np.asarray(draws, "<u8").view("<u2")[: values.size] >= round(self.rate * _GRAIN)
        if self.used is not None:
            stays &= self.used
        mask = np.multiply(stays, 1 / (1 - self.rate), dtype=np.float64)
        return (
            mask.reshape(self.shape)
            if isinstance(values, np.ndarray)
            else with_values(values, mask)
        )

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if not value_at(self.values, row, column):
            return Explanation((), Message("This value is dropped in this epoch."))
        term = Term(Quotient(ONE, Sum((ONE, Negation(Constant(self.rate))))))
        return Explanation(
            (term,), Message("This value stays, and makes up for those that are dropped.")
        )
