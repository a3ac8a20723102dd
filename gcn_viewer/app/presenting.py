"""Presenting and playing lessons. Both work on a scratch copy, to keep or discard at the end."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeySequence, QMouseEvent, QScreen, QShortcut

from gcn_viewer.core.messages import tr
from gcn_viewer.views.kit.questions import ask
from gcn_viewer.views.kit.spotlight import Spotlight

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

# Clickers send page keys or arrows. The page keys step anyway.
_STEP_KEYS = {"Right": 1, "Down": 1, "Space": 1, "Left": -1, "Up": -1}
# With the menus hidden, only these keep their keys.
_AT_HAND = (
    *("previous", "next", "play", "back", "next-panel", "present", "spotlight", "fit", "exact"),
    *("find", "focus", "epoch-steps", "update", "run"),
    *("undo", "redo", "delete", "deselect", "rename", "directed", "add-layer"),
    *("hide-cell", "hide-row", "hide-matrix", "reveal", "reveal-all"),
    *("insight-reach", "insight-embedding", "insight-smoothing"),
)


class Presenter(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.is_presenting = False
        self.has_spotlight = True
        self.spotlight = Spotlight(window, window.appearance)
        self._keys = [QShortcut(QKeySequence(key), window) for key in _STEP_KEYS]
        for shortcut, count in zip(self._keys, _STEP_KEYS.values(), strict=True):
            shortcut.setEnabled(False)
            shortcut.activated.connect(partial(self._step, count))

    def toggle(self) -> None:
        if self.is_presenting:
            self.leave()
        else:
            self.present(self._window.screen())

    def present(self, screen: QScreen) -> None:
        window = self._window
        self._geometry, self._was_playing = window.saveGeometry(), window.player.is_playing
        window.document.begin_scratch()
        self._dress(presenting=True)
        window.setScreen(screen)
        window.move(screen.geometry().topLeft())
        window.showFullScreen()
        if window.player.scenes and not self._was_playing:
            window.player.go_to(0)
        window.stage.setFocus()

    def leave(self) -> bool:
        """Back to where presenting began. False if the user would rather go on."""
        if not self.is_presenting:
            return True
        if not self._was_playing and not self._end_scratch():
            return False
        self._dress(presenting=False)
        self._window.showNormal()
        self._window.restoreGeometry(self._geometry)
        return True

    def stop_all(self) -> bool:
        """Ends the presentation and the lesson, before anything that needs the real project."""
        return self.leave() and self._end_scratch()

    def toggle_spotlight(self) -> None:
        self.has_spotlight = not self.has_spotlight
        self.spotlight.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and self.has_spotlight:
            self.spotlight.follow(event.position().toPoint())
        return False

    def _step(self, count: int) -> None:
        if (slider := self._window.insights.slider).hasFocus():
            slider.setValue(slider.value() + count)
        else:
            self._window.controls.actions["next" if count > 0 else "previous"].trigger()

    def _end_scratch(self) -> bool:
        window, keep = self._window, False
        window.commit_entries()
        if window.document.has_scratch_edits:
            answers = {tr("Keep them"): "keep", tr("Discard them"): "discard"}
            if (
                answer := ask(window, tr("Keep the edits that you made along the way?"), answers)
            ) is None:
                return False
            keep = answer == "keep"
        window.player.stop()
        window.document.end_scratch(tr("Edits made while presenting") if keep else None)
        return True

    def _dress(self, *, presenting: bool) -> None:
        window, self.is_presenting = self._window, presenting
        actions = [window.controls.actions[name] for name in _AT_HAND]
        for shortcut in self._keys:
            shortcut.setEnabled(presenting)
        if presenting:
            window.addActions(actions)
            window.windowHandle().installEventFilter(self)
        else:
            for action in actions:
                window.removeAction(action)
            window.windowHandle().removeEventFilter(self)
            self.spotlight.hide()
        window.show_chrome(not presenting)
