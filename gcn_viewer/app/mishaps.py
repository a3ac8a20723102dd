"""Reports an unexpected exception in the window instead of letting it pass unseen."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.views.kit.questions import message_box


class MishapReporter(QObject):
    """Stands in for `sys.excepthook`, which is where PySide sends exceptions from slots."""

    _raised = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._box: QMessageBox | None = None
        self._seen: set[str] = set()
        self._earlier_hook, sys.excepthook = sys.excepthook, self._hook
        # Queued, because the exception may come from the middle of a paint event.
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def retire(self) -> None:
        if sys.excepthook == self._hook:
            sys.excepthook = self._earlier_hook

    def _hook(
        self, kind: type[BaseException], error: BaseException, stack: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            self._window.close()
        elif isinstance(error, InputError):
            self._raised.emit(str(error), "")
        else:
            details = "".join(traceback.format_exception(kind, error, stack))
            print(details, file=sys.stderr)
            text = tr(
                "Something unexpected went wrong: {error}\n\n"
                "Your project is still open. It is wise to save it now.",
                error=f"{kind.__name__}: {error}",
            )
            self._raised.emit(text, details)

    def _show(self, text: str, details: str) -> None:
        # A fault in painting comes back with every frame, and must not bury the window in boxes.
        if (self._box and self._box.isVisible()) or details in self._seen:
            return
        if details:
            self._seen.add(details)
        if self._box:
            self._box.deleteLater()
        self._box = message_box(self._window, text, QMessageBox.Icon.Warning)
        self._box.setDetailedText(details)
        self._box.setModal(False)
        self._box.show()
