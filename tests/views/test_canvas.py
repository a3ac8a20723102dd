from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from driver import SHIFT
from gcn_viewer.core.graphs import generators
from gcn_viewer.formats.examples import EXAMPLES
from gcn_viewer.views.canvas.annotations import annotate
from gcn_viewer.views.canvas.crowd import _lines
from gcn_viewer.views.canvas.geometry import as_point, chevrons


def annotations(user):
    return annotate(user.canvas.geometry_now, user.scene)


def texts(user):
    return sorted(pill.text for pill in annotations(user).pills)


def test_drawing_has_no_surprises(beginner):
    user, canvas = beginner, beginner.canvas
    assert "Click anywhere" in canvas.invitation
    user.click(canvas, (100, 100))
    user.click(canvas, (102, 101))
    assert (len(user.project.nodes), user.scene.selected_nodes.tolist()) == (1, [0])
    user.drag(canvas, (100, 100), (250, 120))
    assert user.matrix("A") == [[0, 1], [1, 0]]
    assert (user.node(0), user.node(1)) == (QPointF(100, 100), QPointF(250, 120))
    user.drag(canvas, user.node(1), user.node(0))
    assert len(user.project.edges) == 1
    user.press("Ctrl+Z")
    assert (len(user.project.nodes), user.window.document.history.redo_name) == (
        1,
        "Add node and edge",
    )


def test_a_drag_is_one_edit_and_escape_cancels_it(user):
    before, start = user.project, user.node(3)
    user.drag(user.canvas, start, start + QPointF(60, 10), midway=lambda: user.press("Esc"))
    assert user.project is before
    assert user.scene.selection.highlighted
    user.drag(user.canvas, start, start + QPointF(60, 10))
    assert (user.node(3) - start).toTuple() == pytest.approx((60, 10))
    user.press("Ctrl+Z")
    assert (user.project, user.window.document.history.undo_name) == (before, None)
    user.press("Esc")
    assert not user.scene.marked
    assert user.scene.cell


def test_a_box_selects_and_delete_removes(user):
    user.drag(user.canvas, (3, 3), user.node(1) + QPointF(30, 30))
    user.click(user.canvas, user.node(5), SHIFT)
    assert user.scene.selected_nodes.tolist() == [0, 1, 5]
    user.press("Del")
    assert user.matrix("A") == [[0, 1, 1], [1, 0, 0], [1, 0, 0]]


def test_erasing(user):
    user.push("erase")
    user.click(user.canvas, user.edge(0, 1))
    user.click(user.canvas, user.node(5))
    user.click(user.canvas, (3, 3))
    assert user.window.status.counts.text().startswith("5 nodes · 4 edges")


def test_renaming_a_node(user):
    user.double_click(user.canvas, user.node(2))
    user.type("3\n")
    assert "taken" in user.canvas.editor.reason
    user.press("Ctrl+A")
    user.type("<b>東京\n")
    assert user.project.nodes.labels[2] == "<b>東京"
    assert "<b>東京" in texts(user)


def test_setting_a_weight_and_the_direction(user):
    user.double_click(user.canvas, user.edge(4, 5))
    user.type("1/4\n")
    assert (user.matrix("A")[4][5], user.matrix("A")[5][4]) == (0.25, 0.25)
    user.press("Ctrl+D")
    assert (user.matrix("A")[4][5], user.matrix("A")[5][4]) == (0.25, 0)
    assert "0.25" in texts(user)


def test_zoom_pan_and_fit_change_only_the_view(user):
    project, start, span = user.project, user.node(0), user.node(5) - user.node(0)
    user.push("zoom-in")
    assert (user.node(5) - user.node(0)).x() == pytest.approx(1.3 * span.x())
    user.push("pan")
    zoomed = user.node(0)
    user.drag(user.canvas, (200, 20), (240, 50))
    assert (user.node(0) - zoomed).toTuple() == pytest.approx((40, 30))
    user.push("fit")
    assert (user.node(0), user.project) == (start, project)


def test_layouts(user):
    user.choose("Graph", "Layout", "Circle")
    points = user.canvas.geometry_now.points
    assert np.ptp(np.abs(points - points.mean())) < 1e-6
    user.choose("Graph", "Layout", "Grid")
    assert len(set(user.canvas.geometry_now.points.imag)) == 2


def test_the_picture_follows_the_step(start):
    user = start("three-node-path")
    user.press("Esc")
    assert (user.canvas.geometry_now.loops, texts(user)) == ({}, [])
    user.press("PgDown")
    assert list(user.canvas.geometry_now.loops) == [0, 1, 2]
    user.press("PgDown")
    assert texts(user) == ["degree 2", "degree 2", "degree 3"]
    user.press("PgDown")
    assert texts(user) == ["0.333", "0.408", "0.408", "0.500", "0.500"]
    for name in ("X", "Z1", "H1"):
        user.press("PgDown")
        assert [strip.matrix.name for strip in annotations(user).strips] == [name] * 3


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize("directed", [False, True])
def test_labels_cover_neither_each_other_nor_arrowheads(start, example, size, directed):
    user = start(example, size)
    workspace = user.window.workspace
    if directed:
        user.press("Ctrl+D")
    for step, node in np.ndindex(len(workspace.steps), len(user.project.nodes)):
        workspace.go_to(
            workspace.steps[step].key, workspace.selection.with_nodes(user.project, [node])
        )
        geometry, made = user.canvas.geometry_now, annotations(user)
        rects = [label.rect for label in (*made.pills, *made.strips)]
        heads = [*geometry.segments(geometry.lines)[1]] if directed else []
        for row, column in user.scene.links if user.scene.messages_flow else ():
            if row != column:
                heads += chevrons(*geometry.segment(row, column)[::-1], geometry.arrow_size)
        assert made.dropped == 0, (step, node)
        assert not any(first.intersects(second) for first, second in combinations(rects, 2))
        assert all(QRectF(user.canvas.rect()).contains(rect) for rect in rects)
        assert not any(rect.contains(as_point(head)) for rect in rects for head in heads)


def test_two_thousand_nodes_can_be_opened_stepped_and_dragged(start):
    user = start(generators.random(2000, 4000, seed=1))
    user.press(*["PgDown"] * 7)
    assert user.stage.stage_layout.arrangement.zoomable
    before = user.project.positions
    user.drag(user.canvas, user.node(7), (15, 15))
    assert (user.project.positions != before).any(axis=1).sum() == 1


def test_a_level_edge_beside_the_picture_leaves_no_mark():
    starts, ends = np.array([1 - 3j, 1 + 4.5j]), np.array([7 - 3j, 7 + 4.5j])
    cover = _lines(starts, ends, (8, 8)).reshape(8, 8)
    assert np.flatnonzero(cover.any(axis=1)).tolist() == [4]
