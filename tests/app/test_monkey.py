"""Seeded random use of the window. pytest-qt fails the test on any exception or Qt warning."""

import os
import random

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from varieties import VARIETIES, model_with

import gcn_viewer as gv
from driver import PLAIN, SHIFT
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.training.backward import epoch_of
from strategies import contents

KEYS = [
    *("PgDown", "PgDown", "PgUp", "Del", "Esc", "Return", "Tab", "F2", "Shift+F2", "F6", "F8"),
    "Space",
    *("Left", "Right", "Up", "Down", "Shift+Down", "Shift+Right", "Ctrl+Left", "Alt+Left"),
    *("Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+T", "Ctrl+=", "Ctrl+0"),
    *("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5", "Ctrl+U", "N", "C", "S", "D", "E"),
]
ENTRIES = ["1\n", "0\t", "-3\n", "1/3\t", "1e308\n", "2", "x\n", "<b>\n"]
CLIPBOARDS = ["1\t2\n3\t4", "1\t0\t2", "5", "", "a\tb", "0\n1\n2\n3\n4\n5\n6"]
LEAVES_THE_PROJECT = (
    "new-",
    "example-",
    "open",
    "import-",
    "save",
    "export-",
    "quit",
    "play",
    "gallery",
    "language-",
    "present",
)


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_RUNS", "2"))))
def test_random_use_keeps_the_window_true_and_can_all_be_undone(start, seed):
    user = start(model_with(*VARIETIES[seed % len(VARIETIES)]) if seed % 2 else "six-node")
    chance, window, original = random.Random(seed), user.window, contents(user.project)
    actions = [
        action
        for name, action in window.controls.actions.items()
        if not name.startswith(LEAVES_THE_PROJECT)
    ]

    def somewhere(widget):
        return chance.randrange(widget.width()), chance.randrange(widget.height())

    def on_canvas():
        nodes = user.canvas.geometry_now.nodes_within(user.canvas.geometry_now.rect)
        return (
            user.node(chance.choice(nodes))
            if len(nodes) and chance.random() < 0.7
            else somewhere(user.canvas)
        )

    def in_a_panel(act):
        panel = chance.choice([user.stage, window.worked_sum, user.inputs.table, user.inputs.table])
        act(panel, somewhere(panel))

    def answer():
        if isinstance(dialog := QApplication.activeModalWidget(), QMessageBox):
            chance.choice(dialog.buttons()).click()
        elif dialog:
            chance.choice([dialog.accept, dialog.accept, dialog.reject])()

    moves = [
        *[lambda: user.press(chance.choice(KEYS))] * 4,
        *[lambda: chance.choice(actions).trigger()] * 2,
        lambda: user.type(chance.choice(ENTRIES)),
        lambda: user.paste(chance.choice(CLIPBOARDS)),
        lambda: user.click(user.canvas, on_canvas(), chance.choice([PLAIN, SHIFT])),
        lambda: user.double_click(user.canvas, on_canvas()),
        lambda: user.drag(user.canvas, on_canvas(), on_canvas()),
        lambda: in_a_panel(chance.choice([user.click, user.click, user.double_click, user.hover])),
    ]
    answering = QTimer(window, interval=1, timeout=answer)
    answering.start()
    for _ in range(250):
        chance.choice(moves)()
        compute = epoch_of if window.workspace.outlook.learning else gv.forward
        shown, fresh = user.scene.trace, compute(user.project)
        secrets = bool(window.workspace.outlook.secrets)
        assert list(shown)[: len(list(fresh))] == list(fresh) or (secrets and fresh.stop)
        for name in set(shown) & set(fresh):
            values = dense(shown[name])
            assert ((values == dense(fresh[name])) | (np.isnan(values) & secrets)).all()
    answering.stop()
    window.trainer.pause()
    window.cancel_entries()
    while window.document.history.undo_name:
        window.document.undo()
    assert contents(user.project) == original
