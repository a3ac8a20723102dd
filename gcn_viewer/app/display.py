"""Says what a window lacks before Qt is started, since Qt would abort the whole process."""

import ctypes
import os
import sys
from importlib.resources import files

from gcn_viewer.core.messages import tr


class NoDisplay(RuntimeError):
    pass


def require_display() -> None:
    if sys.platform != "linux" or os.environ.get("QT_QPA_PLATFORM", "xcb") not in (
        "xcb",
        "wayland",
    ):
        return
    if not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        raise NoDisplay(
            tr("There is no display to open a window on. “gcn-viewer export” works without one.")
        )
    require_libraries()
    if not os.environ.get("WAYLAND_DISPLAY") and not _x_server_answers():
        raise NoDisplay(tr("The display {name} does not answer.", name=os.environ["DISPLAY"]))


def require_libraries() -> None:
    if sys.platform == "linux" and (missing := missing_packages()):
        raise NoDisplay(
            tr(
                "Qt needs system libraries that are not installed. On Debian or Ubuntu, run:\n"
                "  sudo apt-get install {packages}",
                packages=" ".join(missing),
            )
        )


def missing_packages() -> list[str]:
    """The Debian names of Qt's system libraries that cannot be loaded."""
    listed = files("gcn_viewer.resources").joinpath("qt-libraries.txt").read_text().splitlines()
    missing = []
    for package, library in (line.split() for line in listed if not line.startswith("#")):
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a server resets when its last client leaves, and would refuse Qt meanwhile.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
