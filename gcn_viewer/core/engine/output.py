"""The network's result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gcn_viewer.core.engine.activations import Activate
from gcn_viewer.core.engine.operations import Copy
from gcn_viewer.core.maths.explanation import Explanation
from gcn_viewer.core.messages import Message


@dataclass(frozen=True)
class Output(Copy):
    """Explains a cell by the last arithmetic that changed it, not as "the same as H"."""

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        last = self.source.operation
        if not isinstance(last, Activate):
            return super().explain(row, column, nodes)
        z = last.source.at(row, column)
        if last.activation != "none" and z != self.source.at(row, column):
            return last.explain(row, column, nodes)
        note = Message(
            "The last layer has no activation."
            if last.activation == "none"
            else "The activation leaves this value as it is."
        )
        return replace(last.source.operation.explain(row, column, nodes), note=note)
