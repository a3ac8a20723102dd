"""A black screen, so that the room looks at the speaker. Any key or click lifts it."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gcn_viewer.core.messages import tr

_LIFTING = QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress


class Curtain(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAccessibleName(tr("Black screen"))
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def drop(self, typed: str) -> None:
        self._typed, self._focused = typed, self.window().focusWidget()
        self.setGeometry(self.window().rect())
        self.raise_()
        self.show()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() in _LIFTING:
            self.hide()
            (focused := self._focused or self.window()).setFocus()
            if self._typed == "." and isinstance(event, QKeyEvent) and event.text().isdigit():
                # It was no clicker's full stop, but the start of a number such as .25.
                number = QKeyEvent(event.type(), event.key(), event.modifiers(), f".{event.text()}")
                QCoreApplication.sendEvent(focused, number)
        elif event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        event.accept()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
