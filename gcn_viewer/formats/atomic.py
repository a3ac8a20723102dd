"""Writing a file so that it is always either the old one or the new one, whole."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends without an error."""
    target = path.resolve()  # Saving through a link changes what it points to.
    # Not tempfile, whose files are private whatever the user's umask says.
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            yield file
        # Opened anew because a caller with many drafts closes each one early.
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.filename is None or error.filename == str(draft):
            error.filename, error.filename2 = str(path), None
        raise
    finally:
        if draft.exists():
            draft.unlink()


def stamp_of(path: Path | None) -> str:
    """Changes whenever the file does. It is empty if there is no file."""
    with suppress(OSError):
        if path:
            return f"{(status := path.stat()).st_mtime_ns}-{status.st_size}"
    return ""


def describe(error: OSError) -> str:
    """The file and the cause, without the error number."""
    return f"{error.filename}: {error.strerror}" if error.filename else str(error)
