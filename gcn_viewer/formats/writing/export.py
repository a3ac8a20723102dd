"""Exporting files without harming anything else in the folder.

A hidden manifest holds a hash of each file that an export wrote. Only files that still match it
are replaced or removed without asking.
"""

import hashlib
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

import msgspec

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import InputError, Message
from gcn_viewer.formats.atomic import replacing
from gcn_viewer.formats.writing.catalogue import CSV, Format

_Writer = Callable[[BinaryIO], None]

MANIFEST = ".gcn-viewer-export.json"

_WHOLE = "*"
"""Under this key the manifest lists the last export of all matrices."""
_MATRIX_FILE = re.compile(
    r"(A|X|output|[WbMTZH][1-9][0-9]?"
    r"|(A_(T|sym|tilde|norm)|D_(tilde|col|(col_)?inv(_sqrt)?))(_w)?(_[0-9]+)?)\.csv"
)


class ExportConflict(Exception):
    """The export would replace or remove files that are not its own, unchanged."""

    def __init__(self, replaced: list[Path], removed: list[Path]) -> None:
        self.lines = [Message("{path} would be replaced.", path=path) for path in replaced] + [
            Message("{path} would be removed: this model has no such matrix.", path=path)
            for path in removed
        ]
        super().__init__("\n".join(map(str, self.lines)))


def export_folder(
    trace: Trace,
    folder: Path,
    *,
    labelled: bool = True,
    force: bool = False,
    only: Sequence[str] | None = None,
) -> list[Path]:
    """Writes NAME.csv for every matrix and removes those of other models, or writes `only` some."""
    writers = {
        folder / f"{matrix.name}.csv": _writer(CSV, trace, [matrix], labelled)
        for matrix in _chosen(trace, only)
    }
    present = sorted(folder.glob("*.csv")) if not only else []
    earlier = _read_manifest(folder).get(_WHOLE, "").split("/")
    stale = [
        path
        for path in present
        if (path.name in earlier or _MATRIX_FILE.fullmatch(path.name))
        and path not in writers
        and path.is_file()
    ]
    _write_all(folder, writers, stale, force, is_whole=not only)
    return list(writers)


def export_file(
    trace: Trace,
    path: Path,
    form: Format,
    *,
    labelled: bool = True,
    force: bool = False,
    only: Sequence[str] | None = None,
) -> None:
    """Writes the graph, or every matrix, or `only` some, into one file."""
    matrices = _chosen(trace, only) if form.holds == "matrices" else []
    if form is CSV and len(matrices) != 1:
        raise InputError("A CSV file holds one matrix. Name one, or export into a folder.")
    _write_all(path.parent, {path: _writer(form, trace, matrices, labelled)}, [], force)


def _chosen(trace: Trace, only: Sequence[str] | None) -> list[Matrix]:
    if not only:
        trace.require_complete()
    try:
        return [trace.matrix(name) for name in dict.fromkeys(only or trace)]
    except KeyError as error:
        raise InputError("{cause}", cause=error.args[0]) from None


def _writer(form: Format, trace: Trace, matrices: Sequence[Matrix], labelled: bool) -> _Writer:
    return lambda file: form.write(file, trace, matrices, labelled)


def _write_all(
    folder: Path,
    writers: dict[Path, _Writer],
    stale: list[Path],
    force: bool,
    *,
    is_whole: bool = False,
) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError("{path} is a file, not a folder.", path=folder)
    folder.mkdir(parents=True, exist_ok=True)
    manifest = _read_manifest(folder)
    _check_conflicts([path for path in writers if path.exists()], stale, manifest, force)
    # Every file is written before any takes its place, so a full disk leaves the old export whole.
    with ExitStack() as drafts:
        record = drafts.enter_context(replacing(folder / MANIFEST))
        for path, write in writers.items():
            write(file := drafts.enter_context(replacing(path)))
            file.close()
            manifest[path.name] = _digest(Path(file.name))
        for path in stale:
            manifest.pop(path.name, None)
        if is_whole:
            manifest[_WHOLE] = "/".join(path.name for path in writers)
        record.write(msgspec.json.encode(manifest))
        record.flush()
    for path in stale:
        path.unlink()


def _check_conflicts(
    replaced: list[Path], stale: list[Path], manifest: dict[str, str], force: bool
) -> None:
    def foreign(paths: list[Path]) -> list[Path]:
        return [path for path in paths if manifest.get(path.name) != _digest(path)]

    for path in replaced:
        if path.is_dir():
            raise InputError("{path} is a folder, so no file can take its name.", path=path)
    if not force and any(conflicts := (foreign(replaced), foreign(stale))):
        raise ExportConflict(*conflicts)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_manifest(folder: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=dict[str, str])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}  # Then no file counts as ours, which is the safe side.
