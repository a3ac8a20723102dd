"""A spring layout whose cost grows with nodes plus edges, not with nodes squared.

Pivot MDS (Brandes and Pich) finds the overall shape, so that grids and cycles come out untwisted.
Fruchterman and Reingold's forces then even it out; in a large graph each node is repelled by
a random sample of the others.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Floats, Ints
from gcn_viewer.core.messages import Message
from gcn_viewer.core.progress import report_progress

Points = NDArray[np.complex128]

_PIVOTS = 30
_EXACT_UP_TO = 100
_SAMPLE = 16
_GRAVITY = 0.08
_CLOSEST = 0.72


def spring_positions(count: int, sources: Ints, targets: Ints) -> Floats:
    """(count, 2) positions in which a typical edge is 1 long. Always the same for one graph."""
    if count < 3:
        return np.column_stack([np.arange(count, dtype=np.float64), np.zeros(count)])
    generator = np.random.default_rng(0)
    ends = np.unique(np.minimum(sources, targets) * count + np.maximum(sources, targets))
    sources, targets = np.divmod(ends, count)
    # Nodes with the same neighbours start in one place, and need a nudge to part.
    start = _pivot_mds(count, sources, targets) + generator.normal(0, 0.05, (count, 2))
    points = _relaxed(start[:, 0] + 1j * start[:, 1], sources, targets, generator)
    lengths = np.abs(points[sources] - points[targets])[sources != targets]
    points /= np.median(lengths) if len(lengths) else 1.0
    if count <= _EXACT_UP_TO:
        points = _uncrowded(points)
    # Screens are wider than tall, so the longest axis is turned to lie flat.
    points -= points.mean()
    points *= np.exp(-0.5j * np.angle((points**2).sum()))
    return np.column_stack([points.real, points.imag])


def _pivot_mds(count: int, sources: Ints, targets: Ints) -> Floats:
    from scipy.sparse.csgraph import dijkstra  # Slow to import, and examples need no layout.

    graph = csr_array((np.ones(len(sources)), (sources, targets)), shape=(count, count))
    pivots = np.linspace(0, count - 1, min(count, _PIVOTS)).astype(np.int64)
    hops = dijkstra(graph, directed=False, indices=pivots, unweighted=True).T
    unreachable = np.isinf(hops)
    hops[unreachable] = hops[~unreachable].max() + 1
    squares = hops**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    _, directions = np.linalg.eigh(centred.T @ centred)
    positions: Floats = centred @ directions[:, :-3:-1]
    return positions * float(hops.max() / (np.ptp(positions) or 1.0))


def _relaxed(
    points: Points, sources: Ints, targets: Ints, generator: np.random.Generator
) -> Points:
    count = len(points)
    exact = count <= _EXACT_UP_TO
    longest_moves = np.geomspace(0.1 * np.sqrt(count), 0.005, 200 if exact else 60)
    for done, longest_move in enumerate(longest_moves):
        report_progress(Message("Laying out the graph"), done, len(longest_moves))
        others = points if exact else points[generator.integers(count, size=(count, _SAMPLE))]
        apart = points[:, None] - others
        push = (apart / (apart.real**2 + apart.imag**2 + 0.01)).mean(axis=1) * count
        along = points[targets] - points[sources]
        pull = along * np.abs(along)
        force = push + _summed(sources, pull, count) - _summed(targets, pull, count)
        force -= _GRAVITY * np.sqrt(count) * (points - points.mean())
        points = points + force * np.minimum(1.0, longest_move / (np.abs(force) + 1e-12))
    return points


def _uncrowded(points: Points) -> Points:
    """Parts nodes that their edges have pulled closer together than their labels allow."""
    for _ in range(40):
        apart = points[:, None] - points
        distances = np.abs(apart) + 1e-12
        points = points + (apart / distances * np.maximum(_CLOSEST - distances, 0)).sum(axis=1) / 3
    return points


def _summed(nodes: Ints, forces: Points, count: int) -> Points:
    return np.bincount(nodes, forces.real, count) + 1j * np.bincount(nodes, forces.imag, count)
