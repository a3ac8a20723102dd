import numpy as np
import pytest
from hypothesis import given
from varieties import VARIETIES, model_with

import gcn_viewer as gv
from gcn_viewer.core.compare.comparison import Rival
from gcn_viewer.core.compare.slips import slips_for
from gcn_viewer.core.compare.variant import Variant
from gcn_viewer.core.edits.nodes import rename_node
from gcn_viewer.core.engine.matrix import Operation
from gcn_viewer.core.graphs.generators import star
from gcn_viewer.core.maths.expression import Cell, Role, evaluate
from gcn_viewer.core.maths.rounding import concise, rounded
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.maths.working import work_out
from gcn_viewer.core.model.layer import ACTIVATION_NAMES
from gcn_viewer.core.teaching.reach import with_reach
from gcn_viewer.core.training.backward import epoch_of
from gcn_viewer.core.training.outcome import with_settings
from strategies import histories

EVERY_SETTING = {"dropout": 0.25, "weight_decay": ((1, "W", 0.1),)}

CONVENTIONS = [
    *("paper", "pyg", "dgl", "pygcn", gv.Convention("column"), gv.Convention("none", False)),
    gv.Convention.dgl(remove_self_loop=True, edge_weight_norm="both", eps=0.1),
    gv.Convention.dgl("left", True, remove_self_loop=True, add_self_loop=False),
]


def check_every_cell(trace, with_homes=True):
    """Returns the kinds of operation that were checked."""
    labels = trace.project.nodes.labels
    shown = [matrix for step in trace.steps for matrix in step.matrices]
    matrices = dict.fromkeys([*trace.matrices.values(), *shown])
    for matrix in matrices:
        for row, column in np.ndindex(matrix.shape[0], min(matrix.shape[1], 6)):
            value = pytest.approx(matrix.at(row, column), rel=1e-9, abs=1e-9)
            explanation = matrix.operation.explain(row, column, labels)
            assert explanation.value == value, (matrix, row, column)
            assert explanation.abridged(2).value == value
            if (closed := matrix.operation.closed_form(row, column)) is not None:
                assert evaluate(closed) == value
            assert not with_homes or all(
                trace.home(factor.matrix) for factor in explanation.factors
            )
    return {type(matrix.operation) for matrix in matrices}


def latex_of(trace, name, row, column):
    cell, labels = Cell(trace.matrix(name), row, column), trace.project.nodes.labels
    return work_out(cell, trace.explain(name, row, column), labels, Style()).as_latex()


def concrete(kind):
    below = {each for child in kind.__subclasses__() for each in concrete(child)}
    return below if kind.__abstractmethods__ else below | {kind}


def test_every_operation_explains_every_cell():
    checked = set()
    for activation, convention in zip(ACTIVATION_NAMES, CONVENTIONS, strict=True):
        A, X, W = [[1, 2, 0], [0, 0, 3], [1, 0, 0]], [[1, -2], [0, 1], [3, 1]], [[1, -1], [2, 0.5]]
        project = gv.Project.from_arrays(A, X, [W], activation, convention, [[0.5, -1]])
        checked |= check_every_cell(gv.forward(project))
    for slip in slips_for(square := gv.Project.from_arrays(A, np.eye(3), [A], biases=[[1, 2, 3]])):
        rival = Rival(Variant((slip,)), slip.title).beside(gv.forward(square))
        checked |= check_every_cell(rival.trace, with_homes=False)
    checked |= check_every_cell(with_reach(gv.forward(gv.load("example:three-node-path")), 0, 2))
    for variety in VARIETIES:
        checked |= check_every_cell(epoch_of(with_settings(model_with(*variety), **EVERY_SETTING)))
    assert checked == concrete(Operation)


@given(histories())
def test_any_cell_of_any_project_explains_itself(history):
    assert check_every_cell(gv.forward(history[-1]))


def test_a_sum_names_the_node_and_its_neighbours():
    explanation = gv.forward(gv.load("example:six-node")).explain("M1", 4, 1)
    assert [(str(term.caption), term.role) for term in explanation.terms] == [
        ("from neighbour 2", Role.NEIGHBOUR),
        ("from itself", Role.SELF),
        ("from neighbour 5", Role.NEIGHBOUR),
    ]
    assert [term.value for term in explanation.terms] == pytest.approx([15**-0.5, 0, 6**-0.5])


def test_a_hub_lists_its_largest_terms_and_totals_the_rest():
    trace = gv.forward(star(500))
    explanation = trace.explain("M1", 0, 0)
    assert len(explanation.terms) == 100
    assert sum(term.stands_for for term in explanation.abridged(4).terms) == 500
    assert explanation.abridged(4).value == pytest.approx(trace["M1"][0, 0])


def test_the_working_as_latex():
    lines = latex_of(gv.forward(gv.load("example:three-node-path")), "M1", 0, 1).splitlines()
    assert lines[1] == r"M^{(1)}[\text{0}, 1]"
    assert lines[3:6] == [
        r"  &= \frac{1}{\sqrt{2 \cdot 2}} \cdot 2 + \frac{1}{\sqrt{2 \cdot 3}} \cdot 3 \\",
        r"  &= 1 + 1.225 \\",
        r"  &= 2.225",
    ]


def test_small_factors_keep_their_digits():
    trace = gv.forward(gv.Project.from_arrays([[0]], [[0.0004, 1e-7]], [[[5000], [1e7]]]))
    assert r"0.0004 \cdot 5000 + 1\times 10^{-7} \cdot 10000000" in latex_of(trace, "Z1", 0, 0)


def test_a_sum_that_rounding_spoils_says_so():
    latex = latex_of(gv.forward(gv.load("example:six-node")), "output", 0, 0)
    assert "0 + 0.258 + 0.333 \\\\\n  &\\approx 0.592" in latex


def test_labels_stay_text_in_latex():
    project = rename_node(gv.load("example:three-node-path"), 0, r"a_b&5%\x{")
    assert r"\text{a\_b\&5\%\textbackslash{}x\{}" in latex_of(gv.forward(project), "M1", 0, 0)


def test_negative_factors_get_brackets():
    trace = gv.forward(gv.Project.from_arrays([[0]], [[2, -3]], [[[-1], [4]]]))
    assert r"2 \cdot \left(-1\right) + \left(-3 \cdot 4\right)" in latex_of(trace, "Z1", 0, 0)


@pytest.mark.parametrize(
    ("value", "in_a_matrix", "alone"),
    [
        (-0.0, "0", "0"),
        (-1e-9, "0.000", "−1e−9"),
        (0.00041234, "0.000", "0.000412"),
        (1e7 + 1, "1.000e7", "10000001"),
        (-0.25, "−0.250", "−0.25"),
        (0.1 + 0.2, "0.300", "0.3"),
        (0.30004, "0.300", "0.300"),
        (100.0, "100.000", "100"),
        (1.5e20, "1.500e20", "1.500e20"),
    ],
)
def test_rounding(value, in_a_matrix, alone):
    assert (rounded(value, 3), concise(value, 3)) == (in_a_matrix, alone)
