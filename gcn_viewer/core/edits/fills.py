"""Tables of ready-made numbers. The same seed always gives the same table."""

import numpy as np
from scipy import sparse

from gcn_viewer.core.arrays import WIDE, Ints, compact
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.model.table import Table

Shape = tuple[int, int]

_GOLDEN = 0x9E3779B97F4A7C15
"""2⁶⁴ over the golden ratio, whose multiples scatter evenly."""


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


def starter_features(ids: Ints, columns: int) -> Table:
    """Values from 0.1 to 0.9, so that a new node has something to send.

    They follow from a node's id, so that they can be told from the user's own at any time.
    """
    shape, drawn = (len(ids), columns), min(columns, WIDE - 1)  # Wide features stay sparse.
    check_limits(values=len(ids) * drawn)
    mixed = (WIDE * ids[:, None] + np.arange(1, drawn + 1)).astype(np.uint64) * _GOLDEN
    scattered = ((mixed ^ (mixed >> 29)) * _GOLDEN) >> 32
    values = sparse.coo_array((scattered % 9 + 1) / 10)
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
