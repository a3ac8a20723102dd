"""Training and the other kinds of layer in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QLineEdit
from varieties import NAMES, VARIETIES, model_with

import gcn_viewer as gv
from gcn_viewer.core.graphs.generators import karate_club
from gcn_viewer.core.model.graph import TEST, TRAIN
from gcn_viewer.core.training.outcome import with_settings
from gcn_viewer.views.inputs.panel import LAYERS, NODES
from strategies import contents


@pytest.fixture
def trainee(start):
    return start(with_settings(model_with("gcn", {}), epochs=12, dropout=0.5))


def run(user, qtbot):
    user.press("Ctrl+Return")
    qtbot.waitUntil(lambda: not user.window.trainer.is_running, timeout=60_000)


def test_classes_and_splits_are_given_on_the_canvas_and_in_the_table(user):
    assert not user.inputs.tabs.isTabVisible(NODES)
    user.click(user.canvas, user.node(2))
    with user.answering(lambda _: user.type("spam\n")):
        user.choose("Train", "Give the selected", "A new class")
    user.choose("Train", "Mark them", "Training")
    user.click_cell(user.open_tab(NODES), 0, 0)
    user.type("ham\ttest\n")
    nodes = user.project.nodes
    assert (nodes.class_names, nodes.classes[:3].tolist()) == (("spam", "ham"), [1, -1, 0])
    assert nodes.splits[:3].tolist() == [TEST, 0, TRAIN]


def test_a_run_ends_where_the_function_does_and_is_one_step_of_undo(trainee, qtbot):
    before = trainee.project
    run(trainee, qtbot)
    assert contents(trainee.project) == contents(gv.train(before).project)
    assert "Accuracy: training" in trainee.window.insights.sentence.text()
    trainee.press("Ctrl+Z")
    assert contents(trainee.project) == contents(before)
    assert not trainee.window.document.history.undo_name


def test_the_slider_returns_to_an_earlier_epoch(trainee, qtbot):
    before = trainee.project
    run(trainee, qtbot)
    trainee.window.insights.slider.setFocus()
    trainee.press("Left", "Left")
    assert trainee.matrix("W1") == gv.forward(gv.train(before, epochs=10).project)["W1"].tolist()


def test_a_paused_run_goes_on_as_if_it_had_not_been(trainee, qtbot):
    before = trainee.project
    trainee.press("Ctrl+Return", "Ctrl+Return")
    assert not trainee.window.trainer.is_running and 0 < trainee.project.training.epoch < 12
    run(trainee, qtbot)
    assert contents(trainee.project) == contents(gv.train(before).project)


def test_a_node_is_dragged_while_the_run_goes_on(trainee, qtbot):
    before = trainee.project
    trainee.press("Ctrl+Return")
    trainee.drag(trainee.canvas, trainee.node(0), (30, 30))
    assert trainee.window.trainer.is_running
    qtbot.waitUntil(lambda: not trainee.window.trainer.is_running, timeout=60_000)
    assert trainee.matrix("W1") == gv.forward(gv.train(before).project)["W1"].tolist()
    assert (trainee.project.positions[0] != before.positions[0]).all()
    while trainee.window.document.history.undo_name:
        trainee.press("Ctrl+Z")
    assert contents(trainee.project) == contents(before)


def test_the_rail_goes_on_past_the_output_and_one_update_takes_what_it_shows(trainee):
    trainee.press("Ctrl+Shift+T")
    titles = [str(step.heading.title) for step in trainee.window.workspace.steps]
    assert titles[titles.index("Output") :][1:4] == ["Softmax", "Loss", "Gradient of output"]
    assert "Layer 1 · Dropout" in titles
    shown = trainee.scene.trace["new_W1"]
    trainee.press("Ctrl+U")
    np.testing.assert_array_equal(trainee.matrix("W1"), shown)


def test_made_up_weights_give_way_to_the_set_up_of_the_paper(start):
    user = start(karate_club())
    with user.answering("Use that set-up"):
        user.press("Ctrl+U")
    assert [layer.outputs for layer in user.project.layers] == [16, 2]
    assert user.project.training.epoch == 1


def test_a_bad_setting_stays_in_its_dialog(trainee):
    def answer(dialog):
        for text in ("-1", "1/4"):
            assert dialog.isVisible()
            (field := dialog.findChild(QLineEdit)).setFocus()
            field.selectAll()
            trainee.type(f"{text}\n")

    with trainee.answering(answer):
        trainee.choose("Train", "Settings")
    assert trainee.project.training.settings.learning_rate == 0.25


def test_a_layer_changes_its_kind_and_its_other_parameters_are_edited(user):
    user.open_tab(LAYERS)
    user.choose("Model", "Kind of this layer", "GraphSAGE")
    user.choose("Model", "Kind of this layer", "Aggregation: Sum")
    user.choose("Model", "Edit parameter", "W_root")
    user.click_cell(user.inputs.table, 1, 0)
    user.type("7\n")
    A, X, W, root = (np.array(user.matrix(name)) for name in ("A", "X", "W1", "W_root1"))
    assert root[1, 0] == 7
    np.testing.assert_allclose(user.matrix("Z1"), A @ X @ W + X @ root)


@pytest.mark.parametrize("variety", VARIETIES[:6], ids=NAMES[:6])
def test_every_step_of_an_epoch_paints_with_a_worked_sum(start, variety):
    user = start(with_settings(model_with(*variety), dropout=0.5))
    user.press("Ctrl+Shift+T")
    for step in user.window.workspace.steps:
        user.window.workspace.go_to(step.key)
        user.window.grab()
        assert user.scene.cell.matrix in step.matrices


def test_a_wrong_prediction_names_its_cause_and_an_edit_its_effect(start):
    # Node 0 gets 1/3 of its own (1, 0), and 1/√6 of (0, 9) from node 2.
    A, X = [[0, 1, 1], [1, 0, 0], [1, 0, 0]], [[1, 0], [9, 8], [0, 9]]
    user = start(gv.with_classes(gv.Project.from_arrays(A, X, [np.eye(2)]), [0, 0, 1]))
    user.press("F9")
    assert "neighbour 2 (class 1)" in user.window.status.notice.toolTip()
    user.click(user.canvas, user.edge(0, 2))
    user.press("Del")
    assert "New predictions: 0 → 0." in user.window.status.notice.toolTip()


def test_any_wrong_node_that_is_chosen_is_explained(start):
    A, X = [[0, 1, 1], [1, 0, 0], [1, 0, 0]], [[1, 0], [9, 8], [0, 9]]
    user = start(gv.with_classes(gv.Project.from_arrays(A, X, [np.eye(2)]), [0, 0, 1]))
    notice = user.window.status.notice
    for node, said in (1, ""), (0, "Node 0 is of class 0"), (2, ""):
        user.click(user.canvas, user.node(node))
        assert notice.text()[:20] == said
    user.click(user.canvas, user.edge(0, 1))
    user.press("Del")
    assert notice.text() == "No prediction has changed."


def test_the_bias_is_blamed_when_it_outweighs_every_node(start):
    # The node gives (1, 1.5), and the bias (0, 2).
    project = gv.Project.from_arrays([[0]], [[1, 1.5]], [np.eye(2)], biases=[[0, 2]])
    nodes = replace(project.nodes, classes=np.array([0]), class_names=("a", "b"))
    user = start(replace(project, nodes=nodes))
    user.press("F9")
    assert user.window.status.notice.toolTip().count("the bias pulls it") == 1
