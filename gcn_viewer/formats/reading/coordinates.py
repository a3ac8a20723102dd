"""Matrices written as row, column, value: Matrix Market, and this program's own large exports."""

from __future__ import annotations

import re

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Floats, Ints, Sparse, is_among
from gcn_viewer.core.limits import check_limits
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.numbers import numbers_in
from gcn_viewer.formats.reading.source import Reading

BANNER = re.compile(r"\s*%+MatrixMarket\s+(\w+)\s+(\w+)\s+(\w+)\s+([\w-]+)", re.IGNORECASE)
_STATED_SHAPE = re.compile(r"(?:# shape: |value \()(\d{1,18}) x (\d{1,18})")


def read_matrix_market(text: str, banner: re.Match[str], reading: Reading) -> Sparse:
    kind, layout, values_kind, symmetry = (word.lower() for word in banner.groups())
    if kind != "matrix" or values_kind == "complex" or layout not in ("coordinate", "array"):
        raise reading.error("Only real Matrix Market matrices can be read.", 1)
    lines = text.split("\n")
    used = [index for index, line in enumerate(lines) if line.strip()[:1] not in ("", "%", "#")]
    size = lines[used[0]].split() if used else []
    if len(size) != (3 if layout == "coordinate" else 2) or not all(
        re.fullmatch(r"[0-9]{1,18}", part) for part in size
    ):
        raise reading.error(
            "The line with the matrix's size is missing.", used[0] + 1 if used else 1
        )
    height, width = int(size[0]), int(size[1])
    count = int(size[2]) if layout == "coordinate" else height * width
    check_limits(nodes=height, width=width, values=count)
    if symmetry != "general" and height != width:
        raise reading.error("A symmetric matrix must be square.", used[0] + 1)
    if layout == "array" and symmetry != "general":
        count = height * (height + (-1 if symmetry == "skew-symmetric" else 1)) // 2
    if len(used) - 1 != count:
        raise reading.error(
            "This line promises {count:,} values, and {found:,} follow.",
            used[0] + 1,
            count=count,
            found=len(used) - 1,
        )
    if not count:
        return csr_array((height, width))
    grid = Grid.of_plain_lines(
        [lines[index] for index in used[1:]], " ", np.array(used[1:]) + 1, reading
    )
    if layout == "coordinate":
        rows, columns, values = _entries(
            grid, (height, width), 1, values_kind != "pattern", reading
        )
    else:
        # Column after column, and of a symmetric matrix only the lower half.
        first_diagonal = -width if symmetry == "general" else int(symmetry == "skew-symmetric")
        columns, rows = np.triu_indices(width, first_diagonal, height)
        values = numbers_in(grid, reading)[:, 0]
    matrix = csr_array((values, (rows, columns)), shape=(height, width))
    if symmetry == "general":
        return matrix
    # Some writers list both halves anyway; a cell that is given is not mirrored onto.
    lacking = ~is_among(columns * width + rows, rows * width + columns)
    sign = -1 if symmetry == "skew-symmetric" else 1
    mirror = csr_array(
        (sign * values[lacking], (columns[lacking], rows[lacking])), shape=(height, width)
    )
    return csr_array(matrix + mirror)


def read_stated_shape(grid: Grid, reading: Reading) -> Sparse | None:
    """The matrix, if the grid states a shape as an export of row, column, value does."""
    header = grid.cells[0, 2] if grid.shape[1] == 3 else ""
    if (stated := _STATED_SHAPE.match(header) or _STATED_SHAPE.match(grid.comments)) is None:
        return None
    shape = int(stated[1]), int(stated[2])
    check_limits(nodes=shape[0], width=shape[1])
    body = grid.rows(slice(1 if header.startswith("value") else 0, None))
    body = body.rows(body.cells[:, 0].astype(bool))
    if not len(body.cells):
        return csr_array(shape)
    rows, columns, values = _entries(body, shape, 0, True, reading)
    return csr_array((values, (rows, columns)), shape=shape)


def _entries(
    grid: Grid, shape: tuple[int, int], base: int, with_values: bool, reading: Reading
) -> tuple[Ints, Ints, Floats]:
    if grid.shape[1] < 2 + with_values:
        raise reading.error("A value is missing.", grid.line(0))
    numbers = numbers_in(grid.columns(slice(2 + with_values)), reading)
    places = numbers[:, :2] - base
    wrong = ((places < 0) | (places >= shape) | (places % 1 != 0)).any(axis=1)
    if wrong.any():
        raise reading.error("This cell lies outside the matrix.", grid.line(int(wrong.argmax())))
    rows, columns = places.astype(np.int64).T
    return rows, columns, numbers[:, 2] if with_values else np.ones(len(numbers))
