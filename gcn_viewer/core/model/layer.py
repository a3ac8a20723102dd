"""One layer's parameters and settings."""

from dataclasses import dataclass, field
from typing import Literal, get_args

import numpy as np

from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.table import Table

ActivationName = Literal[
    "none", "relu", "leaky_relu", "elu", "tanh", "sigmoid", "softmax", "log_softmax"
]
ACTIVATION_NAMES: tuple[ActivationName, ...] = get_args(ActivationName)


@dataclass(frozen=True, eq=False)
class Layer:
    id: int
    weights: Table
    """(inputs, outputs)"""
    bias: Table | None = None
    """(1, outputs)"""
    activation: ActivationName = "relu"
    convention: Convention = field(default_factory=Convention)
    transform_first: bool = False
    """A_norm (H W) rather than (A_norm H) W: the same result, and cheaper for wide features."""
    has_weights: bool = True
    """If not, the layer only aggregates, and `weights` is an identity that gives its width."""

    def __post_init__(self) -> None:
        if self.activation not in ACTIVATION_NAMES:
            raise InputError(
                "There is no activation “{name}”. Choose from: {known}.",
                name=self.activation,
                known=", ".join(ACTIVATION_NAMES),
            )

    @property
    def inputs(self) -> int:
        return self.weights.shape[0]

    @property
    def outputs(self) -> int:
        return self.weights.shape[1]


def identity(width: int) -> Table:
    """The weights of a layer that has none."""
    check_limits(values=width * width)
    return Table(np.eye(width))
