"""Paints one matrix: its title, labels, cells, marks and legend."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter

from gcn_viewer.core.arrays import shape_text, taken
from gcn_viewer.core.maths.expression import Role
from gcn_viewer.core.maths.rounding import HIDDEN, concise
from gcn_viewer.core.messages import tr
from gcn_viewer.state.scene import Place, Scene
from gcn_viewer.views.kit.drawing import (
    CENTRE,
    LEFT,
    RIGHT,
    colour,
    draw_change_mark,
    draw_outline,
    draw_text,
    draw_texts,
    pen,
)
from gcn_viewer.views.kit.easel import OUTDATED, Easel
from gcn_viewer.views.kit.fonts import elided, text_width
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.typeset import typeset
from gcn_viewer.views.kit.values import SHADES, digits_of, fills, shades_of
from gcn_viewer.views.stage.arrangement import HEADER, LEGEND, TITLE, true_class_mark
from gcn_viewer.views.stage.grid import Grid, Track
from gcn_viewer.views.stage.heat_map import paint_heat_map
from gcn_viewer.views.stage.motion import on_the_way

_SMALLEST_MARK = 7
_SMALLEST_CHANGE_MARK = 4


def paint_matrix(
    painter: QPainter,
    grid: Grid,
    scene: Scene,
    theme: Theme,
    progress: float = 1.0,
    easel: Easel | None = None,
) -> None:
    _title(painter, grid, scene, theme)
    _labels(painter, grid, scene, theme)
    painter.save()
    painter.setClipRect(grid.rect.adjusted(-1, -1, 1, 1))
    painter.setOpacity(OUTDATED if grid.matrix.is_pending else 1)
    if not grid.shows_digits:
        paint_heat_map(painter, grid, theme, easel)
        _question_marks(painter, grid, theme)
    elif not grid.matrix.is_pending or grid.matrix.values.size:
        _digits(painter, grid, scene, theme, progress)
    painter.setOpacity(1)
    painter.setPen(pen(theme.border))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(grid.rect)
    _changes(painter, grid, scene, theme)
    _marks(painter, grid, scene, theme)
    painter.restore()
    _legend(painter, grid, scene, theme)


def title_rect(grid: Grid) -> QRectF:
    size = grid.text_size
    return QRectF(
        grid.rect.left(), grid.rect.top() - (HEADER + TITLE) * size, grid.room, TITLE * size
    )


def _title(painter: QPainter, grid: Grid, scene: Scene, theme: Theme) -> None:
    rect, size = title_rect(grid), grid.text_size
    symbol = typeset(scene.style.written(grid.matrix.symbol), round(1.4 * size))
    symbol.paint(painter, rect.left(), rect.bottom() - 0.5 * size, theme.text, theme)
    rect.adjust(symbol.width + 0.5 * size, 0.25 * size, 0, 0)
    shape, small = shape_text(grid.matrix.shape), round(0.85 * size)
    if caption := scene.step.captions.get(grid.matrix):
        text = elided(str(caption), rect.width() + 2 * size, size, bold=True)
        draw_text(painter, rect, text, theme.link, size, LEFT, bold=True)
    elif text_width(shape, small) <= rect.width() + 2 * size:
        draw_text(painter, rect, shape, theme.muted, small, LEFT)


def _labels(painter: QPainter, grid: Grid, scene: Scene, theme: Theme) -> None:
    rect, size = grid.rect, round(0.92 * grid.text_size)
    rows, columns = scene.trace.labels(grid.matrix)
    row_roles, column_roles = (
        scene.node_roles if axis.is_node else {} for axis in grid.matrix.axes
    )

    is_output = grid.matrix.name == "output" and grid.matrix is scene.step.result
    accuracy = scene.trace.accuracy if is_output else None

    def write(
        place: QRectF, text: str, role: Role | None, align: float, is_wrong: bool = False
    ) -> None:
        ink = theme.danger if is_wrong else theme.colour_of(role) if role else theme.muted
        text = elided(text, place.width() + 1, size, bool(role))
        draw_text(painter, place, text, ink, size, align, bold=bool(role))

    width = grid.label_width - 0.45 * size
    for down, row in _labelled(grid.rows, 1.25 * size):
        place = QRectF(
            rect.left() - grid.label_width, grid.rows.position(down), width, grid.rows.cell
        )
        is_wrong = bool(accuracy and accuracy.is_wrong[row])
        write(place, rows[row], row_roles.get(row), RIGHT, is_wrong)
        if is_wrong and grid.shows_digits and accuracy:
            mark = place.translated(grid.label_width + rect.width() + 0.4 * size, 0)
            name = scene.project.nodes.class_names[scene.project.nodes.classes[row]]
            draw_text(painter, mark, true_class_mark(name), theme.danger, size, LEFT)
    height = HEADER * grid.text_size
    if grid.folded:
        place = QRectF(rect.left(), rect.top() - height, grid.room, height)
        write(place, tr("diagonal"), None, LEFT)
        return
    width = (
        grid.columns.cell if grid.shows_digits else max(grid.columns.cell, _widest(columns, size))
    )
    for across, column in _labelled(grid.columns, width):
        middle = grid.columns.position(across + 0.5)
        place = QRectF(middle - width / 2, rect.top() - height, width, height)
        write(place, columns[column], column_roles.get(column), CENTRE)


def _widest(labels: Sequence[str], size: int) -> float:
    return min(text_width(labels[-1], size, True), 4 * size) + 0.6 * size


def _labelled(track: Track, room: float) -> Iterator[tuple[int, int]]:
    """The place and index of every cell in view, or of every 2nd, 5th… if labels need `room`."""
    needed = max(1.0, room / track.cell - 1e-6)
    power = 10 ** math.floor(math.log10(needed))
    stride = next(step * power for step in (1, 2, 5, 10) if step * power >= needed)
    for place in range(-(-track.visible.start // stride) * stride, track.visible.stop, stride):
        if track.start <= track.position(place + 0.5) <= track.start + track.length:
            yield place, track.index_of(place)


def _question_marks(painter: QPainter, grid: Grid, theme: Theme) -> None:
    """In a heat map, a hidden cell would look like a zero."""
    size = grid.text_size
    if (
        grid.matrix.has_hidden
        and min(grid.rows.cell, grid.columns.cell) >= size
        and not theme.is_for_paper
    ):
        hidden = np.isnan(taken(grid.values, grid.rows.indices, grid.columns.indices))
        places = np.argwhere(hidden) + np.array(
            [grid.rows.visible.start, grid.columns.visible.start]
        )
        cells = [(grid.place_rect(*place), HIDDEN) for place in places.tolist()]
        draw_texts(painter, cells, theme.text, size)


def _digits(painter: QPainter, grid: Grid, scene: Scene, theme: Theme, progress: float) -> None:
    matrix, rows, columns = grid.matrix, grid.rows.visible, grid.columns.visible
    final = taken(grid.values, grid.rows.indices, grid.columns.indices)
    across = [*zip(columns, grid.columns.indices.tolist(), strict=True)]
    whole = grid.columns.whole
    values = on_the_way(grid, scene, final, progress) if progress < 1 else final
    shades, colours = shades_of(matrix, values).tolist(), fills(theme)
    digits, marks = digits_of(matrix, scene.style), _marks_of(grid, scene)
    # Cells are sorted by style first: changing pen or font costs as much as drawing.
    quiet: list[tuple[QRectF, str]] = []
    plain, marked = quiet.copy(), quiet.copy()
    for down, row_values, row_shades in zip(rows, values.tolist(), shades, strict=True):
        row = grid.rows.index_of(down)
        for (along, column), value, shade in zip(across, row_values, row_shades, strict=True):
            rect = grid.place_rect(down, along)
            if value:
                painter.fillRect(rect, colours[shade])
            place = row, row if grid.folded else column
            is_moving = values is not final and value != matrix.at(*place)
            text = digits(value) if is_moving else digits.of(matrix, *place, value)
            # Half a number would read as another: 0.146 as 146.
            if (theme.is_for_paper and matrix.has_hidden) or along not in whole:
                continue
            is_quiet = is_moving or not (value or place in marks)
            (quiet if is_quiet else marked if place in marks else plain).append((rect, text))
    outer = grid.rect
    lines = [QLineF(outer.left(), y, outer.right(), y) for y in map(grid.rows.position, rows[1:])]
    lines += [
        QLineF(x, outer.top(), x, outer.bottom()) for x in map(grid.columns.position, columns[1:])
    ]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(colour(theme.border))
    painter.drawLines(lines)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for cells, ink in ((quiet, theme.quiet), (plain, theme.text), (marked, theme.text)):
        draw_texts(painter, cells, ink, grid.text_size, bold=cells is marked)


def _changes(painter: QPainter, grid: Grid, scene: Scene, theme: Theme) -> None:
    if scene.changes and min(grid.rows.cell, grid.columns.cell) >= _SMALLEST_CHANGE_MARK:
        rows, columns = grid.rows.indices, grid.columns.indices
        for place in scene.changed_cells(grid.matrix, rows, rows if grid.folded else columns):
            draw_change_mark(painter, grid.cell_rect(*place), theme)


def _marks_of(grid: Grid, scene: Scene) -> dict[Place, Role]:
    """A matrix that stands twice in the formula gives one factor in each place."""
    marks = scene.marks_in(grid.matrix)
    if len(marks) == scene.step.matrices.count(grid.matrix) == 2:
        return dict([[*marks.items()][grid.repeated]])
    return marks


def _marks(painter: QPainter, grid: Grid, scene: Scene, theme: Theme) -> None:
    def around(row: int, column: int) -> QRectF:
        rect = grid.cell_rect(row, column)
        across = max(0.0, _SMALLEST_MARK - rect.width()) / 2
        down = max(0.0, _SMALLEST_MARK - rect.height()) / 2
        return rect.adjusted(-across, -down, across, down)

    width, bounds = 2 * theme.scale if grid.shows_digits else 1.4, grid.rect
    for (row, column), role in _marks_of(grid, scene).items():
        if (row == column or not grid.folded) and (rect := around(row, column)).intersects(bounds):
            draw_outline(painter, rect, theme.colour_of(role), width)
    if (cell := scene.pointed) and cell.matrix is grid.matrix:
        draw_outline(
            painter, around(cell.row, cell.column), theme.colour_of(cell.role), 2.2 * width
        )


def _legend(painter: QPainter, grid: Grid, scene: Scene, theme: Theme) -> None:
    if grid.matrix.is_pending:
        below = QRectF(grid.rect.left(), grid.rect.bottom(), grid.room, LEGEND * grid.text_size)
        draw_text(painter, below, tr("Updating…"), theme.warning, grid.text_size, LEFT, bold=True)
        return
    low, high = grid.matrix.extent
    if low == high or theme.is_for_paper:
        return
    size = round(0.82 * grid.text_size)
    texts = [concise(end, min(scene.decimals, 3)) for end in (low, high)]
    before, after = (text_width(text, size) + 0.4 * size for text in texts)
    rect = QRectF(grid.rect.left(), grid.rect.bottom(), grid.room, LEGEND * grid.text_size)
    length = max(1.5 * size, min(6.0 * size, grid.room - before - after))
    bar = QRectF(rect.left() + before, rect.center().y() - 0.28 * size, length, 0.56 * size)
    first, last = shades_of(grid.matrix, np.array([low, high]))
    scale = QLinearGradient(bar.topLeft(), bar.topRight())
    for shade in (first, SHADES, last):
        scale.setColorAt(
            (shade - first) / (last - first), fills(theme, not grid.shows_digits)[shade]
        )
    painter.setPen(pen(theme.border))
    painter.setBrush(scale)
    painter.drawRect(bar)
    draw_text(painter, rect, texts[0], theme.muted, size, LEFT)
    rect.setLeft(bar.right() + 0.4 * size)
    draw_text(painter, rect, texts[1], theme.muted, size, LEFT)
