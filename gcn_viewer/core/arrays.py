"""The few things done to a matrix without caring whether it is dense or sparse."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = csr_array[np.float64]
Array: TypeAlias = Floats | Sparse

WIDE = 64
"""From this many columns on, a mostly zero table is sparse and a layer transforms first."""

_SPARSE_DENSITY = 0.2

_AnyArray = TypeVar("_AnyArray", bound="NDArray[Any] | Sparse")


def frozen(array: _AnyArray) -> _AnyArray:
    """The same array, read-only, so that projects and traces can share it."""
    if isinstance(array, csr_array):
        array.sum_duplicates()  # SciPy would otherwise do this later, in place.
        for part in (array.data, array.indices, array.indptr):
            part.flags.writeable = False
    else:
        array.flags.writeable = False
    return array


def dense(array: Array) -> Floats:
    return array if isinstance(array, np.ndarray) else array.toarray()


def stored(array: Array) -> Floats:
    """Every value that may be other than zero, flat."""
    return array.ravel() if isinstance(array, np.ndarray) else array.data


def compact(array: Array) -> Array:
    """Sparse if wide and mostly zero, else dense."""
    rows, columns = array.shape
    if columns >= WIDE and np.count_nonzero(stored(array)) <= _SPARSE_DENSITY * rows * columns:
        return csr_array(array)
    return dense(array)


def value_at(array: Array, row: int, column: int) -> float:
    if isinstance(array, np.ndarray):
        return float(array[row, column])
    # SciPy's own indexing takes ten times as long, and every painted cell comes here.
    start, stop = array.indptr[row], array.indptr[row + 1]
    place = start + array.indices[start:stop].searchsorted(column)
    return float(array.data[place]) if place < stop and array.indices[place] == column else 0.0


def row_of(array: Array, row: int) -> Floats:
    return block(array, range(row, row + 1), range(array.shape[1])).ravel()


def column_of(array: Array, column: int) -> Floats:
    return dense(array[:, column : column + 1])[:, 0]


def block(array: Array, rows: range, columns: range) -> Floats:
    """A rectangle of the matrix, dense."""
    if isinstance(array, np.ndarray):
        return array[rows.start : rows.stop, columns.start : columns.stop]
    down, across, values = entries(array, rows, columns)
    result = np.zeros((len(rows), len(columns)))
    result[down - rows.start, across - columns.start] = values
    return result


def entries(array: Sparse, rows: range, columns: range) -> tuple[Ints, Ints, Floats]:
    """Row, column and value of everything stored inside a rectangle."""
    starts = array.indptr[rows.start : rows.stop + 1]
    down = np.repeat(np.arange(rows.start, rows.stop), np.diff(starts))
    across = array.indices[starts[0] : starts[-1]].astype(np.int64)
    inside = (across >= columns.start) & (across < columns.stop)
    return down[inside], across[inside], array.data[starts[0] : starts[-1]][inside]


def first_non_finite(array: Array) -> tuple[int, int] | None:
    finite = np.isfinite(stored(array))
    if finite.all():
        return None
    return _cell_of(array, int(finite.argmin()))


def largest_cell(array: Array) -> tuple[int, int]:
    """Where the value that is farthest from zero stands."""
    return _cell_of(array, int(np.abs(stored(array)).argmax()))


def _cell_of(array: Array, place: int) -> tuple[int, int]:
    if isinstance(array, np.ndarray):
        return divmod(place, int(array.shape[1]))
    return int(array.indptr.searchsorted(place, side="right")) - 1, int(array.indices[place])


def is_symmetric(square: Sparse) -> bool:
    return not (square - square.T).count_nonzero()


def diagonal_matrix(values: Floats) -> Sparse:
    size = len(values)
    return csr_array((values, np.arange(size), np.arange(size + 1)), shape=(size, size))


def grouped(keys: Ints) -> tuple[Ints, Ints]:
    """Where each distinct key first stands, in the order of the keys, and each key's group."""
    distinct, groups = np.unique(keys, return_inverse=True)
    # Not np.unique's own index, which needs a stable sort and takes three times as long.
    first = np.full(len(distinct), len(keys))
    np.minimum.at(first, groups, np.arange(len(keys)))
    return first, groups


def is_among(keys: Ints, others: Ints) -> Bools:
    """As np.isin, whose hashing is ten times slower on many distinct keys."""
    first, groups = grouped(np.concatenate([others, keys]))
    return first[groups[len(others) :]] < len(others)


def shape_text(shape: tuple[int, ...]) -> str:
    return " × ".join(map(str, shape))
