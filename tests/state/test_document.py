from dataclasses import replace

import numpy as np
from hypothesis import given
from PySide6.QtCore import QObject

import gcn_viewer as gv
from gcn_viewer.core.model.difference import bytes_held, difference
from gcn_viewer.core.model.table import Table
from gcn_viewer.state.document import Document
from gcn_viewer.state.history import History
from strategies import contents, histories


def with_feature(project, value):
    return replace(project, features=project.features.with_block(0, 0, Table(np.array([[value]]))))


@given(histories())
def test_any_edits_and_as_many_undos_restore_the_project(history):
    owner = QObject()
    document, seen = Document(history[0], owner), [contents(history[0])]
    for project in history[1:]:
        document.edit("Edit", project)
        if contents(project) != seen[-1]:
            seen.append(contents(project))
    for expected in seen[-2::-1]:
        document.undo()
        assert contents(document.project) == expected
    assert (document.history.undo_name, document.modified) == (None, False)
    for expected in seen[1:]:
        document.redo()
        assert contents(document.project) == expected


def test_an_undo_step_holds_the_change_and_not_the_matrix():
    project = gv.Project.from_arrays(np.zeros((500, 500)), np.ones((500, 50)), [])
    assert bytes_held(difference(project, with_feature(project, 2.0))) < 2000


def test_modified_follows_the_saved_state(tmp_path):
    owner = QObject()
    document = Document(gv.load("example:six-node"), owner)
    document.edit("First", with_feature(document.project, 5.0))
    document.save(tmp_path / "saved.gcnv")
    assert not document.modified
    document.undo()
    assert document.modified
    document.edit("Other", with_feature(document.project, 6.0))
    assert (document.modified, document.history.redo_name) == (True, None)


def test_a_full_history_drops_its_oldest_edits_and_says_so():
    owner, notices = QObject(), []
    document = Document(gv.load("example:six-node"), owner)
    document.history = History(cap=1)
    document.noticed.connect(notices.append)
    for value in (5.0, 6.0):
        document.edit("Edit", with_feature(document.project, value))
    document.undo()
    assert (document.project.features.text(0, 0), document.history.undo_name) == ("5", None)
    assert document.modified
    assert notices == ["To save memory, the oldest edit can no longer be undone."]
