"""New, Open, Save and recovery, none of which lets unsaved work go without asking."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from gcn_viewer.app.dialogs import ask_graph, choose_to_open, choose_to_save
from gcn_viewer.core.graphs.generators import GENERATORS
from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.atomic import describe
from gcn_viewer.formats.project_file import SUFFIX, read_project
from gcn_viewer.formats.sources import EXAMPLE_PREFIX, load, path_of
from gcn_viewer.state.recovery import Leftover
from gcn_viewer.views.kit.questions import ask, tell

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


class Files:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._document = window.document

    @property
    def name(self) -> str:
        return self._document.name or tr("Untitled")

    def new(self, graph: str) -> None:
        project = ask_graph(self._window, GENERATORS[graph])
        if project is not None and self.may_discard():
            self._document.open(project)

    def choose_and_open(self) -> None:
        if path := choose_to_open(self._window, tr("Open a project"), _kinds()):
            self.open(path)

    def open(self, source: str | Path) -> None:
        # Read first, so that nobody gives up their changes for a file that will not open.
        project, saved_before = load(source), self._document.modified
        if self.may_discard():
            # The answer may have been to save, into this very file.
            just_saved = saved_before and not self._document.modified
            self.adopt(load(source) if just_saved else project, source)

    def adopt(self, project: Project, source: str | Path, modified: bool = False) -> None:
        path = path_of(source)
        name = str(source).removeprefix(EXAMPLE_PREFIX)
        self._document.open(project, path and path.absolute(), name=name, modified=modified)
        if path:
            self._window.preferences.remember_file(path)

    def save(self) -> bool:
        return self._save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        path = choose_to_save(self._window, tr("Save the project"), self.name + SUFFIX, _kinds())
        return path is not None and self._save_to(path)

    def may_discard(self) -> bool:
        """Whether the open project is saved, or the user has said that it need not be."""
        if not self._document.modified:
            return True
        question = tr("Save the changes to “{name}”?", name=self.name)
        answer = ask(self._window, question, {tr("Save"): "save", tr("Don't save"): "discard"})
        return answer == "discard" or (answer == "save" and self.save())

    def offer_recovery(self) -> None:
        for leftover in self._window.recovery.leftovers():
            question = tr(
                "GCN Viewer closed on {time:%Y-%m-%d at %H:%M} with unsaved changes to “{name}”.",
                time=leftover.time,
                name=leftover.origin.stem if leftover.origin else tr("Untitled"),
            )
            answers = {tr("Restore"): "restore", tr("Discard"): "discard"}
            answer = ask(self._window, question, answers, cancel=tr("Decide later"))
            if answer == "discard":
                leftover.discard()
            elif answer is None or self._restore(leftover):
                return

    def _restore(self, leftover: Leftover) -> bool:
        try:
            project = read_project(leftover.copy)
        except InputError as error:
            tell(self._window, str(error))
            return False
        if self.may_discard():
            self._document.open(project, leftover.origin, modified=True)
            self._window.recovery.adopt(leftover)
        return True

    def _save_to(self, path: Path) -> bool:
        try:
            self._document.save(path)
        except OSError as error:
            tell(self._window, tr("The project was not saved. {cause}", cause=describe(error)))
            return False
        self._window.preferences.remember_file(path)
        self._window.status.show_notice(tr("Saved {path}", path=path))
        return True


def _kinds() -> str:
    return tr("GCN Viewer projects (*{suffix});;All files (*)", suffix=SUFFIX)
