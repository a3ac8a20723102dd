"""The product's main job from end to end, by mouse and keyboard."""

import pandas as pd
import pytest

from gcn_viewer.views.inputs.panel import LAYERS
from gcn_viewer.views.kit.values import digits_of
from worked_examples import (
    SIX_NODE_EDGES,
    SIX_NODE_OUTPUT,
    SIX_NODE_X,
    THREE_NODE_PATH,
    assert_published,
)


def digits_on_stage(user, name):
    matrix = user.scene.trace.matrix(name)
    grid = user.stage.stage_layout.grid_of(matrix)
    assert grid.shows_digits
    assert len(grid.rows.visible) == matrix.shape[0]
    digits = digits_of(matrix, user.scene.style)
    return [[float(digits(value)) for value in row] for row in user.matrix(name)]


def test_drawing_six_node_from_nothing(beginner, tmp_path):
    user, canvas = beginner, beginner.canvas
    for place in [(60, 50), (60, 220), (170, 130), (220, 230), (290, 60), (380, 160)]:
        user.click(canvas, place)
    for source, target in SIX_NODE_EDGES:
        user.drag(canvas, user.node(source), user.node(target))

    user.push("add-feature")
    user.click_cell(user.inputs.features, 0, 0)
    for row in SIX_NODE_X:
        user.type("\t".join(map(str, row)) + "\n")
    user.click_cell(user.open_tab(LAYERS), 0, 0)
    user.type("1\t" * 6)
    user.choose("Model", "Activation", "No activation")

    user.press(*["PgDown"] * 7)
    assert str(user.scene.step.heading.title) == "Output"
    user.choose("View", "Numbers", "6")
    assert_published(digits_on_stage(user, "output"), SIX_NODE_OUTPUT["symmetric"])

    (folder := tmp_path / "csv").mkdir()
    with user.answering(folder):
        user.press("Ctrl+E")
    assert_published(pd.read_csv(folder / "output.csv", index_col=0), SIX_NODE_OUTPUT["symmetric"])
    assert pd.read_csv(folder / "X.csv", index_col=0).to_numpy().tolist() == SIX_NODE_X


def test_the_window_shows_every_value_of_three_node_path(start):
    user, seen = start("three-node-path"), set()
    user.choose("View", "Numbers", "6")
    for _ in user.scene.trace.steps:
        for name in {matrix.name for matrix in user.scene.step.matrices} & set(THREE_NODE_PATH):
            assert_published(digits_on_stage(user, name), THREE_NODE_PATH[name])
            seen.add(name)
        user.press("PgDown")
    assert seen == set(THREE_NODE_PATH)


@pytest.mark.parametrize("norm", SIX_NODE_OUTPUT)
def test_the_window_shows_every_value_of_six_node(user, norm):
    user.choose("View", "Numbers", "6")
    user.choose("Model", "Normalisation", norm.title())
    user.go_to("Output")
    assert user.window.toolbar.normalisation.text() == norm.title()
    assert_published(digits_on_stage(user, "output"), SIX_NODE_OUTPUT[norm])


def test_the_keyboard_alone_draws_edits_and_follows_a_factor(beginner):
    user = beginner
    user.press("N", "N", "Shift+Left", "C", "Ctrl+1")
    user.type("2\t0\n4\t0\n")
    user.press(*["PgDown"] * 4, "F6", "Up", "Right", "Left", "F6", "Right", "Return")
    assert user.matrix("M1") == [[3, 0], [3, 0]]
    assert user.scene.cell.matrix.name == "A_norm"
