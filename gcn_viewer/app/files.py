"""New, Open, Save and recovery, none of which lets unsaved work go without asking."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from gcn_viewer.app.dialogs.forms import ask_graph
from gcn_viewer.app.dialogs.paths import choose_data, choose_to_save
from gcn_viewer.app.importing import confirmed, request_for, show_notes
from gcn_viewer.core.compare.comparison import Rival
from gcn_viewer.core.graphs.generators import GENERATORS
from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.formats.atomic import describe
from gcn_viewer.formats.examples import EXAMPLES, LESSON_PREFIX
from gcn_viewer.formats.project_file import SUFFIX, read_project
from gcn_viewer.formats.reading.source import Source
from gcn_viewer.formats.sources import Outcome, Request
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
        if paths := choose_data(self._window, tr("Open a project or a graph"), several=True):
            self.open(request_for(paths))

    def open(self, given: Request | Outcome) -> None:
        # Read first, so that nobody gives up their changes for a file that will not open.
        outcome, had_changes = confirmed(self._window, given), self._document.modified
        if outcome is None or not self.may_discard():
            return
        request = outcome.request
        path = request.project_path
        if path and had_changes and not self._document.modified:
            outcome = Outcome.of(request)  # The answer was to save, perhaps into this very file.
        assert outcome.project is not None
        graph = request.graph
        opened = graph.path if isinstance(graph, Source) else None
        name = opened.stem if opened else ""
        if isinstance(graph, str):
            name = graph.removeprefix(LESSON_PREFIX)
        modified = path is not None and not request.is_plain
        self._document.open(outcome.project, path and path.absolute(), name=name, modified=modified)
        show_notes(self._window, outcome)
        if isinstance(graph, str) and graph.startswith(LESSON_PREFIX):
            self._window.player.go_to(0)
        elif isinstance(graph, str) and (other := EXAMPLES[graph].compared_with):
            self._window.workspace.compare_with(Rival.of_preset(other))
        if opened:
            self._window.preferences.remember_file(opened)

    def save(self) -> bool:
        path = self._document.path
        if path and self._document.is_overtaken:
            question = tr("“{name}” has changed on disk since it was opened here.", name=path.name)
            answers = {tr("Save as…"): "beside", tr("Replace it"): "replace"}
            if (answer := ask(self._window, question, answers)) is None:
                return False
            if answer == "beside":
                return self.save_as(tr("{name} (copy)", name=self.name))
        return self._save_to(path) if path else self.save_as()

    def save_as(self, name: str = "") -> bool:
        offered = (name or self.name) + SUFFIX
        path = choose_to_save(self._window, tr("Save the project"), offered, _kinds())
        return path is not None and self._save_to(path)

    def may_discard(self) -> bool:
        """Whether the open project is saved, or the user has said that it need not be."""
        if not self._window.presenter.stop_all():
            return False
        if not self._document.modified:
            return True
        question = tr("Save the changes to “{name}”?", name=self.name)
        answer = ask(self._window, question, {tr("Save"): "save", tr("Don't save"): "discard"})
        return answer == "discard" or (answer == "save" and self.save())

    def offer_recovery(self) -> None:
        for leftover in self._window.recovery.leftovers():
            question = tr(
                "GCN Viewer closed on {time:%Y-%m-%d %H:%M} with unsaved changes to “{name}”.",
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
            self._document.stamp = leftover.stamp
            self._window.recovery.adopt(leftover)
        return True

    def _save_to(self, path: Path) -> bool:
        if not self._window.presenter.stop_all():
            return False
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
