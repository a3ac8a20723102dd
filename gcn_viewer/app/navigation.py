"""What the Step and View menus do."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from gcn_viewer.app.commands import Command, Entry
from gcn_viewer.core.engine.trace import Step
from gcn_viewer.core.messages import tr

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_ZOOM_FACTOR = 1.3


def step_by(window: MainWindow, count: int) -> None:
    """Through the scenes while a lesson plays, and otherwise through the steps."""
    window.playback.stop()
    window.stage.editor.cancel()
    if (scene := window.player.index) is not None:
        window.player.go_to(scene + count)
    else:
        window.workspace.go_to_index(window.workspace.step_index + count)


def can_step(window: MainWindow, count: int) -> bool:
    if (scene := window.player.index) is not None:
        return 0 <= scene + count < len(window.player.scenes)
    return 0 <= window.workspace.step_index + count < len(window.workspace.steps)


def toggle_cell_by_cell(window: MainWindow) -> None:
    window.playback.cell_by_cell = not window.playback.cell_by_cell


def step_commands(window: MainWindow) -> Iterator[Entry]:
    def command(step: Step) -> Command:
        key, title = step.key, str(step.heading.title)
        return Command(
            "",
            title,
            lambda w: w.workspace.go_to(key),
            checked=lambda w: w.workspace.pinned.step.key == key,
        )

    return map(command, window.workspace.steps)


def accuracy_title(window: MainWindow) -> str:
    """Of the model as it is, without dropout. The shown trace may hide it."""
    accuracy = window.workspace.trace.accuracy and window.document.trace.accuracy
    return tr("accuracy {share:.1%}", share=accuracy.share) if accuracy else ""


def has_mistakes(window: MainWindow) -> bool:
    accuracy = window.document.trace.accuracy
    return accuracy is not None and accuracy.share < 1


def show_next_mistake(window: MainWindow) -> None:
    node, accuracy = window.workspace.show_next_mistake(), window.document.trace.accuracy
    if node is not None and accuracy:
        window.stage.show_digits()
        window.status.show_notice(str(accuracy.about(node)))


def escape(window: MainWindow) -> None:
    if window.canvas.cancel_gesture():
        return
    window.cancel_entries()
    if window.presenter.is_presenting:
        window.presenter.leave()
    else:
        window.workspace.select(window.workspace.selection.cleared())


def zoom(window: MainWindow, steps: int) -> None:
    """Zooms large matrices if they have the focus, and otherwise the graph."""
    stage = window.stage
    on_stage = (
        window.focusWidget() in (stage, stage.slider) and not window.canvas_panel.underMouse()
    )
    if on_stage and stage.stage_layout.arrangement.zoomable:
        stage.zoom(4 * steps)
    else:
        window.canvas.zoom(_ZOOM_FACTOR**steps)


def focus_panel(window: MainWindow, step: int) -> None:
    """Tab cannot do this alone, since tables keep it for moving between cells."""
    tables = [window.inputs.table]
    if window.inputs.layers.bias.isVisible():
        tables = [window.inputs.layers.weights, window.inputs.layers.bias]
    panels = [window.canvas, window.inputs.tabs, *tables, window.stage, window.worked_sum]
    panels = [
        panel
        for panel in (*panels, window.insights.slider, window.lesson_editor.list)
        if panel.isVisible()
    ]
    focused = window.focusWidget()
    place = panels.index(focused) + step if focused in panels else 0
    panels[place % len(panels)].setFocus(Qt.FocusReason.TabFocusReason)
