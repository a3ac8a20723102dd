"""The gallery of lessons, each with a picture drawn from its own first scenes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem

from gcn_viewer.core.messages import tr, translated
from gcn_viewer.core.teaching.gallery import LESSONS
from gcn_viewer.figures import shots
from gcn_viewer.figures.files import image_of
from gcn_viewer.figures.pictures import thumbnail
from gcn_viewer.formats.examples import LESSON_PREFIX, load_lesson
from gcn_viewer.formats.sources import Request
from gcn_viewer.views.kit.controls import stacked
from gcn_viewer.views.kit.questions import run_dialog

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


class Gallery(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Lessons"))
        self.list = QListWidget()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setWordWrap(True)
        self.list.setAccessibleName(tr("Lessons"))
        self.list.setIconSize(QSize(208, 130))
        self.list.setGridSize(QSize(236, 186))
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        for number, name in enumerate(LESSONS, start=1):
            project = load_lesson(name)
            picture = thumbnail(shots.of_lesson(project)[1], window.appearance.theme)
            pixmap = QPixmap.fromImage(image_of(picture, window.devicePixelRatioF()))
            icon = QIcon(pixmap)
            icon.addPixmap(pixmap, QIcon.Mode.Selected)
            QListWidgetItem(
                icon, f"{number}. {translated(project.lesson.title)}", self.list
            ).setSizeHint(QSize(228, 180))
        self.list.setCurrentRow(0)
        self.list.itemDoubleClicked.connect(self.accept)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        own = buttons.addButton(tr("Record your own"), QDialogButtonBox.ButtonRole.ResetRole)
        own.clicked.connect(self.reject)
        own.clicked.connect(window.lesson_editor.show)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(stacked(self.list, buttons, spacing=10, margins=(12, 12)))
        self.resize(1000, 640)


def choose_lesson(window: MainWindow) -> None:
    if run_dialog(gallery := Gallery(window)):
        window.files.open(Request(LESSON_PREFIX + [*LESSONS][gallery.list.currentRow()]))
