"""./run bench [window | engine]"""

import os
import platform
import sys

from PySide6.QtWidgets import QApplication

from benchmarks import engine, window

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
application = QApplication([])
application.setStyle("Fusion")
print(
    f"Python {platform.python_version()}, {os.cpu_count()} cores, Qt on {application.platformName()}"
)
parts = {"window": window, "engine": engine}
for name in sys.argv[1:] or parts:
    parts[name].run()
