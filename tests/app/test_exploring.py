"""Large graphs in the window: find, focus, colours, order, and work in the background."""

import networkx as nx
import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import gcn_viewer as gv
from gcn_viewer.core.graphs import generators
from gcn_viewer.core.graphs.layouts import grid, laid_out
from gcn_viewer.views.canvas.colours import colours_of
from gcn_viewer.views.kit.theme import LIGHT


def random_project(nodes, width=4, layers=1):
    chance = np.random.default_rng(0)
    weights = [chance.normal(size=(width, width)) / width] * layers
    graph = nx.gnm_random_graph(nodes, 2 * nodes, seed=3)
    return graph, gv.Project.from_arrays(graph, chance.normal(size=(nodes, width)), weights)


@pytest.fixture
def crowd(start):
    graph, project = random_project(3_000)
    return start(laid_out(project, grid)), graph


def find(user, label):
    with user.answering(lambda _: user.type(f"{label}\n")):
        user.press("Ctrl+F")


def rows_on_stage(user):
    return user.stage.stage_layout.arrangement.grids[-1].rows.indices.tolist()


def test_find_selects_a_node_and_zooms_to_it(crowd):
    user, _ = crowd
    assert not user.canvas.geometry_now.is_detailed
    find(user, "123")
    assert user.scene.selected_nodes.tolist() == [123]
    assert user.canvas.geometry_now.is_detailed
    assert user.canvas.geometry_now.node_at(QPointF(user.canvas.rect().center())) == 123


def test_focus_cuts_the_graph_and_the_matrices_down_but_not_the_values(crowd):
    user, graph = crowd
    find(user, "7")
    user.choose("View", "Reach of the focus", "1 hop")
    user.press("Ctrl+J")
    user.go_to("Normalise")
    near = sorted([7, *graph[7]])
    assert sorted(rows_on_stage(user)) == user.canvas.geometry_now.visible_nodes.tolist() == near
    other = next(iter(graph[7]))
    user.click(user.stage, user.stage_cell("A_norm", 7, other))
    assert user.scene.cell.value == pytest.approx(
        ((graph.degree[7] + 1) * (graph.degree[other] + 1)) ** -0.5
    )
    user.click(user.canvas, user.edge(7, other))
    user.press("Del")
    assert user.window.document.trace["A"][7, other] == 0
    assert sorted(rows_on_stage(user)) == near


def test_moving_a_node_in_focus_leaves_the_project_alone(crowd):
    user, _ = crowd
    find(user, "7")
    user.press("Ctrl+J")
    user.drag(user.canvas, user.node(7), goal := user.node(7) + QPointF(30, 0))
    assert (user.node(7) - goal).manhattanLength() < 2
    assert not user.window.document.modified


def test_matrices_are_ordered_by_degree_and_their_cells_stay_true(user):
    user.choose("View", "Order matrices by", "Degree")
    assert rows_on_stage(user) == [2, 0, 1, 4, 3, 5]
    user.click(user.stage, user.stage.stage_layout.arrangement.grids[0].place_rect(0, 3).center())
    assert (user.scene.cell.row, user.scene.cell.column, user.scene.cell.value) == (2, 4, 1)
    user.press("Down")
    assert user.scene.cell.row == 0


def test_nodes_are_coloured_as_chosen(start):
    user = start(club := generators.karate_club())

    def inks():
        return colours_of(user.scene, as_dots=False).inks(np.arange(34), LIGHT, vivid=True)

    assert ((inks() == inks()[0]) == (club.nodes.classes == 0)).all()
    user.choose("View", "Colour nodes by", "Degree")
    assert inks()[14] == inks()[15] != inks()[33]
    user.choose("View", "Colour nodes by", "Prediction")
    predicted = user.scene.trace.output.argmax(axis=1)
    assert ((inks() == inks()[0]) == (predicted == predicted[0])).all()
    user.click(user.stage, user.stage_cell("X", 3, 1))
    user.choose("View", "Colour nodes by", "The chosen column")
    assert colours_of(user.scene, as_dots=True).title == "X[:, x1]"


def test_a_letter_in_an_open_menu_is_no_tool_key(user):
    user.press("Alt+V")
    for key in (Qt.Key.Key_M, Qt.Key.Key_D):
        QTest.keyClick(QApplication.activePopupWidget().windowHandle(), key)
        QTest.qWait(20)
    assert user.window.workspace.viewpoint.order == "degree"


def test_layout_runs_in_the_background_and_is_no_edit(start, qtbot):
    user = start(random_project(3_000)[1])
    first = user.project.positions
    user.press("PgDown")
    qtbot.waitUntil(lambda: user.project.positions is not first, timeout=20_000)
    assert not user.window.document.modified
    done = user.project.positions
    user.choose("Graph", "Layout", "Spring")
    qtbot.waitUntil(user.window.status.bar.isVisible)
    user.push("stop-layout")
    assert not user.window.arranger.is_busy
    assert user.project.positions is done


def test_a_late_result_is_marked_and_export_waits_for_it(start, qtbot, tmp_path):
    user = start(laid_out(random_project(20_000, 32, 16)[1], grid))
    document = user.window.document
    qtbot.waitUntil(lambda: not document.trace.is_pending, timeout=20_000)
    user.window.workspace.go_to((None, "output"))
    user.press("Ctrl+1")
    marked = []
    document.edited.connect(lambda: marked.append(user.window.status.counts.text()))
    user.type("1e9\n")
    assert marked[0].endswith("Updating…")
    with user.answering(path := tmp_path / "late.npz"):
        user.window.workspace.go_to((None, "output"))
        user.press("Ctrl+Shift+E")
    with np.load(path) as saved:
        assert (saved["output"] == gv.forward(user.project).output).all()


def test_keys_typed_during_a_slow_edit_reach_the_next_cell(start):
    user = start(laid_out(random_project(20_000, 32, 4)[1], grid))
    user.click_cell(user.open_tab(0), row := user.inputs.table.currentIndex().row(), 0)
    user.type("1\t2\t3\n")
    assert user.project.features.values[row, :3].tolist() == [1, 2, 3]


def test_places_that_only_stand_in_are_not_saved(start, tmp_path):
    user = start(random_project(3_000)[1])
    user.window.arranger.cancel()
    user.window.document.save(tmp_path / "early.gcnv")
    assert gv.load(tmp_path / "early.gcnv").positions is None
