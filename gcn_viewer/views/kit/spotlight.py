"""A pool of light around the pointer, which the back of a hall can follow."""

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gcn_viewer.views.kit.drawing import colour, pen
from gcn_viewer.views.kit.theme import Appearance

_LIGHT = "#ffc400"
_FADES_AFTER_MS = 4000


class Spotlight(QWidget):
    def __init__(self, parent: QWidget, appearance: Appearance) -> None:
        super().__init__(parent)
        self._appearance = appearance
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._fade = QTimer(self, singleShot=True, interval=_FADES_AFTER_MS)
        self._fade.timeout.connect(self.hide)
        self.hide()

    def follow(self, point: QPoint) -> None:
        radius = self._appearance.theme.px(34)
        self.setGeometry(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius)
        self.raise_()
        self.show()
        self._fade.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(_LIGHT, 3, 0.9))
            painter.setBrush(colour(_LIGHT, 0.22))
            painter.drawEllipse(QRectF(self.rect()).adjusted(2, 2, -2, -2))
