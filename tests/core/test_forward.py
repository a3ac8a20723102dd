import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, special

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.edits.layers import change_convention, change_layer
from gcn_viewer.core.edits.nodes import move_nodes
from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.model.table import ROWS, Table
from strategies import conventions, histories, projects
from worked_examples import SIX_NODE_OUTPUT, THREE_NODE_PATH, assert_published

TEXTBOOK_ACTIVATIONS = {
    "none": lambda z: z,
    "relu": lambda z: z * (z > 0),
    "leaky_relu": lambda z: np.where(z > 0, z, z / 100),
    "elu": lambda z: np.where(z > 0, z, np.exp(np.minimum(z, 0)) - 1),
    "tanh": np.tanh,
    "sigmoid": special.expit,
    "softmax": lambda z: special.softmax(z, axis=1) if len(z) else z,
    "log_softmax": lambda z: special.log_softmax(z, axis=1) if len(z) else z,
}


def textbook(project):
    size, edges = len(project.nodes), project.edges
    A = np.zeros((size, size))
    for source, target, weight in zip(
        edges.sources, edges.targets, edges.weight_values, strict=True
    ):
        A[source, target] += weight
        if source != target and not edges.directed:
            A[target, source] += weight

    def power(degrees, exponent):
        return np.diag([degree**exponent if degree else 0.0 for degree in degrees]).reshape(A.shape)

    H = dense(project.features.values)
    for layer in project.layers:
        convention = layer.convention
        B = A + convention.self_loops * convention.loop_weight * np.eye(size)
        P = {
            "symmetric": power(B.sum(1), -0.5) @ B @ power(B.sum(1), -0.5),
            "row": power(B.sum(1), -1) @ B,
            "column": B @ power(B.sum(0), -1),
            "none": B,
        }[convention.normalisation]
        Z = P @ H @ layer.weights.values + (layer.bias.values if layer.bias else 0)
        H = TEXTBOOK_ACTIVATIONS[layer.activation](Z)
    return H


@pytest.mark.parametrize("name", THREE_NODE_PATH)
def test_three_node_path(name):
    trace = gv.forward(gv.load("example:three-node-path"))
    assert_published(dense(trace[name]), THREE_NODE_PATH[name])


@pytest.mark.parametrize("norm", SIX_NODE_OUTPUT)
def test_six_node(norm):
    project = change_convention(gv.load("example:six-node"), normalisation=norm)
    assert_published(gv.forward(project).output, SIX_NODE_OUTPUT[norm])


def test_relu_visibly_zeroes_cells_of_the_third_example():
    trace = gv.forward(gv.load("example:negative-weights"))
    # Node 0: (2/2 + 1/√8) · −1 + (0/2 + 1/√8) · 1
    assert trace["Z1"][0, 0] == pytest.approx(-1)
    assert ((trace["Z1"] < -0.1) & (trace["H1"] == 0)).sum() == 4


@given(projects())
def test_engine_agrees_with_the_dense_formula(project):
    np.testing.assert_allclose(
        dense(gv.forward(project).output), textbook(project), rtol=1e-9, atol=1e-9
    )


@given(projects(), st.randoms(use_true_random=False))
def test_renumbering_nodes_permutes_the_output(project, random):
    order = np.array(random.sample(range(len(project.nodes)), len(project.nodes)), dtype=np.int64)
    new_row, edges = np.argsort(order), project.edges
    renumbered = replace(
        project,
        features=project.features.take(order, ROWS),
        edges=replace(edges, sources=new_row[edges.sources], targets=new_row[edges.targets]),
    )
    expected = gv.forward(project).output[order]
    np.testing.assert_allclose(gv.forward(renumbered).output, expected, rtol=1e-9, atol=1e-9)


@given(histories(conventions))
def test_reusing_earlier_work_changes_nothing(history):
    trace = None
    for project in history:
        trace, fresh = forward(project, trace), gv.forward(project)
        assert list(trace) == list(fresh)
        for name in fresh:
            np.testing.assert_array_equal(dense(trace[name]), dense(fresh[name]))
        if all(layer.is_gcn for layer in project.layers):
            np.testing.assert_allclose(dense(trace.output), textbook(project), 1e-8, 1e-8)


def test_only_what_depends_on_an_edit_is_computed_again():
    before = gv.forward(gv.load("example:three-node-path"))
    moved = forward(move_nodes(before.project, np.array([0]), np.ones(2)), before)
    assert all(moved.matrix(name) is before.matrix(name) for name in before)
    after = forward(change_layer(before.project, 1, weights=Table(np.ones((3, 2)))), before)
    fresh = [name for name in after if after.matrix(name) is not before.matrix(name)]
    assert fresh == ["W2", "Z2", "H2", "output"]


@pytest.mark.parametrize(
    ("activation", "expected"),
    [
        ("relu", [0, 0, 1e308]),
        ("leaky_relu", [-1e306, 0, 1e308]),
        ("elu", [-1, 0, 1e308]),
        ("tanh", [-1, 0, 1]),
        ("sigmoid", [0, 0.5, 1]),
        ("softmax", [0, 0, 1]),
    ],
)
def test_activations_are_stable_for_huge_inputs(activation, expected):
    trace = gv.forward(gv.Project.from_arrays([[0]], [[-1e308, 0, 1e308]], [np.eye(3)], activation))
    assert trace.output[0].tolist() == pytest.approx(expected)
    assert [trace.explain("H1", 0, column).value for column in range(3)] == pytest.approx(expected)


@pytest.mark.parametrize("weight", [1.0, 1e200, 1e-200])
def test_a_half_is_a_half_at_any_scale(weight):
    project = gv.Project.from_arrays(
        [[0, weight], [weight, 0]],
        [[1], [1]],
        [[[1]]],
        convention=gv.Convention(loop_weight=weight),
    )
    expected = 0.5 if weight == 1 else pytest.approx(0.5)
    assert gv.forward(project)["A_norm"].data.tolist() == [expected] * 4


def test_an_existing_loop_is_added_to():
    trace = gv.forward(gv.Project.from_arrays([[2, 1], [1, 0]], [[1], [1]], [[[1]]]))
    assert dense(trace["A_tilde"]).tolist() == [[3, 1], [1, 1]]
    assert trace["A_norm"][0, 1] == pytest.approx(1 / math.sqrt(8))


def test_a_zero_degree_gives_the_factor_zero_and_names_the_node():
    A = [[0, 1, 0], [1, 0, 0], [0, 0, 0]]
    project = gv.Project.from_arrays(
        A, [[1], [2], [3]], [[[1]]], convention=gv.Convention(self_loops=False)
    )
    with pytest.warns(gv.Note, match="Node 2"):
        trace = gv.forward(project)
    assert trace.output.tolist() == [[2], [1], [0]]
    assert [(str(each.message)[:19], each.nodes) for each in trace.warnings] == [
        ("Node 2 has degree 0", (2,))
    ]


def test_a_negative_degree_stops_the_trace_and_keeps_earlier_steps():
    trace = gv.forward(gv.Project.from_arrays([[0, 0], [-3, 0]], [[1], [1]], [[[1]]]))
    assert trace["D_tilde"].diagonal().tolist() == [1, -2]
    assert [step.key[1] for step in trace.steps] == ["input", "self-loops", "degree"]
    with pytest.raises(gv.TraceStopped, match="Node 1 has degree −2"):
        _ = trace.output


def test_an_overflow_stops_the_trace_and_names_the_node():
    trace = gv.forward(gv.Project.from_arrays(np.zeros((2, 2)), [[1], [1e200]], [[[1e200]]]))
    assert "Z1 overflows at node 1" in str(trace.stop.message)
    assert "Z1" not in trace


def test_layers_share_the_preparation_only_if_their_conventions_agree():
    project = gv.load("example:three-node-path")
    assert len(gv.forward(project).steps) == 11
    trace = gv.forward(change_convention(project, [1], normalisation="row"))
    assert len(trace.steps) == 14
    assert dense(trace["A_norm_2"])[0].tolist() == [0.5, 0.5, 0]


def test_a_huge_sparse_graph_allocates_no_square():
    size = 200_000
    A = sparse.diags_array([np.ones(size - 1)] * 2, offsets=[1, -1])
    trace = gv.forward(gv.Project.from_arrays(A, np.ones((size, 1)), [[[2]]]))
    assert trace.output[size // 2, 0] == pytest.approx(2)
    assert len(trace.explain("M1", 5, 0).terms) == 3


@pytest.mark.parametrize("sign", [1, -1])
def test_weights_that_cancel_are_a_degree_of_zero(sign):
    A = np.ones((4, 4))
    A[0] = A[:, 0] = sign * np.array([0, 0.1, 0.2, -0.3])
    project = gv.Project.from_arrays(
        A, np.ones((4, 1)), [[[1]]], convention=gv.Convention(self_loops=False)
    )
    trace = gv.forward(project)
    assert (trace.output[0, 0], trace.warnings[0].nodes) == (0, (0,))
