"""Presenting, with a clicker and with a "what if?"."""

import pytest
from PySide6.QtCore import QPointF

from gcn_viewer.figures.shots import of_lesson


def test_presenting_hides_the_chrome_and_clicker_keys_step(user):
    user.press("F5")
    window = user.window
    assert window.isFullScreen()
    assert not any(each.isVisible() for each in (window.menuBar(), window.toolbar, user.inputs))
    user.press("PgDown", "Right", "Space", "Down", "Left")
    assert user.scene.step.key[1] == "normalise"
    user.hover(user.stage, (200, 200))
    spotlight = window.presenter.spotlight
    assert spotlight.isVisible()
    assert spotlight.geometry().contains(user.stage.mapTo(window, QPointF(200, 200)).toPoint())
    user.press("Esc")
    assert window.toolbar.isVisible()
    assert not window.isFullScreen()


@pytest.mark.parametrize(("answer", "value"), [("Keep them", 7), ("Discard them", 0)])
def test_edits_while_presenting_are_scratch(user, answer, value):
    user.press("F5")
    user.click(user.stage, user.stage_cell("X", 0, 0))
    user.type("7\n")
    assert user.matrix("X")[0][0] == 7
    with user.answering(answer):
        user.press("F5")
    assert (user.matrix("X")[0][0], user.window.document.modified) == (value, bool(value))
    user.press("Ctrl+Z")
    assert user.matrix("X")[0][0] == 0


def test_a_clicker_alone_gives_a_lecture_with_a_question(user):
    user.go_to("Normalise")
    user.press("F3", "Ctrl+Shift+R", "PgDown", "Ctrl+Shift+R", "PgDown", "Ctrl+Shift+R", "F5")
    window, seen = user.window, []
    for key in ("PgDown", "PgDown", "PgUp", "PgDown", "PgDown"):
        user.press(key)
        seen.append((window.player.index, user.scene.trace.matrix("A_norm").has_hidden))
    assert seen == [(0, False), (1, False), (0, True), (0, False), (1, False)]
    for black, back in ("B", "B"), (".", "PgDown"), ("B", "Esc"):
        user.press(black)
        assert window.grab().toImage().pixelColor(300, 300).name() == "#000000"
        user.press(back)
        assert window.presenter.curtain.isHidden()
        assert (window.player.index, window.isFullScreen()) == (1, True)
    user.press("Esc")
    assert window.lesson_editor.isVisible()
    user.press("F5")
    assert window.player.index == 1
    user.press("Home")
    assert window.player.index == 0


def test_a_number_may_start_with_the_clickers_full_stop(user):
    user.press("F5")
    user.click(user.stage, user.stage_cell("X", 0, 0))
    user.type(".25\n")
    assert user.matrix("X")[0][0] == 0.25
    with user.answering("Discard them"):
        user.press("F5")


def test_a_question_is_asked_again_once_its_answer_has_changed(user):
    user.go_to("Normalise")
    user.press("F3", "Ctrl+Shift+R")
    user.choose("Model", "Normalisation", "Row")
    user.press("Ctrl+Shift+R", "F5", "PgDown", "PgDown")
    assert user.window.player.index == 1
    assert user.scene.trace.matrix("A_norm").has_hidden


def test_a_lesson_opens_with_no_prompt(user):
    user.click(user.canvas, user.edge(2, 4))
    user.press("Ctrl+Shift+R")
    user.canvas.setFocus()
    user.press("F5")
    assert user.window.presenter.prompt.isHidden()


def test_cutting_an_edge_keeps_the_sum_on_its_node(user):
    user.go_to("Layer 1 · Aggregate")
    user.press("F5")
    user.click(user.canvas, user.edge(2, 4))
    assert user.window.presenter.prompt.text() == "Delete cuts this edge"
    user.press("Del")
    assert (user.scene.cell.row, len(user.scene.explanation.terms)) == (4, 2)
    assert user.window.presenter.prompt.text().startswith("Edited")
    user.press("B")
    place = user.window.presenter.prompt.geometry().center()
    assert user.window.grab().toImage().pixelColor(place).name() == "#000000"
    user.press("B")
    with user.answering("Discard them"):
        user.press("Esc")
    assert user.window.presenter.prompt.isHidden()


def test_an_answer_stays_told_on_the_way_back_and_on_the_slides(user):
    user.go_to("Normalise")
    user.press("F3", "Ctrl+Shift+R", "PgDown", "Ctrl+Shift+R", "PgDown", "Ctrl+Shift+R")
    slides = of_lesson(user.project)
    assert [shot.scene.trace.matrix("A_norm").has_hidden for shot in slides] == [True, False, False]
    user.press("F5", "PgDown", "PgDown", "PgDown", "PgUp")
    assert (user.window.player.index, user.scene.trace.matrix("A_norm").has_hidden) == (1, False)
