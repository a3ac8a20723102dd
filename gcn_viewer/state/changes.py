"""Which cells the last edit changed. Asked only about cells on screen, so size costs nothing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gcn_viewer.core.arrays import Floats, Ints, block, dense
from gcn_viewer.core.engine.matrix import Axis, Matrix
from gcn_viewer.core.engine.trace import Trace


@dataclass(frozen=True, eq=False)
class Changes:
    before: Trace
    after: Trace

    def cells(self, matrix: Matrix, rows: range, columns: range) -> list[tuple[int, int]]:
        """A cell that is new counts as having been 0."""
        earlier = self.before.matrices.get(matrix.name)
        if earlier is matrix or matrix.name not in self.after:
            return []
        now = block(matrix.values, rows, columns)
        then = (
            np.zeros_like(now) if earlier is None else self._earlier_block(earlier, rows, columns)
        )
        # The same terms added in another order differ in the last bits, which is no change.
        down, across = np.nonzero(np.abs(now / 2 - then / 2) > 1e-14 * np.abs(now))
        return [(rows[row], columns[column]) for row, column in zip(down, across, strict=True)]

    def _earlier_block(self, earlier: Matrix, rows: range, columns: range) -> Floats:
        height, width = earlier.shape
        if self._same_nodes and rows.stop <= height and columns.stop <= width:
            return block(earlier.values, rows, columns)
        down, across = map(self._earlier_places, earlier.axes, (rows, columns))
        old_rows, old_columns = (down >= 0) & (down < height), (across >= 0) & (across < width)
        values = np.zeros((len(rows), len(columns)))
        kept = earlier.values[down[old_rows]][:, across[old_columns]]
        values[np.ix_(old_rows, old_columns)] = dense(kept)
        return values

    def _earlier_places(self, axis: Axis, places: range) -> Ints:
        if not axis.is_node:
            return np.array(places, dtype=np.int64)
        ids = self.after.project.nodes.ids[places.start : places.stop].tolist()
        return np.array([self._earlier_rows.get(node, -1) for node in ids], dtype=np.int64)

    @property
    def _same_nodes(self) -> bool:
        return self.after.project.nodes.ids is self.before.project.nodes.ids

    @cached_property
    def _earlier_rows(self) -> dict[int, int]:
        return {node: row for row, node in enumerate(self.before.project.nodes.ids.tolist())}
