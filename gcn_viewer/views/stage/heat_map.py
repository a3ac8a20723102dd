"""The part of a matrix that is in view, as a picture with at most one cell per pixel."""

from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from gcn_viewer.core.arrays import Array, Floats, Ints, entries, taken
from gcn_viewer.views.kit.easel import OUTDATED, Drawn, Easel, Pixels, as_image
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.values import palette, shades_of
from gcn_viewer.views.stage.grid import Grid, Track

_CROWDED = 0.25
"""Of the pixels. If more than these hold a value, they show how many they hold."""


def paint_heat_map(painter: QPainter, grid: Grid, theme: Theme, easel: Easel | None) -> None:
    subject = grid.matrix, grid.folded, grid.rows.frame, theme
    view = grid.rows.visible, grid.columns.visible, _pixels(grid.rows), _pixels(grid.columns)
    draw = partial(_heat_map, grid, theme)
    drawn = easel.picture(subject, view, draw) if easel else Drawn(subject, view, as_image(draw()))
    if drawn is None or drawn.subject[0].name != grid.matrix.name:
        return
    if drawn.subject != subject:
        painter.setOpacity(OUTDATED)
    rows, columns = drawn.view[:2]
    covered = grid.place_rect(rows[0], columns[0]) | grid.place_rect(rows[-1], columns[-1])
    painter.drawImage(covered, drawn.image)


def _pixels(track: Track) -> int:
    return max(1, min(len(track.visible), int(track.length)))


def _heat_map(grid: Grid, theme: Theme) -> Pixels:
    shape = _pixels(grid.rows), _pixels(grid.columns)
    values = _reduced(grid.values, grid.rows.indices, grid.columns.indices, *shape)
    pixels: Pixels = palette(theme, vivid=True)[shades_of(grid.matrix, values)]
    return pixels


def _reduced(values: Array, rows: Ints, columns: Ints, height: int, width: int) -> Floats:
    """Where cells share a pixel, a dense matrix shows one of them, which keeps the look of the
    whole. A sparse one shows the farthest from zero, so that no edge vanishes.
    """
    if isinstance(values, np.ndarray):
        tops = rows[np.arange(height) * len(rows) // height]
        return taken(values, tops, columns[np.arange(width) * len(columns) // width])
    down, across, stored = entries(values, rows, columns)
    pixel = down * height // len(rows) * width + across * width // len(columns)
    high, low = np.zeros((2, height * width))
    stored = np.nan_to_num(stored)
    np.maximum.at(high, pixel, stored)
    np.minimum.at(low, pixel, stored)
    strongest = np.where(high >= -low, high, low)
    counts = np.bincount(pixel, minlength=height * width)
    if np.count_nonzero(counts) > _CROWDED * len(counts):
        strongest *= np.log1p(counts) / np.log1p(counts.max())
    return np.asarray(strongest.reshape(height, width))
