"""The panel in which a lesson's scenes are recorded, captioned and put in order."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QSizePolicy

from gcn_viewer.core.messages import shortened, tr, translated
from gcn_viewer.core.model.lesson import Lesson, LessonScene
from gcn_viewer.state.lessons import enact, recorded, with_settings
from gcn_viewer.views.kit.controls import STRETCH, Panel, beside

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_COMMIT_MS = 3000
"""A long caption gets into the recovery copy while it is still being typed."""


class LessonEditor(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, controls = window, window.controls
        self.title = QLineEdit(placeholderText=tr("Title of the lesson"))
        self.list = QListWidget()
        self.caption = QPlainTextEdit(
            placeholderText=tr("What to say in this scene"), tabChangesFocus=True
        )
        for widget, name in (
            (self.title, tr("Title")),
            (self.list, tr("Scenes")),
            (self.caption, tr("Caption")),
        ):
            widget.setAccessibleName(name)
        self.caption.setMaximumHeight(130)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        order = (
            controls.button(name, icon_only=True)
            for name in ("update-scene", "scene-up", "scene-down", "delete-scene")
        )
        self.hold(
            self.title,
            self.list,
            beside(*order, STRETCH, spacing=3),
            self.caption,
            beside(controls.button("record-scene"), controls.button("play-lesson"), spacing=3),
        )
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.hide()
        self._shown = -1
        self.list.currentRowChanged.connect(self._choose)
        self.title.editingFinished.connect(self.commit)
        self.caption.installEventFilter(self)
        self._soon = QTimer(self, singleShot=True, interval=_COMMIT_MS)
        self._soon.timeout.connect(self._commit_typing)
        self.caption.textChanged.connect(self._await_typing)
        for signal in (window.document.opened, window.document.edited, window.player.changed):
            signal.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        """Narrow, so that the stage keeps its digits, but never too narrow for the buttons."""
        return self.minimumSizeHint().expandedTo(QSize(200, 0))

    @property
    def scenes(self) -> list[LessonScene]:
        return list(self._window.document.project.lesson.scenes)

    @property
    def index(self) -> int:
        return self.list.currentRow()

    def record(self) -> None:
        """After the chosen scene."""
        scenes, index = self.scenes, self.index + 1
        scenes.insert(index, recorded(self._window.workspace, ""))
        self._set(tr("Record a scene"), scenes, index)
        self.show()
        self.caption.setFocus()

    def record_again(self) -> None:
        scenes = self.scenes
        scenes[self.index] = recorded(self._window.workspace, scenes[self.index].caption)
        self._set(tr("Record a scene"), scenes, self.index)

    def shift(self, by: int) -> None:
        scenes = self.scenes
        scenes.insert(self.index + by, scenes.pop(self.index))
        self._set(tr("Move a scene"), scenes, self.index + by)

    def remove(self) -> None:
        scenes = self.scenes
        del scenes[self.index]
        self._set(tr("Delete a scene"), scenes, min(self.index, len(scenes) - 1))

    def commit(self) -> None:
        """Takes what has been typed into the project."""
        project, scenes = self._window.document.project, self.scenes
        title = self.title.text() if self.title.isModified() else project.lesson.title
        if self.caption.document().isModified() and 0 <= self._shown < len(scenes):
            scenes[self._shown] = replace(
                scenes[self._shown], caption=self.caption.toPlainText().strip()
            )
        self.title.setModified(False)
        self.caption.document().setModified(False)
        self._window.document.edit(
            tr("Edit the lesson"), replace(project, lesson=Lesson(title, tuple(scenes)))
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.commit()
        return False

    def _await_typing(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _commit_typing(self) -> None:
        if self.caption.document().isModified() and not self._window.is_in_use:
            self.commit()

    def _set(self, name: str, scenes: list[LessonScene], index: int) -> None:
        project = self._window.document.project
        self._shown = index
        self._window.document.edit(
            name, replace(project, lesson=replace(project.lesson, scenes=tuple(scenes)))
        )

    def _choose(self, index: int) -> None:
        self.commit()
        self._shown = index
        scene, document = self.scenes[index], self._window.document
        document.edit(
            tr("Take a scene's settings"), with_settings(document.project, scene.settings)
        )
        enact(self._window.workspace, scene)
        self._refresh()

    def _refresh(self) -> None:
        window, scenes = self._window, self.scenes
        self.setEnabled(not window.player.is_playing)
        self._shown = min(self._shown if self._shown >= 0 else len(scenes), len(scenes) - 1)
        steps = {step.key: str(step.heading.title) for step in window.workspace.steps}
        with QSignalBlocker(self.list):
            while self.list.count() > len(scenes):
                self.list.takeItem(0)
            self.list.addItems([""] * (len(scenes) - self.list.count()))
            for row, scene in enumerate(scenes):
                text = " ".join(translated(scene.caption).split()) or steps.get(scene.step, "")
                self.list.item(row).setText(
                    f"{row + 1}. {'[?] ' * bool(scene.secrets)}{shortened(text, 60)}"
                )
            self.list.setCurrentRow(self._shown)
        if not self.title.isModified():
            self.title.setText(translated(window.document.project.lesson.title))
        self.caption.setEnabled(bool(scenes))
        caption = scenes[self._shown].caption if scenes else ""
        is_typed = self.caption.hasFocus() and self.caption.toPlainText().strip() == caption
        if not (is_typed or self.caption.document().isModified()):
            self.caption.setPlainText(translated(caption))
