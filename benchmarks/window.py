"""From a real key or mouse event until the window has repainted."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QPoint, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import gcn_viewer as gv
from benchmarks.timing import heading, report
from gcn_viewer.app.window import MainWindow
from gcn_viewer.core.graphs import generators
from gcn_viewer.formats.examples import EXAMPLES
from gcn_viewer.views.canvas.geometry import as_point
from gcn_viewer.views.canvas.gestures import Tool

FRAME_MS = 16
_LEFT = Qt.MouseButton.LeftButton


@contextmanager
def opened(project: gv.Project, size: tuple[int, int] = (1280, 720)) -> Iterator[MainWindow]:
    """A shown window that touches none of the user's settings."""
    with TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        window = MainWindow(project, settings, Path(folder))
        window.resize(*size)
        window.show()
        window.activateWindow()
        QTest.qWaitForWindowActive(window)
        QTest.qWait(50)
        yield window
        window.document.open(generators.empty())
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def settle() -> None:
    # Twice, because a layout that is redone in the first pass asks for paint in the second.
    QApplication.processEvents()
    QApplication.processEvents()


def run() -> None:
    for size in ((1280, 720), (1920, 1080)):
        heading(f"Window, {size[0]} × {size[1]}, all steps in turn")
        for name in [*EXAMPLES][:3]:
            with opened(gv.load(f"example:{name}"), size) as window:
                _edits(window, name, FRAME_MS)
                if name == "six-node":
                    _moves(window, name)
    heading("Window, 1280 × 720, random graph, 2,000 nodes, 4,000 edges")
    project = generators.random(2000, 4000, seed=7)
    with opened(generators.empty()) as window:
        bare = gv.Project.from_arrays(
            gv.forward(project)["A"], project.features.values, [[[1], [1]]]
        )
        report("lay out and open", lambda _: (window.document.open(bare), settle()), repeats=5)
    with opened(project) as window:
        _edits(window, "2,000 nodes", None)
        _moves(window, "2,000 nodes")


def _go_round(window: MainWindow, round_number: int) -> None:
    window.workspace.go_to_index(round_number % len(window.workspace.steps))
    settle()


def _edits(window: MainWindow, name: str, target: float | None) -> None:
    def finish_entry(_: int) -> None:
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        settle()

    for tab, column, kind in ((0, 0, "a feature"), (1, 0, "a weight"), (2, 2, "an edge weight")):
        window.inputs.show_tab(tab)

        def begin_entry(round_number: int, column: int = column) -> None:
            window.inputs.table.go_to(0, column)
            _go_round(window, round_number)
            for character in f"0.{round_number + 11}":
                QTest.keyClick(QApplication.focusWidget(), character)
            settle()

        report(f"{name}: edit {kind}", finish_entry, prepare=begin_entry, target=target)


def _moves(window: MainWindow, name: str) -> None:
    canvas, steps = window.canvas, len(window.workspace.steps)

    def place(node: int) -> QPoint:
        points = canvas.geometry_now.points
        return as_point(points[node % len(points)]).toPoint()

    def step(round_number: int) -> None:
        forwards = round_number // (steps - 1) % 2 == 0
        QTest.keyClick(canvas, Qt.Key.Key_PageDown if forwards else Qt.Key.Key_PageUp)
        settle()

    def move_to(point: QPoint) -> None:
        QTest.mouseMove(window.windowHandle(), canvas.mapTo(window, point))
        settle()

    canvas.setFocus()
    _go_round(window, 0)
    report(f"{name}: step", step, target=FRAME_MS)
    _go_round(window, 4)
    report(f"{name}: hover over a node", lambda node: move_to(place(node)), target=FRAME_MS)
    for tool, kind in ((Tool.SELECT, "drag a node"), (Tool.PAN, "pan")):
        canvas.use(tool)
        start = place(2)
        QTest.mousePress(window.windowHandle(), _LEFT, pos=canvas.mapTo(window, start))
        report(
            f"{name}: {kind}, one frame",
            lambda at, start=start: move_to(start + QPoint(12 + at, 5)),
            target=FRAME_MS,
        )
        QTest.mouseRelease(window.windowHandle(), _LEFT, pos=canvas.mapTo(window, start))
