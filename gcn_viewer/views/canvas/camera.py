"""Which part of the drawing is in view."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gcn_viewer.core.arrays import Floats

_LEAST_SCALE, _MOST_SCALE = 1e-4, 20.0


@dataclass(frozen=True)
class Camera:
    x: float = 0.0
    y: float = 0.0
    """The point of the drawing that is in the middle of the view."""
    scale: float = 1.0

    @classmethod
    def fitting(cls, positions: Floats, rect: QRectF, unit: float) -> Camera:
        """Shows every node, with a margin for loops and vectors. `unit` is the theme's scale."""
        if not len(positions):
            return cls(scale=unit)
        low, high = positions.min(axis=0), positions.max(axis=0)
        margins = unit * np.array([64.0, 52.0] if len(positions) <= 16 else [24.0, 30.0])
        room = np.maximum(np.array([rect.width(), rect.height()]) - 2 * margins, 20)
        scale = float(
            np.clip((room / np.maximum(high - low, 1e-9)).min(), _LEAST_SCALE, 1.4 * unit)
        )
        x, y = ((low + high) / 2).tolist()
        return cls(x, y, scale)

    def to_screen(self, positions: Floats, rect: QRectF) -> Floats:
        points: Floats = (positions - (self.x, self.y)) * self.scale + rect.center().toTuple()
        return points

    def to_drawing(self, point: QPointF, rect: QRectF) -> Floats:
        offset = (point - rect.center()) / self.scale
        return np.array([self.x + offset.x(), self.y + offset.y()])

    def panned(self, by: QPointF) -> Camera:
        return replace(self, x=self.x - by.x() / self.scale, y=self.y - by.y() / self.scale)

    def zoomed(self, factor: float, about: QPointF, rect: QRectF) -> Camera:
        """What is under `about` stays there."""
        x, y = self.to_drawing(about, rect).tolist()
        scale = min(max(self.scale * factor, _LEAST_SCALE), _MOST_SCALE)
        return Camera(x, y, scale).panned(about - rect.center())
