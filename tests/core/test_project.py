import pickle
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense

A = np.array([[0.0, 1], [1, 0]])
X = np.array([[1.0, 2, 3], [4, 5, 6]])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((A, X, [np.ones((2, 4))]), "layer 1, W1 is 2 × 4 but its input X is 2 × 3"),
        (
            (A, X, [np.ones((3, 4)), np.ones((5, 1))]),
            "layer 2, W2 is 5 × 1 but its input H1 is 2 × 4",
        ),
        (
            (A, X, [np.ones((3, 4))], "relu", "paper", [[1, 2]]),
            "layer 1, b1 is 1 × 2 but W1 is 3 × 4",
        ),
        ((A, X[:1], []), "X is 1 × 3, but A is 2 × 2"),
        ((X, X, []), "square, but it is 2 × 3"),
        ((A, X[0], []), r"shape is \(3,\)"),
        ((A, [[1, np.nan], [1, 2]], []), r"X\[0, 1\] is not a finite"),
        ((A, [[1], [1, 2]], []), "differ in length"),
        ((A, X * 1j, []), "real numbers"),
        ((A, np.ma.masked_equal(X, 2), []), "masked"),
        ((A, X, np.eye(3)), r"pass \[W\]"),
        ((A, X, [np.ones((3, 1))], "gelu"), "no activation “gelu”"),
        ((A, X, [np.ones((3, 1))], ["relu", "relu"]), "one entry per layer"),
        ((A, X, [], "relu", "other"), "no convention “other”"),
        ((A, X, [np.eye(3)] * 65), "limit of 64"),
    ],
)
def test_wrong_input_names_the_cause(arguments, message):
    with pytest.raises(gv.InputError, match=message):
        gv.Project.from_arrays(*arguments)


@pytest.mark.parametrize("kind", [np.array, sparse.csr_array, sparse.coo_matrix])
def test_later_changes_to_the_callers_arrays_do_not_reach_the_project(kind):
    adjacency, features, weights = kind(A), kind(np.eye(2, 100)), np.ones((100, 1))
    project = gv.Project.from_arrays(adjacency, features, [weights])
    for array in (adjacency, features, weights):
        (array.data if sparse.issparse(array) else array)[...] = 9
    assert gv.forward(project).output.tolist() == [[1], [1]]


def test_a_trace_cannot_change_its_project():
    with pytest.raises(ValueError, match="read-only"):
        gv.forward(gv.Project.from_arrays(A, X, []))["X"][0, 0] = 9


def test_a_networkx_graph_keeps_its_order_names_and_weights():
    graph = nx.MultiDiGraph([("b", "a", {"weight": 2}), ("b", "a"), ("a", "a")])
    with pytest.warns(UserWarning, match="weight"):
        project = gv.Project.from_arrays(graph, X, [])
    assert project.nodes.labels == ("b", "a")
    assert dense(gv.forward(project)["A"]).tolist() == [[0, 3], [0, 1]]


def test_the_rows_of_a_data_frame_go_to_the_nodes_they_name():
    features = pd.DataFrame({"age": [1, 2, 3], "tall": [True, False, True]}, index=list("abc"))
    shuffled = pd.DataFrame(
        [[1, 0, 1], [0, 1, 0], [0, 1, 0]], index=list("abc"), columns=list("cab")
    )
    project = gv.Project.from_arrays(nx.Graph([("b", "a"), ("a", "c")]), features, [])
    assert project.features.values.tolist() == [[2, 0], [1, 1], [3, 1]]
    assert project.feature_labels == ("age", "tall")
    trace = gv.forward(gv.Project.from_arrays(shuffled, features, []))
    assert dense(trace["A"]).tolist() == [[0, 1, 1], [1, 0, 0], [1, 0, 0]]
    with pytest.raises(gv.InputError, match="differ in c and d"):
        gv.Project.from_arrays(nx.Graph([("b", "a"), ("a", "d")]), features, [])


def test_an_asymmetric_matrix_is_a_directed_graph():
    assert gv.Project.from_arrays([[0, 1], [0, 0]], X, []).edges.directed
    assert not gv.Project.from_arrays(A, X, []).edges.directed


def test_wide_features_are_sparse_and_transformed_first():
    trace = gv.forward(gv.Project.from_arrays(A, np.eye(2, 100), [np.ones((100, 2))]))
    assert sparse.issparse(trace["X"])
    assert ("T1" in trace, "M1" in trace) == (True, False)


def test_an_error_survives_pickling():
    error = pickle.loads(pickle.dumps(gv.InputError("No “{name}”.", name="{x}")))
    assert str(error) == "No “{x}”."


def test_the_api_loads_no_qt():
    script = (
        "import sys, gcn_viewer as gv; gv.forward(gv.load('example:six-node'));"
        "print('PySide6' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_classes_and_splits_come_from_arrays():
    path = gv.load("example:three-node-path")
    nodes = gv.with_classes(path, [2, -1, 0], train=[True, False, False], test=[2]).nodes
    assert (nodes.classes.tolist(), nodes.class_names) == ([2, -1, 0], ("0", "1", "2"))
    assert nodes.splits.tolist() == [1, 0, 3]
    assert gv.with_classes(path, ["b", "a", "b"]).nodes.classes.tolist() == [1, 0, 1]
    for gapped in (
        [0, None, 1],
        [0, np.nan, 1],
        ["a", None, "b"],
        ["a", np.nan, "b"],
        [0, np.float64("nan"), 1],
        pd.Series(["a", None, "b"]),
        pd.array([0, None, 1]),
    ):
        assert gv.with_classes(path, gapped).nodes.classes.tolist() == [0, -1, 1]
    for wrong in ([0, 1], [0.5, 1, 2], np.eye(3)):
        with pytest.raises(gv.InputError):
            gv.with_classes(path, wrong)


def test_a_matrix_as_a_data_frame():
    frame = gv.forward(gv.load("example:three-node-path")).frame("A_norm")
    assert frame.loc[0].to_dict() == pytest.approx({0: 1 / 2, 1: 6**-0.5, 2: 0})


def test_what_is_no_project_is_not_shown():
    with pytest.raises(gv.InputError, match="from_pyg"):
        gv.show(np.eye(2))
