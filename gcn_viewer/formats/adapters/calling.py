"""Calls a model with the graph and the features, in whichever way its `forward` takes them."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Any

from gcn_viewer.core.messages import InputError

_WEIGHT_NAMES = "edge_weight", "edge_weights", "edge_attr", "eweight", "weights", "w"


def require_tensors(**given: Any) -> None:
    for name, value in given.items():
        if value is not None and not hasattr(value, "detach"):
            raise InputError("{name} must be a torch tensor, as the model takes it.", name=name)


def parameters_of(model: Any) -> list[Parameter]:
    return [*signature(model.forward).parameters.values()]


def weight_parameter(model: Any) -> str | None:
    return next(
        (each.name for each in parameters_of(model)[2:] if each.name in _WEIGHT_NAMES), None
    )


def has_room_for_weights(model: Any) -> bool:
    """By name, in a third place that must be filled, or among *args."""
    parameters = parameters_of(model)
    return (
        weight_parameter(model) is not None
        or (_needs_third(parameters) and parameters[2].name != "batch")
        or any(each.kind is Parameter.VAR_POSITIONAL for each in parameters)
    )


def _needs_third(parameters: list[Parameter]) -> bool:
    return (
        len(parameters) > 2
        and parameters[2].default is Parameter.empty
        and parameters[2].kind is Parameter.POSITIONAL_OR_KEYWORD
    )


def call(model: Any, first: Any, second: Any, weights: Any) -> Any:
    """With the edge weights by name if `forward` has one for them, and else in third place."""
    parameters = parameters_of(model)
    if weights is None and not _needs_third(parameters):
        return model(first, second)
    if name := weight_parameter(model):
        return model(first, second, **{name: weights})
    if len(parameters) == 2 and parameters[1].kind is Parameter.POSITIONAL_OR_KEYWORD:
        raise InputError("Edge weights were given, and the model's forward takes none.")
    return model(first, second, weights)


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
