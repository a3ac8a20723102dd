"""What a kind of layer declares. Edits, menus, files and adapters all work from this alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from gcn_viewer.core.messages import Message

if TYPE_CHECKING:
    from gcn_viewer.core.engine.matrix import Matrix
    from gcn_viewer.core.layers.recording import Recording
    from gcn_viewer.core.model.layer import Layer, Setting

Shape = tuple[int, int]
Options = Mapping[str, Any]


@dataclass(frozen=True)
class Option:
    """Named as PyG names it. Its default gives its type."""

    title: Message
    default: Setting
    choices: Mapping[str, Message] = field(default_factory=dict)
    counts: range = range(0)


@dataclass(frozen=True)
class Parameter:
    meaning: Message
    stored_as: str
    """Its key in a state dict of PyG's."""
    layout: Literal["matrix", "vector", "heads"] = "matrix"
    """There a matrix is transposed, a vector has one axis, and heads are 1 × heads × channels."""
    takes_inputs: bool = False
    """Whether it has a row for each input feature."""


@dataclass(frozen=True)
class Kind:
    name: str
    rank: int
    """Its place in menus."""
    title: Message
    run: Callable[[Recording, Matrix], Matrix]
    """From the layer's input to what its activation gets."""
    parameters: Mapping[str, Parameter]
    pyg_class: str
    options: Mapping[str, Option] = field(default_factory=dict)
    shapes: Callable[[int, int, Options], dict[str, Shape]] = lambda inputs, outputs, _: {
        "W": (inputs, outputs)
    }
    """Of every parameter but the bias b, from the widths and the options."""
    outputs: Callable[[Layer], int] = lambda layer: layer.weights.shape[1]
    options_from: Callable[[Mapping[str, Shape]], Options] = lambda _: {}
    """As much as the shapes of stored parameters tell."""
    pyg_arguments: Callable[[Layer], str] | None = None
    """For a class that takes other arguments than both widths, the options and `bias`."""
    is_trained: Callable[[Layer, str], bool] = lambda *_: True
    needs_nodes: bool = True
    """Whether it cannot follow a readout."""


WEIGHTS = Message("The weights of this layer: one row per input feature, one column per output")
BIAS = Message("The bias of this layer, added to every row")
