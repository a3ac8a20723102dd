"""Where the cells of one matrix stand on screen."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gcn_viewer.core.arrays import Array, Ints
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.state.frame import Frame


@dataclass(frozen=True)
class Track:
    """One axis of a matrix: the stretch of it that is in view, and the pixels that it takes."""

    count: int
    start: float
    length: float
    cell: float
    first: float = 0.0
    """How many cells are scrolled out of view before `start`."""
    frame: Frame | None = None
    """Which nodes stand at its places, unless all do in their own order."""

    @property
    def indices(self) -> Ints:
        """The matrix's rows or columns that are in view."""
        visible = self.visible
        places = np.arange(visible.start, visible.stop)
        return self.frame.rows[places] if self.frame else places

    def index_of(self, place: int) -> int:
        return int(self.frame.rows[place]) if self.frame else place

    def place_of(self, index: int) -> int:
        """Far out of view, for a node that is not shown."""
        place = int(self.frame.places[index]) if self.frame else index
        return place if place >= 0 else -self.count - 10

    @property
    def shown(self) -> float:
        return self.length / self.cell

    @property
    def visible(self) -> range:
        return range(
            int(self.first + 1e-6), min(self.count, math.ceil(self.first + self.shown - 1e-6))
        )

    @property
    def whole(self) -> range:
        """The places in view that have lost no more than their margin."""
        return range(math.ceil(self.first - 0.05), int(self.first + self.shown + 0.05))

    def position(self, place: float) -> float:
        return self.start + (place - self.first) * self.cell

    def index_at(self, position: float) -> int:
        return self.index_of(
            min(self.count - 1, int(self.first + (position - self.start) / self.cell))
        )

    def holds(self, index: int) -> bool:
        """Whether the whole of that cell is in view."""
        return self.first - 1e-6 <= self.place_of(index) <= self.first + self.shown - 1 + 1e-6


@dataclass(frozen=True)
class Grid:
    matrix: Matrix
    rows: Track
    columns: Track
    text_size: int
    label_width: float
    room: float
    """The width that the title and the legend may take."""
    folded: bool
    """A diagonal matrix is shown as the one column of its diagonal when room is short."""
    shows_digits: bool
    repeated: bool
    """Whether the same matrix stands further left as well."""

    @property
    def rect(self) -> QRectF:
        return QRectF(self.columns.start, self.rows.start, self.columns.length, self.rows.length)

    def cell_rect(self, row: int, column: int) -> QRectF:
        return self.place_rect(
            self.rows.place_of(row), 0 if self.folded else self.columns.place_of(column)
        )

    def place_rect(self, down: int, across: int) -> QRectF:
        x, y = self.columns.position(across), self.rows.position(down)
        return QRectF(x, y, self.columns.cell, self.rows.cell)

    @property
    def values(self) -> Array:
        values = self.matrix.values
        return values.diagonal().reshape(-1, 1) if self.folded else values

    def cell_at(self, point: QPointF) -> Cell | None:
        if 0 in self.matrix.shape or not self.rect.contains(point):
            return None
        row = self.rows.index_at(point.y())
        return Cell(self.matrix, row, row if self.folded else self.columns.index_at(point.x()))
