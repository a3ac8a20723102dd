"""Tables of ready-made numbers. The same seed always gives the same table."""

import numpy as np
from scipy import sparse

from gcn_viewer.core.arrays import WIDE, compact
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.model.table import Table

Shape = tuple[int, int]


def constant(shape: Shape, value: float) -> Table:
    if value == 0:
        return Table(compact(sparse.csr_array(shape, dtype=np.float64)))
    check_limits(values=shape[0] * shape[1])
    return Table(np.full(shape, float(value)))


def identity(shape: Shape) -> Table:
    return Table(compact(sparse.csr_array(sparse.eye_array(*shape))))


def random(shape: Shape, seed: int) -> Table:
    """One-decimal values from −1 to 1, which are pleasant to work with by hand."""
    return Table(_generator(shape, seed).integers(-10, 11, shape) / 10)


def glorot(shape: Shape, seed: int, whole: Shape) -> Table:
    """Glorot and Bengio's uniform initialisation, for all or part of a `whole` matrix."""
    limit = np.sqrt(6 / sum(whole))
    return Table(_generator(shape, seed).uniform(-limit, limit, shape))


def starter_features(shape: Shape, seed: int) -> Table:
    """Values from 0.1 to 0.9, so that a new node has something to send."""
    rows, columns = shape
    drawn = rows, min(columns, WIDE - 1)  # Wide features stay sparse.
    values = sparse.coo_array(_generator(drawn, seed).integers(1, 10, drawn) / 10)
    return Table(compact(sparse.csr_array((values.data, (values.row, values.col)), shape=shape)))


def starter_weights(shape: Shape, seed: int) -> Table:
    """One-decimal weights, never 0, and positive often enough to outlive a ReLU."""
    generator = _generator(shape, seed)
    tenths = np.where(
        generator.random(shape) < 0.25,
        -generator.integers(1, 4, shape),
        generator.integers(2, 10, shape),
    )
    tenths[:1] = np.abs(tenths[:1])
    return Table(tenths / 10)


def _generator(shape: Shape, seed: int) -> np.random.Generator:
    check_limits(values=shape[0] * shape[1])
    return np.random.default_rng(seed)
