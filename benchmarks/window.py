"""From a real key or mouse event until the window has repainted, at each size."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import gcn_viewer as gv
from benchmarks import graphs
from benchmarks.gestures import dragging, move, node_place, press, rest, turn_wheel
from benchmarks.timing import against, heading, report
from gcn_viewer.app.window import MainWindow
from gcn_viewer.core.graphs import generators
from gcn_viewer.views.canvas.gestures import Tool

FRAME_MS = 16
_EDIT_MS = {"six-node": FRAME_MS, "Cora": 33, "PubMed": 100}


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
        rest(window)
        yield window
        window.document.open(generators.empty())
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def run() -> None:
    from benchmarks import peer_graph_item  # Here, or pyqtgraph would count in every start-up.

    for name, make in (graphs.sizes() | {"six-node": partial(gv.load, "example:six-node")}).items():
        heading(f"Window, 1280 × 720, {name}")
        with opened(make()) as window:
            _looks(window)
            drag, pan = (_frames(window, tool) for tool in (Tool.SELECT, Tool.PAN))
            _edits(window, _EDIT_MS.get(name))
            if name != "six-node":
                their_drag, their_pan = peer_graph_item.frames(window.canvas)
                against("drag a node, beside GraphItem", drag, their_drag, 5)
                against("pan, beside GraphItem", pan, their_pan, 2)


def _go_round(window: MainWindow, round_number: int) -> None:
    window.workspace.go_to_index(round_number % len(window.workspace.steps))
    rest(window)


def _edits(window: MainWindow, target: float | None) -> None:
    """Through all the steps in turn, until every number and picture is up to date."""

    def finish_entry(_: int) -> None:
        press(window, "Return")
        rest(window)

    for tab, column, kind in ((0, 0, "a feature"), (1, 0, "a weight"), (2, 2, "an edge weight")):
        window.inputs.show_tab(tab)

        def begin_entry(round_number: int, column: int = column) -> None:
            window.inputs.table.setFocus()
            window.inputs.table.go_to(0, column)
            _go_round(window, round_number)
            press(window, *f"0.{round_number + 11}")

        repeats = 44 if target else 11
        report(f"edit {kind}", finish_entry, prepare=begin_entry, repeats=repeats, target=target)


def _looks(window: MainWindow) -> None:
    canvas, stage, steps = window.canvas, window.stage, len(window.workspace.steps)
    canvas.setFocus()
    window.workspace.motion.speed = "off"
    report(
        "step",
        lambda at: press(window, "PgUp" if at // (steps - 1) % 2 else "PgDown"),
        prepare=lambda _: rest(window),
    )
    _go_round(window, 4 if steps < 9 else 5)
    report("hover over a node", lambda at: move(canvas, node_place(window, at)), target=FRAME_MS)
    middle = canvas.rect().center()
    report("zoom", lambda at: turn_wheel(canvas, middle, 120 if at < 30 else -120), target=FRAME_MS)
    for zoom, shown in ((10, "a heat map"), (20, "digits")):
        stage.slider.setValue(zoom)
        place = stage.stage_layout.arrangement.grids[0].rect.center().toPoint()
        report(
            f"scroll {shown}",
            lambda at, place=place: turn_wheel(stage, place, 40 if at % 20 < 10 else -40),
            target=FRAME_MS,
        )
    stage.slider.setValue(0)
    canvas.fit()


def _frames(window: MainWindow, tool: Tool) -> float:
    with dragging(window, tool) as frame:
        return report("pan" if tool is Tool.PAN else "drag a node", frame, target=FRAME_MS)
