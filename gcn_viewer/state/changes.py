"""Which cells the last edit changed. Asked only about cells on screen, so size costs nothing."""

from dataclasses import dataclass
from functools import cached_property

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.trace import Trace


@dataclass(frozen=True, eq=False)
class Changes:
    before: Trace
    after: Trace

    def include(self, matrix: Matrix, row: int, column: int) -> bool:
        earlier = self.before.matrices.get(matrix.name)
        if earlier is matrix or matrix.name not in self.after:
            return False
        if earlier is None:
            return True
        old_row, old_column = (
            self._earlier_row(index) if axis.is_node else index
            for axis, index in zip(matrix.axes, (row, column), strict=True)
        )
        value = matrix.at(row, column)
        if not (0 <= old_row < earlier.shape[0] and 0 <= old_column < earlier.shape[1]):
            return value != 0
        # The same terms added in another order differ in the last bits, which is no change.
        return abs(earlier.at(old_row, old_column) - value) > 1e-14 * abs(value)

    def _earlier_row(self, row: int) -> int:
        ids = self.after.project.nodes.ids
        if ids is self.before.project.nodes.ids:
            return row
        return self._earlier_rows.get(int(ids[row]), -1)

    @cached_property
    def _earlier_rows(self) -> dict[int, int]:
        return {node: row for row, node in enumerate(self.before.project.nodes.ids.tolist())}
