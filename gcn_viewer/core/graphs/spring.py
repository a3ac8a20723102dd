"""The spring layout.

Pivot MDS (Brandes and Pich) finds the overall shape, so that grids and cycles come out untwisted.
Fruchterman and Reingold's forces then even it out. A large graph is drawn in clusters instead.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, triu

from gcn_viewer.core.arrays import Floats, Ints, Sparse
from gcn_viewer.core.graphs.spacing import spaced
from gcn_viewer.core.messages import Message
from gcn_viewer.core.progress import report_progress

Points = NDArray[np.complex128]

_PIVOTS = 30
_EXACT_UP_TO = 300
_GRAVITY = 0.08
_CLOSEST = 0.72


def spring_positions(count: int, sources: Ints, targets: Ints) -> Floats:
    """(count, 2) positions in which a typical edge is 1 long. Always the same for one graph."""
    if count < 3:
        return np.column_stack([np.arange(count, dtype=np.float64), np.zeros(count)])
    generator = np.random.default_rng(0)
    cells = np.ones(len(sources)), (np.minimum(sources, targets), np.maximum(sources, targets))
    upper = triu(csr_array(cells, shape=(count, count)), 1, format="coo")
    sources, targets = (each.astype(np.int64) for each in upper.coords)
    # Nodes with the same neighbours start in one place, and need a nudge to part.
    graph = csr_array(upper + upper.T)
    start = _pivot_mds(graph) + generator.normal(0, 0.05, (count, 2))
    if count > _EXACT_UP_TO:
        from gcn_viewer.core.graphs.clusters import clustered

        points = _CLOSEST * spaced(clustered(start, sources, targets)) @ np.array([1, 1j])
    else:
        points = _relaxed(start @ np.array([1, 1j]), sources, targets)
        lengths = np.abs(points[sources] - points[targets])
        points = _uncrowded(points / (np.median(lengths) if len(lengths) else 1.0))
    points = _level(points) if count > _EXACT_UP_TO else _shelved(points, graph)
    return np.column_stack([points.real, points.imag])


def _level(points: Points) -> Points:
    """Screens are wider than tall, so the longest axis is turned to lie flat."""
    centred = points - points.mean()
    return np.asarray(centred * np.exp(-0.5j * np.angle((centred**2).sum())))


def _shelved(points: Points, graph: Sparse) -> Points:
    """The connected parts side by side in rows, since they have pushed each other far apart."""
    from scipy.sparse.csgraph import connected_components

    count, owners = connected_components(graph)
    parts = {part: _level(points[owners == part]) for part in range(count)}
    sizes = {
        part: complex(np.ptp(own.real) + 1, np.ptp(own.imag) + 1) for part, own in parts.items()
    }
    width = np.sqrt(2 * sum(size.real * size.imag for size in sizes.values()))
    left = top = bottom = 0.0
    for part in sorted(parts, key=lambda part: -round(sizes[part].imag, 1)):
        own, size = parts[part], sizes[part]
        if left + size.real / 2 > width:
            left, top = 0, bottom
        points[owners == part] = own + complex(left - own.real.min(), top - own.imag.min())
        left, bottom = left + size.real, max(bottom, top + size.imag)
    return np.asarray(points - points.mean())


def _pivot_mds(graph: Sparse) -> Floats:
    count = graph.shape[0]
    pivots = np.random.default_rng(0).permutation(count)[:_PIVOTS]
    hops = np.column_stack([_hops_from(pivot, graph) for pivot in np.sort(pivots).tolist()])
    unreachable = np.isinf(hops)
    hops[unreachable] = hops[~unreachable].max() + 1
    squares = hops**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    _, directions = np.linalg.eigh(centred.T @ centred)
    positions: Floats = centred @ directions[:, :-3:-1]
    return positions * float(hops.max() / (np.ptp(positions) or 1.0))


def _hops_from(node: int, graph: Sparse) -> Floats:
    """One search at a time, since SciPy's hold up every other thread."""
    from scipy.sparse.csgraph import breadth_first_order  # Slow to import, and seldom needed.

    report_progress(Message("Laying out the graph"), 0, 1)
    parents = breadth_first_order(graph, node)[1]
    hops = np.where(parents < 0, np.inf, 1.0)
    hops[node], parents[parents < 0] = 0, node
    while (parents != node).any():  # Each round doubles how far up the tree a node sees.
        hops, parents = hops + hops[parents], parents[parents]
    return hops


def _relaxed(points: Points, sources: Ints, targets: Ints) -> Points:
    count = len(points)
    longest_moves = np.geomspace(0.1 * np.sqrt(count), 0.005, 200)
    for done, longest_move in enumerate(longest_moves):
        report_progress(Message("Laying out the graph"), done, len(longest_moves))
        apart = points[:, None] - points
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
