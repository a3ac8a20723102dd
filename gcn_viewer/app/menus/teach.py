"""The Teach menu: presenting, asking the room, seeing why, and lessons."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication, QScreen

from gcn_viewer.app import asking
from gcn_viewer.app.commands import SEPARATOR, Command, Entry, Menu
from gcn_viewer.app.dialogs.gallery import choose_lesson
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.lesson import Insight
from gcn_viewer.core.teaching.reach import REACH

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_FIRST_DEPTH = 4


def menu() -> Menu:
    return Menu(
        "teach",
        tr("Te&ach"),
        [
            Command("gallery", tr("&Lessons…"), choose_lesson, ["Ctrl+G"], short=tr("Lessons")),
            Command(
                "present",
                tr("&Present"),
                lambda w: w.presenter.toggle(),
                ["F5"],
                "presentation",
                tr("Present"),
            ),
            Menu("displays", tr("Present &on"), _displays),
            Command(
                "spotlight",
                tr("Spotli&ght"),
                lambda w: w.presenter.toggle_spotlight(),
                ["Ctrl+Shift+G"],
                checked=lambda w: w.presenter.has_spotlight,
            ),
            SEPARATOR,
            *_asking(),
            SEPARATOR,
            _insight("reach", tr("Re&ceptive field"), "F10"),
            _insight("embedding", tr("&Embedding"), "F11"),
            _insight("smoothing", tr("Over-&smoothing"), "F12"),
            Command(
                "insight-off",
                tr("&Back to the steps"),
                partial(_show, insight=""),
                short=tr("Close"),
                enabled=lambda w: w.workspace.outlook.insight,
            ),
            SEPARATOR,
            Menu("own-lesson", tr("&Your own lesson"), _lesson()),
        ],
    )


def _displays(window: MainWindow) -> Iterator[Entry]:
    def command(number: int, screen: QScreen) -> Command:
        size = screen.size()
        text = tr(
            "Display {number}: {name}, {width} × {height}",
            number=number,
            name=screen.name(),
            width=size.width(),
            height=size.height(),
        )
        return Command(
            "",
            text,
            lambda w: w.presenter.present(screen),
            enabled=lambda w: not w.presenter.is_presenting,
        )

    return (command(*numbered) for numbered in enumerate(QGuiApplication.screens(), start=1))


def _asking() -> Iterator[Entry]:
    for indices, name, text, keys in (
        (2, "cell", tr("&Hide the cell"), "F3"),
        (1, "row", tr("Hide the ro&w"), "Shift+F3"),
        (0, "matrix", tr("Hide the &matrix"), "Ctrl+F3"),
    ):
        yield Command(
            f"hide-{name}",
            text,
            partial(asking.hide, indices=indices),
            [keys],
            enabled=asking.can_hide,
        )
    for name, text, run, keys in (
        ("reveal", tr("&Reveal"), asking.reveal, "F4"),
        ("reveal-all", tr("Reveal &all"), asking.reveal_all, "Shift+F4"),
    ):
        yield Command(name, text, run, [keys], enabled=lambda w: w.workspace.outlook.secrets)


def _insight(insight: Insight, text: str, keys: str) -> Command:
    def is_shown(window: MainWindow) -> bool:
        return window.workspace.outlook.insight == insight

    return Command(
        f"insight-{insight}",
        text,
        lambda w: _show(w, "" if is_shown(w) else insight),
        [keys],
        enabled=lambda w: w.document.project.layers and len(w.document.project.nodes),
        checked=is_shown,
    )


def _show(window: MainWindow, insight: Insight) -> None:
    """A receptive field is that of the chosen node, in the layer that is shown or else the last."""
    workspace, scene = window.workspace, window.workspace.pinned
    ids, nodes = [layer.id for layer in scene.project.layers], scene.project.nodes.ids
    layer = ids.index(scene.step.key[0]) + 1 if scene.step.key[0] in ids else len(ids)
    focus = workspace.selection.node if workspace.selection.node in nodes else int(nodes[:1].sum())
    depth = layer if insight == "reach" else _FIRST_DEPTH
    workspace.look(
        replace(workspace.outlook, rival=None, insight=insight, focus=focus or 0, depth=depth)
    )
    if insight == "reach":
        workspace.go_to(REACH)
    (window.insights.slider if insight == "smoothing" else window.canvas).setFocus()


def _lesson() -> list[Entry]:
    def is_editable(window: MainWindow) -> bool:
        return not (window.player.is_playing or window.presenter.is_presenting)

    def has_place(window: MainWindow, by: int = 0) -> bool:
        editor = window.lesson_editor
        return (
            is_editable(window)
            and editor.index >= 0
            and 0 <= editor.index + by < len(editor.scenes)
        )

    def shift(name: str, text: str, by: int) -> Command:
        return Command(
            f"scene-{name}",
            text,
            lambda w: w.lesson_editor.shift(by),
            [f"Alt+{name.title()}"],
            f"arrow-{name}",
            enabled=partial(has_place, by=by),
        )

    return [
        Command(
            "edit-lesson",
            tr("&Show its scenes"),
            lambda w: w.lesson_editor.setVisible(not w.lesson_editor.isVisible()),
            checked=lambda w: w.lesson_editor.isVisible(),
        ),
        Command(
            "record-scene",
            tr("&Record a scene"),
            lambda w: w.lesson_editor.record(),
            ["Ctrl+Shift+R"],
            "plus",
            tr("Record"),
            is_editable,
        ),
        Command(
            "update-scene",
            tr("Record this scene &again"),
            lambda w: w.lesson_editor.record_again(),
            (),
            "arrows-clockwise",
            enabled=has_place,
        ),
        shift("up", tr("Move the scene &up"), -1),
        shift("down", tr("Move the scene do&wn"), 1),
        Command(
            "delete-scene",
            tr("&Delete the scene"),
            lambda w: w.lesson_editor.remove(),
            (),
            "trash",
            enabled=has_place,
        ),
        SEPARATOR,
        Command(
            "play-lesson",
            tr("&Play it"),
            lambda w: w.player.go_to(0),
            ["Shift+F5"],
            "play",
            tr("Play"),
            lambda w: w.player.scenes,
        ),
        Command(
            "stop-lesson",
            tr("S&top it"),
            lambda w: w.presenter.stop_all(),
            short=tr("Stop"),
            enabled=lambda w: w.player.is_playing,
        ),
    ]
