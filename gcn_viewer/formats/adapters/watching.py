"""Runs a user's model once, and follows its features through layers and activations."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial, update_wrapper
from inspect import signature
from traceback import walk_stack
from types import FrameType
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from gcn_viewer.core.engine.activations import LEAKY_SLOPE
from gcn_viewer.core.messages import InputError, Note, some_of, tr
from gcn_viewer.core.model.layer import ACTIVATION_NAMES, ActivationName

_DROPOUTS = "dropout", "alpha_dropout", "feature_alpha_dropout"
_POOLS = "global_add_pool", "global_mean_pool", "global_max_pool"
_COPIES = (
    *("contiguous", "clone", "detach", "to", "cpu", "float", "double", "type", "type_as"),
    *("view", "reshape", "squeeze", "flatten", "requires_grad", "data"),
)


@dataclass(frozen=True)
class Call:
    """One graph convolution, as the model called it."""

    name: str
    module: Any
    """None for a function that pools."""
    arguments: Mapping[str, Any]
    """By the names of the layer's own parameters."""
    result: Tensor | None = None
    """After the activation. None if the layer raised."""
    activation: ActivationName = "none"


@dataclass(frozen=True)
class _History:
    """How a tensor came from the input features."""

    calls: tuple[Call, ...] = ()
    obstacle: str = ""
    """The first thing done to it that a project cannot hold."""


class LayerRaised(Exception):
    def __init__(self, calls: tuple[Call, ...]) -> None:
        self.calls = calls


@dataclass
class Watcher:
    features: Tensor
    is_layer: Callable[[nn.Module], bool]
    features_name: str
    """What a layer calls its input."""
    _histories: dict[int, tuple[Tensor, _History]] = field(default_factory=dict)
    _inside: list[str] = field(default_factory=list)
    _is_paused: bool = False

    def calls_of(self, model: nn.Module, run: Callable[[Tensor], Any]) -> tuple[Call, ...]:
        """The layers that lead from the features to what `run` returns."""
        if any(map(nn.parameter.is_lazy, model.parameters())):
            raise InputError("The model has lazy layers with no weights yet. Call it once first.")
        if not any(map(self.is_layer, model.modules())):
            kinds = [type(each).__name__ for each in (*model.children(), model)]
            raise InputError(
                "The model has no layer that GCN Viewer knows, only {names}.",
                names=some_of([*dict.fromkeys(kinds)]),
            )
        given = self.features.detach().clone()
        self._remember(given, _History())
        with _left_as_found(model), torch.no_grad(), torch.random.fork_rng(devices=[]):
            model.eval()
            for name, module in model.named_modules():
                if self.is_layer(module):
                    _wrap(module, partial(self._layer, name, module))
                elif not any(map(self.is_layer, module.modules())) or _is_foreign_layer(module):
                    _wrap(module, partial(self._other, module))
            with _Functions(self):
                result = run(given)
        return self._longest_chain([*_tensors_in(result)])

    def _longest_chain(self, results: list[Tensor]) -> tuple[Call, ...]:
        """Of several results, the one that has gone through the most layers."""
        lengths = [len(known.calls) if (known := self._known(each)) else 0 for each in results]
        place = lengths.index(max(lengths)) if any(lengths) else len(results) - 1
        if not (calls := self._checked(results[place] if results else None).calls):
            raise InputError("The model's result comes from no graph convolution.")
        if len(results) > 1:
            note = tr(
                "The model returns {count} tensors. The project ends in number {number}.",
                count=len(results),
                number=place + 1,
            )
            warnings.warn(note, Note, stacklevel=2)
        # As it is now, since it may have been changed through a view.
        return *calls[:-1], replace(calls[-1], result=results[place].reshape_as(calls[-1].result))

    def see(
        self, name: str, run: Callable[[], Any], given: tuple[Any, ...], options: Mapping[str, Any]
    ) -> Any:
        """Every torch function that is called outside a layer."""
        if self._is_paused:
            return run()
        histories = [*filter(None, map(self._known, _tensors_in((given, options))))]
        if histories and (pooling := _pooling_under_way()):
            return self._pooled(pooling, run)
        before = given[0].clone() if histories and name.rstrip("_") in _COPIES + _DROPOUTS else None
        result = run()
        changed = [given[0]] if name == "__setitem__" else _tensors_in(result)
        for tensor in changed if histories else ():
            self._remember(tensor, self._continued(histories, name, tensor, before, given, options))
        return result

    def _pooled(self, pooling: FrameType, run: Callable[[], Any]) -> Any:
        """Whatever is made inside may be what the function returns."""
        arguments = {name: pooling.f_locals[name] for name in ("x", "batch")}
        with self._paused():
            earlier, result = self._checked(arguments["x"]).calls, run()
        for tensor in _tensors_in(result):
            if tensor is not arguments["x"]:
                call = Call(pooling.f_code.co_name, None, arguments, tensor)
                self._remember(tensor, _History((*earlier, call)))
        return result

    def _continued(
        self,
        histories: list[_History],
        name: str,
        result: Tensor,
        before: Tensor | None,
        given: tuple[Any, ...],
        options: Mapping[str, Any],
    ) -> _History:
        history, name = (
            next((each for each in histories if each.obstacle), histories[0]),
            name.rstrip("_") if name[:2] != "__" else name,
        )
        if history.obstacle:
            return history
        if name in _DROPOUTS:
            is_on = options.get(
                "training", options.get("train", given[2] if len(given) > 2 else True)
            )
            is_harmless = not is_on or not options.get("p", given[1] if len(given) > 1 else 0.5)
            return (
                history
                if is_harmless
                else _History(
                    obstacle=tr(
                        "dropout that stays on in evaluation mode (pass training=self.training)"
                    )
                )
            )
        if (
            before is not None
            and result.is_floating_point()
            and before.squeeze().shape == result.squeeze().shape
        ):
            return history
        if name not in ACTIVATION_NAMES:
            return _History(obstacle=self._inside[0] if self._inside else f"“{name.strip('_')}”")
        return _activated(history, name, result, (*given[1:], *options.values()))

    def _layer(
        self,
        name: str,
        module: nn.Module,
        forward: Callable[..., Tensor],
        *given: Any,
        **named: Any,
    ) -> Any:
        if self._is_paused or self._inside:  # A part of another layer.
            return forward(*given, **named)
        arguments = signature(forward).bind(*given, **named).arguments
        # DGL's layer may apply an activation itself, which is watched like any other.
        activation = vars(module).get("_activation") or module._modules.get("_activation")
        with self._paused():
            earlier = self._checked(
                arguments.get(self.features_name, next(_tensors_in(given), None))
            ).calls
            call = Call(name or type(module).__name__, module, arguments)
            try:
                vars(module)["_activation"] = None
                result = forward(*given, **named)
            except Exception as error:
                raise LayerRaised((*earlier, call)) from error
            finally:
                vars(module)["_activation"] = activation
            self._remember(result, _History((*earlier, replace(call, result=result.clone()))))
        return activation(result) if activation else result

    def _other(
        self, module: nn.Module, forward: Callable[..., Any], *given: Any, **named: Any
    ) -> Any:
        self._inside.append(type(module).__name__)
        try:
            return forward(*given, **named)
        finally:
            self._inside.pop()

    @contextmanager
    def _paused(self) -> Iterator[None]:
        self._is_paused = True
        try:
            yield
        finally:
            self._is_paused = False

    def _remember(self, tensor: Tensor, history: _History) -> None:
        self._histories[id(tensor)] = tensor, history  # Kept alive, so that its id stays its own.

    def _known(self, tensor: Tensor) -> _History | None:
        if known := self._histories.get(id(tensor)):
            return known[1]
        return _History() if tensor is self.features else None

    def _checked(self, tensor: Any) -> _History:
        history = self._known(tensor) if isinstance(tensor, Tensor) else None
        if history is None:
            if not (
                isinstance(tensor, Tensor)
                and tensor.shape == self.features.shape
                and torch.equal(tensor, self.features)
            ):
                raise InputError(
                    "The features cannot be followed through the model. It computes with others."
                )
            return _History()  # The model has fetched them from the graph.
        if history.obstacle:
            raise InputError(
                "The model uses {name}, which GCN Viewer cannot represent.", name=history.obstacle
            )
        return history


class _Functions(TorchFunctionMode):  # type: ignore[misc]  # Untyped unless torch is installed.
    def __init__(self, watcher: Watcher) -> None:
        super().__init__()
        self._watcher = watcher

    def __torch_function__(
        self, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        options = kwargs or {}
        name = function.__self__.__name__ if function.__name__ == "__get__" else function.__name__
        return self._watcher.see(name, partial(function, *args, **options), args, options)


def _pooling_under_way() -> FrameType | None:
    """PyG's pools are plain functions, so they show only on the stack."""
    frames = (frame for frame, _ in walk_stack(None) if frame.f_code.co_name in _POOLS)
    return next(
        (each for each in frames if each.f_globals["__name__"].startswith("torch_geo")), None
    )


def _activated(
    history: _History, name: ActivationName, result: Tensor, settings: tuple[Any, ...]
) -> _History:
    numbers = [each for each in settings if type(each) in (int, float)]
    usual = {"leaky_relu": (LEAKY_SLOPE,), "elu": (1,)}.get(name, (1, -1))
    if (
        numbers
        and numbers[0] not in usual
        and not (name.endswith("softmax") and None in settings[:1])
    ):
        return _History(obstacle=tr("{name} with the setting {value}", name=name, value=numbers[0]))
    if not history.calls:
        return _History(obstacle=tr("{name} before the first layer", name=name))
    *earlier, last = history.calls
    if last.activation not in ("none", "relu" if name == "relu" else "none"):
        return _History(obstacle=tr("{name} on top of {other}", name=name, other=last.activation))
    return _History((*earlier, replace(last, activation=name, result=result.clone())))


def _is_foreign_layer(module: nn.Module) -> bool:
    """A library's layer that we do not know, although we know the Linear inside it."""
    return ".conv." in type(module).__module__


def _wrap(module: nn.Module, wrapper: Callable[..., Any]) -> None:
    """Not a hook, which a direct call of `forward` would pass by."""
    vars(module)["forward"] = update_wrapper(partial(wrapper, module.forward), module.forward)


def _tensors_in(value: Any) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _tensors_in(item)


@contextmanager
def _left_as_found(model: nn.Module) -> Iterator[None]:
    """Undoes evaluation mode, our wrappers, and whatever a run caches or counts."""
    attributes = [(module, dict(vars(module))) for module in model.modules()]
    buffers = [(buffer, buffer.clone()) for buffer in model.buffers()]
    try:
        yield
    finally:
        for module, saved in attributes:
            vars(module).clear()
            vars(module).update(saved)
        for buffer, saved_values in buffers:
            if buffer.layout == torch.strided and not torch.equal(buffer, saved_values):
                buffer.detach().copy_(saved_values)
