import sys

import pandas as pd
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox, QSpinBox

import gcn_viewer as gv
from driver import settle
from gcn_viewer.app.mishaps import MishapReporter
from worked_examples import SIX_NODE_OUTPUT, assert_published


@pytest.fixture
def edited(user):
    user.click_cell(user.inputs.features, 0, 0)
    user.type("1/3\n")
    assert user.window.isWindowModified()
    return user


@pytest.mark.parametrize("keys", ["Ctrl+N", "Ctrl+Q"])
def test_cancelling_keeps_unsaved_work(edited, keys):
    with edited.answering("Cancel") as said:
        edited.press(keys)
    assert "Save the changes" in said[0]
    assert edited.window.isVisible()
    assert edited.project.features.text(0, 0) == "1/3"


def test_saving_on_the_way_to_a_new_graph_and_reopening(edited, tmp_path):
    with edited.answering("Save", tmp_path / "work"):
        edited.press("Ctrl+N")
    assert len(edited.project.nodes) == 0
    edited.choose("File", "Open recent", str(tmp_path / "work.gcnv"))
    assert edited.project.features.text(0, 0) == "1/3"
    assert not edited.window.isWindowModified()


def test_open_asks_about_unsaved_changes(edited, tmp_path):
    gv.save(gv.load("example:three-node-path"), path := tmp_path / "other.gcnv")
    with edited.answering(path, "Don't save"):
        edited.press("Ctrl+O")
    assert len(edited.project.nodes) == 3


def test_an_entry_still_in_its_editor_is_saved(user, tmp_path):
    user.click_cell(user.inputs.features, 0, 0)
    user.type("42")
    with user.answering(tmp_path / "work.gcnv"):
        user.press("Ctrl+S")
    assert gv.load(tmp_path / "work.gcnv").features.text(0, 0) == "42"


def test_a_failed_save_stops_the_quit(edited, tmp_path):
    edited.window.document.path = tmp_path / "gone" / "work.gcnv"
    with edited.answering("Save", "OK") as said:
        edited.press("Ctrl+Q")
    assert "not saved" in said[1]
    assert edited.window.isVisible()


def test_a_file_that_another_window_has_saved_is_not_replaced_unasked(edited, start, tmp_path):
    with edited.answering(path := tmp_path / "work.gcnv"):
        edited.press("Ctrl+S")
    other = start()
    with other.answering(path):
        other.press("Ctrl+O")
    other.press("Ctrl+L", "Ctrl+S")
    with edited.answering("Cancel", "Save as…", tmp_path / "mine.gcnv") as said:
        edited.press("Ctrl+S", "Ctrl+S")
    assert "has changed on disk" in said[0]
    assert [len(gv.load(each).layers) for each in (path, tmp_path / "mine.gcnv")] == [2, 1]
    gv.save(edited.project, path)
    with other.answering("Replace it"):
        other.press("Ctrl+S", "Ctrl+S")
    assert len(gv.load(path).layers) == 2


def test_a_damaged_file_leaves_the_open_project_as_it_was(edited, tmp_path):
    (path := tmp_path / "broken.gcnv").write_bytes(b"PK\x03\x04 half")
    before = edited.project
    with edited.answering(path, "OK") as said:
        edited.press("Ctrl+O")
    assert "broken.gcnv is damaged" in said[1]
    assert edited.project is before


def test_a_new_graph_takes_its_size_and_explains_a_refusal(user):
    def answer(dialog):
        nodes, edges, _ = dialog.findChildren(QSpinBox)
        nodes.setValue(4)
        dialog.accept()
        assert any("room for 6 edges" in label.text() for label in dialog.findChildren(QLabel))
        edges.setValue(5)
        dialog.accept()

    with user.answering(answer):
        user.choose("File", "New graph", "Random")
    assert user.window.status.counts.text() == "4 nodes · 5 edges · undirected · no problems"


def test_unsaved_work_is_offered_after_a_crash_and_only_then(edited, start, qtbot, tmp_path):
    qtbot.waitUntil(lambda: any(tmp_path.glob("recovery/*/unsaved.gcnv")))
    second = start("three-node-path")
    assert list(second.window.recovery.leftovers()) == []

    edited.window.recovery._lock.unlock()  # All that the death of a process does.
    with second.answering("Decide later", "Restore"):
        second.window.files.offer_recovery()
        second.window.files.offer_recovery()
    assert second.project.features.text(0, 0) == "1/3"
    assert second.window.isWindowModified()
    assert any(tmp_path.glob("recovery/*/unsaved.gcnv"))

    with second.answering(tmp_path / "rescued.gcnv"):
        second.press("Ctrl+S")
    assert not any(tmp_path.glob("recovery/*/unsaved.gcnv"))


def test_the_layout_and_the_settings_are_remembered(user, start):
    splitter = user.window.splitters["left"]
    before = splitter.sizes()
    handle = splitter.handle(1)
    user.drag(handle, (50, 4), (50, -60))
    user.choose("View", "Theme", "Dark")
    user.choose("View", "Numbers", "2")
    user.press("Ctrl+Q")
    again = start().window
    assert again.splitters["left"].sizes() == splitter.sizes() != before
    assert (again.appearance.theme.panel, again.workspace.style.decimals) == ("#1c212b", 2)


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_reported_and_the_window_stays(edited, qtbot, capsys):
    hook, reporter = sys.excepthook, MishapReporter(edited.window)
    QTimer.singleShot(0, lambda: 1 / 0)
    qtbot.waitUntil(lambda: edited.window.findChild(QMessageBox) is not None)
    reporter.retire()
    settle()
    assert "ZeroDivisionError" in edited.window.findChild(QMessageBox).text()
    assert "Traceback" in capsys.readouterr().err
    assert edited.window.isVisible()
    assert sys.excepthook is hook


def test_exporting_one_matrix(user, tmp_path):
    with user.answering(tmp_path / "result"):
        user.choose("File", "Export", "One matrix", "output")
    assert_published(
        pd.read_csv(tmp_path / "result.csv", index_col=0), SIX_NODE_OUTPUT["symmetric"]
    )


def test_exporting_asks_before_replacing_another_file(user, tmp_path):
    (path := tmp_path / "A.csv").write_text("mine")
    user.choose("File", "Export", "With row and column labels")
    with user.answering(tmp_path, "Cancel") as said:
        user.press("Ctrl+E")
    assert "A.csv would be replaced" in said[1]
    assert path.read_text() == "mine"
    with user.answering(tmp_path, "Export anyway"):
        user.press("Ctrl+E")
    assert path.read_text().startswith("0.0,1.0,1.0,0.0")


def test_any_matrix_copies_for_a_spreadsheet(user):
    user.go_to("Normalise")
    user.press("Ctrl+Shift+C")
    assert (
        QApplication.clipboard().text().splitlines()[5] == f"0.0\t0.0\t0.0\t0.0\t{1 / 6**0.5}\t0.5"
    )
    user.click(user.stage, user.stage_cell("A_tilde", 0, 0))
    user.press("Ctrl+Shift+B")
    assert (
        QApplication.clipboard().text().startswith("node\t0\t1\t2\t3\t4\t5\n0\t1.0\t1.0\t1.0\t0.0")
    )
