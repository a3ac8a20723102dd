"""Hides cells by computing the trace anew with NaN in their place.

NaN spreads to whatever is made of them, and no panel can give away a number that it never gets.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Array, Floats, dense, diagonal_matrix, stored
from gcn_viewer.core.engine.degree_operations import EdgeCount
from gcn_viewer.core.engine.forward import run
from gcn_viewer.core.engine.graph_operations import KeptLoops
from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Matrix, Operation
from gcn_viewer.core.engine.tape import Stopped, Tape
from gcn_viewer.core.engine.trace import Heading, Trace
from gcn_viewer.core.model.lesson import Secret

_MOST_CELLS_FILLED = 250_000


def veiled(trace: Trace, secrets: Sequence[Secret]) -> Trace:
    return run(_VeilingTape(trace, secrets))


def without(secrets: Sequence[Secret], matrix: Matrix, row: int, column: int) -> tuple[Secret, ...]:
    """The same secrets, but for one cell and its mirror image."""

    def rest(secret: Secret, row: int, column: int) -> Iterator[Secret]:
        if (
            secret.matrix != matrix.name
            or secret.row not in (None, row)
            or secret.column not in (None, column)
        ):
            yield secret
            return
        if secret.row is None:
            yield from (
                Secret(matrix.name, other) for other in range(matrix.shape[0]) if other != row
            )
        if secret.column is None:
            yield from (
                Secret(matrix.name, row, other)
                for other in range(matrix.shape[1])
                if other != column
            )

    for place in {(row, column), (column, row)} if matrix.axes == NODE_BY_NODE else [(row, column)]:
        secrets = [each for secret in secrets for each in rest(secret, *place)]
    return tuple(secrets)


class _VeilingTape(Tape):
    def __init__(self, trace: Trace, secrets: Sequence[Secret]) -> None:
        super().__init__(trace.project, None)
        self._stop, self._secrets = trace.stop, secrets

    def begin(self, heading: Heading) -> None:
        super().begin(heading)
        if self._stop and self._stop.step == heading.key:
            raise Stopped(self._stop)

    def compute(self, name: str, operation: Operation) -> Array:
        secrets = [secret for secret in self._secrets if secret.matrix == name]
        # These come from the edges and not from A, so its NaN would not reach them.
        if isinstance(operation, EdgeCount | KeptLoops) and any(
            each.matrix == "A" for each in self._secrets
        ):
            secrets = [Secret(name)]
        values = operation.compute()
        if not secrets:
            return values
        if operation.is_diagonal:
            return diagonal_matrix(
                _hidden_in(
                    values.diagonal()[:, None].copy(),
                    [Secret(name, each.row) for each in secrets if each.column in (None, each.row)],
                )[:, 0]
            )
        if values.shape[0] * values.shape[1] > _MOST_CELLS_FILLED:
            hidden = values.copy()
            stored(hidden)[:] = np.nan  # All of it, rather than fill a large sparse matrix.
            return hidden
        cells = _hidden_in(dense(values).copy(), secrets)
        if operation.axes == NODE_BY_NODE and not self.project.edges.directed:
            cells[np.isnan(cells.T)] = np.nan
        return cells if isinstance(values, np.ndarray) else csr_array(cells)


def _hidden_in(cells: Floats, secrets: Sequence[Secret]) -> Floats:
    for secret in secrets:
        rows, columns = (
            slice(None) if at is None else slice(at, at + 1) for at in (secret.row, secret.column)
        )
        cells[rows, columns] = np.nan
    return cells
