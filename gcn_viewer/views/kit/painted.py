"""The widget side of a panel that is painted by one function of (painter, rect, scene, theme)."""

import html

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.kit.drawing import colour, draw_outline
from gcn_viewer.views.kit.theme import Appearance, Theme

ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_BY_KEY = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason


def key_of(event: QKeyEvent) -> Qt.Key:
    """The key, with both Enter keys as one."""
    key = Qt.Key(event.key())
    return Qt.Key.Key_Return if key == Qt.Key.Key_Enter else key


def is_typing(event: QKeyEvent) -> bool:
    # AltGr arrives as Ctrl and Alt together.
    held = event.modifiers() & (
        Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    )
    return bool(event.text().strip()) and event.text().isprintable() and held.value.bit_count() != 1


def as_tooltip(text: str) -> str:
    """Qt takes any tooltip that looks like HTML for HTML, and users' labels may."""
    lines = html.escape(text).replace("\n", "<br>")
    return f'<p style="white-space:{"pre" if len(text) < 70 else "normal"}">{lines}</p>'


class PaintedView(QWidget):
    def __init__(self, name: str, workspace: Workspace, appearance: Appearance) -> None:
        super().__init__()
        self.workspace = workspace
        self.appearance = appearance
        self._focused_by_key = False
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        workspace.changed.connect(self.update)
        appearance.changed.connect(self.update)

    @property
    def theme(self) -> Theme:
        return self.appearance.theme

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def tip_at(self, point: QPointF) -> str | None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(self.theme.panel))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter)
            if self.hasFocus() and self._focused_by_key:
                draw_outline(painter, QRectF(self.rect()), self.theme.link, 1.0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._focused_by_key = event.reason() in _BY_KEY
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.workspace.preview(None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            tip = self.tip_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), as_tooltip(tip) if tip else "", self)
            return True
        return super().event(event)
