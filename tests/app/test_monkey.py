"""Seeded random use of the window. pytest-qt fails the test on any exception or Qt warning.

MONKEY_RUNS=20 MONKEY_ACTIONS=1000 makes a long test of it.
"""

import os
from dataclasses import replace

import numpy as np
import pytest
from monkey import Monkey
from PySide6.QtWidgets import QApplication, QWidget
from varieties import VARIETIES, model_with

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.graphs.layouts import disc, laid_out
from gcn_viewer.core.training.backward import epoch_of
from strategies import contents

RUNS = int(os.environ.get("MONKEY_RUNS", "4"))
ACTIONS = int(os.environ.get("MONKEY_ACTIONS", "150"))


def large_project():
    """Enough for heat maps, a crowd on the canvas, and work in the background."""
    chance, size = np.random.default_rng(0), 450
    A = np.triu(chance.random((size, size)) < 0.01, 1)
    weights = [chance.normal(size=shape) for shape in ((1200, 4), (4, 3))]
    project = gv.Project.from_arrays(A + A.T, chance.random((size, 1200)), weights)
    nodes = replace(project.nodes, classes=np.arange(size) % 3, class_names=("a", "b", "c"))
    return laid_out(replace(project, nodes=nodes), disc)


def widgets_in(window):
    """But for those of the plots, which are made on first use."""
    return len(QApplication.allWidgets()) - len(window.insights.findChildren(QWidget))


def assert_all_is_fresh(user):
    outlook = user.window.workspace.outlook
    shown, fresh = user.scene.trace, (epoch_of if outlook.learning else gv.forward)(user.project)
    assert user.scene.project is user.project
    assert user.inputs.features.sheet.project is user.project
    if not (shown.is_pending or (outlook.secrets and fresh.stop)):
        assert list(shown)[: len(list(fresh))] == list(fresh)
    for name in set(shown) & set(fresh):
        if not shown.matrix(name).is_pending:
            values = dense(shown[name])
            assert (
                (values == dense(fresh[name])) | (np.isnan(values) & bool(outlook.secrets))
            ).all()


@pytest.mark.parametrize("seed", range(RUNS))
def test_random_use_keeps_the_window_true_and_can_all_be_undone(start, seed, tmp_path, monkeypatch):
    # As on a slow machine, results come late.
    monkeypatch.setattr("gcn_viewer.state.document._PATIENCE", 0.0)
    user = start(
        [
            lambda: "six-node",
            lambda: model_with(*VARIETIES[seed // 4 % len(VARIETIES)]),
            lambda: "lesson:one-label",
            large_project,
        ][seed % 4]()
    )
    window, original = user.window, contents(user.project)
    widgets = widgets_in(window)
    monkey = Monkey(user, seed, tmp_path)
    for _ in range(ACTIONS):
        monkey.act()
        assert_all_is_fresh(user)
    window.cancel_entries()
    window.trainer.pause()
    window.arranger.cancel()
    while not window.presenter.stop_all():
        pass
    monkey.answering.stop()
    while window.document.history.undo_name:
        window.document.undo()
    assert contents(user.project) == original
    assert widgets_in(window) < widgets + 100
