"""How a project is trained, and how far that has come."""

import math
from dataclasses import dataclass, field
from typing import Literal, get_args

import numpy as np

from gcn_viewer.core.arrays import Floats, frozen
from gcn_viewer.core.messages import InputError

Optimiser = Literal["sgd", "adam"]

MAX_EPOCHS = 100_000
CURVES = "train_loss", "validation_loss", "train_accuracy", "validation_accuracy"


@dataclass(frozen=True)
class Settings:
    optimiser: Optimiser = "adam"
    learning_rate: float = 0.01
    dropout: float = 0.0
    weight_decay: tuple[tuple[int, str, float], ...] = ()
    """A layer's id, one of its parameters, and the decay of that. The others have none."""
    epochs: int = 200
    patience: int = 0
    """Stops after so many epochs with no lower validation loss. 0 never stops early."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("learning_rate", "dropout", "epochs", "patience", "seed"):
            plain = type(getattr(Settings, name))  # NumPy's scalars could not be saved.
            object.__setattr__(self, name, plain(getattr(self, name)))
        if self.optimiser not in get_args(Optimiser):
            raise InputError("The optimiser is “sgd” or “adam”, not “{name}”.", name=self.optimiser)
        if not 0 < self.learning_rate < math.inf:
            raise InputError("The learning rate must be above 0.")
        if not 0 <= self.dropout < 1:
            raise InputError("Dropout must be at least 0 and below 1.")
        if not all(0 <= decay < math.inf for *_, decay in self.weight_decay):
            raise InputError("Weight decay cannot be negative.")
        if not (0 <= self.epochs <= MAX_EPOCHS and self.patience >= 0 and 0 <= self.seed < 2**53):
            raise InputError(
                "Epochs, patience and seed cannot be negative, and epochs end at {limit:,}.",
                limit=MAX_EPOCHS,
            )

    def decay_of(self, layer: int, key: str) -> float:
        return next((each[2] for each in self.weight_decay if each[:2] == (layer, key)), 0.0)


@dataclass(frozen=True, eq=False)
class Moments:
    """What Adam remembers of one parameter's gradients."""

    layer: int
    key: str
    mean: Floats
    square: Floats


@dataclass(frozen=True, eq=False)
class Training:
    settings: Settings = field(default_factory=Settings)
    epoch: int = 0
    """How many updates the weights have had."""
    moments: tuple[Moments, ...] = ()
    curves: Floats = field(default_factory=lambda: np.empty((0, len(CURVES))))
    """Row k is measured after k updates, without dropout. It is −1 where a split has no nodes."""

    def __post_init__(self) -> None:
        frozen(self.curves)
