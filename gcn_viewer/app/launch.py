"""Starts the window, in an application of its own or in one that is running already."""

import gc
import sys
from functools import partial
from itertools import filterfalse
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, QStandardPaths, Qt, QThread, QTimer
from PySide6.QtWidgets import QApplication

from gcn_viewer.app.mishaps import MishapReporter
from gcn_viewer.app.window import MainWindow
from gcn_viewer.core.graphs.generators import empty
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.sources import Outcome

_NAME = "gcn-viewer"

# Nothing else holds a window that was opened from a notebook.
_open_windows: list[MainWindow] = []


def launch(given: Project | Outcome) -> MainWindow:
    if QApplication.instance() is None:
        application = QApplication(sys.argv[:1])
        application.setApplicationName(_NAME)
        application.setStyle("Fusion")
        favour_the_window()
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, _NAME, _NAME)
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    first = given if isinstance(given, Project) else empty()
    window = MainWindow(first, settings, Path(data, _NAME, "recovery"))
    if isinstance(given, Outcome):
        opening = partial(window.attempt, partial(window.files.open, given))
        # An example or a project is there from the first frame; a dialog needs the window first.
        if (
            given.project
            and given.project.positions is not None
            and not given.report.leaves_something_open
        ):
            opening()
        else:
            QTimer.singleShot(0, window, opening)
    window.closed.connect(MishapReporter(window).retire)
    for closed in filterfalse(MainWindow.isVisible, _open_windows):
        closed.deleteLater()
    _open_windows[:] = [*filter(MainWindow.isVisible, _open_windows), window]
    window.show()
    QTimer.singleShot(0, window, window.files.offer_recovery)
    if not _has_event_loop():
        loop = QEventLoop(window)
        window.closed.connect(loop.quit, Qt.ConnectionType.QueuedConnection)
        # Python sees Ctrl+C only while Python code runs.
        pulse = QTimer(loop, interval=250)
        pulse.timeout.connect(lambda: None)
        pulse.start()
        loop.exec()
        pulse.stop()
    settings.sync()
    return window


def favour_the_window() -> None:
    """For a process of our own, in which work in other threads must not hold up painting."""
    sys.setswitchinterval(0.0005)
    gc.freeze()  # A full collection would otherwise walk all of Qt's and SciPy's objects.


def _has_event_loop() -> bool:
    """Whether something else will process events. IPython and Jupyter do, once asked to."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    # Not when IPython only runs a script, or has a prompt that cannot wait for events.
    if (
        shell
        and getattr(shell.parent, "interact", True)
        and not getattr(shell, "simple_prompt", False)
    ):
        shell.enable_gui("qt")
        return True
    return QThread.currentThread().loopLevel() > 0
