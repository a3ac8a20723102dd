"""The few things done to a matrix without caring whether it is dense or sparse."""

from collections.abc import Sequence
from copy import copy
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = csr_array[np.float64]
Array: TypeAlias = Floats | Sparse
Indices: TypeAlias = Ints | Sequence[int]

WIDE = 64
"""From this many columns on, a mostly zero table is sparse and a layer transforms first."""

_SPARSE_DENSITY = 0.2

_Value = TypeVar("_Value", bound=np.generic)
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
    if isinstance(array, np.ndarray):
        return np.asarray(array[row])
    stretch, values = slice(*array.indptr[row : row + 2]), np.zeros(array.shape[1])
    values[array.indices[stretch]] = array.data[stretch]
    return values


def column_of(array: Array, column: int) -> Floats:
    if isinstance(array, np.ndarray):
        return array[:, column]
    places, values = np.flatnonzero(array.indices == column), np.zeros(array.shape[0])
    values[array.indptr.searchsorted(places, side="right") - 1] = array.data[places]
    return values


def taken(array: Array, rows: Indices, columns: Indices) -> Floats:
    """The cells where these rows meet these columns, in the order given."""
    down, across = np.asarray(rows, dtype=np.int64), np.asarray(columns, dtype=np.int64)
    if isinstance(array, np.ndarray):
        return array[down[:, None], across]
    result = np.zeros((len(down), len(across)))
    *places, values = entries(array, down, across)
    result[tuple(places)] = values
    return result


def entries(array: Sparse, rows: Ints, columns: Ints) -> tuple[Ints, Ints, Floats]:
    """Everything stored in these rows and columns: its place among each, and its value."""
    lengths = array.indptr[rows + 1] - array.indptr[rows]
    kept: slice | Ints
    if len(rows) and (np.diff(rows) == 1).all():
        kept = slice(array.indptr[rows[0]], array.indptr[rows[-1] + 1])
    else:
        kept = runs(array.indptr[rows].astype(np.int64), lengths.astype(np.int64))
    across = places_of(columns, array.shape[1]).take(array.indices[kept])
    inside = slice(None) if len(columns) == array.shape[1] else np.flatnonzero(across >= 0)
    return (
        np.repeat(np.arange(len(rows)), lengths)[inside],
        across[inside],
        array.data[kept][inside],
    )


def places_of(order: Ints, size: int) -> Ints:
    """Where each of 0 … size − 1 stands in `order`, or −1."""
    places = np.full(size, -1)
    places[order] = np.arange(len(order))
    return places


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
    places = np.arange(size + 1, dtype=np.int32)
    return csr_array((values, places[:-1], places), shape=(size, size))


def with_values(pattern: Sparse, values: Floats) -> Sparse:
    """Other values in the same cells."""
    result = copy(pattern)
    result.data = values
    return result


def thinned(array: Sparse, kept: Ints) -> Sparse:
    """With only these of its stored values."""
    result = with_values(array, array.data.take(kept))
    result.indices = array.indices.take(kept)
    result.indptr = kept.searchsorted(array.indptr).astype(array.indptr.dtype)
    return result


def runs(starts: Ints, lengths: Ints) -> Ints:
    """Each start with the numbers that follow it, one run after the other."""
    ends = np.cumsum(lengths)
    return np.asarray(np.arange(lengths.sum()) + np.repeat(starts - ends + lengths, lengths))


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


def spread(pattern: Sparse, values: NDArray[_Value]) -> NDArray[_Value]:
    """For each stored cell, the value of its row."""
    return values.repeat(np.diff(pattern.indptr), axis=0)


def per_row(combine: np.ufunc, pattern: Sparse, values: Floats) -> Floats:
    """Values that go with the stored cells, combined row by row. An empty row gets 0."""
    filled = np.flatnonzero(np.diff(pattern.indptr))
    result = np.zeros((pattern.shape[0], *values.shape[1:]))
    result[filled] = combine.reduceat(values, pattern.indptr[filled], axis=0)
    return result


def values_on(pattern: Sparse, array: Array) -> Floats:
    """The array's values in the pattern's stored cells."""
    if not isinstance(array, np.ndarray) and array.indices is pattern.indices:
        return array.data
    rows = np.arange(pattern.shape[0]).repeat(np.diff(pattern.indptr))
    return np.asarray(array[rows, pattern.indices]) if len(rows) else np.empty(0)
