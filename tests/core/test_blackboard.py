"""Exact values, guesses, exercises, and the numbers behind the plots."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.maths.exact import exact
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.model.lesson import Secret
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.teaching.exercises import exercises
from gcn_viewer.core.teaching.guess import is_right
from gcn_viewer.core.teaching.reach import with_reach
from gcn_viewer.core.teaching.spectra import eigenvalues, in_the_plane
from gcn_viewer.core.teaching.veil import veiled
from strategies import projects

PATH = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


def exactly(project, name, row, column):
    found = exact(Cell(gv.forward(project).matrix(name), row, column))
    return found and str(found)


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        (("A_norm", 0, 1), "1/√6"),
        (("A_norm", 1, 1), "1/3"),
        (("A_norm", 0, 2), "0"),
        (("M1", 0, 0), "1/2 + √6/3"),
    ],
)
def test_exact_values_of_the_three_node_path(cell, written):
    assert exactly(gv.load("example:three-node-path"), *cell) == written


def test_a_typed_fraction_stays_exact_and_a_decimal_is_never_taken_for_one():
    plain = gv.Project.from_arrays([[0]], [[1 / 3]], [[[2]]])
    assert exactly(plain, "output", 0, 0) != "2/3"
    typed = replace(plain, features=Table(plain.features.values, {(0, 0): "1/3"}))
    assert exactly(typed, "output", 0, 0) == "2/3"


def test_tanh_has_no_exact_form():
    assert exactly(gv.Project.from_arrays(PATH, np.eye(3), [np.eye(3)], "tanh"), "H1", 0, 0) is None


@given(projects())
def test_an_exact_value_is_the_cell(project):
    for matrix in gv.forward(project).matrices.values():
        for row, column in np.ndindex(matrix.shape):
            if (found := exact(Cell(matrix, row, column))) is not None:
                assert float(found) == pytest.approx(matrix.at(row, column), abs=1e-9)


@pytest.mark.parametrize(
    ("guess", "verdict"),
    [
        *[(right, True) for right in ("1/sqrt(6)", "√6/6", "0.41", "0.408", "０．４１")],
        *[(wrong, False) for wrong in ("0.4", "0", "0.409", "2/5", "-0.408")],
    ],
)
def test_guesses(guess, verdict):
    assert is_right(guess, 6**-0.5) == verdict


def test_the_receptive_field_is_a_row_of_the_power():
    project = gv.Project.from_arrays(np.triu(np.ones((4, 4)), 1), np.eye(4), [np.eye(4)] * 3)
    trace = with_reach(gv.forward(project), 1, 3)
    for hops in (1, 2, 3):
        power = np.linalg.matrix_power(dense(trace["A_norm"]), hops)
        assert_allclose(trace[f"R{hops}"][:, 0], power[1])


def test_wide_vectors_are_seen_along_their_principal_components():
    values = np.random.default_rng(0).normal(size=(20, 5))
    left, sizes, _ = np.linalg.svd(values - values.mean(axis=0), full_matrices=False)
    assert_allclose(np.abs(in_the_plane(values)), np.abs(left * sizes)[:, :2])


@pytest.mark.parametrize("seed", range(8))
def test_exercises_come_out_whole_and_follow_their_seed(seed):
    own = gv.load("example:six-node")
    for first, again in zip(exercises(seed)[1:], exercises(seed, own)[1:], strict=True):
        Z = first.trace["Z1"]
        assert_allclose(Z, Z.round(), atol=1e-12)
        assert Z.min() < 0 < Z.max()
        assert (again.trace["Z1"] == Z).all()


def test_repeated_eigenvalues_are_all_found():
    ring = np.roll(np.eye(500), 1, axis=0)
    expected = np.sort(2 * np.cos(2 * np.pi * np.arange(500) / 500))
    assert_allclose(np.sort(eigenvalues(csr_array(ring + ring.T))), expected, atol=1e-9)
    assert not eigenvalues(csr_array(np.eye(500, k=1))).any()


def test_a_hidden_zero_of_a_sparse_matrix_is_hidden_too():
    X = csr_array(np.eye(600))
    trace = gv.forward(gv.Project.from_arrays(csr_array((600, 600)), X, [np.ones((600, 1))]))
    shown = veiled(trace, [Secret("X", 3, 7)])
    assert np.argwhere(np.isnan(dense(shown["X"]))).tolist() == [[3, 7]]
    with pytest.raises(gv.InputError, match="too large"):
        veiled(trace, [Secret("X")])


def test_the_cause_of_a_stop_gives_nothing_away():
    trace = gv.forward(gv.Project.from_arrays([[0, -5], [-5, 0]], [[1], [1]], [[[1]]]))
    assert "−4" in str(trace.stop.message)
    assert "4" not in str(veiled(trace, [Secret("A")]).stop.message)


def test_a_small_product_of_large_matrices_is_not_worked_out_exactly():
    trace = gv.forward(gv.Project.from_arrays(np.eye(2), np.ones((2, 900)), [np.ones((900, 1))]))
    assert exact(Cell(trace.matrix("T1"), 0, 0)) is None
    assert str(exact(Cell(trace.matrix("X"), 0, 0))) == "1"
