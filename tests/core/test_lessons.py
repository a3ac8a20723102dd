"""The claims in the gallery's captions, against hand arithmetic and plain NumPy."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.compare.comparison import Rival
from gcn_viewer.core.edits.nodes import add_nodes
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.teaching.gallery import LESSONS
from gcn_viewer.core.teaching.reach import with_reach
from gcn_viewer.core.teaching.spectra import eigenvalues, spreads
from gcn_viewer.core.training.backward import epoch_of
from gcn_viewer.state.lessons import staged


def scene(lesson, words):
    """The computation at the scene whose caption has these words."""
    project = gv.load(f"lesson:{lesson}")
    (found,) = (each for each in project.lesson.scenes if words in each.caption)
    return (epoch_of if found.learning else gv.forward)(staged(project, found))


def column(trace, name):
    return dense(trace[name])[:, 0]


def test_the_lessons_are_short():
    lengths = [len(gv.load(f"lesson:{name}").lesson.scenes) for name in LESSONS]
    assert len(lengths) >= 17
    assert all(4 <= length <= 9 for length in lengths)


def test_by_hand():
    trace = scene("by-hand", "2, 3 and 2")
    assert trace["D_tilde"].diagonal().tolist() == [2, 3, 2]
    assert trace["A_norm"][0, 1] == pytest.approx(6**-0.5)
    assert trace["W1"].shape == (2, 3)
    assert trace["Z1"].min() > 0
    moved = gv.forward(
        replace(trace.project, features=Table(np.array([[1, 2], [2, 3], [9, 4]], float)))
    )
    assert_allclose(moved["H1"][0], trace["H1"][0])
    assert not np.allclose(moved.output[0], trace.output[0])


def test_library():
    paper = scene("library", "both columns")
    assert (paper["W1"] == 1).all()
    assert_allclose(paper.output[:, 0], paper.output[:, 1])
    assert Rival.of_preset("pyg").beside(paper).parting is None
    assert_allclose(scene("library", "So does DGL").output, paper.output)
    assert_allclose(scene("library", "names mislead")["A_norm"].sum(axis=1), 1)
    forgetful = scene("library", "Forget")
    assert not forgetful.problems
    assert not np.allclose(forgetful.output, paper.output)


def test_self_loops():
    assert column(scene("self-loops", "changed places"), "output").tolist() == [9, 1, 9]
    assert scene("self-loops", "(1 + 9 + 1) / 3")["M1"][1, 0] == pytest.approx(11 / 3)


def test_hub():
    raw = scene("hub", "collects 5")
    assert [column(raw, name)[:2].tolist() for name in ("M1", "M2", "output")] == [
        [5, 2],
        [13, 5 + 2],
        [41, 20],
    ]
    tamed = scene("hub", "between 0.8 and 1.5")
    assert all(0.8 < value < 1.5 for name in ("H1", "H2", "H3") for value in column(tamed, name))


def test_symmetric():
    assert_allclose(scene("symmetric", "is an average")["A_norm"].sum(axis=1), 1)
    trace = scene("symmetric", "1.465")
    assert column(trace, "M1")[:2].round(3).tolist() == [1.465, 0.816]
    assert_allclose([trace["A_norm"][0, 1], trace["A_norm"][1, 0]], 10**-0.5)


def test_two_hops():
    trace = scene("two-hops", "three hops away")
    reached = [np.flatnonzero(column(trace, name)).tolist() for name in ("X", "H1", "H2")]
    assert reached == [[0], [0, 1], [0, 1, 2]]
    assert np.flatnonzero(with_reach(trace, 0, 2)["R2"]).tolist() == [0, 1, 2]


def test_collapse():
    trace, both = scene("collapse", "(0, 2) and (3, 4)"), np.array([[0, 2], [3, 4]])
    assert_allclose(trace["Z1"][3:], trace["W1"])
    assert_allclose(trace.output[3:], both)
    assert_allclose(trace.output, trace["A_norm"] @ trace["A_norm"] @ trace["X"] @ both)
    bent = scene("collapse", "(1, 2) and not")
    assert (bent["Z1"][3, 1], bent["H1"][3, 1], bent.output[3].tolist()) == (-1, 0, [1, 2])


def test_shared_weights():
    trace = scene("shared-weights", "2 × 3")
    assert_allclose(trace["M1"][[0, 2]], [[2, 1], [2, 1]])
    assert_allclose(trace["Z1"][0], trace["Z1"][2])
    grown = gv.forward(add_nodes(trace.project, np.zeros((1, 2))))
    assert (grown["A"].shape, grown["X"].shape, grown["W1"].shape) == ((7, 7), (7, 2), (2, 3))


def test_twins():
    trace = scene("twins", "any weights and any depth")
    assert trace["D_tilde"].diagonal().tolist() == [3] * 7
    chance = np.random.default_rng(0)
    weights = [chance.normal(size=shape) for shape in ((1, 4), (4, 4), (4, 4), (4, 3))]
    deep = gv.forward(gv.Project.from_arrays(trace["A"], trace["X"], weights, "tanh"))
    assert_allclose(np.ptp(np.hstack([trace.output, deep.output]), axis=0), 0, atol=1e-12)
    marked = gv.forward(replace(trace.project, features=Table(np.array([[2], *[[1]] * 6], float))))
    assert marked.output[0] != marked.output[3]


@pytest.mark.parametrize(
    ("words", "ends"), [("Node 0 gets 3", [3, 0]), ("node 2 that", [0, 3]), ("both ends", [3, 3])]
)
def test_directions(words, ends):
    assert column(scene("directions", words), "output")[::2].tolist() == ends


def test_over_smoothing():
    trace = scene("over-smoothing", "under a hundredth")
    X, A = trace["X"], dense(trace["A_tilde"])
    for triangle in (slice(3), slice(3, 6)):
        assert (np.ptp(trace.output[triangle], axis=0) < np.ptp(X[triangle], axis=0)).all()

    def apart(H):
        return np.sqrt(((H[:, None] - H[None]) ** 2).sum(axis=2).mean())

    degrees, found = A.sum(axis=1, keepdims=True), spreads(trace.project)
    averaged = [apart(np.linalg.matrix_power(A / degrees, depth) @ X) for depth in range(33)]
    assert_allclose(found["row"], averaged)
    assert (np.diff(averaged) < 0).all()
    assert averaged[32] < averaged[0] / 100
    assert (np.diff(found["none"]) > 0).all()
    symmetric = np.linalg.matrix_power(A / np.sqrt(degrees * degrees.T), 32) @ X
    assert apart(symmetric / np.sqrt(degrees)) < apart(symmetric) / 10
    values = eigenvalues(trace["A_norm"])
    assert values[0] == pytest.approx(1)
    assert np.abs(values[1:]).max() < 0.9


def test_karate_club():
    trace = scene("karate-club", "one straight line")
    classes = trace.project.nodes.classes

    def is_separable(points):
        sides = np.where(classes, -1, 1)[:, None] * np.c_[points, np.ones(34)]
        return linprog(np.zeros(3), sides, -np.ones(34), bounds=(None, None)).success

    assert (dense(trace["X"]) == np.eye(34)).all()
    assert is_separable(trace.output)
    heard = np.linalg.matrix_power(dense(trace["A_norm"]), 3)
    own_side = (heard * (classes[:, None] == classes)).sum(axis=1) / heard.sum(axis=1)
    assert own_side[16] > 0.9
    assert (own_side > 0.5).sum() >= 33
    draw = np.random.default_rng(0).normal
    others = (
        gv.Project.from_arrays(trace["A"], np.eye(34), [draw(size=(34, 4)), draw(size=(4, 2))])
        for _ in range(5)
    )
    assert not all(is_separable(gv.forward(other).output) for other in others)


def test_backpropagation():
    trace = scene("backpropagation", "flows back")
    assert (trace["P"][0].tolist(), trace["loss"].item()) == ([0.5, 0.5], pytest.approx(np.log(2)))
    assert column(trace, "grad_output").tolist() == [-0.5, 0, 0]
    assert column(trace, "grad_T1").tolist() == [-0.25, -0.25, 0]
    assert (trace["grad_W1"].tolist(), trace["new_W1"].tolist()) == ([[-1, 1]], [[0.5, -0.5]])
    after = scene("backpropagation", "has fallen")["loss"].item()
    assert (after, round(after, 3)) == (pytest.approx(np.log(1 + np.exp(-2))), 0.127)


def right_ones(trace):
    """How many of the club's two leaders, and of its other members."""
    is_right = trace.output.argmax(axis=1) == trace.project.nodes.classes
    return is_right[[0, 33]].sum(), is_right[1:33].sum()


def test_one_label():
    assert sum(right_ones(scene("one-label", "just half"))) == 17
    leaders, others = right_ones(scene("one-label", "ten epochs"))
    assert leaders == 2 and others > 24
    assert right_ones(scene("one-label", "100 epochs")) == (2, 30)


def test_against_linear():
    linear, gcn = (scene("against-linear", words) for words in ("never change", "friends too"))
    assert np.flatnonzero(linear["grad_W1"].any(axis=1)).tolist() == [0, 33]
    assert gcn["grad_W1"][gcn["A"][[0, 33]].indices].any(axis=1).all()
    assert (gcn["W1"] == linear["W1"]).all()
    assert right_ones(trained := scene("against-linear", "guesses")) == (2, 19)
    assert (trained["W1"][1:33] == linear["W1"][1:33]).all()
    assert right_ones(scene("against-linear", "same epochs")) == (2, 30)


def test_sum_against_mean():
    mean, total = (scene("sum-against-mean", words) for words in ("the same", "2 and 3"))
    assert (column(mean, "M1").tolist(), column(mean, "output").tolist()) == ([1] * 5, [1, 1])
    assert column(total, "M1").tolist() == [1, 1, 2, 2, 2]
    assert column(total, "output").tolist() == [2, 3]


def test_attention():
    trace, features = scene("attention", "81 %"), np.array([0, 0, 1, 3])
    assert dense(trace["E1"])[0].tolist() == features.tolist()
    assert_allclose(dense(trace["alpha1"])[0], np.exp(features) / np.exp(features).sum())
    assert round(trace["alpha1"][0, 3], 2) == 0.81 and trace["alpha1"][3, 0] < 0.05
    assert (round(trace.output[0, 0], 3), features.mean()) == (2.539, 1)
