"""Which part of the drawing is in view."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gcn_viewer.core.arrays import Floats

_LEAST_SCALE, _MOST_SCALE = 1e-4, 20.0
_MOST_STRETCH = 2.0


@dataclass(frozen=True)
class Camera:
    x: float = 0.0
    y: float = 0.0
    """The point of the drawing that is in the middle of the view."""
    scale: float = 1.0
    stretch: float = 1.0
    """How much more the height is scaled than the width."""

    @classmethod
    def fitting(cls, positions: Floats, rect: QRectF, unit: float) -> Camera:
        """Shows every node, with a margin for loops and vectors. `unit` is the theme's scale.

        In the tall column of a slide a graph is stretched, which makes room for its labels.
        """
        if not len(positions):
            return cls(scale=unit)
        low, high = np.array([(each.min(), each.max()) for each in positions.T]).T
        is_small = len(positions) <= 16
        is_column = rect.height() > 1.3 * rect.width()
        margins = unit * np.array(
            [50.0 if is_column else 64.0, 52.0]
            if is_small
            else [24.0, 30.0 if len(positions) < 300 else 18.0]
        )
        room = np.maximum(np.array([rect.width(), rect.height()]) - 2 * margins, 20)
        across, down = np.clip(room / np.maximum(high - low, 1e-9), _LEAST_SCALE, 1.4 * unit)
        scale, (x, y) = float(min(across, down)), ((low + high) / 2).tolist()
        return cls(x, y, scale, min(float(down) / scale, _MOST_STRETCH) if is_column else 1.0)

    @property
    def scales(self) -> Floats:
        return np.array([self.scale, self.scale * self.stretch])

    def to_screen(self, positions: Floats, rect: QRectF) -> Floats:
        points = np.empty(positions.shape)
        # Column by column, which NumPy does several times as fast as it broadcasts pairs.
        for axis, (middle, scale, centre) in enumerate(
            zip((self.x, self.y), self.scales, (rect.center().x(), rect.center().y()), strict=True)
        ):
            points[:, axis] = positions[:, axis] * scale + (centre - middle * scale)
        return points

    def to_drawing(self, point: QPointF, rect: QRectF) -> Floats:
        return np.add(self.distance(point - rect.center()), (self.x, self.y))

    def distance(self, on_screen: QPointF) -> Floats:
        return np.divide((on_screen.x(), on_screen.y()), self.scales)

    def panned(self, by: QPointF) -> Camera:
        across, down = self.distance(by).tolist()
        return replace(self, x=self.x - across, y=self.y - down)

    def zoomed(self, factor: float, about: QPointF, rect: QRectF) -> Camera:
        """What is under `about` stays there."""
        x, y = self.to_drawing(about, rect).tolist()
        scale = min(max(self.scale * factor, _LEAST_SCALE), _MOST_SCALE)
        return Camera(x, y, scale, self.stretch).panned(about - rect.center())
