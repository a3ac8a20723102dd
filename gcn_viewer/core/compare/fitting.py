"""Causes that have numbers of their own, found by fitting: an extra bias, or other weights."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from gcn_viewer.core.arrays import Floats, dense
from gcn_viewer.core.compare.observed import Observed
from gcn_viewer.core.compare.variant import Change
from gcn_viewer.core.engine.activations import LEAKY_SLOPE
from gcn_viewer.core.engine.operations import MatrixProduct
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table

MOST_INPUTS_FITTED = 64
_FEWEST_ROWS_FOR_A_BIAS = 2

_INVERSES: dict[str, Callable[[Floats], Floats]] = {
    "none": lambda h: h,
    "relu": lambda h: np.where(h > 0, h, np.nan),
    "leaky_relu": lambda h: np.where(h > 0, h, h / LEAKY_SLOPE),
    "elu": lambda h: np.where(h > 0, h, np.log1p(h)),
    "tanh": np.arctanh,
    "sigmoid": lambda h: np.log(h / (1 - h)),
}


def extra_bias(trace: Trace, name: str, observed: Observed) -> Change | None:
    """The bias with which the layer of this matrix would come closest."""
    if (found := _layer_of(trace, name, observed)) is None:
        return None
    number, layer, activation = found
    if (
        not layer.kind.parameters
        or activation not in _INVERSES
        or len(observed.values) < _FEWEST_ROWS_FOR_A_BIAS
    ):
        return None
    with np.errstate(all="ignore"):
        Z, inverse = _rows(trace, f"Z{number}", observed), _INVERSES[activation]
        ends = [inverse(observed.values + sign * observed.tolerance) - Z for sign in (-1, 1)]
        if activation == "relu":
            ends = [np.where(observed.values > 0, end, np.nan) for end in ends]
    # Each cell allows a range of shifts. Those that are NaN, such as ReLU's zeros, allow any.
    low, high = np.fmax.reduce(ends[0]), np.fmin.reduce(ends[1])
    shift = np.nan_to_num((low + high) / 2, posinf=0, neginf=0)
    if (low > high).any():
        return None
    bias = Table(shift[None] + (dense(layer.bias.values) if layer.bias else 0))
    title = Message(
        "another bias in layer {number}" if layer.bias else "an extra bias in layer {number}",
        number=number,
    )
    return Change(title, "bias", partial(_with, layer, bias=bias))


def other_weights(trace: Trace, name: str, observed: Observed) -> Change | None:
    """For one linear layer: the weights that fit best, if there are rows enough to disagree."""
    found = _layer_of(trace, name, observed)
    if found is None or (found[0], found[2]) != (1, "none") or found[1].inputs > MOST_INPUTS_FITTED:
        return None
    if not (layer := found[1]).is_gcn:
        return None
    M = dense(MatrixProduct(trace.matrix("A_norm"), trace.matrix("X")).compute())
    M = M if observed.rows is None else M[observed.rows]
    M = np.column_stack([M, np.ones(len(M))]) if layer.bias else M
    solution, _, rank, _ = np.linalg.lstsq(M, observed.values)
    solution = solution.astype(np.float64)
    errors = np.linalg.norm(M @ solution - observed.values, axis=0)
    if (
        len(np.unique(M, axis=0)) <= rank
        or (errors > np.linalg.norm(observed.tolerance, axis=0)).any()
    ):
        return None
    bias = Table(solution[-1:]) if layer.bias else None
    edit = partial(
        _with, layer, weights=Table(solution[: layer.inputs]), bias=bias, has_weights=True
    )
    return Change(Message("other weights"), "weights", edit)


def _layer_of(trace: Trace, name: str, observed: Observed) -> tuple[int, Layer, str] | None:
    """The layer that ends in this matrix and the activation in between, given whole rows."""
    if name not in trace or not (name == "output" or name[0] in "ZH"):
        return None
    number = len(trace.project.layers) if name == "output" else int(name[1:])
    layer = trace.project.layers[number - 1]
    if _rows(trace, name, observed).shape != observed.values.shape:
        return None
    return number, layer, "none" if name[0] == "Z" else layer.activation


def _rows(trace: Trace, name: str, observed: Observed) -> Floats:
    return dense(trace[name] if observed.rows is None else trace[name][observed.rows])


def _with(fitted: Layer, project: Project, **settings: Any) -> Project:
    """Nothing changes if the layer has been resized since."""
    layers = (
        replace(layer, **settings)
        if (layer.id, layer.weights.shape) == (fitted.id, fitted.weights.shape)
        else layer
        for layer in project.layers
    )
    return replace(project, layers=tuple(layers))
