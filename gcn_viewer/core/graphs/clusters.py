"""A layout for large graphs in which communities come apart: t-SNE with the edges as affinities.

Repulsion is summed on a mesh with an FFT, so a round costs nodes plus edges plus mesh cells.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.fft import irfft2, rfft2
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Floats, Ints
from gcn_viewer.core.messages import Message
from gcn_viewer.core.progress import report_progress

Singles = NDArray[np.float32]

_ROUNDS = 300
_EARLY_PULL, _LATE_PULL = 12.0, 2.0
_MOMENTUM = 0.8
_NUDGE, _HUB = 0.02, 200
_MESHES = 64, 96, 128, 192, 256


def clustered(start: Floats, sources: Ints, targets: Ints) -> Floats:
    """Improves on `start`. Each edge is listed once, and none is a loop."""
    count = len(start)
    both = np.concatenate([sources, targets]), np.concatenate([targets, sources])
    degrees = np.bincount(both[0], minlength=count)
    # Each node shares one unit of pull among its edges, so that a hub does not gather everyone.
    affinities = (1 / degrees[sources] + 1 / degrees[targets]).astype(np.float32) / 2
    numbers = np.arange(len(sources), dtype=np.int32)
    signs = np.repeat(np.array([1, -1], dtype=np.float32), len(sources))
    ends = csr_array(
        (signs, (np.tile(numbers, 2), both[0].astype(np.int32))), (len(sources), count)
    )
    stiffness = np.maximum(np.bincount(both[0], np.tile(affinities, 2), count), 1).astype(
        np.float32
    )
    points = np.ascontiguousarray((start - start.mean(axis=0)).T / start.std(), dtype=np.float32)
    speed = np.zeros_like(points)
    for done in range(_ROUNDS):
        report_progress(Message("Laying out the graph"), done, _ROUNDS)
        pull = np.interp(done / _ROUNDS, [0.2, 0.5], [_EARLY_PULL, _LATE_PULL]).item()
        across, down = (ends @ each for each in points)
        tension = pull * affinities / (1 + across**2 + down**2)
        force = _repulsion(points) - [ends.T @ (tension * each) for each in (across, down)]
        speed = _MOMENTUM * speed + force / stiffness * (1.5 / pull)
        points += speed
    # Leaves of one hub end on one spot. A nudge parts them, with the hub in their middle.
    places = points.T + np.random.default_rng(0).normal(0, _NUDGE, (count, 2))
    for axis in places.T:
        middles = np.bincount(both[0], axis[both[1]], count) / np.maximum(degrees, 1)
        axis[degrees > _HUB] = middles[degrees > _HUB]
    return np.asarray(places)


def _repulsion(points: Singles) -> Singles:
    """(2, nodes): the push on each node from all the others."""
    low, span = points.min(axis=1, keepdims=True), float(np.ptp(points, axis=1).max()) + 1e-3
    size = next((each for each in _MESHES if each >= 1.5 * span), _MESHES[-1])
    cell = span / (size - 1.001)
    places = (points - low) / cell
    (x, y), (right, below) = places.astype(np.int32), places % 1
    corners = x * size + y + np.array([[0], [1], [size], [size + 1]])
    shares = np.array(
        [(1 - right) * (1 - below), (1 - right) * below, right * (1 - below), right * below]
    )
    mass = np.bincount(corners.ravel(), shares.ravel(), size * size).astype(np.float32)
    steps = (np.fft.fftfreq(2 * size) * 2 * size * cell).astype(np.float32)
    nearness = 1 / (1 + steps[:, None] ** 2 + steps**2)
    kernels = rfft2(np.array([nearness, steps[:, None] * nearness**2, steps * nearness**2]))
    fields = irfft2(kernels * rfft2(mass.reshape(size, size), nearness.shape))[:, :size, :size]
    crowding, *pushes = fields.reshape(3, -1)
    felt = np.array([(push.take(corners) * shares).sum(axis=0) for push in pushes])
    return np.asarray(felt * (points.shape[1] / float((crowding * mass).sum())), dtype=np.float32)
