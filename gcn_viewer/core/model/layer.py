"""One layer's parameters and settings."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np

from gcn_viewer.core.layers import kinds
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError, Message, require_among
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.table import Table

if TYPE_CHECKING:
    from gcn_viewer.core.layers.kind import Kind

ActivationName = Literal[
    "none", "relu", "leaky_relu", "elu", "tanh", "sigmoid", "softmax", "log_softmax"
]
ACTIVATION_NAMES: tuple[ActivationName, ...] = get_args(ActivationName)

Setting = bool | int | float | str


@dataclass(frozen=True, eq=False)
class Extra:
    key: str
    table: Table


@dataclass(frozen=True, eq=False)
class Layer:
    id: int
    weights: Table
    """W, with a row for each input."""
    bias: Table | None = None
    """(1, outputs)"""
    activation: ActivationName = "relu"
    convention: Convention = field(default_factory=Convention)
    transform_first: bool = False
    """A_norm (H W) rather than (A_norm H) W: the same result, and cheaper for wide features."""
    has_weights: bool = True
    """If not, the layer only aggregates, and `weights` is an identity that gives its width."""
    kind_name: str = "gcn"
    options: tuple[tuple[str, Setting], ...] = ()
    """Of its kind. Any that is left out has its default."""
    extras: tuple[Extra, ...] = ()
    """Its kind's parameters besides W and b."""
    is_made_up: bool = False
    """Whether the app has invented it for want of any, and the user has not touched it."""

    def __post_init__(self) -> None:
        require_among(self.activation, ACTIVATION_NAMES, Message("activation"))
        check_options(self.kind_name, self.options)

    @property
    def kind(self) -> Kind:
        return kinds()[self.kind_name]

    @property
    def is_gcn(self) -> bool:
        """Only a GCN has a convention and an order of products."""
        return self.kind_name == "gcn"

    @property
    def inputs(self) -> int:
        return self.weights.shape[0]

    @property
    def outputs(self) -> int:
        return self.kind.outputs(self)

    @property
    def settings(self) -> dict[str, Any]:
        return {name: each.default for name, each in self.kind.options.items()} | dict(self.options)

    def option(self, name: str) -> Any:
        return self.settings[name]

    @property
    def parameters(self) -> dict[str, Table]:
        own = {"W": self.weights if self.has_weights else None, "b": self.bias}
        own |= {extra.key: extra.table for extra in self.extras}
        return {key: table for key, table in own.items() if table}

    def with_parameter(self, key: str, table: Table) -> Layer:
        own = replace(self, is_made_up=False)
        if key in ("W", "b"):
            return (
                replace(own, weights=table, has_weights=True)
                if key == "W"
                else replace(own, bias=table)
            )
        extras = {extra.key: extra for extra in self.extras} | {key: Extra(key, table)}
        return replace(own, extras=tuple(extras.values()))

    def title(self, number: int) -> Message:
        return Message(
            "Layer {number}   {inputs} → {outputs}"
            if self.is_gcn
            else "Layer {number}   {kind}   {inputs} → {outputs}",
            number=number,
            kind=self.kind.title,
            inputs=self.inputs,
            outputs=self.outputs,
        )


def check_options(kind_name: str, options: tuple[tuple[str, Setting], ...]) -> None:
    require_among(kind_name, kinds(), Message("kind of layer"))
    known = kinds()[kind_name].options
    for name, value in options:
        require_among(name, known, Message("option"))
        allowed = known[name].choices or known[name].counts
        if (
            type(value) is not type(known[name].default)
            or (isinstance(value, float) and not math.isfinite(value))
            or (allowed and value not in allowed)
        ):
            raise InputError("{name} cannot be {value!r}.", name=name, value=value)


def identity(width: int) -> Table:
    """The weights of a layer that has none."""
    check_limits(values=width * width)
    return Table(np.eye(width))
