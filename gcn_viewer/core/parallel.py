"""Matrix products on every core. NumPy's dense ones are so already, and SciPy's sparse ones not."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import cast

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Array, Floats, Sparse

_LEAST_WORK = 2_000_000
"""Multiplications that are worth a thread."""
_CORES = min(os.cpu_count() or 1, 8)


def product(left: Array, right: Array) -> Array:
    if isinstance(left, np.ndarray) or not isinstance(right, np.ndarray):
        return cast("Array", left @ right)
    bands = min(_CORES, left.nnz * right.shape[1] // _LEAST_WORK)
    return _in_bands(left, right, bands) if bands > 1 else np.asarray(left @ right)


def _in_bands(left: Sparse, right: Floats, count: int) -> Floats:
    """Each row is summed as it would be alone, so the result is the same to the last bit."""
    result = np.empty((left.shape[0], right.shape[1]))

    def multiply(rows: tuple[int, int]) -> None:
        starts = left.indptr[rows[0] : rows[1] + 1]
        # Set afterwards, since the constructor would copy the slices.
        band = csr_array((len(starts) - 1, left.shape[1]))
        stretch = slice(starts[0], starts[-1])
        band.data, band.indices = left.data[stretch], left.indices[stretch]
        band.indptr = starts - starts[0]
        result[slice(*rows)] = np.asarray(band @ right)

    cuts = left.indptr.searchsorted(np.arange(1, count) * left.nnz // count).tolist()
    first, *others = pairwise([0, *cuts, left.shape[0]])
    with ThreadPoolExecutor(len(others)) as threads:
        running = threads.map(multiply, others)
        multiply(first)
        list(running)
    return result
