"""Calls a model with the graph and the features, in whichever way its `forward` takes them."""

from collections.abc import Callable
from inspect import Parameter, signature
from itertools import chain
from typing import Any

from gcn_viewer.core.messages import InputError

_WEIGHT_NAMES = "edge_weight", "edge_weights", "edge_attr", "eweight", "weights", "w"
_OTHER_NAMES = "batch", "size"
_OPEN_KINDS = Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD


def require_tensors(**given: Any) -> None:
    for name, value in given.items():
        if value is not None and not hasattr(value, "detach"):
            raise InputError("{name} must be a torch tensor, as the model takes it.", name=name)


def parameters_of(model: Any) -> list[Parameter]:
    return [*signature(model.forward).parameters.values()]


def weight_parameter(model: Any) -> Parameter | None:
    """The one that takes edge weights: known by its name, or else by its third place."""
    parameters = parameters_of(model)
    named = (each for each in parameters[2:] if each.name in _WEIGHT_NAMES)
    third = (
        each
        for each in parameters[2:3]
        if each.name not in _OTHER_NAMES and (each.default is None or each.default is each.empty)
    )
    rest = (each for each in parameters if each.kind is Parameter.VAR_POSITIONAL)
    return next(chain(named, third, rest), None)


def is_required(parameter: Parameter) -> bool:
    return parameter.default is parameter.empty and parameter.kind not in _OPEN_KINDS


def call(model: Any, first: Any, second: Any, weights: Any, **others: Any) -> Any:
    taker = weight_parameter(model)
    if weights is None and not (taker and is_required(taker)):
        return model(first, second, **others)
    if taker is None:
        raise InputError("Edge weights were given, and the model's forward takes none.")
    if taker.kind in (Parameter.VAR_POSITIONAL, Parameter.POSITIONAL_ONLY):
        return model(first, second, weights, **others)
    name = "edge_weight" if taker.kind is Parameter.VAR_KEYWORD else taker.name
    return model(first, second, **{name: weights}, **others)


def in_sequence(model: Any, features: Any, run_with_graph: Callable[[Any, Any], Any]) -> Any:
    """A plain Sequential passes one value along, so its graph layers are given the graph here."""
    from torch import nn

    if not isinstance(model, nn.Sequential):
        return run_with_graph(model, features)
    for module in model:
        takes_graph = isinstance(module, nn.Sequential) or len(parameters_of(module)) > 1
        features = (
            in_sequence(module, features, run_with_graph) if takes_graph else module(features)
        )
    return features
