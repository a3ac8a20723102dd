"""Makes the pictures of the README and the guide from the real window: ./run pictures"""

import os
from pathlib import Path

from PySide6.QtWidgets import QApplication

import gcn_viewer as gv
from benchmarks.gestures import settle
from benchmarks.window import opened
from gcn_viewer.cli import main

PICTURES = {
    "window.png": ("six-node", "aggregate", "light", 0),
    "relu-dark.png": ("negative-weights", "activate", "dark", 1),
}

os.environ.update(QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.5", LANGUAGE="en")
QApplication([]).setStyle("Fusion")
for name, (example, role, theme, tab) in PICTURES.items():
    with opened(gv.load(f"example:{example}"), size=(1360, 790)) as window:
        window.appearance.choose(theme)
        window.inputs.tabs.setCurrentIndex(tab)
        window.workspace.go_to((window.document.project.layers[0].id, role))
        window.workspace.motion.finish()
        settle()
        window.grab().save(str(Path(__file__).with_name(name)))
with opened(gv.train(gv.load("lesson:one-label"), epochs=100).project, size=(1360, 790)) as window:
    window.appearance.choose("light")
    window.controls.actions["insight-training"].trigger()
    window.workspace.motion.finish()
    settle()
    window.grab().save(str(Path(__file__).with_name("training.png")))
main(["render", "example:six-node", "--out", str(Path(__file__).with_name("steps.gif"))])
