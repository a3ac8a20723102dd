"""The Step menu."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from gcn_viewer.app.commands import SEPARATOR, Command, Entry, Menu
from gcn_viewer.core.engine.trace import Step
from gcn_viewer.core.messages import tr

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def menu() -> Menu:
    return Menu(
        "step",
        tr("&Step"),
        [
            Command(
                "previous",
                tr("&Previous step"),
                partial(_step_by, count=-1),
                ["PgUp"],
                "caret-left",
                keeps_keys=True,
                enabled=partial(_can_step, count=-1),
            ),
            Command(
                "next",
                tr("&Next step"),
                partial(_step_by, count=1),
                ["PgDown"],
                "caret-right",
                keeps_keys=True,
                enabled=partial(_can_step, count=1),
            ),
            Command(
                "play",
                lambda w: tr("P&ause") if w.playback.playing else tr("Pl&ay"),
                lambda w: w.playback.toggle(),
                ["Ctrl+P"],
                lambda w: "pause" if w.playback.playing else "play",
                tr("Play or pause"),
            ),
            Command(
                "cell-by-cell",
                tr("Play &cell by cell"),
                _toggle_cell_by_cell,
                checked=lambda w: w.playback.cell_by_cell,
            ),
            Menu("steps", tr("&Go to"), _step_commands),
            SEPARATOR,
            Command(
                "back",
                tr("&Back from the factor"),
                lambda w: w.workspace.go_back(),
                ["Alt+Left"],
                "arrow-left",
                tr("Back"),
                lambda w: w.workspace.can_go_back,
            ),
            Command(
                "problem",
                tr("Show the p&roblem"),
                lambda w: w.status.show_next_problem(),
                ["F8"],
                enabled=lambda w: w.workspace.trace.problems,
            ),
            Command(
                "mistake",
                tr("Next &misclassified node"),
                _show_next_mistake,
                ["F9"],
                short=_accuracy_title,
                enabled=_has_mistakes,
                tip=tr(
                    "Over all nodes that have a class. Click for the next misclassified one (F9)."
                ),
            ),
        ],
    )


def _step_by(window: MainWindow, count: int) -> None:
    """Through the scenes while a lesson plays, and otherwise through the steps."""
    window.playback.stop()
    window.stage.editor.cancel()
    if _reveals(window, count):
        window.player.answer()
    elif (scene := window.player.index) is not None:
        window.player.go_to(scene + count)
    else:
        window.workspace.go_to_index(window.workspace.step_index + count)


def _reveals(window: MainWindow, count: int) -> bool:
    """Before an audience, a clicker's one button must also tell the answer."""
    has_audience = window.presenter.is_presenting or window.player.is_playing
    return count > 0 and has_audience and window.player.owes_an_answer


def _can_step(window: MainWindow, count: int) -> bool:
    if _reveals(window, count):
        return True
    if (scene := window.player.index) is not None:
        return 0 <= scene + count < len(window.player.scenes)
    return 0 <= window.workspace.step_index + count < len(window.workspace.steps)


def _toggle_cell_by_cell(window: MainWindow) -> None:
    window.playback.cell_by_cell = not window.playback.cell_by_cell


def _step_commands(window: MainWindow) -> Iterator[Entry]:
    def command(step: Step) -> Command:
        key, title = step.key, str(step.heading.title)
        return Command(
            "",
            title,
            lambda w: w.workspace.go_to(key),
            checked=lambda w: w.workspace.pinned.step.key == key,
        )

    return map(command, window.workspace.steps)


def _accuracy_title(window: MainWindow) -> str:
    """Of the model as it is, without dropout. The shown trace may hide it."""
    accuracy = window.workspace.trace.accuracy and window.document.trace.accuracy
    return tr("accuracy {share:.1%}", share=accuracy.share) if accuracy else ""


def _has_mistakes(window: MainWindow) -> bool:
    accuracy = window.document.trace.accuracy
    return accuracy is not None and accuracy.share < 1


def _show_next_mistake(window: MainWindow) -> None:
    if window.workspace.show_next_mistake() is not None:
        window.stage.show_digits()
        window.status.explain_mistake()
