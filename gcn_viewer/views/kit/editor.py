"""The one-line editor that opens over a cell, a header, a node or an edge."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.state.document import Document
from gcn_viewer.views.kit.controls import label
from gcn_viewer.views.kit.painted import key_of

_Key = Qt.Key
_ENDS_ENTRY = {_Key.Key_Return, _Key.Key_Tab, _Key.Key_Backtab, _Key.Key_Up, _Key.Key_Down}
_SIDEWAYS = {_Key.Key_Left, _Key.Key_Right}
_REASON_WIDTH = 320


def _drops_entry(event: QKeyEvent) -> bool:
    return event.key() == _Key.Key_Escape or event.matches(QKeySequence.StandardKey.Undo)


class EntryEditor(QLineEdit):
    """A bad entry stays here, with the reason beside it, until it is mended or Esc is pressed."""

    ended = Signal(QKeyEvent)
    """Carries the key that ended a good entry, for a table to move on by."""

    def __init__(self, host: QWidget, document: Document) -> None:
        super().__init__(host)
        self._host = host
        self._accept: Callable[[str], None] | None = None
        self._typing_over = False
        self._reason: QLabel | None = None
        self.setAccessibleName(tr("Entry"))
        self.setProperty("kind", "entry")
        self.hide()
        # After any other edit, what was being typed over may be somewhere else.
        document.edited.connect(self.cancel)
        document.opened.connect(self.cancel)

    @property
    def reason(self) -> str:
        return self._reason.text() if self._reason else ""

    def open(self, rect: QRect, text: str | None, accept: Callable[[str], None]) -> None:
        """`accept` raises InputError to refuse. Without `text`, typing replaces what was there."""
        self._clear_reason()
        self._accept, self._typing_over = accept, text is None
        self.setText(text or "")
        self.selectAll()
        rect = QRect(rect)
        rect.setWidth(max(rect.width(), self.fontMetrics().horizontalAdvance(f"{text or ''}0000")))
        rect.moveRight(min(rect.right(), self._host.width() - 1))
        rect.moveLeft(max(rect.left(), 0))
        self.setGeometry(rect)
        self.show()
        self.raise_()
        self.setFocus()

    def commit(self) -> bool:
        """Whether the editor is closed afterwards."""
        accept, self._accept = self._accept, None
        if accept is None:
            return True
        try:
            # Text that was opened and left alone must not round or renumber anything.
            if self.isModified() or self._typing_over:
                accept(self.text())
        except InputError as error:
            self._accept = accept
            self._show_reason(str(error))
            return False
        self.cancel()
        return True

    def cancel(self) -> None:
        self._accept = None
        if self.window().focusWidget() is self:
            self._host.setFocus()
        self.hide()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            key = key_of(event)
            if event.type() == QEvent.Type.ShortcutOverride and _drops_entry(event):
                event.accept()
                return True
            # Here rather than in keyPressEvent, which never sees Tab.
            if event.type() == QEvent.Type.KeyPress and self._handle(key, event):
                return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        passing = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
        if event.reason() not in passing:
            self.commit()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clear_reason()

    def _handle(self, key: Qt.Key, event: QKeyEvent) -> bool:
        if _drops_entry(event):
            self.cancel()
            return True
        # Once an entry has been refused, the arrows are needed to mend it.
        if key in _ENDS_ENTRY or (key in _SIDEWAYS and self._typing_over and not self._reason):
            if self.commit():
                self.ended.emit(event)
            return True
        return False

    def _show_reason(self, text: str) -> None:
        self._clear_reason()
        window = self.window()
        self._reason = reason = label(text, kind="reason")
        reason.setParent(window)
        reason.setWordWrap(True)
        reason.ensurePolished()
        width = min(reason.fontMetrics().horizontalAdvance(text) + 30, _REASON_WIDTH)
        reason.resize(width, reason.heightForWidth(width))
        corner = self.mapTo(window, QPoint(0, self.height() + 3))
        if corner.y() + reason.height() > window.height():
            corner.setY(corner.y() - self.height() - reason.height() - 6)
        reason.move(min(corner.x(), window.width() - width), corner.y())
        reason.show()

    def _clear_reason(self) -> None:
        if self._reason:
            self._reason.hide()
            self._reason.deleteLater()
            self._reason = None
