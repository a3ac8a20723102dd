"""Gives every node of a large drawing room of its own, and leaves those alone that have it."""

import numpy as np

from gcn_viewer.core.arrays import Floats

_AREA = 6.0
"""Of the whole drawing, for each node."""
_MARGIN = 0.42


def spaced(points: Floats) -> Floats:
    """Scaled and moved so that each node has a box of area 1 to itself.

    Boxes are halved again and again at their median node, but never so that a half is too small.
    """
    count = len(points)
    points = _rounded_out(points)
    points -= points.min(axis=0)
    sides = np.maximum(points.max(axis=0), 0.25 * points.max()) + 1e-9
    scale = np.sqrt(_AREA * count / sides.prod())
    points, low, high = points * scale, np.zeros((1, 2)), scale * sides[None]
    ranks = points.argsort(axis=0).argsort(axis=0)
    order, sizes = np.arange(count), np.array([count])
    while sizes.max() > 1:
        boxes, extent, starts = np.arange(len(sizes)), high - low, sizes.cumsum() - sizes
        axes, box_of = extent.argmax(axis=1), boxes.repeat(sizes)
        order = order[(box_of * count + ranks[order, axes[box_of]]).argsort()]
        lower = sizes // 2
        median = sum(points[order[starts + each], axes] for each in (lower - 1, lower)) / 2
        across = extent[boxes, 1 - axes]
        least, most = (
            low[boxes, axes] + lower / across,
            high[boxes, axes] - (sizes - lower) / across,
        )
        cuts = np.where(lower > 0, np.clip(median, least, most), low[boxes, axes])
        low, high = low.repeat(2, axis=0), high.repeat(2, axis=0)
        high[2 * boxes, axes] = low[2 * boxes + 1, axes] = cuts
        sizes = np.column_stack([lower, sizes - lower]).ravel()
        low, high, sizes = low[sizes > 0], high[sizes > 0], sizes[sizes > 0]
    margins = np.minimum(_MARGIN, (high - low) / 2)
    points[order] = np.clip(points[order], low + margins, high - margins)
    return np.asarray(points)


def _rounded_out(points: Floats) -> Floats:
    """Opens up a clump in the middle, and draws far stragglers in."""
    offsets = points - np.median(points, axis=0)
    radii = np.hypot(*offsets.T) + 1e-12
    even = np.sqrt(radii.argsort().argsort() / len(points))
    wanted = np.clip(radii / np.percentile(radii, 90), 0.75 * even, 1.5 * even)
    return np.asarray(offsets * (wanted / radii)[:, None])
