"""The open project with its trace, its file and its history. Every edit passes through here."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.graphs.layouts import laid_out
from gcn_viewer.core.messages import plural
from gcn_viewer.core.model.difference import difference
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.project_file import save
from gcn_viewer.state.history import History


class _Original(NamedTuple):
    project: Project
    history: History


class Document(QObject):
    opened = Signal()
    edited = Signal(Trace)
    """Carries the trace from before the edit."""
    saved = Signal()
    noticed = Signal(str)

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.open(project)

    @property
    def project(self) -> Project:
        return self.trace.project

    @property
    def modified(self) -> bool:
        history = self._original.history if self._original else self.history
        return history.state != self._saved_state or self.has_scratch_edits

    @property
    def has_scratch_edits(self) -> bool:
        return self._original is not None and (
            self._staged_over_edits or bool(self.history.undo_name)
        )

    def open(
        self, project: Project, path: Path | None = None, *, name: str = "", modified: bool = False
    ) -> None:
        self.trace: Trace = forward(laid_out(project))
        self.path = path
        self.name = path.stem if path else name
        self.history = History()
        self._original: _Original | None = None
        self._saved_state = None if modified else self.history.state
        self.opened.emit()

    def edit(self, name: str, project: Project) -> None:
        """Makes `project` current, as one step of undo called `name`."""
        change = difference(self.project, project)
        if change is None:
            return
        trace = forward(project, self.trace)
        if dropped := self.history.record(name, change):
            notice = plural(
                "To save memory, the oldest edit can no longer be undone.",
                "To save memory, the oldest {count} edits can no longer be undone.",
                dropped,
            )
            self.noticed.emit(str(notice))
        self._become(trace)

    def undo(self) -> None:
        self._become(forward(self.history.undo(self.project), self.trace))

    def redo(self) -> None:
        self._become(forward(self.history.redo(self.project), self.trace))

    def begin_scratch(self) -> None:
        """From here on, edits go to a copy with a history of its own."""
        if self._original is None:
            self._original, self.history = _Original(self.project, self.history), History()
            self._staged_over_edits = False

    def stage(self, project: Project) -> None:
        """Changes the scratch copy with no edit of the user's."""
        if difference(self.project, project):
            self._staged_over_edits, self.history = self.has_scratch_edits, History()
            self._become(forward(project, self.trace))

    def end_scratch(self, name: str | None) -> None:
        """Keeps the copy as one edit called `name`, or with none discards it."""
        if (original := self._original) is None:
            return
        self._original, self.history = None, original.history
        if name and (change := difference(original.project, self.project)):
            self.history.record(name, change)
            self._become(self.trace)
        else:
            self._become(forward(original.project, self.trace))

    def recompute(self) -> None:
        """For when the language has changed, since some formulas hold words."""
        self.trace = forward(self.project)
        self._become(self.trace)

    def save(self, path: Path) -> None:
        assert self._original is None
        save(self.project, path)
        self.path, self.name = path, path.stem
        self._saved_state = self.history.state
        self.saved.emit()

    def _become(self, trace: Trace) -> None:
        earlier, self.trace = self.trace, trace
        self.edited.emit(earlier)
