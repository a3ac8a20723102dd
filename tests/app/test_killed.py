"""The app is killed while it edits and saves. KILL_RUNS=100 makes a long test of it."""

import os
import random
import subprocess
import sys
import time

import numpy as np
import pytest

import gcn_viewer as gv

# It types the time into X, so each copy tells how old it is.
SCRIPT = """
import random, sys, time
from pathlib import Path
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
import gcn_viewer as gv
from driver import User
from gcn_viewer.app.window import MainWindow

folder, saves = Path(sys.argv[1]), float(sys.argv[2])
application, project = QApplication([]), gv.load(folder / "work.gcnv")
settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
user = User(window := MainWindow(project, settings, folder / "recovery"))
window.document.open(project, folder / "work.gcnv")
window.show()
user.open_tab(0).go_to(0, 0)
while True:
    user.press("Ctrl+1", "Ctrl+Home")
    user.type(f"{(typed := time.time())}\\n")
    print(typed, flush=True)
    if random.random() < saves:
        user.press("Ctrl+S")
    QTest.qWait(5)
"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILL_RUNS", "2"))))
def test_the_file_stays_whole_and_little_work_is_lost(seed, tmp_path):
    X = np.random.default_rng(0).random((20, 20_000))
    gv.save(gv.Project.from_arrays(np.eye(20), X, []), tmp_path / "work.gcnv")
    saves, longest = (0.02, 8) if seed % 4 == 3 else (1, 2)
    with subprocess.Popen(
        [sys.executable, "-c", SCRIPT, tmp_path, str(saves)],
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    ) as app:
        typed = [float(app.stdout.readline())]
        time.sleep(random.Random(seed).uniform(0, longest))
        app.kill()
        typed += map(float, app.stdout.read().split())
    copies = [tmp_path / "work.gcnv", *tmp_path.glob("recovery/*/unsaved.gcnv")]
    kept = [gv.load(copy).features.values for copy in copies]
    assert all((values.flat[1:] == X.flat[1:]).all() for values in kept)
    print(lost := typed[-1] - max(typed[0], *(values[0, 0] for values in kept)))
    assert lost < 5
