"""Whole processes: the start, opening Cora, and peak memory."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import gcn_viewer as gv
from benchmarks import graphs
from benchmarks.timing import against, heading

_EMPTY_WINDOW = """
import os, numpy
from PySide6.QtWidgets import QApplication, QMainWindow
class Empty(QMainWindow):
    def paintEvent(self, event): os._exit(0)
application, window = QApplication([]), Empty()
window.show()
application.exec()
"""
_FIRST_PAINT = """
import os
from gcn_viewer.cli import main
from gcn_viewer.views.worked_sum.view import SumView
paint = SumView.paint
SumView.paint = lambda *given: (paint(*given), os._exit(0))
main([])
"""
_VISIT = """
import re, sys, time, warnings
from PySide6.QtWidgets import QApplication
import gcn_viewer as gv
from benchmarks.gestures import press, rest
from benchmarks.window import opened
warnings.simplefilter("ignore")
application = QApplication([])
with opened(gv.load(sys.argv[1])) as window:
    print(time.time())
    for key in [*["PgDown"] * 10, "Ctrl+1", "7", "Return", "Ctrl+3", "Del", "Ctrl+Z"]:
        press(window, key)
        rest(window)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def run() -> None:
    heading("Start, best of seven", "ours", "empty")
    with TemporaryDirectory() as home:
        times = [[_timed(each, home) for each in (_FIRST_PAINT, _EMPTY_WINDOW)] for _ in range(7)]
        against("to the first painted example", *map(min, zip(*times, strict=True)), 0.5)
        heading("From a file, with start-up and layout", "to picture", "memory")
        gv.save(graphs.heavy_tailed(170_000), largest := Path(home, "largest.gcnv"))
        for name, path, most in (("Cora", graphs.CORA, 300), ("170,000 nodes", largest, 2000)):
            if path.exists() and sys.platform == "linux":
                started = time.time()
                shown, peak = _python(_VISIT, home, path).split()
                seconds, megabytes = float(shown) - started, int(peak) // 1024
                verdict = "met" if megabytes <= most else "MISSED"
                print(f"  {name:<56}{seconds:>8.1f} s{megabytes:>7} MB{most:>7} MB  {verdict}")


def _timed(code: str, home: str) -> float:
    started = time.perf_counter()
    _python(code, home)
    return 1000 * (time.perf_counter() - started)


def _python(code: str, home: str, *words: Path) -> bytes:
    apart = {
        "HOME": home,
        "QT_QPA_PLATFORM": "offscreen",
        "QT_LOGGING_RULES": "default.warning=false",
    }
    return subprocess.check_output([sys.executable, "-c", code, *words], env=apart)
