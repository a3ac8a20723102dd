"""./run bench [forward | window | stalls | start | engine | files | teaching | training]"""

import os
import platform
import sys
import warnings

from PySide6.QtCore import QLoggingCategory
from PySide6.QtWidgets import QApplication

from benchmarks import engine, files, forward, stalls, start, teaching, training, window
from gcn_viewer import Note
from gcn_viewer.app.launch import favour_the_window

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
application = QApplication([])
application.setStyle("Fusion")
favour_the_window()
python, cores = platform.python_version(), os.cpu_count()
print(f"Python {python}, {cores} cores, Qt on {application.platformName()}")
# The offscreen platform warns, at every change of layout, that it has no window manager.
QLoggingCategory.setFilterRules("default.warning=false")
warnings.simplefilter("ignore", Note)
parts = {
    each.__name__.partition(".")[2]: each
    for each in (forward, window, stalls, start, engine, files, teaching, training)
}
for name in sys.argv[1:] or parts:
    parts[name].run()
