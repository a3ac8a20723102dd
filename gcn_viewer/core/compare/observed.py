"""Numbers from someone's own code or homework, and how closely a matrix must meet them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gcn_viewer.core.arrays import Floats, Ints, dense
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.rounding import shortest

FLOAT32 = 2e-6
"""What a few float32 operations lose, as a share of the largest value in a column."""

_DECIMAL = re.compile(r"[-+−]?(\d*)(?:[.,](\d*))?(?:[eE]([-+−]?\d{1,3}))?")
_MOST_CELLS_SAMPLED = 2_000
_MOST_CELLS_SEARCHED = 10_000_000


@dataclass(frozen=True, eq=False)
class Observed:
    values: Floats
    texts: Sequence[str] = ()
    """Some of the cells as they were written, since 0.500 says more than 0.5."""
    rows: Ints | None = None
    """Which rows of the matrix these are, if that is known."""
    column: int | None = None
    matrix: str | None = None

    @cached_property
    def _written(self) -> list[tuple[int, int] | None]:
        """Each cell's decimals and significant digits, if it is written as a decimal."""
        texts = self.texts or [*map(shortest, self.values.ravel()[:_MOST_CELLS_SAMPLED].tolist())]
        return [*map(_digits_in, texts[:_MOST_CELLS_SAMPLED])]

    @property
    def _digits(self) -> list[tuple[int, int]]:
        return [*filter(None, self._written)]

    @property
    def significant(self) -> int:
        return max((digits for _, digits in self._digits), default=0)

    @property
    def decimals(self) -> int | None:
        """None if there are only whole numbers and fractions, which are meant exactly."""
        return max((decimals for decimals, _ in self._digits), default=None)

    @cached_property
    def tolerance(self) -> Floats:
        """Half a unit in each cell's last place, and float32's share.

        Printers drop trailing zeros, so the longest cell counts for all: its decimals, or its
        significant digits, whichever allows more.
        """
        sizes = np.abs(self.values)
        scale = np.maximum(sizes.max(axis=0), min(sizes.max(), 1))
        noise = np.broadcast_to(FLOAT32 * scale + 1e-12, sizes.shape)
        if self.decimals is None:
            return noise
        with np.errstate(divide="ignore"):
            last_place = np.maximum(
                np.floor(np.log10(sizes)) - self.significant + 1, -self.decimals
            )
        return np.asarray(0.5 * 10.0**last_place + noise)

    @cached_property
    def lenient(self) -> Floats:
        """The tolerance if each cell was rounded by itself, as in 0.33 beside 0.408."""
        if len(self._written) != self.values.size:
            return self.tolerance
        own = [0.5 * 10.0 ** -each[0] if each and each[0] >= 2 else 0.0 for each in self._written]
        return np.asarray(np.maximum(self.tolerance, np.reshape(own, self.values.shape)))

    def candidates(self, matrix: Matrix) -> Floats | None:
        """(places, rows, columns): every part of the matrix that these numbers may be."""
        count, width = self.values.shape
        height, across = matrix.shape
        if self.rows is not None and not (matrix.axes[0].is_node and self.rows.max() < height):
            return None
        if self.column is not None and (self.column >= across or width != 1):
            return None
        values = matrix.values if self.rows is None else matrix.values[self.rows]
        values = values if self.column is None else values[:, [self.column]]
        if values.shape == (count, width):
            return dense(values)[None]
        if self.rows is None and matrix.operation.is_diagonal and self.values.size == height:
            return matrix.values.diagonal().reshape(1, count, width)
        if min(count, width) > 1 or values.shape[0] * values.shape[1] > _MOST_CELLS_SEARCHED:
            return None
        cells = dense(values)
        parts = (
            [cells.reshape(-1, 1)]
            if count == width == 1
            else [lines for lines in (cells, cells.T) if lines.shape[1] == count * width]
        )
        return np.concatenate(parts).reshape(-1, count, width) if parts else None

    def misfit(self, candidates: Floats) -> tuple[float, int]:
        """The worst error of the best candidate, in tolerances, and which one that is."""
        errors = (np.abs(candidates - self.values) / self.tolerance).max(axis=(1, 2))
        return float(errors.min()), int(errors.argmin())

    def chance(self, free: int = 0) -> float:
        """Roughly how often an unrelated result would fit, with `free` numbers chosen to suit."""
        _, first = np.unique(self.values, return_index=True)
        spread = float(np.abs(self.values).max()) or 1.0
        shares = np.minimum(1.0, 2 * self.tolerance.ravel()[first] / spread)
        # Any number of slips give exactly 0 or 1.
        is_common = np.isin(self.values.ravel()[first], (0, 1))
        return float(np.sort(np.where(is_common, np.maximum(shares, 0.1), shares))[free:].prod())


def _digits_in(text: str) -> tuple[int, int] | None:
    if (match := _DECIMAL.fullmatch(text)) is None or not (match[2] or match[3]):
        return None
    before, after, power = match.groups("")
    return len(after) - int(power.replace("−", "-") or 0), len((before + after).lstrip("0"))
