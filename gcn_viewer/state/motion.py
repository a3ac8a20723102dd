"""The clock of a step's animation. It only repaints, so input never waits for it."""

from PySide6.QtCore import QObject, QVariantAnimation, Signal

SPEEDS = {"off": 0, "slow": 2600, "normal": 1300, "fast": 650}
"""How many milliseconds an animation takes."""


class Motion(QObject):
    advanced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.speed = "normal"
        self.progress = 1.0
        """From 0 to 1, which is rest."""
        self._clock = QVariantAnimation(self)
        self._clock.setStartValue(0.0)
        self._clock.setEndValue(1.0)
        self._clock.valueChanged.connect(self.advance)

    def start(self) -> None:
        self.finish()
        if duration := SPEEDS[self.speed]:
            self._clock.setDuration(duration)
            self._clock.start()
            self.progress = 0.0

    def finish(self) -> None:
        self._clock.stop()
        if self.progress < 1:
            self.advance(1.0)

    def advance(self, progress: float) -> None:
        self.progress = progress
        self.advanced.emit()
