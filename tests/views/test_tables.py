import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from driver import SHIFT
from gcn_viewer.core.graphs import generators
from gcn_viewer.views.inputs.panel import ADJACENCY, EDGES, LAYERS


@pytest.fixture
def user(start):
    user = start("three-node-path")
    user.click_cell(user.inputs.features, 0, 0)
    return user


def cursor(table):
    return table.currentIndex().row(), table.currentIndex().column()


def test_typing_over_cells(user):
    user.type("1/3\t1e-3\nsqrt(2)\t−0.5\tー０。５")
    user.press("Right")
    assert user.matrix("X") == [[1 / 3, 0.001], [math.sqrt(2), -0.5], [-0.5, 4]]
    assert cursor(user.inputs.features) == (2, 1)
    assert user.window.document.history.undo_name == "Edit X"


def test_an_input_method_begins_an_entry(user):
    QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent("ー", []))
    commit = QInputMethodEvent()
    commit.setCommitString("ー０。５")
    QApplication.sendEvent(QApplication.focusWidget(), commit)
    user.press("Return")
    assert user.matrix("X")[0] == [-0.5, 2]


def test_letters_in_a_table_are_entries_and_not_shortcuts(user):
    user.press("N")
    assert (len(user.project.nodes), user.inputs.features.editor.text()) == (3, "n")


def test_a_bad_entry_stays_in_its_editor_with_the_reason(user):
    editor = user.inputs.features.editor
    user.type("1/0\n")
    assert (editor.text(), editor.reason, editor.hasFocus()) == (
        "1/0",
        "“1/0” divides by zero.",
        True,
    )
    user.click(user.canvas, (3, 3))
    assert editor.isVisible()
    user.click(editor)
    user.press("End", "Backspace")
    user.type("4\n")
    assert (user.matrix("X")[0][0], editor.isVisible(), editor.reason) == (0.25, False, "")


def test_escape_drops_an_entry_and_f2_edits_what_was_typed(user):
    user.type("1/3\n")
    user.press("Up")
    user.type("9")
    user.press("Esc", "F2")
    assert user.inputs.features.editor.text() == "1/3"


def test_undo_in_the_middle_of_an_entry_drops_the_entry(user):
    user.type("7")
    user.press("Ctrl+Z", "Return")
    assert user.matrix("X")[0] == [1, 2]


def test_a_refused_entry_stays_with_its_layer(user):
    user.click_cell(user.open_tab(LAYERS), 0, 0)
    user.type("5x\n")
    user.press(*["PgDown"] * 8, "Backspace", "Return")
    assert (user.matrix("W1")[0][0], user.matrix("W2")[0][0]) == (5, 0.2)


def test_page_keys_never_reach_a_table(user):
    user.go_to("Output")
    user.press("PgDown")
    assert cursor(user.inputs.features) == (0, 0)


def test_a_cell_chosen_on_the_stage_is_the_one_that_is_edited(user):
    user.click(user.stage, user.stage_cell("X", 2, 0))
    user.type("1e-3\n")
    user.click(user.stage, user.stage_cell("X", 1, 0))
    user.paste("42")
    assert user.matrix("X") == [[1, 2], [42, 3], [0.001, 4]]
    user.click(user.stage, user.stage_cell("X", 1, 0))
    user.push("remove-feature")
    assert user.matrix("X") == [[2], [3], [4]]


def test_ranges_are_copied_cut_and_filled_by_pasting(user):
    table = user.inputs.features
    user.type("1/4\n")
    user.click_cell(table, 0, 0)
    user.click_cell(table, 1, 1, SHIFT)
    user.press("Ctrl+X")
    assert QApplication.clipboard().text() == "0.25\t2\n2\t3\n"
    assert user.matrix("X") == [[0, 0], [0, 0], [3, 4]]
    user.click_cell(table, 1, 0)
    user.press("Ctrl+V")
    assert (user.matrix("X")[2], user.project.features.text(1, 0)) == ([2, 3], "1/4")
    user.press("Ctrl+A")
    user.paste("7\r\n")
    assert user.matrix("X") == [[7, 7]] * 3


def test_pasting_offers_to_resize(user):
    before = user.project
    with user.answering("Cancel", "Resize to 4 × 3"):
        user.paste("1\t2\t3\n" * 4)
        assert user.project is before
        user.press("Ctrl+V")
    assert user.matrix("X") == [[1, 2, 3]] * 4
    assert user.matrix("W1")[:2] == before.layers[0].weights.values.tolist()
    user.press("Ctrl+Z")
    assert user.project == before


def test_weights_that_fit_transposed_are_offered_so(user):
    user.click_cell(user.open_tab(LAYERS), 0, 0)
    with user.answering("Paste transposed"):
        user.paste("1\t2\n3\t4\n5\t6")
    assert user.matrix("W1") == [[1, 3, 5], [2, 4, 6]]


def test_a_bad_paste_changes_nothing(user):
    before = user.project
    with user.answering("OK") as said:
        user.paste("1\t2\n3\tfour")
    assert "row 2, column 2 of what was pasted: “four”" in said[0]
    assert user.project is before


def test_features_are_renamed_added_and_removed(user):
    header = user.inputs.features.horizontalHeader()
    user.double_click(header.viewport(), QPoint(header.sectionViewportPosition(1) + 20, 8))
    user.type("age\n")
    user.push("add-feature")
    assert user.project.feature_labels == ("x0", "age", "x2")
    user.click_cell(user.inputs.features, 0, 0)
    user.push("remove-feature")
    assert (user.project.feature_labels, user.matrix("X")[0]) == (("age", "x1"), [2, 0])


@pytest.mark.parametrize(
    ("fill", "expected"),
    [
        ("Zeros", [[0, 0]] * 3),
        ("Ones", [[1, 1]] * 3),
        ("Identity", np.eye(3).tolist()),
        ("Degree", [[1, 2], [2, 3], [1, 4]]),
    ],
)
def test_fills(user, fill, expected):
    user.choose("Table", "Fill", fill)
    assert user.matrix("X") == expected


@pytest.mark.parametrize(("fill", "limit"), [("Random", 1), ("Glorot", math.sqrt(6 / 5))])
def test_seeded_fills(user, fill, limit):
    user.open_tab(LAYERS)
    results = []
    for seed in ("5", "6", "5"):
        with user.answering(lambda _, seed=seed: user.type(f"{seed}\n")):
            user.choose("Table", "Fill", fill)
        results.append(user.matrix("W1"))
    assert results[0] == results[2] != results[1]
    assert np.abs(results).max() <= limit


def test_transposing_weights_resizes_their_neighbours(user):
    user.open_tab(LAYERS)
    with user.answering("Transpose and resize"):
        user.choose("Table", "Transpose")
    assert user.matrix("W1") == [[0.5, 0.4], [0.1, 0.6], [0.3, 0.2]]
    assert user.matrix("X")[0] == [1, 2, 0]


def test_layers_are_added_resized_biased_and_removed(user):
    page = user.inputs.layers
    user.push("add-layer")
    with user.answering(lambda _: user.type("4\n")):
        user.push("resize-layer")
    user.push("narrow-layer")
    user.push("bias")
    user.click_cell(page.bias, 0, 1)
    user.type("1/2\n")
    assert (np.shape(user.matrix("W3")), user.matrix("b3")) == ((2, 3), [[0, 0.5, 0]])
    user.choose("Model", "Edit layer", "Layer 1")
    user.choose("Model", "Options", "Remove this layer")
    assert user.matrix("W1") == [[0.2, 0.7], [0.5, 0.1]]


def test_one_layer_can_differ_and_the_toolbar_says_mixed(user):
    user.choose("Model", "Options", "Normalisation", "Row")
    user.choose("Model", "Options", "Transform before")
    assert user.window.toolbar.normalisation.text() == "Mixed"
    assert user.matrix("T1")[0] == pytest.approx([1.3, 1.3, 0.7])
    with user.answering(lambda _: user.type("3/2\n")):
        user.choose("Model", "Self-loops", "Weight")
    assert (user.matrix("A_tilde")[0][0], user.window.toolbar.loops.text()) == (1.5, "Weight 1.5")


def test_editing_the_adjacency_of_an_undirected_graph_sets_both_cells(user):
    table = user.open_tab(ADJACENCY)
    user.click_cell(table, 0, 2)
    user.type("1/2\n")
    user.press("Del")
    assert user.matrix("A") == [[0, 1, 0.5], [1, 0, 0], [0.5, 0, 0]]
    assert table.sheet.text(2, 0) == "1/2"


def test_the_edge_list(user):
    table = user.open_tab(EDGES)
    user.click_cell(table, 2, 0)
    user.type("9\t")
    assert "No node is called “9”" in table.editor.reason
    user.press("Backspace")
    user.type("２\t0\t3\n")
    assert user.matrix("A")[0] == [0, 1, 3]
    user.click_cell(table, 0, 0)
    assert user.scene.selected_edges.tolist() == [0]
    user.press("Del")
    assert user.matrix("A")[0] == [0, 0, 3]


def test_pasting_edges_offers_to_add_their_nodes(beginner):
    beginner.click_cell(beginner.open_tab(EDGES), 0, 0)
    with beginner.answering("Add and paste"):
        beginner.paste("1\t0\nend\t1\n")
    assert beginner.project.nodes.labels == ("0", "1", "end")
    assert beginner.matrix("A") == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


def test_a_large_table_is_selected_and_cleared_whole(start):
    user = start(generators.random(2000, 4000, seed=1))
    user.press("Ctrl+4", "Ctrl+A", "Del")
    assert len(user.project.edges) == 0


def test_labels_stay_text_in_tooltips(user):
    user.press("Shift+F2")
    user.type("<b>x\n")
    header = user.inputs.features.horizontalHeader()
    assert "&lt;b&gt;x" in header.model().headerData(0, header.orientation(), 3)
