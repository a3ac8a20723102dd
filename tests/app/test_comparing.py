from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton, QScrollArea

import gcn_viewer as gv
from driver import LEFT, settle
from gcn_viewer.core.arrays import dense
from worked_examples import SIX_NODE_OUTPUT, assert_published

ARROW = gv.Project.from_arrays([[0, 1], [0, 0]], [[1], [2]], [[[1]], [[1]]])


def shown(user):
    return [dense(matrix.values).round(3).tolist() for matrix in user.scene.step.matrices]


def test_a_preset_brings_its_steps_its_code_and_its_options(start):
    user = start(ARROW)
    user.choose("Model", "Convention", "DGL")
    user.go_to("Transpose")
    assert shown(user) == [[[0, 1], [0, 0]], [[0, 0], [1, 0]]]
    user.go_to("Self-loops")
    assert user.scene.step.heading.code == "g = dgl.add_self_loop(g)"
    user.choose("Model", "Convention", "add_self_loop")
    assert "Node 0 has no incoming edge, so DGL raises" in user.window.status.problem.text()
    user.choose("Model", "Convention", "allow_zero_in_degree")
    assert user.matrix("A_norm") == [[0, 0], [1, 0]]


def test_each_layer_has_its_own_convention(start):
    user = start(ARROW)
    user.choose("Model", "Options of this layer", "Convention", "PyG")
    user.choose("Model", "Options of this layer", "Convention", "normalize")
    assert user.window.toolbar.convention.text() == "Mixed"
    assert (user.matrix("A_norm"), user.matrix("A_tilde_2")) == ([[0, 0], [1, 0]], [[1, 1], [0, 1]])


def test_an_arrow_keeps_its_cell_when_a_is_transposed(start):
    user = start(gv.Project.from_arrays([[0, 3], [0, 0]], [[1], [2]], [[[1]]], convention="pyg"))
    user.click(user.canvas, user.edge(0, 1))
    assert (user.scene.cell.row, user.scene.cell.column) == (0, 1)
    user.go_to("Normalise")
    assert (user.scene.cell.row, user.scene.cell.column, user.scene.cell.value) == (1, 0, 1.5)
    user.click(user.stage, user.stage_cell("A_norm", 1, 0))
    assert user.scene.selected_edges.tolist() == [0]


def test_an_example_opens_beside_dgl_and_follows_edits(user):
    user.choose("File", "Examples", "PyG against DGL: a weighted")
    assert "first part at Degree" in str(user.scene.step.sentence)
    assert shown(user) == [[[4, 0], [0, 4]], [[2, 0], [0, 2]], [[2, 0], [0, 2]]]
    user.click_cell(user.open_tab(2), 0, 2)
    user.type("1\n")
    assert str(user.scene.step.sentence) == "On this graph PyG and DGL agree at every step."
    user.press("Ctrl+K")
    assert [matrix.name for matrix in user.scene.step.matrices] == [
        "A_tilde",
        "D_tilde",
        "D_inv_sqrt",
    ]


def test_any_two_settings_by_pinning_one(user):
    user.choose("Compare", "Pin")
    user.choose("Model", "Normalisation", "Row")
    user.go_to("Output")
    ours, pinned, _ = (dense(matrix.values) for matrix in user.scene.step.matrices)
    assert_published(ours, SIX_NODE_OUTPUT["row"])
    assert_published(pinned, SIX_NODE_OUTPUT["symmetric"])


def test_one_click_shows_the_cause_beside_the_project(user):
    def ask(dialog):
        user.type("0, 1, 1, 2, 1, 2")
        user.press("Ctrl+Return")
        while not (
            buttons := [
                each for each in dialog.findChildren(QPushButton) if each.text() == "Show it"
            ]
        ):
            QTest.qWait(5)
        settle()
        assert any("A left empty" in label.text() for label in dialog.findChildren(QLabel))
        QTest.mouseClick(buttons[0], LEFT)

    with user.answering(ask):
        user.press("Ctrl+Shift+D")
    assert "first part at Input" in str(user.scene.step.sentence)
    user.go_to("Output")
    assert shown(user)[1] == [[value] * 2 for value in (0, 1, 1, 2, 1, 2)]
    assert not user.window.document.modified


def test_one_wrong_cell_leads_to_its_worked_sum(start):
    def ask(dialog):
        user.type("[0.5 0.41 0; 0.41 0.33 0.61; 0 0.41 0.5]")
        user.press("Ctrl+Return")
        while not (button := dialog.findChild(QScrollArea).findChild(QPushButton)):
            QTest.qWait(5)
        QTest.mouseClick(button, LEFT)

    user = start("three-node-path")
    with user.answering(ask):
        user.press("Ctrl+Shift+D")
    cell = user.scene.cell
    assert (cell.matrix.name, cell.row, cell.column) == ("A_norm", 1, 2)


def test_a_misclassified_node_is_picked_and_followed_back(start):
    project = gv.Project.from_arrays(
        np.zeros((3, 3)), [[2, 1], [0, 3], [5, 4]], [np.eye(2)], "none"
    )
    nodes = replace(project.nodes, classes=np.array([0, 1, 1]), class_names=("cat", "dog"))
    user = start(replace(project, nodes=nodes))
    assert user.window.status.accuracy.text() == "accuracy 66.7%"
    user.push("mistake")
    assert (user.scene.cell.matrix.name, user.scene.cell.row) == ("output", 2)
    assert user.window.status.notice.text() == (
        "Node 2 is of class dog, and the model says cat. "
        "In the last layer, its own row of X pulls it there most."
    )
    user.click(user.window.worked_sum, user.window.worked_sum.placed.factors[0][0].center())
    assert (user.scene.cell.matrix.name, user.scene.cell.value) == ("M1", pytest.approx(5))
