"""The .gcnv file: a zip of one JSON document and, beside it, the long arrays as .npy."""

import zipfile
from os import PathLike
from pathlib import Path

import msgspec
from numpy.lib import format as npy

from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats import schema
from gcn_viewer.formats.archive import Archive
from gcn_viewer.formats.atomic import replacing
from gcn_viewer.formats.damage import DAMAGE
from gcn_viewer.formats.decoding import ArrayReader, Decoder
from gcn_viewer.formats.encoding import Encoder

SUFFIX = ".gcnv"
DOCUMENT = "project.json"
MAX_DOCUMENT_BYTES = 100_000_000


class _Newer(Exception):
    pass


def save(project: Project, path: str | PathLike[str]) -> None:
    """Writes the project. If that fails, a file that was there stays as it was."""
    encoder = Encoder()
    document = msgspec.json.encode(encoder.project(project))
    _check_length(len(document))  # Or it would never open again.
    with replacing(Path(path)) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(DOCUMENT, document, zipfile.ZIP_DEFLATED)
        for name, array in encoder.arrays.items():
            with archive.open(name, "w") as member:
                npy.write_array(member, array, version=(1, 0), allow_pickle=False)


def is_project_file(path: Path) -> bool:
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return DOCUMENT in archive.namelist()
    except DAMAGE:
        return False


def read_project(path: Path) -> Project:
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as zipped:
                archive = Archive(zipped, path.stat().st_size)
                _check_length(archive.sizes.get(DOCUMENT, 0))
                return parse_document(
                    archive.read(DOCUMENT), lambda name: archive.array(name).ravel()
                )
        except _Newer as newer:
            raise InputError(
                "{path} was saved by a newer GCN Viewer, in format {found}; this one reads up to "
                "format {known}. Update GCN Viewer to open it.",
                path=path,
                found=newer.args[0],
                known=schema.VERSION,
            ) from None
        except DAMAGE as error:
            raise InputError(
                "{path} is damaged, or is not a GCN Viewer project: {cause}",
                path=path,
                cause=error.args[0] if isinstance(error, KeyError) else error,
            ) from error


def parse_document(document: bytes, read_array: ArrayReader) -> Project:
    version = msgspec.json.decode(document, type=schema.Versioned).version
    if version > schema.VERSION:
        raise _Newer(version)
    return Decoder(read_array).project(msgspec.json.decode(document, type=schema.ProjectRecord))


def _check_length(document_bytes: int) -> None:
    if document_bytes > MAX_DOCUMENT_BYTES:
        raise InputError(
            "Its document is larger than the limit of {limit:,} bytes.", limit=MAX_DOCUMENT_BYTES
        )
