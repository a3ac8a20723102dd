"""Presenting and playing lessons. Both work on a scratch copy, to keep or discard at the end."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeySequence, QMouseEvent, QScreen, QShortcut

from gcn_viewer.app.commands import key_names
from gcn_viewer.core.messages import tr
from gcn_viewer.views.kit.controls import label
from gcn_viewer.views.kit.curtain import Curtain
from gcn_viewer.views.kit.questions import ask
from gcn_viewer.views.kit.spotlight import Spotlight

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

# Clickers send page keys or arrows. The page keys step anyway.
_STEP_KEYS = {"Right": 1, "Down": 1, "Space": 1, "Left": -1, "Up": -1}
_BLACK_SCREEN_KEYS = "B", "."
"""What a clicker's third button sends."""
_CHANGING_THE_PROMPT = QEvent.Type.Resize, QEvent.Type.KeyRelease, QEvent.Type.MouseButtonRelease
"""Its size follows the window's, and its text the focus."""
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
        self.curtain = Curtain(window)
        self.prompt = label(kind="praise")
        self.prompt.setParent(window)
        self.prompt.hide()
        self._resume_at = 0
        slots: dict[str, Callable[[], None]] = {
            **{key: partial(self._step, count) for key, count in _STEP_KEYS.items()},
            **{key: partial(self.curtain.drop, key) for key in _BLACK_SCREEN_KEYS},
            "Home": self._rewind,
        }
        self._keys = [QShortcut(QKeySequence(key), window, slot) for key, slot in slots.items()]
        for shortcut in self._keys:
            shortcut.setEnabled(False)
        window.document.opened.connect(self._forget_place)
        window.document.edited.connect(self._show_prompt)
        window.workspace.moved.connect(self._show_prompt)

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
            window.player.go_to(self._resume_at % len(window.player.scenes))
        window.stage.setFocus()
        self._show_prompt()

    def leave(self) -> bool:
        """Back to where presenting began. False if the user would rather go on."""
        if not self.is_presenting:
            return True
        scene, scenes = self._window.player.index or 0, len(self._window.player.scenes)
        if not self._was_playing and not self._end_scratch():
            return False
        # One button of a clicker sends Esc and F5 by turns, so a slip must not lose the place.
        self._resume_at = scene if scene < scenes - 1 else 0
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
        elif event.type() in _CHANGING_THE_PROMPT:
            QTimer.singleShot(0, self, self._show_prompt)
        return False

    def _step(self, count: int) -> None:
        if (slider := self._window.insights.slider).hasFocus():
            slider.setValue(slider.value() + count)
        else:
            self._window.controls.actions["next" if count > 0 else "previous"].trigger()

    def _rewind(self) -> None:
        window = self._window
        (window.player.go_to if window.player.is_playing else window.workspace.go_to_index)(0)

    def _forget_place(self) -> None:
        self._resume_at = 0

    def _show_prompt(self) -> None:
        """There are no menus to tell the keys of a "what if?"."""
        window, text = self._window, ""
        if self.is_presenting and window.workspace.selection.edges and window.canvas.hasFocus():
            text = tr("Delete cuts this edge")
        elif self.is_presenting and window.document.has_scratch_edits:
            text = tr("Edited: {keys} takes it back", keys=key_names("Ctrl+Z"))
        self.prompt.setVisible(bool(text))
        if text:
            self.prompt.setText(text)
            self.prompt.adjustSize()
            self.prompt.move(window.canvas.mapTo(window, window.canvas.rect().topLeft()))
            self.prompt.raise_()
            self.curtain.raise_()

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
            self.curtain.hide()
        window.show_chrome(not presenting)
        self._show_prompt()
