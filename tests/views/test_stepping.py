import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QApplication, QToolButton

from gcn_viewer.core.graphs import generators
from gcn_viewer.core.maths.expression import Role
from gcn_viewer.formats.examples import EXAMPLES
from gcn_viewer.views.inputs.panel import EDGES


def chosen(user):
    cell = user.scene.cell
    return cell.matrix.name, cell.row, cell.column


def title(user):
    return str(user.scene.step.heading.title)


def factor(user, name):
    return next(
        rect for rect, cell in user.window.worked_sum.placed.factors if cell.matrix.name == name
    )


def test_a_cell_is_chosen_from_the_start_and_at_every_step(user):
    seen = []
    for _ in range(8):
        seen.append(chosen(user))
        user.push("next")
    assert [name for name, *_ in seen] == [
        "A",
        "A_tilde",
        "D_tilde",
        "A_norm",
        "M1",
        "Z1",
        "H1",
        "output",
    ]
    assert {row for _, row, _ in seen} == {4}


def test_page_keys_step_wherever_the_focus_is(user):
    for _ in range(5):
        user.press("F6", "PgDown")
    user.press("Ctrl+1")
    user.type("5")
    user.press("PgUp")
    assert title(user) == "Layer 1 · Aggregate"
    assert user.window.document.modified


def test_play_walks_to_the_end_and_stops(user, qtbot):
    user.push("play")
    user.window.playback.timer.setInterval(1)
    qtbot.waitUntil(lambda: not user.window.playback.playing)
    assert title(user) == "Output"


def test_hover_previews_and_a_click_pins(user):
    user.go_to("Layer 1 · Aggregate")
    user.hover(user.canvas, user.node(3))
    assert chosen(user) == ("M1", 3, 1)
    assert user.scene.node_roles == {2: Role.NEIGHBOUR, 3: Role.SELF}
    user.hover(user.window.toolbar, (5, 5))
    assert chosen(user) == ("M1", 4, 1)
    user.click(user.stage, user.stage_cell("M1", 0, 2))
    user.hover(user.window.toolbar, (5, 5))
    assert chosen(user) == ("M1", 0, 2)
    assert user.scene.selected_nodes.tolist() == [0]
    assert user.inputs.features.currentIndex().row() == 0


def test_an_edge_is_a_cell(user):
    user.go_to("Normalise")
    user.click(user.canvas, user.edge(2, 3))
    assert chosen(user) == ("A_norm", 2, 3)
    user.click(user.stage, user.stage_cell("A_norm", 5, 4))
    assert user.open_tab(EDGES).currentIndex().row() == 5


def test_a_factor_leads_to_its_cell_and_back_returns(user):
    user.go_to("Layer 1 · Aggregate")
    user.click(user.window.worked_sum, factor(user, "A_norm").center())
    assert (title(user), chosen(user)) == ("Normalise", ("A_norm", 4, 2))
    user.click(user.window.worked_sum, factor(user, "D_inv_sqrt").center())
    assert (title(user), chosen(user)) == ("Degree", ("D_inv_sqrt", 4, 4))
    user.push("back")
    user.press("Alt+Left")
    assert (title(user), chosen(user)) == ("Layer 1 · Aggregate", ("M1", 4, 1))


def test_copy_as_latex(user):
    user.go_to("Layer 1 · Aggregate")
    user.push("copy-latex")
    assert r"&= 0.258 + 0 + 0.408 \\" in QApplication.clipboard().text()


def test_hovering_gives_the_full_value_and_the_meaning_of_a_symbol(user):
    user.go_to("Normalise")
    assert user.stage.tip_at(user.stage_cell("A_norm", 0, 0)) == "A_norm[0, 0] = 0.3333333333333333"
    symbol = user.stage.stage_layout.formula_origin + QPointF(6, -6)
    assert "normalised adjacency" in user.stage.tip_at(symbol)


def test_an_edit_keeps_the_step_and_marks_what_it_changed(user, qtbot):
    user.go_to("Layer 1 · Aggregate")
    user.double_click(user.stage, user.stage_cell("X", 5, 2))
    user.type("2\n")
    M1 = user.scene.trace.matrix("M1")
    marked = user.scene.changed_cells(M1, range(6), range(3))
    assert (title(user), marked) == ("Layer 1 · Aggregate", [(4, 2), (5, 2)])
    assert user.inputs.features.marks.changed == {(5, 2)}
    qtbot.waitUntil(lambda: not user.scene.changed_cells(M1, range(6), range(3)))


def test_rows_that_only_move_up_are_not_marked(user):
    user.click(user.canvas, user.node(3))
    user.press("Del")
    D = user.scene.trace.matrix("D_tilde")
    assert user.scene.changed_cells(D, range(5), range(5)) == [(2, 2)]


def test_a_problem_stops_at_its_step_and_leads_to_its_cause(user):
    user.go_to("Output")
    user.double_click(user.canvas, user.edge(2, 3))
    user.type("-2\n")
    assert title(user) == "Degree"
    assert "Node 3 has degree −1" in str(user.scene.step.sentence)
    assert [matrix.name for matrix in user.scene.step.matrices] == ["A_tilde", "D_tilde"]
    assert not user.window.controls.actions["export-all"].isEnabled()
    user.press("Ctrl+Z")
    assert title(user) == "Output"
    user.press("Ctrl+Y", "PgUp")
    user.click(user.window.status.problem)
    assert (title(user), user.scene.selected_nodes.tolist()) == ("Degree", [3])


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_examples_fit_with_all_their_digits(start, example, size):
    user = start(example, size)
    assert user.window.size().toTuple() == size
    for _ in user.scene.trace.steps:
        for grid in user.stage.stage_layout.arrangement.grids:
            assert grid.shows_digits
            assert grid.text_size >= 12
            assert QRectF(user.stage.rect()).contains(grid.rect)
        user.press("PgDown")
    for tab in range(4):
        table = user.open_tab(tab)
        assert (table.verticalScrollBar().maximum(), table.horizontalScrollBar().maximum()) == (
            0,
            0,
        )


def test_a_large_matrix_zooms_from_a_heat_map_to_digits(start):
    user = start(generators.karate_club())
    user.go_to("Layer 1 · Aggregate")
    user.click(user.stage, user.stage_cell("M1", 33, 0))
    assert not any(grid.shows_digits for grid in user.stage.stage_layout.arrangement.grids)
    user.press(*["Ctrl+="] * 5)
    grids = user.stage.stage_layout.arrangement.grids
    assert all(grid.shows_digits and 33 in grid.rows.visible for grid in grids)


def test_a_long_sum_totals_its_small_terms_until_asked_for_them(start):
    user = start(generators.star(20))
    user.go_to("Layer 1 · Aggregate")
    user.click(user.canvas, user.node(0))
    view = user.window.worked_sum
    rect, total = view.placed.layout.captions[-1]
    assert total.stands_for > 10
    user.click(view, view.placed.transform.mapRect(rect).center())
    assert len(view.placed.layout.captions) == 20


def test_the_rail_scrolls_to_the_current_step(user):
    user.press(*["Ctrl+L"] * 6)
    user.choose("Step", "Go to", "Output")
    buttons = user.window.rail.findChildren(QToolButton)
    (current,) = (button for button in buttons if button.isChecked())
    assert (current.text(), current.visibleRegion().isEmpty()) == ("Output", False)
    assert user.window.width() == 1280
