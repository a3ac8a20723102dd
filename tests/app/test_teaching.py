"""Animation, asking the room, plots and lessons, in the window."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

import gcn_viewer as gv
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.teaching.gallery import LESSONS


def role(user):
    return user.scene.step.key[1]


def still(user):
    user.choose("View", "Animation", "Off")
    return user


def test_a_step_is_animated_and_input_does_not_wait(user):
    motion = user.window.workspace.motion
    user.press("PgDown")
    assert motion.progress < 1
    user.press("PgDown")
    assert role(user) == "degree"
    still(user).press("PgDown")
    assert motion.progress == 1


def test_play_can_walk_cell_by_cell(start, qtbot):
    user = start("three-node-path")
    user.go_to("Layer 1 · Aggregate")
    user.choose("Step", "Play cell by cell")
    seen, workspace = [], user.window.workspace
    workspace.moved.connect(lambda: seen.append(workspace.pinned.cell))
    user.push("play")
    user.window.playback.timer.setInterval(1)
    qtbot.waitUntil(lambda: not user.window.playback.playing)
    assert len({(cell.row, cell.column) for cell in seen if cell.matrix.name == "Z1"}) == 9


def test_a_guess_is_checked(start):
    user = start("three-node-path")
    user.go_to("Normalise")
    user.click(user.stage, user.stage_cell("A_norm", 0, 1))
    user.press("F3")
    user.type("0.5\n")
    assert user.window.workspace.outlook.secrets
    user.press("Ctrl+A")
    user.type("1/sqrt(6)\n")
    assert not user.window.workspace.outlook.secrets
    assert not user.window.document.modified


@pytest.mark.parametrize("key", ["F3", "Shift+F3", "Ctrl+F3"])
def test_no_pixel_or_tooltip_depends_on_a_hidden_value(start, key):
    def everything_shown(secret):
        features = Table(np.array([[1, 2], [secret, 3], [3, 4]], float))
        user = still(start(replace(gv.load("example:three-node-path"), features=features)))
        user.click(user.stage, user.stage_cell("X", 1, 0))
        user.press(key)
        user.hover(user.window.toolbar, (1, 1))
        for pressed in [*["PgDown"] * 10, "F7", "F7", "F11", "F12"]:
            user.press(pressed)
            yield user.window.grab().toImage()
            for panel in (user.canvas, user.stage, user.window.worked_sum):
                across, down = range(0, panel.width(), 40), range(0, panel.height(), 30)
                yield [panel.tip_at(QPointF(x, y)) for x in across for y in down]

    assert [*everything_shown(2)] == [*everything_shown(-81.5)]


def test_blackboard_switches(start):
    user = still(start("three-node-path"))
    user.go_to("Normalise")
    user.press("F7")
    pills = user.canvas.renderer.annotations(user.canvas.geometry_now, user.scene).pills
    assert {pill.text for pill in pills} == {"1/√6", "1/3", "1/2"}
    user.choose("Graph", "Count nodes from 1")
    assert user.project.nodes.labels == ("1", "2", "3")
    user.choose("View", "Numbers", "Hats")
    user.choose("Edit", "Copy the sum")
    assert r"\hat{A}" in QApplication.clipboard().text()
    assert "tilde" not in QApplication.clipboard().text()


def test_the_receptive_field_follows_the_picked_node(user):
    user.press("F10")
    user.click(user.canvas, user.node(3))
    assert user.scene.trace["R1"][:, 0] == pytest.approx([0, 0, 10**-0.5, 1 / 2, 0, 0])


def test_a_point_of_the_embedding_selects_its_node(start):
    user = start("three-node-path")
    user.press("F11")
    plot = user.window.insights.plots["embedding"]
    point = plot.mapFromScene(plot.plots[0].vb.mapViewToScene(QPointF(3, 4)))
    user.click(plot.viewport(), point)
    assert user.scene.selected_nodes.tolist() == [2]


@pytest.mark.parametrize("before", [[], ["F5"]])
def test_the_depth_slider_goes_by_keys(user, before, qtbot):
    user.press(*before, "F12", "Right", "Right")
    qtbot.waitUntil(lambda: "At depth 6" in user.window.insights.sentence.text())


@pytest.mark.parametrize("language", ["English", "日本語"])
def test_every_lesson_plays_through_by_keyboard(user, language):
    user.choose("View", "Language", language)
    window = user.window
    for number, name in enumerate(LESSONS):

        def pick(_, number=number):
            user.press(*["Right"] * number, "Return")

        with user.answering(pick):
            user.press("Ctrl+G")
        for scene in gv.load(f"lesson:{name}").lesson.scenes:
            assert user.scene.step.key == scene.step
            assert scene.cell in (None, (user.scene.cell.row, user.scene.cell.column))
            assert (window.caption.text.text() == scene.caption) == (language == "English")
            user.press("PgDown")
        assert not window.document.modified


def test_a_lesson_is_recorded_reordered_saved_and_played(start, tmp_path):
    user = start()
    for title, caption in (("Degree", "Count <b>"), ("Normalise", "割る")):
        user.go_to(title)
        user.press("F3", "Ctrl+Shift+R")
        user.type(caption)
    user.push("scene-up")
    with user.answering(path := tmp_path / "own.gcnv"):
        user.press("Ctrl+S")
    assert gv.load(path).lesson == user.project.lesson
    student = start(gv.load(path))
    student.press("Shift+F5")
    assert (role(student), student.window.caption.text.text()) == ("normalise", "割る")
    assert student.scene.trace.matrix("A_norm").has_hidden
    student.press("PgDown", "PgDown")  # The first reveals.
    assert (role(student), student.window.caption.text.text()) == ("degree", "Count <b>")


def playing(start, name):
    user = start(f"lesson:{name}")
    user.press("Shift+F5")
    return user


def test_a_what_if_in_a_lesson_can_be_undone_later_and_kept_alone(start):
    user = playing(start, "self-loops")
    user.click_cell(user.open_tab(0), 0, 0)
    user.type("7\n8\n")
    user.press("PgDown", "PgDown", "PgDown", "Ctrl+Z")
    assert user.matrix("X") == [[7], [9], [1]]
    with user.answering("Keep them"):
        user.push("stop-lesson")
    assert (user.matrix("X")[0], user.project.layers[0].convention) == ([7], gv.Convention())


def test_a_wrong_guess_does_not_follow_the_lecturer(start):
    user = playing(start, "by-hand")
    user.press("F5", "PgDown", "PgDown", "PgDown")
    user.type("0.5\n")
    user.press("PgDown")
    assert not user.stage.editor.isVisible()


def test_a_right_guess_reveals_a_cell_that_follows_from_a_hidden_one(start):
    user = start("three-node-path")
    user.go_to("Normalise")
    user.press("Ctrl+F3", "PgDown")
    user.click(user.stage, user.stage_cell("M1", 0, 0))
    user.type("1/2 + 2√6/6\n")
    assert np.isnan(user.scene.trace["M1"]).tolist() == [[False, True], [True, True], [True, True]]


def test_a_scene_keeps_its_node_when_another_is_deleted(start):
    user = start("three-node-path")
    user.click(user.stage, user.stage_cell("X", 1, 0))
    user.press("F3", "Ctrl+Shift+R", "Shift+F4")
    user.click(user.canvas, user.node(0))
    user.press("Del", "Shift+F5")
    np.testing.assert_array_equal(user.scene.trace["X"], [[np.nan, 3], [3, 4]])
    assert user.scene.cell.row == 0


def test_play_goes_through_a_lessons_scenes(start, qtbot):
    user = playing(start, "self-loops")
    user.press("Ctrl+P")
    user.window.playback.timer.setInterval(1)
    qtbot.waitUntil(lambda: not user.window.playback.playing)
    assert user.window.caption.text.text().startswith("Now its own 9")


def test_small_values_are_plotted_at_their_own_scale(start, qtbot):
    user = playing(start, "karate-club")
    user.press("PgDown", "PgDown", "PgDown")
    plot = user.window.insights.plots["embedding"]
    qtbot.waitUntil(lambda: plot.numbers is not None)
    assert plot.plots[0].getAxis("left").autoSIPrefixScale == 1


def test_no_two_commands_share_a_key(user):
    keys = [
        key.toString() for each in user.window.controls.actions.values() for key in each.shortcuts()
    ]
    assert sorted(keys) == sorted(set(keys))


@pytest.mark.parametrize("key", ["F11", "F12"])
def test_values_too_large_to_plot(start, key):
    user = start(gv.Project.from_arrays([[0, 1], [1, 0]], [[1e308], [0]], [[[1]]]))
    user.press(key)
    assert user.window.insights.sentence.text() == "These values are too large to plot."


def test_a_pasted_graph_leaves_the_lesson(user):
    user.press("Ctrl+Shift+R")
    user.click(user.canvas, (5, 5))
    user.paste("[[0, 1, 1, 1], [1, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]]")
    assert (len(user.project.nodes), len(user.project.lesson.scenes)) == (4, 1)


def test_a_caption_reaches_the_project_while_it_is_typed(user, qtbot):
    user.press("Ctrl+Shift+R")
    user.type("So far ")
    qtbot.waitUntil(lambda: user.project.lesson.scenes[0].caption == "So far", timeout=20_000)
    user.type("so good")
    assert user.window.lesson_editor.caption.toPlainText() == "So far so good"


def test_a_wrong_guess_goes_with_its_step(user):
    user.press("F3")
    user.type("7\n")
    assert user.stage.editor.isVisible()
    user.go_to("Output")
    assert not user.stage.editor.isVisible()


def test_a_hidden_cell_of_a_heat_map_is_marked(start):
    user = still(
        start(gv.Project.from_arrays(np.eye(11, k=1) + np.eye(11, k=-1), np.ones((11, 1)), [[[1]]]))
    )
    user.go_to("Normalise")
    user.press("F3", "Esc")
    grid = user.stage.stage_layout.arrangement.grids[-1]
    row, column = np.argwhere(np.isnan(grid.values.toarray()))[0]
    inside = grid.place_rect(row, column).adjusted(2, 2, -2, -2).toRect()
    picture = user.stage.grab(inside).toImage()
    pixels = product(range(picture.width()), range(picture.height()))
    assert not grid.shows_digits
    assert min(picture.pixelColor(*place).lightness() for place in pixels) < 140


def test_a_huge_value_is_animated_into_a_small_one(start):
    user = start(gv.Project.from_arrays([[0]], [[-1e308, 1e-3]], [np.eye(2)], "relu"))
    user.go_to("Layer 1 · Transform")
    user.press("PgDown")
    assert user.window.workspace.motion.progress < 1
    user.stage.grab()
    assert user.matrix("H1") == [[0, 1e-3]]
