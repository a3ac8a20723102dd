"""The open project with its trace, its file and its history. Every edit passes through here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import call
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.engine.sketch import sketch
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.graphs.layouts import disc, is_slow_to_lay_out, laid_out, positions_of
from gcn_viewer.core.messages import plural
from gcn_viewer.core.model.difference import Difference, Parts, difference
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.atomic import stamp_of
from gcn_viewer.formats.project_file import save
from gcn_viewer.state.history import History
from gcn_viewer.state.tasks import Worker

_Result = TypeVar("_Result")
Edit = Project | Callable[[], Project]
"""The edited project, or if making that takes time on a large one, the function that does."""

_MOST_DONE_AT_ONCE = 500_000
"""Values, of which Cora has about a third."""
_PATIENCE = 0.03


class _Original(NamedTuple):
    project: Project
    history: History


class Document(QObject):
    opened = Signal()
    edited = Signal(Trace)
    """Carries the trace from before the edit."""
    computed = Signal(Trace)
    """New values have come with no edit of the user's. Carries the trace from before."""
    saved = Signal()
    noticed = Signal(str)

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.wait: Callable[[Callable[[], Any]], Any] = call
        """How slow work is waited for. A window keeps painting meanwhile."""
        self._worker = Worker(self)
        self._worker.finished.connect(self._arrive)
        self.open(project)

    @property
    def project(self) -> Project:
        return self.trace.project

    @property
    def is_waiting(self) -> bool:
        return self._worker.is_held

    @property
    def modified(self) -> bool:
        history = self._original.history if self._original else self.history
        return history.state != self._saved_state or self.has_scratch_edits

    @property
    def is_overtaken(self) -> bool:
        """Whether another window or program has written to the file since."""
        return stamp_of(self.path) not in ("", self.stamp)

    @property
    def has_scratch_edits(self) -> bool:
        return self._original is not None and bool(self.history.undo_name)

    @property
    def lasting(self) -> Project:
        """What is worth saving: no scratch edits, and no places that only stand in."""
        project = self._original.project if self._original else self.project
        return replace(project, positions=None) if self.needs_layout else project

    def open(
        self, project: Project, path: Path | None = None, *, name: str = "", modified: bool = False
    ) -> None:
        self.needs_layout = project.positions is None and is_slow_to_lay_out(project)
        """Whether the nodes only stand in a disc, for the time being."""
        project = laid_out(project, disc if self.needs_layout else positions_of)
        self._complete: Trace | None = None
        self.trace: Trace = self._traced(self.worked_out(partial(_indexed, project), project))
        self.path = path
        self.stamp = stamp_of(path)
        """Of the file as it was opened or last saved."""
        self.name = path.stem if path else name
        self.history = History()
        self._amended: object = None
        self._original: _Original | None = None
        self._saved_state = None if modified else self.history.state
        self.opened.emit()

    def edit(self, name: str, result: Edit) -> None:
        """Makes `result` current, as one step of undo called `name`."""

        def work() -> tuple[Project, Difference | None]:
            project = result() if callable(result) else result
            return _indexed(project), difference(self.project, project)

        project, change = self.worked_out(work)
        if change is None:
            return
        if isinstance(change, Parts) and change.parts.keys() == {"positions"}:
            self.needs_layout = False
        self._record(name, change)
        self._become(project)

    def amend(self, name: str, author: object, base: Project, project: Project) -> None:
        """An edit of `base` in place of its author's last one, which disturbs no entry."""
        if self._amended == (author, self.history, self.history.state):
            self.history.retract()
        if change := difference(base, project):
            self._record(name, change)
            self._amended = author, self.history, self.history.state
        earlier, self.trace = self.trace, self._traced(project)
        self.computed.emit(earlier)

    def _record(self, name: str, change: Difference) -> None:
        if dropped := self.history.record(name, change):
            notice = plural(
                "To save memory, the oldest edit can no longer be undone.",
                "To save memory, the oldest {count} edits can no longer be undone.",
                dropped,
            )
            self.noticed.emit(str(notice))

    def undo(self) -> None:
        self._become(self.worked_out(lambda: _indexed(self.history.undo(self.project))))

    def redo(self) -> None:
        self._become(self.worked_out(lambda: _indexed(self.history.redo(self.project))))

    def place(self, name: str, project: Project) -> None:
        """Takes a new layout. The first one is no edit of the user's."""
        if not self.needs_layout:
            self.edit(name, project)
            return
        self.needs_layout = False
        if (original := self._original) and len(original.project.nodes) == len(project.nodes):
            self._original = original._replace(
                project=replace(original.project, positions=project.positions)
            )
        earlier, self.trace = self.trace, self._traced(project)
        self.computed.emit(earlier)

    def worked_out(self, work: Callable[[], _Result], project: Project | None = None) -> _Result:
        """Does work whose time grows with the project."""
        return self.waited(work) if _is_large(project or self.project) else work()

    def waited(self, work: Callable[[], _Result]) -> _Result:
        was_waiting, self._worker.is_held = self.is_waiting, True
        try:
            result: _Result = self.wait(work)
        finally:
            self._worker.is_held = was_waiting
        return result

    def settle(self) -> None:
        """Returns when no value is pending."""
        if task := self._worker.task:
            self.waited(task.future.exception)
            self._worker.collect()

    def begin_scratch(self) -> None:
        """From here on, edits go to a copy with a history of its own."""
        if self._original is None:
            self._original, self.history = _Original(self.project, self.history), History()

    def stage(self, project: Project) -> None:
        """Changes the scratch copy with no edit of the user's."""
        if difference(self.project, project):
            self._become(project)

    def end_scratch(self, name: str | None) -> None:
        """Keeps the copy as one edit called `name`, or with none discards it."""
        if (original := self._original) is None:
            return
        self._original, self.history = None, original.history
        if name and (change := difference(original.project, self.project)):
            self.history.record(name, change)
            self._become(self.project)
        else:
            self._become(original.project)

    def recompute(self) -> None:
        """For when the language has changed, since some formulas hold words."""
        self._complete = None
        self._become(self.project)

    def save(self, path: Path) -> None:
        assert self._original is None
        self.worked_out(partial(save, self.lasting, path))
        self.path, self.name, self.stamp = path, path.stem, stamp_of(path)
        self._saved_state = self.history.state
        self.saved.emit()

    def _become(self, project: Project) -> None:
        earlier, self.trace = self.trace, self._traced(project)
        self.edited.emit(earlier)

    def _traced(self, project: Project) -> Trace:
        """Its trace if that is quickly done, and else a sketch of it."""
        self._worker.cancel()
        if not _is_large(project):
            self._complete = forward(project, self._complete)
        elif trace := self._worker.start(partial(_surveyed, project, self._complete), _PATIENCE):
            self._complete = trace
        else:
            return sketch(project, self._complete)
        return self._complete

    def _arrive(self, trace: Trace) -> None:
        earlier, self._complete, self.trace = self._complete, trace, trace
        self.computed.emit(earlier or trace)


def _is_large(project: Project) -> bool:
    widths = sum(
        layer.inputs * (not layer.transform_first) + layer.outputs for layer in project.layers
    )
    work = len(project.edges) * (1 + len(project.layers)) + len(project.nodes) * widths
    return work + project.features.values.size > _MOST_DONE_AT_ONCE


def _indexed(project: Project) -> Project:
    """With the look-ups built that the panels would otherwise build while they paint."""
    _ = project.nodes.labels, project.edges.incidence
    return project


def _surveyed(project: Project, earlier: Trace | None) -> Trace:
    return forward(project, earlier).surveyed()
