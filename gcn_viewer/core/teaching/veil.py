"""Hides cells by computing the trace anew with NaN in their place.

NaN spreads to whatever is made of them, and no panel can give away a number that it never gets.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Array, Floats, Ints, diagonal_matrix, taken
from gcn_viewer.core.engine.degree_operations import EdgeCount
from gcn_viewer.core.engine.forward import run
from gcn_viewer.core.engine.graph_operations import KeptLoops
from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Axes, Matrix, Operation
from gcn_viewer.core.engine.neighbours import Counts
from gcn_viewer.core.engine.tape import Stopped, Tape
from gcn_viewer.core.engine.trace import Heading, Problem, Trace
from gcn_viewer.core.messages import InputError, Message
from gcn_viewer.core.model.graph import indices_of
from gcn_viewer.core.model.lesson import Secret
from gcn_viewer.core.model.project import Project

MOST_HIDDEN = 250_000
"""Cells of a sparse matrix at once. Its zeros must be hidden too, and then take room."""


def veiled(trace: Trace, secrets: Sequence[Secret]) -> Trace:
    return run(_VeilingTape(trace, secrets), trace.recipe)


def lasting(project: Project, axes: Axes, indices: Sequence[int]) -> list[int]:
    """A row and perhaps a column in the form that outlives edits: a node by its id."""
    pairs = zip(axes, indices, strict=False)
    return [int(project.nodes.ids[index]) if axis.is_node else index for axis, index in pairs]


def present(project: Project, matrix: Matrix, place: Sequence[int | None]) -> list[Ints]:
    """The rows and the columns that a lasting place stands for. None stands for all."""

    def indices(is_node: bool, size: int, kept: int | None) -> Ints:
        if kept is None:
            return np.arange(size)
        return indices_of(project.nodes.ids if is_node else np.arange(size), [kept])

    return [*map(indices, (axis.is_node for axis in matrix.axes), matrix.shape, place)]


class _VeilingTape(Tape):
    def __init__(self, trace: Trace, secrets: Sequence[Secret]) -> None:
        super().__init__(trace.project, None)
        self._stop, self._secrets = trace.stop, secrets
        self._plain = {each.name: each for step in trace.steps for each in step.matrices}

    def begin(self, heading: Heading) -> None:
        super().begin(heading)
        if self._stop and self._stop.step == heading.key:
            cause = Message("The computation stops here. Reveal the hidden values to see why.")
            raise Stopped(Problem(cause, heading.key, ()))

    def compute(self, name: str, operation: Operation) -> Array:
        secrets = [secret for secret in self._secrets if secret.matrix == name]
        # These come from the edges and not from A, so its NaN would not reach them.
        if isinstance(operation, EdgeCount | KeptLoops | Counts) and any(
            each.matrix == "A" for each in self._secrets
        ):
            secrets.insert(0, Secret(name))
        values = operation.compute()
        for secret in secrets if name in self._plain else ():
            values = self._with(secret, values, self._plain[name])
        return values

    def _with(self, secret: Secret, values: Array, plain: Matrix) -> Array:
        rows, columns = present(self.project, plain, (secret.row, secret.column))
        if plain.operation.is_diagonal:
            cells, nodes = values.diagonal().copy(), np.intersect1d(rows, columns)
            cells[nodes] = plain.values.diagonal()[nodes] if secret.is_revealed else np.nan
            return diagonal_matrix(cells)
        is_mirrored = plain.axes == NODE_BY_NODE and not self.project.edges.directed
        for down, across in [(rows, columns), (columns, rows)][: 1 + is_mirrored]:
            block = taken(plain.values, down, across) if secret.is_revealed else np.nan
            values = _written(values, down, across, block)
        return values


def _written(values: Array, rows: Ints, columns: Ints, block: Floats | float) -> Array:
    if isinstance(values, np.ndarray):
        values = values.copy()
        values[np.ix_(rows, columns)] = block
        return values
    if len(rows) * len(columns) > MOST_HIDDEN:
        raise InputError("This matrix is too large to hide whole. Hide a row or a cell.")
    old = values.tocoo()
    kept = ~(np.isin(old.row, rows) & np.isin(old.col, columns))
    new = np.broadcast_arrays(block, rows[:, None], columns)
    down, across = np.append(old.row[kept], new[1]), np.append(old.col[kept], new[2])
    return csr_array((np.append(old.data[kept], new[0]), (down, across)), shape=values.shape)
