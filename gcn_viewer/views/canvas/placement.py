"""Finds room for labels: never on a node, loop, arrowhead or other label, seldom on a line."""

import numpy as np
from PySide6.QtCore import QRectF

from gcn_viewer.core.arrays import Floats
from gcn_viewer.views.canvas.geometry import Geometry, Points, unit_vectors

_CROSSING_COST = 100.0
_GAP = 2.0
_FARTHEST_UNLED = 12.0
# Clockwise and anticlockwise by turns, starting below the node.
_AROUND = 1j * np.exp(
    1j * np.pi / 8 * np.array([0, 8, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7])
)
_TURNS = np.abs(np.angle(_AROUND / 1j))
_FARTHER = np.array([0, 8, 20, 36, 56])
_ALONG = np.array([0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3])


class Placer:
    """Each label takes the best of its candidate places and is then in the way of later ones."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self.leaders: list[tuple[complex, complex]] = []
        """Lines that tie a label to its node or loop where it had to stand off."""
        self._starts, self._ends = geometry.segments(geometry.lines)
        # Obstacles are rectangles with rounded corners: a centre, half a size, and a radius.
        self._centres: Points = np.empty(0, complex)
        self._halves: Points = np.empty(0, complex)
        self._radii: Floats = np.empty(0)
        self._nodes = geometry.points[geometry.visible_nodes if geometry.is_detailed else []]
        self.avoid(self._nodes, radius=geometry.radius + 1)
        self.avoid(np.array([*geometry.loops.values()]), radius=geometry.loop_radius)
        if geometry.edges.directed:
            back = unit_vectors(self._starts - self._ends) * geometry.arrow_size / 2
            self.avoid(self._ends + back, radius=0.6 * geometry.arrow_size)

    def avoid(self, centres: Points, half: complex = 0j, radius: float = 0.0) -> None:
        self._centres = np.append(self._centres, centres)
        self._halves = np.append(self._halves, np.full(len(centres), half))
        self._radii = np.append(self._radii, np.full(len(centres), radius))

    def around(
        self, centre: complex, radius: float, size: complex, first: complex = 1j
    ) -> QRectF | None:
        """Beside a circle, by preference in the direction `first`."""
        directions = _AROUND * first / 1j
        reach = radius + _GAP + 1 + _FARTHER[:, None] * self._geometry.unit
        places = centre + _touching(directions, size / 2, reach).ravel()
        costs = np.add.outer(0.6 * _FARTHER, _TURNS).ravel()
        # A label that is almost as near to another node could be taken for that one's.
        others = self._nodes[np.abs(self._nodes - centre) > 2 * radius]
        nearest = _gaps(places[:, None] - others, size / 2).min(axis=1, initial=np.inf)
        costs += 8 * np.maximum(3 - nearest / self._geometry.radius, 0)
        rect = self._take(places, costs, size)
        if rect is not None:
            x = min(max(centre.real, rect.left()), rect.right())
            way = complex(x, min(max(centre.imag, rect.top()), rect.bottom())) - centre
            if abs(way) > radius + _FARTHEST_UNLED:
                self.leaders.append((centre + way / abs(way) * radius, centre + way))
        return rect

    def along(
        self, start: complex, end: complex, size: complex, share: float = 0.5
    ) -> QRectF | None:
        """On a line or just beside it, near the point `share` of the way along."""
        spots = start + (end - start) * np.clip(share + _ALONG, 0.1, 0.9)
        normal = 1j * (end - start) / max(abs(end - start), 1e-9)
        clearance = (abs(normal.real) * size.real + abs(normal.imag) * size.imag) / 2
        offsets = [0, *(side * (clearance + gap) for gap in (2, 10) for side in (-1, 1))]
        # A label on its own line crosses it, which is not held against it.
        costs = np.add.outer([-_CROSSING_COST, 3, 3, 6, 6], 10 * np.abs(_ALONG))
        return self._take(
            np.add.outer(normal * np.array(offsets), spots).ravel(), costs.ravel(), size
        )

    def _take(self, centres: Points, costs: Floats, size: complex) -> QRectF | None:
        half, rect = size / 2, self._geometry.rect
        gaps = _gaps(centres[:, None] - self._centres, self._halves + half)
        free = (gaps >= self._radii + _GAP).all(axis=1)
        free &= np.abs(centres.real - rect.center().x()) <= rect.width() / 2 - half.real
        free &= np.abs(centres.imag - rect.center().y()) <= rect.height() / 2 - half.imag
        if not free.any():
            return None
        centres = centres[free]
        best = centres[(costs[free] + _CROSSING_COST * self._crossings(centres, half)).argmin()]
        self.avoid(np.array([best]), half)
        return QRectF(best.real - half.real, best.imag - half.imag, size.real, size.imag)

    def _crossings(self, centres: Points, half: complex) -> Floats:
        """How many lines each rectangle touches, by the separating axis test."""
        reach = (self._ends - self._starts) / 2
        apart = centres[:, None] - (self._starts + reach)
        wide, tall = np.abs(reach.real), np.abs(reach.imag)
        touching = (
            (np.abs(apart.real) <= half.real + wide)
            & (np.abs(apart.imag) <= half.imag + tall)
            & (np.abs((apart * reach.conj()).imag) <= half.real * tall + half.imag * wide)
        )
        return np.asarray(touching.sum(axis=1), dtype=float)


def _gaps(offsets: Points, half: Points | complex) -> Floats:
    """The distance of each offset from a rectangle that is centred on the origin."""
    across = np.maximum(np.abs(offsets.real) - half.real, 0)
    return np.hypot(across, np.maximum(np.abs(offsets.imag) - half.imag, 0))


def _touching(directions: Points, half: complex, radius: Floats) -> Points:
    """Centres of rectangles that just touch a circle at the origin, one in each direction."""
    across = np.clip(1.5 * directions.real, -1, 1) * half.real
    lean = across + 1j * np.clip(4 * directions.imag, -1, 1) * half.imag
    nearest = _gaps(directions * radius + lean, half)
    centres: Points = directions * (2 * radius - np.minimum(nearest, radius)) + lean
    return centres
