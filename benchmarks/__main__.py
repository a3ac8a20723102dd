"""./run bench [window | engine | files | teaching]"""

import os
import platform
import sys

from PySide6.QtCore import QLoggingCategory
from PySide6.QtWidgets import QApplication

from benchmarks import engine, files, teaching, window

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
application = QApplication([])
application.setStyle("Fusion")
python, cores = platform.python_version(), os.cpu_count()
print(f"Python {python}, {cores} cores, Qt on {application.platformName()}")
# The offscreen platform warns, at every change of layout, that it has no window manager.
QLoggingCategory.setFilterRules("default.warning=false")
parts = {"window": window, "engine": engine, "files": files, "teaching": teaching}
for name in sys.argv[1:] or parts:
    parts[name].run()
