"""The arrays of .npy and .npz files by name, with sparse ones put together from their parts."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from gcn_viewer.core.arrays import Sparse
from gcn_viewer.core.limits import MAX_NODES, check_limits
from gcn_viewer.core.messages import Message
from gcn_viewer.formats.archive import Archive
from gcn_viewer.formats.npy import HoldsObjects
from gcn_viewer.formats.reading.source import Reading

Arrays = dict[str, "NDArray[Any] | Sparse"]

_PARTS = (
    *("shape", "format", "_is_array", "data"),
    *("indices", "indptr", "row", "col", "coords", "offsets"),
)
_COMPRESSED: dict[str, Any] = {
    "csr": sparse.csr_array,
    "csc": sparse.csc_array,
    "bsr": sparse.bsr_array,
}


def read_npz(archive: Archive, reading: Reading) -> Arrays:
    arrays: dict[str, NDArray[Any]] = {}
    members = [member for member in archive.sizes if member.endswith(".npy")]
    for done, member in enumerate(members):
        reading.progress(done, len(members))
        name = member.removesuffix(".npy")
        try:
            arrays[name] = archive.array(member)
        except HoldsObjects:
            reading.note(
                Message("“{name}” is left out: it is a pickle, and none is run.", name=name)
            )
    found: Arrays = {}
    for name in [name for name in arrays if re.fullmatch(r"(.*[._])?shape", name)]:
        prefix = name.removesuffix("shape")
        if f"{prefix}data" in arrays:
            taken = {part: arrays.pop(prefix + part) for part in _PARTS if prefix + part in arrays}
            found[prefix.rstrip("._")] = _sparse(taken)
    return {**found, **arrays}


def _sparse(parts: dict[str, NDArray[Any]]) -> Sparse:
    rows, columns = parts["shape"].tolist()
    check_limits(nodes=rows, width=min(columns, MAX_NODES + 1))
    unstated = np.array("csr" if "indptr" in parts else "coo")
    layout = parts.get("format", unstated).astype(str).item()
    data, shape = parts["data"], (rows, columns)
    matrix: Any
    if layout == "coo":
        coords: Any = tuple(parts["coords"]) if "coords" in parts else (parts["row"], parts["col"])
        matrix = sparse.coo_array((data, coords), shape=shape)
    elif layout == "dia":
        matrix = sparse.dia_array((data, parts["offsets"]), shape=shape)
    else:
        matrix = _COMPRESSED[layout]((data, parts["indices"], parts["indptr"]), shape=shape)
        matrix.check_format()
    return sparse.csr_array(matrix.astype(np.result_type(data.dtype, np.float64)))
