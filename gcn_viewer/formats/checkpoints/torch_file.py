"""The state dict in a .pt file.

That is a zip with a pickle, which names functions to call. None is imported: the few that
describe tensors are answered here, and any other is refused.
"""

from __future__ import annotations

import io
import math
import pickle
import pickletools
from collections import OrderedDict
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gcn_viewer.core.limits import MAX_VALUES, check_limits
from gcn_viewer.core.messages import InputError
from gcn_viewer.formats.archive import Archive
from gcn_viewer.formats.checkpoints.tensors import flat_array

MAX_PICKLE_BYTES = 10_000_000

_STORAGES = {
    "DoubleStorage": "F64", "FloatStorage": "F32", "HalfStorage": "F16", "BFloat16Storage": "BF16",
    "LongStorage": "I64", "IntStorage": "I32", "ShortStorage": "I16", "CharStorage": "I8",
    "ByteStorage": "U8", "BoolStorage": "BOOL",
}  # fmt: skip
# A training checkpoint keeps scores and settings beside the weights.
_PASSED_OVER = {
    *("numpy.dtype", "numpy.core.multiarray.scalar", "numpy._core.multiarray.scalar"),
    *("_codecs.encode", "argparse.Namespace", "torch.device", "torch.Size"),
    *("numpy.ndarray", "numpy.core.multiarray._reconstruct", "numpy._core.multiarray._reconstruct"),
    *("pathlib.PosixPath", "pathlib.WindowsPath", "__builtin__.bytes"),
}
_WRAPPERS = "state_dict", "model_state_dict", "model_state", "model", "net"


def pickle_in(archive: Archive) -> str | None:
    return next((name for name in archive.sizes if name.endswith("/data.pkl")), None)


def read_state_dict(archive: Archive, member: str) -> dict[str, NDArray[Any]]:
    if archive.sizes[member] > MAX_PICKLE_BYTES:
        raise InputError("It unpacks to more than a state dict may.")
    data, folder = archive.read(member), member.removesuffix("data.pkl")
    if f"{folder}byteorder" in archive.sizes and archive.read(f"{folder}byteorder") != b"little":
        raise InputError("It was saved on a big-endian machine. Save it as .safetensors.")
    for opcode, argument, _ in pickletools.genops(data):
        # The unpickler would make a table as long as the largest index.
        if opcode.name.endswith("PUT") and int(argument or 0) > len(data):
            raise ValueError(opcode.name)
    try:
        saved = _Unpickler(data, archive, folder).load()
    except (pickle.UnpicklingError, AttributeError, IndexError, OverflowError) as error:
        raise ValueError(error) from None
    if isinstance(saved, np.ndarray):
        return {"": saved}
    if isinstance(saved, dict):
        # A training checkpoint keeps the weights one level down, beside scores and an optimiser.
        inner = {key: arrays for key, value in saved.items() if (arrays := _arrays_in(value))}
        named = next((inner[key] for key in _WRAPPERS if key in inner), None)
        if arrays := named or (
            next(iter(inner.values())) if len(inner) == 1 else _arrays_in(saved)
        ):
            return arrays
    raise InputError("It holds no state dict. Save one with torch.save(model.state_dict(), path).")


def _arrays_in(saved: object) -> dict[str, NDArray[Any]]:
    items = saved.items() if isinstance(saved, dict) else ()
    return {
        key: value
        for key, value in items
        if isinstance(key, str) and isinstance(value, np.ndarray) and value.ndim
    }


class _PassedOver:
    def __init__(self, *_: object) -> None:
        pass

    def __setstate__(self, _: object) -> None:
        pass


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, archive: Archive, folder: str) -> None:
        super().__init__(io.BytesIO(data))
        self._archive, self._folder = archive, folder
        self._storages: dict[str, NDArray[Any]] = {}
        self._values = 0

    def find_class(self, module: str, name: str) -> Any:
        """Each answer is a new object, since a pickle can set attributes on what it is given."""
        match f"{module}.{name}":
            case "collections.OrderedDict":
                return partial(OrderedDict)
            case "torch._utils._rebuild_tensor_v2":
                return partial(self._tensor)
            case "torch._utils._rebuild_parameter":
                return lambda tensor, *_: tensor
            case _ if module == "torch" and name in _STORAGES:
                return _STORAGES[name]
            case known if known in _PASSED_OVER:
                return type(name, (_PassedOver,), {})
        raise InputError(
            "Reading it would run {name}, and no code from a file is run. "
            "Save the weights alone, with torch.save(model.state_dict(), path).",
            name=f"{module}.{name}"[:80],
        )

    def persistent_load(self, saved_id: Any) -> NDArray[Any]:
        _, kind, key, *_ = saved_id
        if key not in self._storages:
            self._storages[key] = flat_array(self._archive.read(f"{self._folder}data/{key}"), kind)
        return self._storages[key]

    def _tensor(
        self,
        storage: NDArray[Any],
        offset: int,
        shape: tuple[int, ...],
        strides: tuple[int, ...],
        *_: object,
    ) -> NDArray[Any]:
        check_limits(values=math.prod(shape))
        self._values += math.prod(shape)
        if self._values > 5 * MAX_VALUES:
            raise InputError("It unpacks to more than a state dict may.")
        # NumPy checks that the view stays within the storage.
        size = storage.dtype.itemsize
        return np.ndarray(
            shape, storage.dtype, storage.data, offset * size, [stride * size for stride in strides]
        ).copy()
