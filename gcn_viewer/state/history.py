"""Undo and redo, as named differences between projects."""

from dataclasses import dataclass

from gcn_viewer.core.model.difference import Difference, bytes_held
from gcn_viewer.core.model.project import Project

MEMORY_CAP = 256 * 2**20


@dataclass(frozen=True)
class _Entry:
    name: str
    difference: Difference
    size: int
    serial: int


class History:
    def __init__(self, cap: int = MEMORY_CAP) -> None:
        self._cap = cap
        self._done: list[_Entry] = []
        self._undone: list[_Entry] = []
        self._last_serial = 0
        self._oldest_state = 0

    @property
    def state(self) -> int:
        """Equal states mean equal projects."""
        return self._done[-1].serial if self._done else self._oldest_state

    @property
    def undo_name(self) -> str | None:
        return self._done[-1].name if self._done else None

    @property
    def redo_name(self) -> str | None:
        return self._undone[-1].name if self._undone else None

    def record(self, name: str, difference: Difference) -> int:
        """Returns how many old entries had to go. The newest always stays."""
        self._last_serial += 1
        self._undone.clear()
        self._done.append(_Entry(name, difference, bytes_held(difference), self._last_serial))
        held, dropped = sum(entry.size for entry in self._done), 0
        while held > self._cap and len(self._done) > 1:
            oldest = self._done.pop(0)
            self._oldest_state = oldest.serial
            held -= oldest.size
            dropped += 1
        return dropped

    def retract(self) -> None:
        """Forgets the last entry, for one that will cover it."""
        self._done.pop()

    def undo(self, project: Project) -> Project:
        earlier: Project = self._done[-1].difference.apply(project, forwards=False)
        self._undone.append(self._done.pop())
        return earlier

    def redo(self, project: Project) -> Project:
        later: Project = self._undone[-1].difference.apply(project, forwards=True)
        self._done.append(self._undone.pop())
        return later
