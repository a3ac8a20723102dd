"""Seeded exercises whose numbers are pleasant to work out by hand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

import numpy as np

from gcn_viewer.core.arrays import Floats, dense, row_of
from gcn_viewer.core.engine.activations import Activate
from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.graphs.layouts import ring
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.maths.notation import WIDE_SPACE, Notation, separated
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.convention import Convention, Normalisation
from gcn_viewer.core.model.project import Project

MOST_NODES = 6


@dataclass(frozen=True)
class Exercise:
    task: Message
    trace: Trace
    given: tuple[str, ...]
    asked: tuple[str, ...]

    def formulas(self, names: Sequence[str]) -> Notation:
        """What defines these matrices, side by side."""
        steps = (self.trace.home(self.trace.matrix(name)) for name in names)
        return separated([step.formula for step in steps if step and step.formula], WIDE_SPACE)

    def worked_cells(self) -> Iterator[Cell]:
        """For each asked matrix, one cell whose sum shows the method."""
        return (_telling_cell(self.trace.matrix(name)) for name in self.asked)


def exercises(seed: int, own: Project | None = None) -> list[Exercise]:
    """The first is on the graph of `own`, if that is small and plain."""
    chance = Random(seed)
    first = _layer_on(_connected(chance, 4), chance, "symmetric")
    if own and 2 <= len(own.nodes) <= MOST_NODES and not (own.edges.weighted or own.edges.directed):
        bare = _layer_on(own.edges.adjacency(len(own.nodes)).toarray(), Random(0), "symmetric")
        first = replace(
            bare,
            nodes=own.nodes,
            positions=own.positions if own.positions is not None else bare.positions,
        )
    averaged = _pleasant(lambda: _layer_on(_connected(chance, 4), chance, "row"))
    size = chance.choice((4, 5))
    cycle = np.roll(np.eye(size), 1, axis=0) + np.roll(np.eye(size), -1, axis=0)
    whole = _pleasant(lambda: _layer_on(cycle, chance, "symmetric"))
    return [
        Exercise(
            Message(
                "Add self-loops to this graph, find the degrees, and normalise symmetrically. "
                "Leave roots as they are."
            ),
            forward(first),
            (),
            ("A_tilde", "D_tilde", "A_norm"),
        ),
        Exercise(
            Message(
                "With self-loops and row normalisation, each node averages itself and its "
                "neighbours. Aggregate X, multiply by W, and apply ReLU."
            ),
            averaged,
            ("X", "W1"),
            ("M1", "Z1", "H1"),
        ),
        Exercise(
            Message("Compute one whole layer, with self-loops, symmetric normalisation and ReLU."),
            whole,
            ("X", "W1"),
            ("A_norm", "M1", "Z1", "H1"),
        ),
    ]


def _connected(chance: Random, size: int) -> Floats:
    """A tree with perhaps one more edge, and no cycle through all its nodes."""
    A = np.zeros((size, size))
    pairs = [(chance.randrange(node), node) for node in range(1, size)]
    for pair in [*pairs, chance.choice([*combinations(range(size), 2)])]:
        A[pair] = A[pair[::-1]] = 1
    return A if np.ptp(A.sum(axis=1)) else _connected(chance, size)


def _layer_on(A: Floats, chance: Random, normalisation: Normalisation) -> Project:
    """With small whole weights, and features whose averages over each neighbourhood are whole."""
    looped = A + np.eye(len(A))

    def column() -> list[int]:
        for _ in range(5_000):
            values = [chance.randrange(10) for _ in A]
            if len(set(values)) > 2 and not (looped @ values % looped.sum(axis=1)).any():
                break
        return values

    W = [[chance.choice((-2, -1, 1, 2)) for _ in range(2)] for _ in range(2)]
    project = Project.from_arrays(
        A, np.transpose([column(), column()]), [W], convention=Convention(normalisation)
    )
    return replace(project, positions=ring(len(A)))


def _pleasant(draw: Callable[[], Project]) -> Trace:
    """Whole numbers throughout, of which ReLU keeps some and zeroes others."""
    while True:
        trace = forward(draw())
        M, Z = dense(trace["M1"]), dense(trace["Z1"])
        if (
            np.allclose(M, M.round())
            and Z.min() < -0.5
            and (Z > 0.5).mean() >= 0.5
            and np.abs(Z).max() <= 20
        ):
            return trace


def _telling_cell(matrix: Matrix) -> Cell:
    if matrix.operation.acts_on_diagonal:
        row = int(matrix.values.diagonal().argmax())
        return Cell(matrix, row, row)
    if matrix.axes[1].is_node:
        return Cell(matrix, 0, int(np.flatnonzero(row_of(matrix.values, 0))[-1]))
    # For an activation, where it has the most to do.
    judged = matrix.operation.source if isinstance(matrix.operation, Activate) else matrix
    return Cell(matrix, *divmod(int(dense(judged.values).argmin()), matrix.shape[1]))
