"""A zip, as projects, workbooks, checkpoints and .npz files are, that cannot swell unchecked."""

import zipfile
from typing import Any

from numpy.typing import NDArray

from gcn_viewer.core.limits import MAX_FILE_BYTES
from gcn_viewer.core.messages import InputError
from gcn_viewer.formats.npy import read_npy


class Archive:
    def __init__(self, zipped: zipfile.ZipFile, size: int = 0) -> None:
        """A file of our own may be larger than the limit, if that is its real `size`."""
        self._zipped = zipped
        members = zipped.infolist()
        self.sizes = {member.filename: member.file_size for member in members}
        # Python unpacks bzip2 and LZMA with no bound, however little is asked for.
        if {each.compress_type for each in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise InputError("It is packed by an unusual method. Zip it again, with Deflate.")
        self._allowance = MAX_FILE_BYTES + size
        self._require_room(sum(self.sizes.values()))

    def read(self, name: str) -> bytes:
        with self._zipped.open(name) as member:
            # With no size, all would be unpacked first, whatever size the zip has stated.
            return member.read(self._spend(name) + 1)

    def array(self, name: str) -> NDArray[Any]:
        return read_npy(lambda: self._zipped.open(name), self._spend(name))

    def _spend(self, name: str) -> int:
        """One member may be asked for many times."""
        self._require_room(size := self.sizes[name])
        self._allowance -= size
        return size

    def _require_room(self, size: int) -> None:
        if size > self._allowance:
            raise InputError(
                "It unpacks to more than the limit of {limit:,} bytes.", limit=MAX_FILE_BYTES
            )
