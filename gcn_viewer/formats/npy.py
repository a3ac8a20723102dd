"""One .npy array, whose header is checked before anything is allocated."""

import io
import math
from collections.abc import Callable
from tokenize import TokenError
from typing import IO, Any

from numpy.lib import format as npy
from numpy.typing import NDArray

from gcn_viewer.core.limits import MAX_FILE_BYTES, check_limits
from gcn_viewer.core.messages import InputError, tr

_LONGEST_HEADER = 10_100
"""NumPy refuses one of more than 10,000 bytes, but only once it has read it all."""


class HoldsObjects(InputError):
    pass


def read_npy(open_file: Callable[[], IO[bytes]], size: int) -> NDArray[Any]:
    """`size` is the length of the file in bytes."""
    with open_file() as file:
        version = npy.read_magic(start := io.BytesIO(file.read(_LONGEST_HEADER)))
    read_header = npy.read_array_header_1_0 if version == (1, 0) else npy.read_array_header_2_0
    try:
        shape, _, dtype = read_header(start)
    except (SyntaxError, TokenError, TypeError):
        raise ValueError(tr("An array's header cannot be read.")) from None
    if dtype.hasobject:
        raise HoldsObjects("The array is a pickle, and none is run. Save it as plain numbers.")
    check_limits(values=math.prod(shape))
    # With the exact length the whole file gets read, and only then does a zip check its CRC.
    if start.tell() + math.prod(shape) * dtype.itemsize != size or size > MAX_FILE_BYTES:
        raise ValueError(tr("An array is not as long as its header says, or is too large."))
    # Opened anew, since from Python 3.12 a seek turns that check off.
    with open_file() as file:
        return npy.read_array(file, allow_pickle=False)
