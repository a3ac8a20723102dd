"""A black screen, so that the room looks at the speaker. Any key or click lifts it."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gcn_viewer.core.messages import tr

_LIFTING = QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress


class Curtain(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAccessibleName(tr("Black screen"))
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def drop(self) -> None:
        self._focused = self.window().focusWidget()
        self.setGeometry(self.window().rect())
        self.raise_()
        self.show()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() in _LIFTING:
            self.hide()
            (self._focused or self.window()).setFocus()
        elif event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        event.accept()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
