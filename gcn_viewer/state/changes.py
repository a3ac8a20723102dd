"""Which cells the last edit changed. Asked only about cells on screen, so size costs nothing."""

from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.arrays import Indices, Ints, taken
from gcn_viewer.core.engine.matrix import Axis, Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.model.graph import indices_of


@dataclass(frozen=True, eq=False)
class Changes:
    before: Trace
    after: Trace

    def cells(self, matrix: Matrix, rows: Indices, columns: Indices) -> list[tuple[int, int]]:
        """A cell that is new counts as having been 0."""
        earlier = self.before.matrices.get(matrix.name)
        if earlier is matrix or matrix.name not in self.after or matrix.is_pending:
            return []
        now = taken(matrix.values, rows, columns)
        then = np.zeros_like(now)
        if earlier is not None:
            down, across = map(self._earlier_places, earlier.axes, (rows, columns), earlier.shape)
            then[np.ix_(down >= 0, across >= 0)] = taken(
                earlier.values, down[down >= 0], across[across >= 0]
            )
        # The same terms added in another order differ in the last bits, which is no change.
        changed = np.argwhere(np.abs(now / 2 - then / 2) > 1e-14 * np.abs(now)).tolist()
        return [(int(rows[row]), int(columns[column])) for row, column in changed]

    def _earlier_places(self, axis: Axis, indices: Indices, size: int) -> Ints:
        """With −1 for what was not there."""
        places = np.asarray(indices, dtype=np.int64)
        old, new = (trace.project.nodes.ids for trace in (self.before, self.after))
        if not axis.is_node or old is new:
            return np.where(places < size, places, -1)
        rows = indices_of(old, new[places].tolist())
        found = dict(zip(old[rows].tolist(), rows.tolist(), strict=True))
        return np.array([found.get(node, -1) for node in new[places].tolist()], dtype=np.int64)
