"""The nodes within a few hops of one node."""

import numpy as np

from gcn_viewer.core.arrays import Ints
from gcn_viewer.core.model.graph import Edges


def within_hops(edges: Edges, size: int, node: int, hops: int) -> Ints:
    """The node itself, and then the others hop by hop, along arrows or against them."""
    seen, rings = np.zeros(size, dtype=bool), [np.array([node])]
    seen[node] = True
    for _ in range(hops):
        near, before = edges.around(rings[-1]), seen.copy()
        seen[edges.sources[near]] = seen[edges.targets[near]] = True
        rings.append(np.flatnonzero(seen & ~before))
    return np.concatenate(rings)
