"""Everything that a user has made, as one frozen value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import digits
from typing import Any

import numpy as np

from gcn_viewer.core.arrays import Floats, frozen, shape_text
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model import conversion
from gcn_viewer.core.model.convention import Convention, preset
from gcn_viewer.core.model.difference import difference
from gcn_viewer.core.model.graph import Edges, Nodes, labels_for
from gcn_viewer.core.model.layer import ActivationName, Layer, identity
from gcn_viewer.core.model.lesson import Lesson
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.model.training import Training


@dataclass(frozen=True, eq=False, repr=False)
class Project:
    nodes: Nodes
    edges: Edges
    features: Table
    """X: (nodes, features)"""
    feature_names: tuple[str, ...]
    """What the user typed; an empty name stands for x0, x1, …"""
    layers: tuple[Layer, ...]
    positions: Floats | None = None
    """(nodes, 2), with y downwards. None until the graph is first shown."""
    lesson: Lesson = field(default_factory=Lesson)
    training: Training = field(default_factory=Training)

    @classmethod
    def from_arrays(
        cls,
        A: Any,
        X: Any,
        weights: Sequence[Any],
        activation: ActivationName | Sequence[ActivationName] = "relu",
        convention: str | Convention = "paper",
        biases: Sequence[Any] | None = None,
    ) -> Project:
        """A project made of copies of the given arrays.

        A: (nodes, nodes), where A[i][j] is the weight of the edge i → j, or a networkx graph.
        X: (nodes, features). A and X may be SciPy sparse.
        weights: one (inputs, outputs) matrix per layer, or None for a layer that only aggregates.
        activation: one name for all layers, or one per layer.
        biases: one (outputs,) vector or None per layer.
        """
        if getattr(weights, "ndim", None) == 2:
            raise InputError("“weights” is a list of matrices, one per layer: pass [W], not W.")
        count, activation = len(weights), activation or "none"
        names = [activation] * count if isinstance(activation, str) else activation
        settings = zip(
            weights,
            conversion.per_layer([None] * count if biases is None else biases, count, "biases"),
            conversion.per_layer(names, count, "activation"),
            strict=True,
        )
        shared = convention if isinstance(convention, Convention) else preset(str(convention))
        nodes, edges = conversion.graph_from(A)
        features, feature_names = conversion.features_of_nodes(X, nodes)
        layers: list[Layer] = []
        for number, (matrix, bias, name) in enumerate(settings, start=1):
            width = layers[-1].outputs if layers else features.shape[1]
            table = (
                identity(width)
                if matrix is None
                else conversion.parameter_from(matrix, f"W{number}")
            )
            if bias is not None:
                bias = conversion.parameter_from(np.atleast_2d(bias), f"b{number}")
            first = conversion.is_cheaper_transformed_first(table)
            layers.append(Layer(number, table, bias, name, shared, first, matrix is not None))
        return cls(nodes, edges, features, feature_names, tuple(layers))

    def __post_init__(self) -> None:
        check_limits(nodes=len(self.nodes), edges=len(self.edges), layers=len(self.layers))
        if self.positions is not None:
            frozen(self.positions)
        if self.features.shape[0] != len(self.nodes):
            raise InputError(
                "X is {features}, but A is {adjacency}: X needs one row per node.",
                features=shape_text(self.features.shape),
                adjacency=shape_text((len(self.nodes),) * 2),
            )
        if self.features.shape[1] == 0:
            raise InputError("X needs at least one column.")
        source, shape = "X", self.features.shape
        for number, layer in enumerate(self.layers, start=1):
            _check_layer(layer, number, source, shape)
            source, shape = f"H{number}", (shape[0], layer.outputs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Project) and difference(self, other) is None

    def __repr__(self) -> str:
        shape = " → ".join(map(str, self.widths))
        return f"<Project: {len(self.nodes)} nodes, {len(self.edges)} edges, widths {shape}>"

    def parameter_named(self, name: str) -> tuple[int, str] | None:
        """The index of the layer, and the key there, of a matrix such as W_root2."""
        key = name.rstrip(digits)
        index = int(name[len(key) :] or 0) - 1
        is_one = 0 <= index < len(self.layers) and key in self.layers[index].parameters
        return (index, key) if is_one else None

    @property
    def has_readout(self) -> bool:
        return any(not layer.kind.parameters for layer in self.layers)

    @property
    def widths(self) -> list[int]:
        return [self.features.shape[1], *(layer.outputs for layer in self.layers)]

    @cached_property
    def feature_labels(self) -> tuple[str, ...]:
        return labels_for(self.feature_names, prefix="x")


def _check_layer(layer: Layer, number: int, source: str, shape: tuple[int, int]) -> None:
    weights = shape_text(layer.weights.shape)
    if layer.inputs != shape[1]:
        raise InputError(
            "In layer {number}, W{number} is {weights} but its input {source} is {shape}: "
            "W{number} needs one row per column of {source}.",
            number=number,
            weights=weights,
            source=source,
            shape=shape_text(shape),
        )
    if not layer.has_weights and layer.outputs != layer.inputs:
        raise InputError(
            "Layer {number} has no weights, so it cannot change the width.", number=number
        )
    if layer.outputs == 0:
        raise InputError("In layer {number}, W{number} needs at least one column.", number=number)
    shapes = (
        layer.kind.shapes(layer.inputs, layer.outputs, layer.settings) if layer.has_weights else {}
    )
    given = {key: table.shape for key, table in layer.parameters.items() if key != "b"}
    if (
        given != shapes
        or not layer.parameters.keys() <= layer.kind.parameters.keys()
        or not (layer.is_gcn or bool(shapes) == bool(layer.kind.parameters))
    ):
        raise InputError(
            "The parameters of layer {number} do not fit its kind and its options.", number=number
        )
    if layer.bias is not None and layer.bias.shape != (1, layer.outputs):
        raise InputError(
            "In layer {number}, b{number} is {bias} but W{number} is {weights}: "
            "b{number} needs one value per column of W{number}.",
            number=number,
            bias=shape_text(layer.bias.shape),
            weights=weights,
        )
    check_limits(values=shape[0] * layer.outputs, width=layer.outputs)
