"""A graph too large to draw stroke by stroke, as pixels: a density, and on zooming in, points.

It touches no Qt object, so that it can run in the background. Its cost is bounded by the pixels.
"""

import math

import numpy as np
from numpy.typing import NDArray

from gcn_viewer.core.arrays import Floats, Ints
from gcn_viewer.views.canvas.colours import Colours
from gcn_viewer.views.canvas.geometry import Geometry, Points
from gcn_viewer.views.kit.easel import Pixels
from gcn_viewer.views.kit.theme import Theme

Image = NDArray[np.uint8]
"""(pixels, 4)"""

_MOST_LINES = 60_000
_MOST_SAMPLES = 400_000
_SMALLEST_POINT = 1.2
"""In pixels. Smaller nodes add up to a density."""


class Crowd:
    def __init__(self) -> None:
        self._edges: tuple[object, Geometry, Image] | None = None
        """Their picture, which outlasts a change of colours."""

    def pixels(
        self, geometry: Geometry, colours: Colours, moving: Ints, theme: Theme, ratio: float
    ) -> Pixels:
        """Without the `moving` nodes and their edges, and without nodes drawn in detail."""
        rect, edges, nodes = geometry.rect, geometry.edges, geometry.visible_nodes
        shape = max(1, round(rect.height() * ratio)), max(1, round(rect.width() * ratio))
        points = (geometry.points - complex(rect.left(), rect.top())) * ratio
        points[moving] = np.nan
        # The kept geometry holds these arrays, so their ids cannot pass to others.
        arrays = [*map(id, (geometry.positions, edges.sources, edges.targets))]
        key = arrays, geometry.camera, shape, moving.tobytes(), theme
        if self._edges is None or self._edges[0] != key:
            self._edges = key, geometry, _edges(geometry, points, shape, theme)
        image, nodes = self._edges[2].copy(), nodes[np.isfinite(points[nodes])]
        if len(nodes) and not geometry.is_detailed:
            inks = colours.inks(nodes, theme, vivid=True)
            _add_points(image, points[nodes], inks, geometry.radius * ratio, shape)
        return image.view("<u4").reshape(shape)


def _edges(geometry: Geometry, points: Points, shape: tuple[int, int], theme: Theme) -> Image:
    edges, is_visible = geometry.edges, np.zeros(len(points), dtype=bool)
    is_visible[geometry.visible_nodes] = True
    near = np.flatnonzero(is_visible.take(edges.sources) | is_visible.take(edges.targets))
    near = near[:: len(near) // _MOST_LINES + 1]
    cover = _lines(points[edges.sources[near]], points[edges.targets[near]], shape)
    greys = np.linspace(_channels(theme.panel), _channels(theme.line), 256).round().astype(np.uint8)
    return greys.take((255 * cover).astype(np.uint8), axis=0)


def _lines(starts: Points, ends: Points, shape: tuple[int, int]) -> Floats:
    """How much of each pixel the lines cover, from samples along them."""
    drawn = np.isfinite(starts + ends)
    starts, along = starts[drawn], (ends - starts)[drawn]
    first, last = np.zeros(len(starts)), np.ones(len(starts))
    with np.errstate(all="ignore"):
        for origin, step, size in zip(
            (starts.imag, starts.real), (along.imag, along.real), shape, strict=True
        ):
            borders = np.stack([-origin, size - origin]) / step
            first, last = np.fmax(first, borders.min(axis=0)), np.fmin(last, borders.max(axis=0))
    inside = last > first
    first, last, along = first[inside], last[inside], along[inside]
    starts, along = starts[inside] + first * along, (last - first) * along
    lengths = np.abs(along)
    spacing = max(1.0, lengths.sum() / _MOST_SAMPLES)
    # Samples lie evenly along all the lines laid end to end.
    reached = np.cumsum(lengths) / spacing
    counts = np.diff(reached.astype(np.int64), prepend=0)
    line = np.repeat(np.arange(len(counts)), counts)
    left = (reached[line] - np.arange(1, len(line) + 1)) * spacing / lengths[line]
    pixels, shares = _spread(starts[line] + along[line] * (1 - left), 0.5, shape)
    cover = np.bincount(pixels.ravel(), shares.ravel(), shape[0] * shape[1])
    busy = np.percentile(cover[::7], 97)
    return np.asarray(-0.85 * np.expm1(-min(0.8, 1.2 / max(busy, 1e-9)) * cover), np.float32)


def _add_points(
    image: Image, points: Points, inks: Pixels, radius: float, shape: tuple[int, int]
) -> None:
    """Where nodes overlap, their colours mix."""
    pixels, shares = _spread(points, max(radius, 0.5), shape)
    cover = np.bincount(pixels.ravel(), shares.ravel(), len(image))
    if not len(used := np.flatnonzero(cover)):
        return
    sums = (
        np.bincount(pixels.ravel(), (shares * (inks >> shift & 255)[:, None]).ravel(), len(image))
        for shift in (0, 8, 16)
    )
    mixed = np.column_stack([each[used] for each in sums]) / cover[used, None]
    opacity = np.minimum(cover[used], 1)
    if radius < _SMALLEST_POINT:
        opacity *= 0.5 + 0.5 * np.log1p(cover[used]) / np.log1p(cover.max())
    under = image.take(used, axis=0)[:, :3]
    image[used, :3] = under + opacity[:, None] * (mixed - under)


def _spread(
    points: Points, radius: float, shape: tuple[int, int]
) -> tuple[Ints, NDArray[np.float32]]:
    """(points, patch): the pixels around each point, and how much of each its disc covers."""
    reach, (height, width) = math.ceil(radius + 0.5), shape
    steps = np.arange(1 - reach, reach + 1, dtype=np.int32)
    x, y = (
        np.asarray(each - 0.5, dtype=np.float32)[:, None] for each in (points.real, points.imag)
    )
    across = np.floor(x).astype(np.int32) + np.tile(steps, len(steps))
    down = np.floor(y).astype(np.int32) + np.repeat(steps, len(steps))
    distances = np.sqrt((across.astype(np.float32) - x) ** 2 + (down.astype(np.float32) - y) ** 2)
    shares = np.clip(radius + 0.5 - distances, 0, 1)
    inside = (across >= 0) & (across < width) & (down >= 0) & (down < height)
    return ((down * width + across) * inside).astype(np.int64), shares * inside


def _channels(hue: str) -> Floats:
    """Blue first, as a pixel has them."""
    return np.array([*bytes.fromhex(hue[1:])[::-1], 255], dtype=np.float64)
