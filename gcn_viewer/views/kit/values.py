"""How the values of a matrix are shown: their digits, and one diverging scale centred on zero."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from gcn_viewer.core.arrays import Floats, Ints, stored
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.maths.rounding import decimals_needed, rounded, shortest
from gcn_viewer.views.kit.theme import Theme

SHADES = 32
"""Shades on each side of zero."""


@dataclass(frozen=True)
class Digits:
    """All cells of a matrix get the same decimals, and no more than its values need."""

    decimals: int
    length: int
    """Characters in the longest cell."""

    def __call__(self, value: float) -> str:
        return rounded(value, self.decimals)


_digits: WeakKeyDictionary[Matrix, dict[int, Digits]] = WeakKeyDictionary()


def digits_of(matrix: Matrix, most: int) -> Digits:
    known = _digits.setdefault(matrix, {})
    if most not in known:
        values = stored(matrix.values)
        # The first few values usually settle it, which spares a large matrix the full look.
        decimals = decimals_needed(values[:64], most)
        if decimals < most and len(values) > 64:
            decimals = decimals_needed(values, most)
        length = max(len(rounded(value, decimals)) for value in matrix.extent)
        known[most] = Digits(decimals, length)
    return known[most]


def shades_of(matrix: Matrix, values: Floats) -> Ints:
    """Indices into a palette. Only an exact zero gets the middle one."""
    low, high = matrix.extent
    strength = np.ceil(np.abs(values) / (max(-low, high) or 1.0) * SHADES)
    shades: Ints = (SHADES + np.sign(values) * strength).astype(np.int64)
    return shades


@cache
def palette(theme: Theme, vivid: bool = False) -> NDArray[np.uint32]:
    """ARGB values from the most negative shade, through the panel's, to the most positive."""
    stops = (
        (theme.cold, theme.panel, theme.hot)
        if vivid
        else (theme.negative, theme.panel, theme.positive)
    )
    red, green, blue = (
        np.interp(np.arange(2 * SHADES + 1), [0, SHADES, 2 * SHADES], channel)
        .round()
        .astype(np.uint32)
        for channel in np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    )
    return np.asarray(np.uint32(0xFF000000) | red << 16 | green << 8 | blue, dtype=np.uint32)


@cache
def fills(theme: Theme, vivid: bool = False) -> list[QColor]:
    return [QColor.fromRgba(value) for value in palette(theme, vivid).tolist()]


def in_full(trace: Trace, cell: Cell) -> str:
    rows, columns = trace.labels(cell.matrix)
    return f"{cell.matrix.name}[{rows[cell.row]}, {columns[cell.column]}] = {shortest(cell.value)}"
