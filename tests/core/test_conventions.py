from dataclasses import replace

import numpy as np
import pytest

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.edits import layers
from library_cases import REFERENCE, assert_agrees, cases_in, is_refused, project_of

CASES = cases_in(REFERENCE)
ARROW = [[0, 1], [0, 0]]


def trace_of(A, convention):
    return gv.forward(
        gv.Project.from_arrays(A, np.ones((len(A), 1)), [[[1]]], convention=convention)
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_what_the_libraries_computed(case, tmp_path):
    project = project_of(case)
    assert_agrees(project, case)
    gv.save(project, tmp_path / "case.gcnv")
    assert gv.load(tmp_path / "case.gcnv") == project


@pytest.mark.parametrize("case", [*filter(is_refused, CASES)], ids=lambda case: case["name"])
def test_a_refusal_names_its_nodes_and_the_remedy(case):
    stop = gv.forward(project_of(case)).stop
    if "unnormalized_with_loops" in case["name"]:
        assert "Switch the self-loops off" in str(stop.message)
    else:
        assert str(stop.nodes[0]) in str(stop.message)
        assert any(word in str(stop.message) for word in ("Add self-loops", "Raise", "Make every"))


def test_a_zero_sum_stops_edge_weight_norm():
    convention = gv.Convention.dgl("none", add_self_loop=False, edge_weight_norm="right")
    A = [[0, 1, 2], [1, 0, -2], [0, 0, 0]]
    assert "into node 2 add up to 0" in str(trace_of(A, convention).stop.message)
    assert trace_of(A, replace(convention, eps=0.5))["A_norm"][2, 0] == 4


@pytest.mark.parametrize(
    ("name", "second_step", "A_norm"),
    [
        ("paper", "Self-loops", [[0.5, 0.5**0.5], [0, 1]]),
        ("pyg", "Transpose", [[1, 0], [0.5**0.5, 0.5]]),
        ("dgl", "Transpose", [[0.5**0.5, 0], [0.5, 0.5**0.5]]),
        ("pygcn", "Symmetrise", [[0.5, 0.5], [0.5, 0.5]]),
    ],
)
def test_each_preset_on_one_arrow(name, second_step, A_norm):
    trace = trace_of(ARROW, name)
    assert dense(trace["A_norm"]) == pytest.approx(np.array(A_norm))
    assert str(trace.steps[1].heading.name) == second_step
    assert all(bool(step.heading.code) == (name != "paper") for step in trace.steps[1:-1])


def test_improved_says_that_it_does_nothing_without_weights():
    step = trace_of([[0, 1], [1, 0]], gv.Convention.pyg(improved=True)).steps[1]
    assert "each loop weighs 1, although 2 was asked for" in str(step.sentence)


def test_a_layer_without_weights_keeps_its_width_through_edits():
    project = layers.set_has_weights(gv.load("example:three-node-path"), 0, False)
    assert [(layer.inputs, layer.outputs) for layer in project.layers] == [(2, 2), (2, 2)]
    wider = layers.with_width(project, 1, 4)
    assert (wider.features.shape[1], wider.layers[1].inputs) == (4, 4)
    trace = gv.forward(project)
    assert "W1" not in trace
    assert trace["Z1"][0] == pytest.approx([1.316497, 2.224745], abs=1e-6)
