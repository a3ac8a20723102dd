"""Real key and mouse events for a window that is being timed."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from gcn_viewer.app.window import MainWindow
from gcn_viewer.views.canvas.geometry import as_point
from gcn_viewer.views.canvas.gestures import Tool

_PLAIN = Qt.KeyboardModifier.NoModifier


def settle() -> None:
    # Twice, because a layout that is redone in the first pass asks for paint in the second.
    QApplication.processEvents()
    QApplication.processEvents()


def is_busy(window: MainWindow) -> bool:
    """Whether any value or picture is still to come."""
    easels = window.canvas.easel, *window.stage.easels
    is_drawing = any(easel.is_busy for easel in easels) or window.insights.is_busy
    return is_drawing or window.document.trace.is_pending or window.arranger.is_busy


def rest(window: MainWindow) -> None:
    settle()
    while is_busy(window):
        time.sleep(0.002)
        settle()


def press(window: MainWindow, *chords: str) -> None:
    for chord in chords:
        if not window.isActiveWindow():  # With no window manager, a dialog keeps the keyboard.
            window.activateWindow()
            QTest.qWaitForWindowActive(window)
        keys = QKeySequence(chord)[0]
        QTest.keyClick(window.windowHandle(), keys.key(), keys.keyboardModifiers())
        settle()


def move(widget: QWidget, point: QPoint) -> None:
    QTest.mouseMove(widget.window().windowHandle(), widget.mapTo(widget.window(), point))
    settle()


def turn_wheel(widget: QWidget, point: QPoint, by: int, *, zooming: bool = False) -> None:
    held = Qt.KeyboardModifier.ControlModifier if zooming else _PLAIN
    place, phase = QPointF(point), Qt.ScrollPhase.NoScrollPhase
    turn = QWheelEvent(
        place, place, QPoint(), QPoint(0, by), Qt.MouseButton.NoButton, held, phase, False
    )
    QApplication.sendEvent(widget, turn)
    settle()


def node_place(window: MainWindow, node: int) -> QPoint:
    points = window.canvas.geometry_now.points
    return as_point(points[node % len(points)]).toPoint()


@contextmanager
def dragging(window: MainWindow, tool: Tool) -> Iterator[Callable[[int], None]]:
    """Holds a node down, and gives a function that moves it on by one frame."""
    canvas, left = window.canvas, Qt.MouseButton.LeftButton
    canvas.use(tool)
    start = node_place(window, 2)
    QTest.mousePress(window.windowHandle(), left, pos=canvas.mapTo(window, start))
    yield lambda frame: move(canvas, start + QPoint(12 + frame, 5))
    QTest.mouseRelease(window.windowHandle(), left, pos=canvas.mapTo(window, start))
    canvas.use(Tool.SELECT)
    canvas.fit()
    rest(window)
