"""The record of one forward pass: its matrices by name, grouped into steps for display."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gcn_viewer.core.accuracy import Accuracy
from gcn_viewer.core.arrays import Array, dense
from gcn_viewer.core.engine.matrix import Axes, Axis, Matrix
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.maths.explanation import Explanation
from gcn_viewer.core.maths.notation import Notation
from gcn_viewer.core.messages import InputError, Message, tr
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.core.model.project import Project

StepKey = tuple[int | None, str]
"""The id of the step's layer, if it has one, and the step's role. It survives edits."""
Recipe = Callable[[Any], None]
"""Records steps on a tape."""


@dataclass(frozen=True)
class Heading:
    key: StepKey
    name: Message
    title: Message
    group: Message | None = None
    code: str = ""
    """The same step in the code of the layer's library."""


@dataclass(frozen=True, eq=False)
class Step:
    heading: Heading
    sentence: Message
    formula: Notation | None = None
    layout: tuple[Matrix | str, ...] = ()
    """The formula as matrices and the signs between them."""
    result: Matrix | None = None
    on_edges: Matrix | None = None
    """The node × node matrix that the graph stands for at this step."""
    on_nodes: Matrix | None = None
    """The matrix whose rows, or whose diagonal, the nodes carry at this step."""
    stops: bool = False
    """Whether the trace ends here. The step then shows what there is of it."""
    captions: Mapping[Matrix, Message] = field(default_factory=dict)
    """Whose each matrix is, where two computations are compared."""
    behind: tuple[Matrix, ...] = ()
    """Matrices that belong to this step and are not shown."""

    @property
    def key(self) -> StepKey:
        return self.heading.key

    @property
    def matrices(self) -> list[Matrix]:
        return [item for item in self.layout if isinstance(item, Matrix)]


@dataclass(frozen=True)
class Problem:
    message: Message
    step: StepKey
    nodes: tuple[int, ...]
    """Row numbers of the nodes that cause it."""


class TraceStopped(InputError):
    """A value was not finite, or the library would refuse, so nothing follows."""


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """`trace["A_norm"]` gives a read-only NumPy or SciPy sparse array."""

    project: Project
    matrices: Mapping[str, Matrix]
    steps: tuple[Step, ...]
    warnings: tuple[Problem, ...]
    stop: Problem | None
    recipe: Recipe
    """What has made it, so that it can be made again in another way."""

    def __getitem__(self, name: str) -> Array:
        return self.matrix(name).values

    def __iter__(self) -> Iterator[str]:
        return iter(self.matrices)

    def __contains__(self, name: object) -> bool:
        return name in self.matrices

    def __repr__(self) -> str:
        return f"<Trace: {', '.join(self)}{'; stopped' if self.stop else ''}>"

    @property
    def output(self) -> Array:
        return self["output"]

    @property
    def problems(self) -> tuple[Problem, ...]:
        return (self.stop, *self.warnings) if self.stop else self.warnings

    @cached_property
    def is_pending(self) -> bool:
        return any(matrix.is_pending for matrix in self.matrices.values())

    @cached_property
    def accuracy(self) -> Accuracy | None:
        return (
            Accuracy.of(self.project.nodes, self.output)
            if "output" in self
            and self.matrix("output").axes[0].is_node
            and not self.is_pending
            and not self.matrix("output").has_hidden
            else None
        )

    def surveyed(self) -> Trace:
        """Itself, with the summaries made that a panel would otherwise wait for."""
        shown = {matrix for step in self.steps for matrix in step.matrices}
        _ = self.accuracy, [(matrix.extent, matrix.is_whole) for matrix in shown]
        return self

    def matrix(self, name: str) -> Matrix:
        if name not in self.matrices:
            self.require_complete()
            known = ", ".join(self)
            raise KeyError(
                tr("There is no matrix {name}. There are: {known}.", name=name, known=known)
            )
        return self.matrices[name]

    def require_complete(self) -> None:
        assert not self.is_pending
        if self.stop:
            raise TraceStopped("The computation stops: {cause}", cause=self.stop.message)

    def explain(self, name: str, row: int, column: int) -> Explanation:
        matrix = self.matrix(name)
        row, column = range(matrix.shape[0])[row], range(matrix.shape[1])[column]
        return matrix.operation.explain(row, column, self.project.nodes.labels)

    def labels(self, matrix: Matrix) -> tuple[Sequence[str], Sequence[str]]:
        """The labels of a matrix's rows and of its columns."""
        (down, across), (rows, columns) = matrix.axes, matrix.shape
        return axis_labels(self.project, down, rows), axis_labels(self.project, across, columns)

    def frame(self, name: str) -> Any:
        """The matrix as a pandas data frame, dense and labelled. pandas must be installed."""
        from pandas import DataFrame

        matrix = self.matrix(name)
        check_limits(values=matrix.shape[0] * matrix.shape[1])
        rows, columns = map(_as_index, self.labels(matrix))
        return DataFrame(dense(matrix.values), rows, columns, copy=True)

    def home(self, matrix: Matrix) -> Step | None:
        """The step that first shows a matrix."""
        return next((step for step in self.steps if matrix in (*step.matrices, *step.behind)), None)


def _as_index(labels: Sequence[str]) -> list[str] | list[int]:
    """Numbered nodes get numbers, so that the frame joins with the user's own."""
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", label) for label in labels):
        return [*map(int, labels)]
    return [*labels]


def axis_labels(project: Project, axis: Axis, size: int) -> Sequence[str]:
    match axis:
        case Axis.NODE:
            return project.nodes.labels
        case Axis.FEATURE:
            return project.feature_labels
        case Axis.CHANNEL:
            return [f"h{index}" for index in range(size)]
        case Axis.SINGLE:
            return ["b"]
        case Axis.SHARE:
            return [tr("share")]
        case Axis.VALUE:
            return [""]
        case Axis.GRAPH:
            return [f"g{number}" for number in project.nodes.graph_numbers.tolist()]


def parameter_axes(layer: Layer, key: str, *, is_first: bool) -> Axes:
    parameter = layer.kind.parameters[key]
    if parameter.layout == "vector":
        return (Axis.SINGLE, Axis.CHANNEL) if key.startswith("b") else (Axis.VALUE, Axis.VALUE)
    return Axis.FEATURE if is_first and parameter.takes_inputs else Axis.CHANNEL, Axis.CHANNEL
