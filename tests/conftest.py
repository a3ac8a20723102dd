import os

os.environ.update(QT_QPA_PLATFORM="offscreen", LANGUAGE="en")

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

import gcn_viewer as gv
from driver import User, settle
from gcn_viewer.app.window import MainWindow
from gcn_viewer.core.graphs.generators import empty
from gcn_viewer.core.messages import use_language

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_language("en")


@pytest.fixture
def start(qapp, qtbot, tmp_path):
    """Opens a window on a project or an example, and returns someone to use it."""
    qapp.setStyle("Fusion")
    windows = []

    def start(project="six-node", size=(1280, 720)):
        if isinstance(project, str):
            project = gv.load(project if ":" in project else f"example:{project}")
        ini = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
        windows.append(window := MainWindow(project, ini, tmp_path / "recovery"))
        if size:
            window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        settle()
        return User(window)

    yield start
    qapp.clipboard().clear()
    for window in windows:
        window.document.open(empty())
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert QApplication.allWidgets() == []


@pytest.fixture
def user(start):
    return start()


@pytest.fixture
def beginner(start):
    return start(empty())
