"""Every action of the window on awkward graphs: how long it takes, and the longest stall in it."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

import gcn_viewer as gv
from benchmarks import graphs
from benchmarks.gestures import press, rest
from benchmarks.timing import heading
from benchmarks.window import opened
from gcn_viewer.app.dialogs.waiting import ProgressDialog
from gcn_viewer.app.window import MainWindow
from gcn_viewer.core.graphs.generators import empty

STALL_MS = 100

Action = tuple[str, Callable[[], object]]


def run() -> None:
    for name, make in graphs.sizes().items():
        time_actions(name, make())
    for size in (10_000, 100_000):
        for name, project in graphs.shapes(size).items():
            time_actions(f"{name}, {size:,}", project)


def time_actions(name: str, project: gv.Project) -> None:
    heading(f"Actions, {name}", "until done", "stall")
    with opened(empty()) as window, TemporaryDirectory() as folder:
        beats: list[float] = []
        pulse = QTimer(window, interval=1, timerType=Qt.TimerType.PreciseTimer)
        pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
        pulse.timeout.connect(partial(_answer, Path(folder)))
        pulse.start()
        for title, action in _actions(window, project):
            window.activateWindow()
            rest(window)
            beats[:] = [time.perf_counter()]
            action()
            rest(window)
            beats.append(time.perf_counter())
            stall = 1000 * max(map(float.__sub__, beats[1:], beats))
            verdict = f"{STALL_MS:>7} ms  {'met' if stall <= STALL_MS else 'MISSED'}"
            whole = 1000 * (beats[-1] - beats[0])
            print(f"  {title:<56}{whole:>7.0f} ms{stall:>7.0f} ms{verdict}", flush=True)
        pulse.stop()


def _answer(folder: Path) -> None:
    """Takes what any dialog offers."""
    dialog = QApplication.activeModalWidget()
    if isinstance(dialog, QFileDialog):
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(folder / f"{time.monotonic_ns()}{Path(field.text()).suffix}"))
    if dialog and dialog.isVisible() and not isinstance(dialog, ProgressDialog):
        dialog.accept()


def _actions(window: MainWindow, project: gv.Project) -> Iterator[Action]:
    keys, workspace = partial(partial, press, window), window.workspace

    def command(name: str) -> Callable[[], None]:
        return window.controls.actions[name].trigger

    def paste() -> None:
        QApplication.clipboard().setText("1\t2\n3\t4")
        press(window, "Ctrl+1", "Ctrl+V")

    def select(node: int) -> None:
        window.canvas.setFocus()
        workspace.select(workspace.selection.with_nodes(workspace.project, [node]))

    def train() -> None:
        press(window, "Ctrl+Return")
        while window.trainer.is_running:
            rest(window)

    hub = int(project.edges.counts(len(project.nodes)).argmax())
    yield "open and lay out", partial(window.document.open, project)
    if project.nodes.class_names:
        yield "train for 200 epochs", train
        yield (
            "undo the run, and close its curves",
            lambda: (press(window, "Ctrl+Z"), command("insight-off")()),
        )
    yield "select the hub, at the first step", lambda: (workspace.go_to_index(0), select(hub))
    yield "ten steps", keys(*["PgDown"] * 10)
    yield "paste into X", paste
    yield "undo", keys("Ctrl+Z")
    yield "show the edges, and set a weight", keys("Ctrl+3", "Right", "Right", "3", "Return")
    yield "show A, and add an edge", keys("Ctrl+4", "Right", "5", "Return")
    yield "find a node", keys("Ctrl+F")
    yield "focus on the hub", lambda: (select(hub), press(window, "Ctrl+J"))
    yield "leave the focus", keys("Ctrl+J")
    yield "order by degree", command("order-degree")
    yield "colour by prediction", command("colouring-prediction")
    yield "add a node", lambda: (select(1), press(window, "N"))
    yield "delete a node", lambda: (select(1), press(window, "Del"))
    yield "undo that", keys("Ctrl+Z")
    yield "select all", keys("Ctrl+A")
    yield "make directed", lambda: (select(1), press(window, "Ctrl+D"))
    yield "make undirected", keys("Ctrl+D")
    yield "add a feature", command("add-feature")
    yield "add a layer", command("add-layer")
    yield "compare with DGL", command("compare-dgl")
    yield "stop comparing", keys("Ctrl+K")
    yield "hide a cell, and reveal it", keys("F3", "Shift+F4")
    yield "receptive field", keys("F10")
    yield "embedding", keys("F11")
    yield "over-smoothing", keys("F12")
    yield "exact values", keys("F12", "F7")
    yield "export the matrix", command("export-matrix")
    yield "export the step as SVG", command("export-step")
    yield "save", keys("Ctrl+S")
