"""Keeps a copy of unsaved work, and finds the copies that a crash has left behind.

Each window has a folder and holds a lock on it. A folder that can be locked has lost its window.
"""

import os
import shutil
import uuid
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.atomic import describe, replacing
from gcn_viewer.formats.project_file import save
from gcn_viewer.state.document import Document

DELAY_MS = 1000
_COPY = "unsaved.gcnv"
_ORIGIN = "origin"


@dataclass(frozen=True)
class Leftover:
    folder: Path
    lock: QLockFile

    @property
    def copy(self) -> Path:
        return self.folder / _COPY

    @property
    def origin(self) -> Path | None:
        """The file that the work was opened from."""
        name = os.fsdecode((self.folder / _ORIGIN).read_bytes()).partition(" ")[2]
        return Path(name) if name else None

    @property
    def stamp(self) -> str:
        """Of that file, as it was then."""
        return os.fsdecode((self.folder / _ORIGIN).read_bytes()).partition(" ")[0]

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.copy.stat().st_mtime)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.lock.unlock()


class Recovery(QObject):
    def __init__(self, document: Document, root: Path) -> None:
        super().__init__(document)
        self._document = document
        self._root = root
        self._folder = root / uuid.uuid4().hex
        self._lock = _lock_for(self._folder)
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: Future[None] | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._write_when_free)
        for signal in (document.opened, document.edited, document.computed, document.saved):
            signal.connect(self._follow)

    def leftovers(self) -> Iterator[Leftover]:
        """Newest first. Each is locked while it is looked at, so no other window offers it."""
        copies = sorted(self._root.glob(f"*/{_COPY}"), key=os.path.getmtime, reverse=True)
        for copy in copies:
            lock = _lock_for(copy.parent)
            if lock.tryLock(0):
                try:
                    yield Leftover(copy.parent, lock)
                finally:
                    lock.unlock()

    def adopt(self, leftover: Leftover) -> None:
        """Makes restored work this window's own copy, with no moment in which it has none."""
        self.close()
        self._folder, self._lock = leftover.folder, _lock_for(leftover.folder)
        leftover.lock.unlock()
        self._lock.tryLock(0)

    def close(self) -> None:
        self._discard()
        assert self._writing
        self._writing.result()
        self._lock.unlock()

    def _follow(self) -> None:
        if not self._document.modified:
            self._discard()
        elif not self._timer.isActive():
            self._timer.start()

    def _write_when_free(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start()
            return
        try:
            self._root.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            self._report(error)
            return
        if not (self._lock.isLocked() or self._lock.tryLock(0)):
            self._report(OSError(tr("{path} cannot be written to.", path=self._root)))
            return
        document = self._document
        origin = f"{document.stamp} {document.path.absolute()}" if document.path else ""
        self._writing = self._writer.submit(self._write, document.lasting, origin)

    def _write(self, project: Project, origin: str) -> None:
        try:
            self._folder.mkdir(exist_ok=True)
            with replacing(self._folder / _ORIGIN) as file:
                file.write(os.fsencode(origin))
            save(project, self._folder / _COPY)
        except Exception as error:  # In a worker it would otherwise pass unseen.
            self._report(error)

    def _report(self, error: Exception) -> None:
        cause = describe(error) if isinstance(error, OSError) else error
        notice = tr("No recovery copy could be kept, so save soon. {cause}", cause=cause)
        self._document.noticed.emit(notice)

    def _discard(self) -> None:
        self._timer.stop()
        # After any copy that is being written, which for a large project takes a while.
        self._writing = self._writer.submit(shutil.rmtree, self._folder, ignore_errors=True)


def _lock_for(folder: Path) -> QLockFile:
    lock = QLockFile(f"{folder}.lock")
    lock.setStaleLockTime(0)  # A lock is stale when its process is gone, never by age.
    return lock
