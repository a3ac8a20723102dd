"""Where the cells of one matrix stand on screen."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.expression import Cell


@dataclass(frozen=True)
class Track:
    """One axis of a matrix: the stretch of it that is in view, and the pixels that it takes."""

    count: int
    start: float
    length: float
    cell: float
    first: float = 0.0
    """How many cells are scrolled out of view before `start`."""

    @property
    def shown(self) -> float:
        return self.length / self.cell

    @property
    def visible(self) -> range:
        return range(
            int(self.first + 1e-6), min(self.count, math.ceil(self.first + self.shown - 1e-6))
        )

    def position(self, index: float) -> float:
        return self.start + (index - self.first) * self.cell

    def index_at(self, position: float) -> int:
        return min(self.count - 1, int(self.first + (position - self.start) / self.cell))

    def holds(self, index: int) -> bool:
        """Whether the whole of that cell is in view."""
        return self.first - 1e-6 <= index <= self.first + self.shown - 1 + 1e-6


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
        x = self.columns.position(0 if self.folded else column)
        return QRectF(x, self.rows.position(row), self.columns.cell, self.rows.cell)

    def cell_at(self, point: QPointF) -> Cell | None:
        if 0 in self.matrix.shape or not self.rect.contains(point):
            return None
        row = self.rows.index_at(point.y())
        return Cell(self.matrix, row, row if self.folded else self.columns.index_at(point.x()))
