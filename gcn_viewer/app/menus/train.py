"""The Train menu: classes and splits, the steps of an epoch, and runs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gcn_viewer.app.commands import SEPARATOR, Command, Entry, Menu
from gcn_viewer.app.dialogs.forms import ask_text
from gcn_viewer.app.dialogs.training import ask_settings
from gcn_viewer.core.edits.classes import number_components, set_classes, set_splits
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.graph import TEST, TRAIN, UNUSED, VALIDATION
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.progress import Cancelled
from gcn_viewer.core.training import setup
from gcn_viewer.core.training.backward import SOFTMAX
from gcn_viewer.views.kit.questions import ask

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def menu() -> Menu:
    marks = {
        TRAIN: tr("&Training"),
        VALIDATION: tr("&Validation"),
        TEST: tr("T&esting"),
        UNUSED: tr("&None of them"),
    }
    return Menu(
        "train",
        tr("T&rain"),
        [
            Menu(
                "classes",
                tr("Give the selected nodes a &class"),
                _class_commands,
                short=tr("Class"),
            ),
            Menu(
                "splits",
                tr("&Mark them for"),
                [_mark(*each) for each in marks.items()],
                short=tr("Split"),
            ),
            Command(
                "components",
                tr("Make each connected part a &graph"),
                lambda w: w.document.edit(
                    tr("Number the graphs"), partial(number_components, w.document.project)
                ),
                short=tr("Parts"),
                tip=tr("Make each connected part a graph of its own, for a readout"),
                enabled=lambda w: len(w.document.project.nodes),
            ),
            SEPARATOR,
            Command(
                "epoch-steps",
                tr("Show the steps of an &epoch"),
                _toggle_steps,
                ["Ctrl+Shift+T"],
                checked=lambda w: w.workspace.outlook.learning,
            ),
            Command("update", tr("&One update"), _update, ["Ctrl+U"], short=tr("One update")),
            Command(
                "run",
                lambda w: tr("&Pause") if w.trainer.is_running else tr("&Run"),
                _toggle_run,
                ["Ctrl+Return"],
                lambda w: "pause" if w.trainer.is_running else "play",
                lambda w: tr("Pause") if w.trainer.is_running else tr("Run"),
            ),
            Command(
                "insight-training",
                tr("C&urves"),
                lambda w: _show_curves(w, w.workspace.outlook.insight != "training"),
                checked=lambda w: w.workspace.outlook.insight == "training",
            ),
            SEPARATOR,
            Command("train-settings", tr("&Settings…"), ask_settings),
            Command(
                "afresh",
                tr("Start &afresh from the seed"),
                lambda w: w.document.edit(
                    tr("Start afresh"), partial(setup.afresh, w.document.project)
                ),
            ),
            Command("papers-setup", tr("&Kipf and Welling's set-up"), _set_up),
        ],
    )


def _has_selection(window: MainWindow) -> bool:
    return bool(window.workspace.selection.nodes)


def _class_commands(window: MainWindow) -> Iterator[Entry]:
    for name in window.document.project.nodes.class_names[:40]:
        yield Command(
            "", name.replace("&", "&&"), partial(_give_class, name=name), enabled=_has_selection
        )
    yield SEPARATOR
    yield Command("", tr("A &new class…"), _give_class, enabled=_has_selection)
    yield Command("", tr("N&o class"), partial(_give_class, name=""), enabled=_has_selection)


def _give_class(window: MainWindow, name: str | None = None) -> None:
    if name is not None or (name := ask_text(window, tr("Name of the class"))):
        rows = window.workspace.pinned.selected_nodes
        window.document.edit(
            tr("Set class"), partial(set_classes, window.document.project, rows, [name] * len(rows))
        )


def _mark(split: int, text: str) -> Command:
    def mark(window: MainWindow) -> None:
        rows = window.workspace.pinned.selected_nodes
        window.document.edit(tr("Mark nodes"), set_splits(window.document.project, rows, split))

    return Command(f"split-{split}", text, mark, enabled=_has_selection)


def _set_up(window: MainWindow) -> None:
    project = window.document.project
    window.document.edit(
        tr("Set up training"),
        partial(setup.as_in_the_paper, project),
    )
    window.status.show_notice(str(setup.PAPERS_SETUP))


def _ready(window: MainWindow) -> Project:
    """The document's project with a split, and if the user wishes, the paper's model."""
    project = setup.with_split(given := window.document.project)
    if project is not given:
        window.status.show_notice(str(setup.DRAWN_SPLIT))
    if not setup.has_own_weights(project):
        fresh, notes = window.document.worked_out(partial(setup.with_fresh_model, project))
        question = "\n\n".join(map(str, [tr("The weights so far are made up."), *notes]))
        answers = {tr("Use that set-up"): "fresh", tr("Train it as it is"): "keep"}
        if (answer := ask(window, question, answers)) is None:
            raise Cancelled
        if answer == "fresh":
            return fresh
        return replace(
            project, layers=tuple(replace(each, is_made_up=False) for each in project.layers)
        )
    return project


def _toggle_steps(window: MainWindow) -> None:
    workspace, is_on = window.workspace, not window.workspace.outlook.learning
    window.trainer.pause()
    if is_on:
        window.document.edit(tr("Set up training"), _ready(window))
    workspace.look(replace(workspace.outlook, learning=is_on, rival=None, insight=""))
    if is_on:
        workspace.go_to(SOFTMAX)


def _update(window: MainWindow) -> None:
    window.trainer.update_once(_ready(window))


def _toggle_run(window: MainWindow) -> None:
    if window.trainer.is_running:
        window.trainer.pause()
        return
    window.trainer.start(_ready(window))
    _show_curves(window, True)
    if not (workspace := window.workspace).viewpoint.colouring:
        workspace.view_from(replace(workspace.viewpoint, colouring="prediction"))


def _show_curves(window: MainWindow, is_on: bool) -> None:
    workspace = window.workspace
    workspace.look(
        replace(workspace.outlook, learning=False, rival=None, insight="training" if is_on else "")
    )
    workspace.go_to((None, "output"))
