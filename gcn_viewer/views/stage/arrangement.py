"""Lays the matrices of a step out as its formula, with the largest digits that fit.

Sizes are in ems until a text size has been chosen.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF

from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Matrix
from gcn_viewer.core.messages import shortened, tr
from gcn_viewer.state.frame import Frame
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.kit.fonts import text_width
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.values import digits_of
from gcn_viewer.views.stage.grid import Grid, Track

TITLE, HEADER, LEGEND = 2.1, 1.5, 1.9
_SIGN, _LEAST_ROOM = 2.3, 5.4
_TIGHT_ROW, _ROOMY_ROW = 1.5, 2.3
_LARGEST, _COMFORTABLE, _SMALLEST = 19, 12.5, 10

TrackKey = tuple[str, int]


@dataclass(frozen=True)
class Lens:
    """How matrices that are too large for digits are looked at."""

    zoom: float = 0.0
    """0 shows each matrix whole; 1 shows digits."""
    centres: Mapping[TrackKey, float] = field(default_factory=dict)


def track_key(matrix: Matrix, axis: int) -> TrackKey:
    """All node rows scroll as one, which keeps them aligned."""
    return ("", 0) if axis == 0 and matrix.axes[0].is_node else (matrix.name, axis)


@dataclass(frozen=True)
class Arrangement:
    grids: tuple[Grid, ...] = ()
    signs: tuple[tuple[str, QPointF], ...] = ()
    zoomable: bool = False


@dataclass(frozen=True)
class _Need:
    matrix: Matrix
    folded: bool
    cell: float
    labels: float
    frame: Frame | None

    @property
    def rows(self) -> int:
        return self._count(0)

    @property
    def columns(self) -> int:
        return 1 if self.folded else self._count(1)

    def frame_along(self, axis: int) -> Frame | None:
        return self.frame if self.matrix.axes[axis].is_node and not (axis and self.folded) else None

    def _count(self, axis: int) -> int:
        return len(frame.rows) if (frame := self.frame_along(axis)) else self.matrix.shape[axis]

    @property
    def width(self) -> float:
        return self.labels + max(self.cell * self.columns, _LEAST_ROOM)


def arrange(rect: QRectF, scene: Scene, lens: Lens, theme: Theme) -> Arrangement:
    matrices = scene.step.matrices
    if not matrices or not len(scene.project.nodes):
        return Arrangement()
    rows = max(_Need(matrix, False, 0, 0, scene.frame).rows for matrix in matrices)
    margin = _room_for_true_classes(scene)
    signs = _SIGN * (len(matrices) - 1) + margin
    by_height = rect.height() / (TITLE + HEADER + LEGEND + _TIGHT_ROW * rows)
    for whole_labels, fold in ((True, False), (False, False), (True, True), (False, True)):
        needs = [_need(matrix, scene, whole_labels, fold) for matrix in matrices]
        by_width = rect.width() / (sum(need.width for need in needs) + signs)
        if by_width >= min(by_height, _COMFORTABLE * theme.scale) and by_height >= _SMALLEST:
            break
    size = int(min(by_width, by_height, _LARGEST * theme.scale))
    if size >= _SMALLEST:
        spare = rect.width() - size * (sum(need.width for need in needs) + signs)
        widen = min(0.7 * size, 0.6 * spare / sum(need.columns for need in needs))
        widths = [(need.cell * size + widen) * need.columns for need in needs]
        rect = rect.adjusted(0, 0, -margin * size, 0)
        return _placed(rect, scene, needs, widths, size, Lens(), zoomable=False)
    size = theme.px(12)
    rect = rect.adjusted(0, 0, -min(margin * size, rect.width() / 3), 0)
    widths = _shared_widths(rect, needs, size, lens.zoom)
    return _placed(rect, scene, needs, widths, size, lens, zoomable=True)


def true_class_mark(name: str) -> str:
    return tr("× true class: {name}", name=shortened(name, 24))


def _room_for_true_classes(scene: Scene) -> float:
    accuracy, result = scene.trace.accuracy, scene.step.result
    if not (accuracy and result and result.name == "output" and accuracy.is_wrong.any()):
        return 0.0
    return _label_width([true_class_mark(name) for name in accuracy.nodes.class_names[-40:]]) + 0.4


def _need(matrix: Matrix, scene: Scene, whole_labels: bool, fold: bool) -> _Need:
    rows, columns = scene.trace.labels(matrix)
    folded = fold and matrix.operation.is_diagonal
    cell = max(
        0.6 * digits_of(matrix, scene.style).length * (0.9 if scene.style.exact else 1) + 0.75, 1.8
    )
    if matrix.has_hidden:  # Room for the answer, whose length is part of the secret.
        cell = max(cell, 3.2)
    if not folded:
        cell = max(cell, min(_label_width(columns) + 0.4, 7 if whole_labels else 4.4))
    return _Need(
        matrix, folded, cell, min(_label_width(rows), 7 if whole_labels else 3.6) + 0.6, scene.frame
    )


def _label_width(labels: Sequence[str]) -> float:
    # Of very many labels the last ones stand for all: as numbers, they are the longest.
    return max(text_width(label, 100, True) for label in labels[-40:]) / 100 * 0.92


def _shared_widths(rect: QRectF, needs: list[_Need], size: int, zoom: float) -> list[float]:
    """Narrow matrices get what their digits need, and the others share the rest."""
    left = rect.width() - size * (sum(need.labels for need in needs) + _SIGN * (len(needs) - 1))
    square = rect.height() - size * (TITLE + HEADER + LEGEND) + zoom * rect.width()
    wanted = [need.cell * need.columns * size for need in needs]
    wanted = [
        min(width, square) if need.matrix.axes == NODE_BY_NODE and not need.folded else width
        for need, width in zip(needs, wanted, strict=True)
    ]
    widths = [0.0] * len(needs)
    for served, index in enumerate(sorted(range(len(needs)), key=wanted.__getitem__)):
        widths[index] = max(1.0, min(wanted[index], left / (len(needs) - served)))
        left -= max(widths[index], _LEAST_ROOM * size)
    return widths


def _placed(
    rect: QRectF,
    scene: Scene,
    needs: list[_Need],
    widths: list[float],
    size: int,
    lens: Lens,
    zoomable: bool,
) -> Arrangement:
    most_rows = max(need.rows for need in needs)
    height = max(1.0, rect.height() - size * (TITLE + HEADER + LEGEND))
    row_height = min(max(height / most_rows, _TIGHT_ROW * size), _ROOMY_ROW * size)
    tallest = min(height, row_height * most_rows)
    top = rect.top() + size * (TITLE + HEADER) + 0.4 * (height - tallest)
    rooms = [max(width, _LEAST_ROOM * size) for width in widths]
    taken = sum(rooms) + size * sum(need.labels for need in needs)
    gap = min((rect.width() - taken) / max(len(needs) - 1, 1), 1.7 * _SIGN * size)
    x = rect.center().x() - (taken + gap * (len(needs) - 1)) / 2
    grids: list[Grid] = []
    for need, width, room in zip(needs, widths, rooms, strict=True):
        matrix, labels = need.matrix, need.labels * size
        length = min(height, row_height * need.rows)
        rows = _track(need, 0, top, length, row_height, lens)
        columns = _track(need, 1, x + labels, width, need.cell * size, lens)
        digits = rows.cell >= 1.25 * size and columns.cell >= 0.9 * need.cell * size
        repeated = any(grid.matrix is matrix for grid in grids)
        grids.append(Grid(matrix, rows, columns, size, labels, room, need.folded, digits, repeated))
        x += labels + room + gap
    lengths = [grid.rows.length for grid in grids if grid.matrix.axes[0].is_node]
    middle = top + min(lengths or [grids[0].rows.length]) / 2
    signs = tuple(
        (sign, QPointF((before.rect.right() + after.rect.left() - after.label_width) / 2, middle))
        for sign, before, after in zip(scene.step.layout[1::2], grids, grids[1:], strict=False)
        if isinstance(sign, str)
    )
    return Arrangement(tuple(grids), signs, zoomable)


def _track(
    need: _Need, axis: int, start: float, length: float, readable: float, lens: Lens
) -> Track:
    count = need.columns if axis else need.rows
    whole = length / count
    cell = whole * max(1.0, readable / whole) ** lens.zoom
    shown = length / cell
    first = lens.centres.get(track_key(need.matrix, axis), 0.0) - shown / 2
    first = round(first) if lens.zoom == 1 and axis else first  # So no digits are cut off.
    return Track(
        count, start, length, cell, max(0.0, min(first, count - shown)), need.frame_along(axis)
    )
