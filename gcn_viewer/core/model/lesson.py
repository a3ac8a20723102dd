"""A lesson: scenes to go through in order, each a way of looking at the project."""

from dataclasses import dataclass, field
from typing import Literal

from gcn_viewer.core.limits import MAX_LAYERS
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.layer import ActivationName, Layer, Setting, check_options

_MOST_EPOCHS = 1_000

Insight = Literal["", "reach", "embedding", "smoothing", "training"]


@dataclass(frozen=True)
class Secret:
    """A hidden matrix, or one row of it, or one cell. Here and in a scene, a node is its id."""

    matrix: str
    row: int | None = None
    column: int | None = None
    is_revealed: bool = False
    """An exception to the secrets before it."""


@dataclass(frozen=True)
class LayerSetting:
    layer: int
    """Its id."""
    convention: Convention
    activation: ActivationName
    kind_name: str = "gcn"
    options: tuple[tuple[str, Setting], ...] = ()

    def __post_init__(self) -> None:
        check_options(self.kind_name, self.options)

    @classmethod
    def of(cls, layer: Layer) -> "LayerSetting":
        return cls(layer.id, layer.convention, layer.activation, layer.kind_name, layer.options)


@dataclass(frozen=True)
class LessonScene:
    caption: str
    step: tuple[int | None, str]
    cell: tuple[int, int] | None = None
    matrix: str | None = None
    """Whose cell is selected, if not that of the step's result."""
    style: Style = field(default_factory=Style)
    settings: tuple[LayerSetting, ...] = ()
    secrets: tuple[Secret, ...] = ()
    beside: Literal["", "paper", "pyg", "dgl", "pygcn"] = ""
    insight: Insight = ""
    focus: int = 0
    """The node whose receptive field is shown."""
    depth: int = 1
    """How many layers the receptive field or the smoothing goes through."""
    learning: bool = False
    """Whether the steps are those of an epoch."""
    epochs: int = 0
    """For how long the project's weights are trained first."""

    def __post_init__(self) -> None:
        # The window waits for a scene, with no way to cancel.
        if not (0 <= self.depth <= MAX_LAYERS and 0 <= self.epochs <= _MOST_EPOCHS):
            raise ValueError(f"depth {self.depth}, epochs {self.epochs}")


@dataclass(frozen=True)
class Lesson:
    title: str = ""
    scenes: tuple[LessonScene, ...] = ()
