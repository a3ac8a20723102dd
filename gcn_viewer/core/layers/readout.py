"""One row for each graph: the sum, mean or maximum over its nodes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Array
from gcn_viewer.core.engine.matrix import Axes, Axis, Matrix, Operation
from gcn_viewer.core.engine.neighbours import AGGREGATIONS, aggregation
from gcn_viewer.core.layers.kind import Kind, Option
from gcn_viewer.core.layers.recording import BEFORE_ACTIVATION, Recording
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import ONE
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.graph import Nodes


def _run(this: Recording, H: Matrix) -> Matrix:
    this.begin(("readout", Message("Readout")))
    meaning = Message("Which nodes belong to each graph")
    members = this.record("B", meaning, Members(this.tape.project.nodes))
    Z = this.record("Z", BEFORE_ACTIVATION, aggregation(this.layer.option("aggr"), members, H))
    return this.show(Message("The nodes of each graph are summed up in one row."), Z, on_nodes=H)


@dataclass(frozen=True)
class Members(Operation):
    nodes: Nodes

    @property
    def axes(self) -> Axes:
        return Axis.GRAPH, Axis.NODE

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.nodes.graph_numbers), len(self.nodes)

    def compute(self) -> Array:
        cells = self.nodes.graph_numbers.searchsorted(self.nodes.graphs), np.arange(len(self.nodes))
        return csr_array((np.ones(len(self.nodes)), cells), shape=self.shape)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        own = int(self.nodes.graphs[column])
        note = Message("Node {node} belongs to graph {graph}.", node=nodes[column], graph=own)
        return Explanation((Term(ONE),) * int(own == self.nodes.graph_numbers[row]), note)

    def numpy(self) -> str:
        return "(np.unique(graphs)[:, None] == np.array(graphs)).astype(float)"


KIND = Kind(
    "readout",
    5,
    Message("Readout"),
    _run,
    {},
    "global_{aggr}_pool",
    {"aggr": Option(Message("Aggregation"), "mean", AGGREGATIONS)},
    lambda *_: {},
)
