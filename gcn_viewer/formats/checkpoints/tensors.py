"""Raw bytes as arrays, and the .safetensors file, which is little more."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError, natural_key

_TYPES = {
    "F64": "<f8",
    "F32": "<f4",
    "F16": "<f2",
    "I64": "<i8",
    "I32": "<i4",
    "I16": "<i2",
    "I8": "i1",
    "U8": "u1",
    "BOOL": "?",
}


def flat_array(data: bytes, kind: str) -> NDArray[Any]:
    """`kind` is a type as safetensors names it."""
    if kind == "BF16":  # The upper half of a float32.
        return (np.frombuffer(data, "<u2").astype(np.uint32) << 16).view(np.float32)
    if kind not in _TYPES:
        raise InputError("Tensors of type {kind} are not read.", kind=kind)
    return np.frombuffer(data, _TYPES[kind])


def is_safetensors(start: bytes) -> bool:
    """It begins with the length of its header, in eight bytes, and then the header's JSON."""
    return start[4:9] == b"\0\0\0\0{"


def read_safetensors(path: Path) -> dict[str, NDArray[Any]]:
    """The format keeps no order, so the names are put in their natural one."""
    from safetensors import SafetensorError, deserialize

    try:
        tensors = dict(deserialize(path.read_bytes()))
    except SafetensorError as error:
        raise ValueError(error) from None
    arrays = {}
    for name in sorted(tensors, key=natural_key):
        tensor = tensors[name]
        check_limits(values=math.prod(tensor["shape"]))
        arrays[name] = flat_array(tensor["data"], tensor["dtype"]).reshape(tensor["shape"])
    return arrays
