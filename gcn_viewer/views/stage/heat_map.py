"""The part of a matrix that is in view, as a picture with at most one cell per pixel."""

import math
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from gcn_viewer.core.arrays import Floats, Ints, entries, taken
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.progress import aside
from gcn_viewer.views.kit.easel import OUTDATED, Drawn, Easel, Pixels, as_image
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.values import palette, shades_of, shades_within, strengthened
from gcn_viewer.views.stage.grid import Grid, Track

_CROWDED = 0.5


def paint_heat_map(painter: QPainter, grid: Grid, theme: Theme, easel: Easel | None) -> None:
    subject = grid.matrix, grid.folded, grid.rows.frame, theme
    view = grid.rows.visible, grid.columns.visible, _pixels(grid.rows), _pixels(grid.columns)
    draw = partial(_heat_map, grid, theme)
    drawn = (
        easel.picture(subject, view, draw) if easel else Drawn(subject, view, as_image(aside(draw)))
    )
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
    """Where cells share a pixel, a dense matrix shows one of them, which keeps its look."""
    values, rows, columns = grid.values, grid.rows.indices, grid.columns.indices
    height, width = _pixels(grid.rows), _pixels(grid.columns)
    if isinstance(values, np.ndarray):
        tops = rows[np.arange(height) * len(rows) // height]
        lefts = columns[np.arange(width) * len(columns) // width]
        shades = shades_of(grid.matrix, taken(values, tops, lefts))
    else:
        down, across, stored = entries(values, rows, columns)
        pixel = (np.arange(len(rows)) * height // len(rows) * width).take(down)
        pixel += (np.arange(len(columns)) * width // len(columns)).take(across)
        shades = _sparse_shades(grid.matrix, pixel, stored, height * width).reshape(height, width)
    pixels: Pixels = palette(theme, vivid=True)[shades]
    return pixels


def _sparse_shades(matrix: Matrix, pixel: Ints, stored: Floats, size: int) -> Ints:
    """Each pixel shows its value that is farthest from zero, so that no edge vanishes.

    Where that would fill the picture, a pixel shows how many values it holds.
    """
    high, low = np.zeros((2, size))
    with np.errstate(invalid="ignore"):  # A hidden value hides its pixel.
        np.maximum.at(high, pixel, stored)
        np.minimum.at(low, pixel, stored)
    strongest, counts = np.where(high >= -low, high, low), np.bincount(pixel, minlength=size)
    if counts.max() == 1:
        return shades_of(matrix, strongest)
    if np.count_nonzero(counts) < _CROWDED * size:
        return strengthened(shades_of(matrix, strongest))
    density = np.sqrt(counts) * np.sign(np.nan_to_num(strongest))
    return shades_within(density, math.sqrt(max(np.percentile(counts, 99.5), 4 * counts.mean())))
