"""Pictures that take longer than a frame. They are drawn in the background, and the last one
stands in meanwhile.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from gcn_viewer.state.tasks import Worker

Pixels = NDArray[np.uint32]

OUTDATED = 0.3
"""The opacity of whatever is out of date."""
_PATIENCE = 0.008


class Drawn(NamedTuple):
    subject: Any
    view: Any
    image: QImage


class Easel(QObject):
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._drawn: Drawn | None = None
        self._worker = Worker(self)
        self._worker.finished.connect(self._arrive)

    @property
    def is_busy(self) -> bool:
        return self._worker.task is not None

    def picture(self, subject: object, view: Any, draw: Callable[[], Pixels]) -> Drawn | None:
        """The latest one, which may still be of an earlier subject or from an earlier view."""
        drawn = self._drawn
        if not self.is_busy and (drawn is None or drawn[:2] != (subject, view)):
            self._begun = subject, view
            is_new = drawn is None or drawn.subject != subject
            if (pixels := self._worker.start(draw, _PATIENCE * is_new)) is not None:
                self._drawn = Drawn(subject, view, as_image(pixels))
        return self._drawn

    def _arrive(self, pixels: Pixels) -> None:
        self._drawn = Drawn(*self._begun, as_image(pixels))
        self.finished.emit()


def as_image(pixels: Pixels) -> QImage:
    height, width = pixels.shape
    whole = np.ascontiguousarray(pixels)
    return QImage(whole.data, width, height, 4 * width, QImage.Format.Format_RGB32).copy()
