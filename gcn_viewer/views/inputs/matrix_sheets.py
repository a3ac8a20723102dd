"""The sheets that are matrices: X, W, b and A."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scipy.sparse import csr_array

from gcn_viewer.core.arrays import dense, is_symmetric, value_at
from gcn_viewer.core.edits.edges import set_directed, write_adjacency
from gcn_viewer.core.edits.fills import constant
from gcn_viewer.core.edits.layers import change_layer, rename_feature, set_parameter, with_width
from gcn_viewer.core.edits.nodes import rename_node, with_node_count
from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Axes, Axis
from gcn_viewer.core.engine.trace import axis_labels, parameter_axes
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import InputError, Message
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Along, Table
from gcn_viewer.views.inputs.sheet import Area, Cells, Shape, Sheet


class MatrixSheet(Sheet):
    @property
    @abstractmethod
    def table(self) -> Table: ...

    @property
    @abstractmethod
    def axes(self) -> Axes: ...

    @abstractmethod
    def put(self, top: int, left: int, block: Table) -> Project: ...

    @abstractmethod
    def resized(self, shape: Shape) -> Project: ...

    @property
    @abstractmethod
    def resizing(self) -> Message:
        """What else changes when this matrix gets another shape."""

    def fitting(self, shape: Shape) -> Shape:
        """The smallest shape of this kind of matrix that holds a block of the given shape."""
        return shape

    @property
    def shape(self) -> Shape:
        return self.table.shape

    def axis(self, along: Along) -> Axis:
        return self.axes[along]

    def labels(self, along: Along) -> Sequence[str]:
        return axis_labels(self.project, self.axes[along], self.shape[along])

    def text(self, row: int, column: int) -> str:
        return self.table.text(row, column)

    def plain(self, row: int, column: int) -> str:
        return shortest(value_at(self.table.values, row, column))

    def written(self, top: int, left: int, cells: Cells) -> Project:
        return self.put(top, left, Table.from_entries(cells))

    def cleared(self, area: Area) -> Project:
        return self.put(area.rows.start, area.columns.start, constant(area.shape, 0))

    def renamed(self, along: Along, index: int, name: str) -> Project:
        rename = rename_node if self.axes[along].is_node else rename_feature
        return rename(self.project, index, name)


class FeatureSheet(MatrixSheet):
    name = "X"
    axes = Axis.NODE, Axis.FEATURE
    resizing = Message("Rows are nodes and columns are features, so those are added or removed.")

    @property
    def table(self) -> Table:
        return self.project.features

    def put(self, top: int, left: int, block: Table) -> Project:
        return replace(self.project, features=self.table.with_block(top, left, block))

    def resized(self, shape: Shape) -> Project:
        return with_width(with_node_count(self.project, shape[0]), 0, shape[1])


class AdjacencySheet(MatrixSheet):
    name = "A"
    axes = NODE_BY_NODE
    resizing = Message("Rows and columns are nodes, so nodes are added or removed.")

    @property
    def shape(self) -> Shape:
        return len(self.project.nodes), len(self.project.nodes)

    @cached_property
    def table(self) -> Table:
        edges = self.project.edges
        typed: dict[tuple[int, int], str] = {}
        for (edge, _), text in edges.weights.typed.items():
            place = int(edges.sources[edge]), int(edges.targets[edge])
            if len(edges.between(*place)) == 1:
                typed |= {place: text} if edges.directed else {place: text, place[::-1]: text}
        return Table(edges.adjacency(self.shape[0]), typed)

    def text(self, row: int, column: int) -> str:
        edges = self.project.edges
        found = edges.between(row, column)
        return edges.weights.text(int(found[0]), 0) if len(found) == 1 else self.plain(row, column)

    def plain(self, row: int, column: int) -> str:
        """From the edges, so that a look at a few cells does not build all of A."""
        edges = self.project.edges
        return shortest(float(edges.weight_values[edges.between(row, column)].sum()))

    def put(self, top: int, left: int, block: Table) -> Project:
        project = self.project
        if block.shape == self.shape and not is_symmetric(csr_array(block.values)):
            project = set_directed(project, True)
        return write_adjacency(project, top, left, block)

    def fitting(self, shape: Shape) -> Shape:
        return max(shape), max(shape)

    def resized(self, shape: Shape) -> Project:
        return with_node_count(self.project, shape[0])


@dataclass(frozen=True, eq=False)
class WeightSheet(MatrixSheet):
    index: int
    key: str = "W"

    resizing = Message("The matrices before and after it are resized to match.")

    @property
    def name(self) -> str:
        return f"{self.key}{self.index + 1}"

    @property
    def axes(self) -> Axes:
        layer = self.project.layers[self.index]
        if self.key in layer.kind.parameters:
            return parameter_axes(layer, self.key, is_first=not self.index)
        return Axis.CHANNEL, Axis.CHANNEL

    @property
    def table(self) -> Table:
        layer = self.project.layers[self.index]
        return layer.parameters.get(self.key, layer.weights)

    def put(self, top: int, left: int, block: Table) -> Project:
        weights = self.table.with_block(top, left, Table(dense(block.values), block.typed))
        return set_parameter(self.project, self.index, self.key, weights)

    def resized(self, shape: Shape) -> Project:
        layer = self.project.layers[self.index]
        if shape != self.shape and (
            self.key != "W" or layer.outputs != self.shape[1] or not layer.kind.parameters
        ):
            raise InputError(
                "The layer's size and options set the shape of {name}. Change those first.",
                name=self.name,
            )
        project = (
            change_layer(self.project, self.index, has_weights=True)
            if layer.is_gcn
            else self.project
        )
        if shape == self.shape:
            return project
        return with_width(with_width(project, self.index, shape[0]), self.index + 1, shape[1])


@dataclass(frozen=True, eq=False)
class BiasSheet(MatrixSheet):
    index: int

    axes = Axis.SINGLE, Axis.CHANNEL
    resizing = Message("The layer gets one output for each value.")

    @property
    def name(self) -> str:
        return f"b{self.index + 1}"

    @property
    def table(self) -> Table:
        layer = self.project.layers[self.index]
        return layer.bias or constant((1, layer.outputs), 0)

    def put(self, top: int, left: int, block: Table) -> Project:
        bias = self.table.with_block(top, left, Table(dense(block.values), block.typed))
        return set_parameter(self.project, self.index, "b", bias)

    def fitting(self, shape: Shape) -> Shape:
        if shape[0] != 1:
            raise InputError("A bias is a single row.")
        return shape

    def resized(self, shape: Shape) -> Project:
        return with_width(self.project, self.index + 1, shape[1])
