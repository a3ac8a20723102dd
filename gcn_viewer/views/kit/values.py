"""How the values of a matrix are shown: their digits, and one diverging scale centred on zero."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from gcn_viewer.core.arrays import Floats, Ints, dense, stored
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.maths.exact import MOST_CELLS, exact
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.maths.rounding import decimals_needed, rounded, shortest
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.messages import tr
from gcn_viewer.views.kit.theme import Theme

SHADES = 32
"""Shades on each side of zero."""
_MOST_LOOKED_AT = 100_000


@dataclass(frozen=True)
class Digits:
    """All cells of a matrix get the same decimals, and no more than its values need."""

    decimals: int
    exact: bool
    length: int = 0
    """Characters in the longest cell."""

    def __call__(self, value: float) -> str:
        return rounded(value, self.decimals)

    def of(self, matrix: Matrix, row: int, column: int, value: float) -> str:
        if not self.exact or math.isnan(value):
            return self(value)
        # What was given as a decimal is exact as it stands.
        is_decimal = matrix.is_input and not matrix.operation.closed_form(row, column)
        if is_decimal and float(plain := shortest(value)) == round(value, self.decimals):
            return plain.replace("-", "−")
        surd = exact(Cell(matrix, row, column))
        return f"≈{self(value)}" if surd is None else str(surd)


_digits: WeakKeyDictionary[Matrix, dict[Style, Digits]] = WeakKeyDictionary()


def digits_of(matrix: Matrix, style: Style) -> Digits:
    known, most = _digits.setdefault(matrix, {}), style.decimals
    if style not in known:
        values = stored(matrix.values)
        if len(values) > _MOST_LOOKED_AT:
            decimals = 0 if matrix.is_whole else most
        # The first few values usually settle it.
        elif (decimals := decimals_needed(values[:64], most)) < most and len(values) > 64:
            decimals = decimals_needed(values, most)
        digits = Digits(decimals, style.exact)
        texts = ["≈" * style.exact + digits(value) for value in matrix.extent]
        if style.exact and 0 < math.prod(matrix.shape) <= MOST_CELLS:
            cells = np.ndenumerate(dense(matrix.values))
            texts = [digits.of(matrix, at[0], at[1], float(value)) for at, value in cells]
        known[style] = replace(digits, length=max(map(len, texts)))
    return known[style]


def shades_of(matrix: Matrix, values: Floats) -> Ints:
    """Indices into a palette. Only an exact zero gets the middle one."""
    low, high = matrix.extent
    return shades_within(np.nan_to_num(values) if matrix.has_hidden else values, max(-low, high))


def strengthened(shades: Ints) -> Ints:
    """For a dot or a pixel, which near zero would vanish into the panel."""
    signed = shades - SHADES
    return np.asarray(shades + np.sign(signed) * ((SHADES - np.abs(signed)) // 3))


def shades_within(values: Floats, largest: float) -> Ints:
    largest = largest or 1.0
    # Capped first, since a value in an animation may be far beyond its matrix's largest.
    strength = np.ceil(np.minimum(np.abs(values), largest) / largest * SHADES)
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
    if cell.matrix.is_pending:
        return tr("Updating…")
    rows, columns = trace.labels(cell.matrix)
    return f"{cell.matrix.name}[{rows[cell.row]}, {columns[cell.column]}] = {shortest(cell.value)}"
