"""The part of a matrix that is in view, as a picture with at most one cell per pixel."""

from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtGui import QImage

from gcn_viewer.core.arrays import Array, Floats, entries
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.values import palette, shades_of
from gcn_viewer.views.stage.grid import Grid

_latest: WeakKeyDictionary[Matrix, tuple[object, QImage]] = WeakKeyDictionary()


def heat_map(grid: Grid, theme: Theme) -> QImage:
    matrix, rows, columns = grid.matrix, grid.rows.visible, grid.columns.visible
    height = max(1, min(len(rows), int(grid.rows.length)))
    width = max(1, min(len(columns), int(grid.columns.length)))
    key = rows, columns, height, width, grid.folded, theme
    if matrix not in _latest or _latest[matrix][0] != key:
        values = matrix.values.diagonal().reshape(-1, 1) if grid.folded else matrix.values
        shades = shades_of(matrix, _reduced(values, rows, columns, height, width))
        pixels = np.ascontiguousarray(palette(theme, vivid=True)[shades])
        image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGB32)
        _latest[matrix] = key, image.copy()
    return _latest[matrix][1]


def _reduced(values: Array, rows: range, columns: range, height: int, width: int) -> Floats:
    """Where cells share a pixel, a dense matrix shows one of them, which keeps the look of the
    whole. A sparse one shows the farthest from zero, so that no edge vanishes.
    """
    if isinstance(values, np.ndarray):
        tops = rows.start + np.arange(height) * len(rows) // height
        return values[np.ix_(tops, columns.start + np.arange(width) * len(columns) // width)]
    down, across, stored = entries(values, rows, columns)
    pixel = (down - rows.start) * height // len(rows) * width
    pixel += (across - columns.start) * width // len(columns)
    high, low = np.zeros((2, height * width))
    stored = np.nan_to_num(stored)
    np.maximum.at(high, pixel, stored)
    np.minimum.at(low, pixel, stored)
    return np.where(high >= -low, high, low).reshape(height, width)
