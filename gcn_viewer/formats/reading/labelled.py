"""A table as a matrix of numbers, with its header and its row labels taken off."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.arrays import Array
from gcn_viewer.core.model.conversion import matrix_from
from gcn_viewer.formats.matrix_text import revived
from gcn_viewer.formats.reading.contents import Tabular
from gcn_viewer.formats.reading.coordinates import read_stated_shape
from gcn_viewer.formats.reading.grid import Cells, Grid
from gcn_viewer.formats.reading.headers import (
    CORNERS,
    has_text_header,
    keyword,
    trimmed,
    with_corner,
)
from gcn_viewer.formats.reading.numbers import is_numeric, numbers_in
from gcn_viewer.formats.reading.source import Reading


@dataclass(frozen=True)
class Labelled:
    body: Grid
    rows: list[str] | None = None
    columns: list[str] | None = None

    @classmethod
    def of(cls, grid: Grid, *, header: bool = False, row_labels: bool = False) -> Labelled:
        """Labels are taken off where they are evident, and also where the caller asks."""
        if header or has_text_header(grid):
            grid = with_corner(grid)
            names, body = labels_in(grid.cells[0]), grid.rows(slice(1, None))
            row_labels |= not names[0] or keyword(names[0]) in CORNERS
        else:
            names, body = None, grid
        if (
            not grid.literal
            and body.shape[1] > 1
            and (row_labels or not is_numeric(body.cells[:, 0]))
        ):
            return cls(
                body.columns(slice(1, None)), labels_in(body.cells[:, 0]), names and names[1:]
            )
        return cls(body, None, names)


def labels_in(cells: Cells) -> list[str]:
    return [revived(text) if text.startswith("'") else text for text in cells.tolist()]


def prepared(table: Tabular, name: str, reading: Reading) -> Grid | Array:
    """Text without its titles, or else finite numbers. A vector becomes one row."""
    if isinstance(table, Grid):
        stated = read_stated_shape(table, reading)
        return trimmed(table, reading) if stated is None else stated
    if not all(table.shape):
        raise reading.error("It holds no values.")
    return matrix_from(
        np.atleast_2d(table) if isinstance(table, np.ndarray) else table, name or "array"
    )


def values_of(table: Grid | Array, reading: Reading) -> Array:
    return numbers_in(table, reading) if isinstance(table, Grid) else table
