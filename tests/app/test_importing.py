import time

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QListWidget

import gcn_viewer as gv
from driver import LEFT, PLAIN, settle
from gcn_viewer.app.dialogs.waiting import wait_for
from gcn_viewer.core.messages import Message
from gcn_viewer.core.progress import Cancelled, report_progress
from gcn_viewer.views.inputs.panel import ADJACENCY, FEATURES, LAYERS
from seen import features, graph
from worked_examples import (
    SIX_NODE_EDGES,
    SIX_NODE_OUTPUT,
    SIX_NODE_X,
    THREE_NODE_PATH,
    assert_published,
)

GRAPHML = (
    '<graphml><graph edgedefault="directed"><node id="a"/><node id="b"/><edge source="a" '
    'target="b"/></graph></graphml>'
)


def julia(rows):
    return "[" + "; ".join(" ".join(map(str, row)) for row in rows) + "]"


def numpy(rows):
    return f"np.array({rows})"


def latex(rows):
    return (
        "\\begin{pmatrix}"
        + " \\\\ ".join(" & ".join(map(str, row)) for row in rows)
        + "\\end{pmatrix}"
    )


def pick(dialog, address, text):
    combo = dialog.findChild(QComboBox, address)
    combo.showPopup()
    combo.view().setCurrentIndex(combo.model().index(combo.findText(text), 0))
    QTest.keyClick(combo.view(), Qt.Key.Key_Return)


def said_by(dialog):
    return "\n".join(label.text() for label in dialog.findChildren(QLabel))


def drop(user, widget, *paths):
    content, window = QMimeData(), user.window
    content.setUrls([QUrl.fromLocalFile(path) for path in paths])
    point, copy = widget.mapTo(window, widget.rect().center()), Qt.DropAction.CopyAction
    QApplication.sendEvent(
        window.windowHandle(), QDragEnterEvent(QPointF(point), copy, content, LEFT, PLAIN)
    )
    QApplication.sendEvent(
        window.windowHandle(), QDropEvent(QPointF(point), copy, content, LEFT, PLAIN)
    )
    settle()


@pytest.mark.parametrize("written", [julia, numpy, latex])
def test_three_node_path_by_pasting_alone(user, written):
    # In code, three rows of three may also be weighted edges, which the preview says.
    with user.answering(*["Open"] * (written is not latex)):
        user.paste(written(THREE_NODE_PATH["A"]))
    user.press("Ctrl+1")
    with user.answering("Resize to 3 × 2"):
        user.paste(written(THREE_NODE_PATH["X"]))
    user.press("Ctrl+2")
    with user.answering("Resize to 2 × 3"):
        user.paste(written(THREE_NODE_PATH["W1"]))
    user.choose("Model", "Activation", "ReLU")
    user.press("Ctrl+L", "Ctrl+A")
    with user.answering("Resize to 3 × 2"):
        user.paste(written(THREE_NODE_PATH["W2"]))
    assert_published(user.matrix("output"), THREE_NODE_PATH["H2"])


@pytest.mark.parametrize("written", [julia, numpy, latex])
def test_six_node_by_pasting_alone(beginner, written):
    user, A = beginner, np.zeros((6, 6), dtype=int)
    A[*np.transpose(SIX_NODE_EDGES)] = 1
    for tab, rows in ((ADJACENCY, (A + A.T).tolist()), (FEATURES, SIX_NODE_X)):
        user.press(f"Ctrl+{tab + 1}")
        with user.answering("Resize to {} × {}".format(*np.shape(rows))):
            user.paste(written(rows))
    user.press("Ctrl+2")
    user.paste(written([[1, 1]] * 3))
    assert_published(user.matrix("output"), SIX_NODE_OUTPUT["symmetric"])


def test_a_file_that_leaves_nothing_open_just_opens(user, tmp_path):
    (path := tmp_path / "pair.graphml").write_text(GRAPHML)
    with user.answering(path):
        user.press("Ctrl+O")
    assert graph(user.project) == (["a", "b"], [[0, 1], [0, 0]], True)
    assert "No features were given" in user.window.status.notice.text()
    assert (user.window.document.path, user.window.document.name) == (None, "pair")


def test_every_assumption_can_be_changed_in_the_preview(user, tmp_path):
    (path := tmp_path / "g.csv").write_bytes("東京,大阪,2\n".encode("cp932"))

    def review(dialog):
        assert "東京 – 大阪 (2)" in said_by(dialog)
        pick(dialog, "graph:encoding", "UTF-8")
        assert "line 1: This is not UTF-8" in said_by(dialog)
        pick(dialog, "graph:encoding", "Shift-JIS")
        pick(dialog, "graph:weight_column", "none")
        pick(dialog, "graph:directed", "directed")
        dialog.accept()

    with user.answering(review):
        drop(user, user.canvas, path)
    assert graph(user.project) == (["東京", "大阪"], [[0, 1], [0, 0]], True)


def test_two_readings_are_asked_about_and_cancelling_changes_nothing(user):
    before = user.project

    def choose_edges(dialog):
        assert dialog.outcome.project is None
        pick(dialog, "graph:read_as", "an edge list")
        dialog.accept()

    with user.answering("Cancel", choose_edges):
        user.paste("0,1,2\n1,2,3\n2,3,4")
        assert user.project is before
        user.press("Ctrl+V")
    assert (len(user.project.nodes), user.project.layers) == (4, before.layers)
    user.press("Ctrl+Z")
    assert user.project == before


def test_attributes_are_ticked_to_become_features(user, tmp_path):
    text = "graph [ directed 0 node [ id 1 age 5 height 7 ] node [ id 2 age 6 height 8 ] ]"
    (path := tmp_path / "g.gml").write_text(text)

    def untick_age(dialog):
        names = dialog.findChild(QListWidget)
        names.setCurrentRow(0)
        QTest.keyClick(names, Qt.Key.Key_Space)
        dialog.accept()

    with user.answering(untick_age):
        drop(user, user.stage, path)
    assert features(user.project) == [[7], [8]]


def test_files_dropped_together_find_their_roles(user, tmp_path):
    texts = {
        "W10.csv": "3",
        "edges.csv": "from,to,type\na,b,Directed",
        "nodes.csv": "b,2\na,1",
        "W2.csv": "5",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    drop(user, user.canvas, *(tmp_path / name for name in texts))
    assert [user.matrix(name) for name in ("X", "W1", "W2")] == [[[1], [2]], [[5]], [[3]]]


def test_labelled_features_are_pasted_by_label(start):
    user = start("three-node-path")
    user.press("Ctrl+1")
    user.paste("node\tage\tsize\n2\t5\t6\n0\t1\t2\n1\t3\t4\n")
    assert (user.matrix("X"), user.project.feature_labels) == (
        [[1, 2], [3, 4], [5, 6]],
        ("age", "size"),
    )


def test_weights_that_fit_only_transposed_are_offered_so_first(start, tmp_path):
    user = start("three-node-path")
    (path := tmp_path / "lin.csv").write_text("1,2\n3,4\n5,6\n")
    user.open_tab(LAYERS)
    with user.answering(path, "Open") as said:
        user.push("import-weights")
    assert "fits transposed" in said[1]
    assert (user.matrix("W1"), user.matrix("W2")) == ([[1, 3, 5], [2, 4, 6]], THREE_NODE_PATH["W2"])


def test_long_work_shows_its_progress_and_can_be_cancelled(user):
    def endless():
        while True:
            report_progress(Message("Counting"), 1, 2)
            time.sleep(0.005)

    with user.answering("Cancel"), pytest.raises(Cancelled):
        wait_for(user.window, endless)


@pytest.mark.parametrize(
    ("command", "name"), [("All matrices: Excel", "m.xlsx"), ("The graph: GraphML", "g.graphml")]
)
def test_other_kinds_of_export(user, tmp_path, command, name):
    with user.answering(tmp_path / name):
        user.choose("File", "Export", command)
    assert graph(gv.load(tmp_path / name)) == graph(user.project)
