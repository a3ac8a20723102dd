"""Each slip is made here in plain NumPy, as its victim would make it."""

import numpy as np
import pytest

import gcn_viewer as gv
from gcn_viewer.core.compare.comparison import Rival
from gcn_viewer.core.compare.diagnosis import Verdict, diagnose
from gcn_viewer.formats.reading.expected import read_expected
from gcn_viewer.formats.reading.source import Source

A = np.array([[0, 2, 0, 1], [2, 0, 0.5, 3], [0, 0.5, 0, 0], [1, 3, 0, 0]])
X, W1, W2 = np.random.default_rng(1).normal(size=(3, 4, 4)).round(1)
X, B1, EYE = np.abs(X), np.array([0.3, -0.2, 0.5, 0.1]), np.eye(4)
LOOPED = A + EYE


def power(M, exponent, axis=1):
    return np.diag(np.divide(1, M.sum(axis) ** -exponent, np.zeros(len(M)), where=M.sum(axis) != 0))


def normalised(M):
    return power(M, -0.5) @ M @ power(M, -0.5)


def relu(Z):
    return np.maximum(Z, 0)


def network(P=None, X=X, W1=W1, W2=W2, b=B1, between=relu):
    P = normalised(LOOPED) if P is None else P
    return P @ between(P @ X @ W1 + b) @ W2


P, ROOT = normalised(LOOPED), power(LOOPED, -0.5)
SLIPS = {
    "no self-loops": network(normalised(A)),
    "self-loops added twice": network(normalised(A + 2 * EYE)),
    "self-loops added after": network(normalised(A) + EYE),
    "degrees from A": network(power(A, -0.5) @ LOOPED @ power(A, -0.5)),
    "row normalisation": network(power(LOOPED, -1) @ LOOPED),
    "column normalisation": network(LOOPED @ power(LOOPED, -1)),
    "no normalisation": network(LOOPED),
    "D̃⁻¹ in place": network(power(LOOPED, -1) @ LOOPED @ power(LOOPED, -1)),
    "D̃^½ in place": network(power(LOOPED, 0.5) @ LOOPED @ power(LOOPED, 0.5)),
    "with new degrees": network(normalised(P)),
    "elementwise product in D̃": network(ROOT * LOOPED * ROOT),
    "matrix product with A_norm": P * relu(P * X @ W1 + B1) @ W2,
    "matrix product with W": (P @ relu((P @ X) * W1 + B1)) * W2,
    "W transposed": network(W1=W1.T, W2=W2.T),
    "W2 transposed": network(W2=W2.T),
    "edges one way only": network(normalised(np.triu(A) + EYE)),
    "A left empty": network(EYE),
    "edge weights ignored": network(normalised((A > 0) + EYE)),
    "a missing activation": network(between=lambda Z: Z),
    "an extra activation, Sigmoid": 1 / (1 + np.exp(-network())),
    "tanh as the activation": network(between=np.tanh),
    "a missing bias": network(b=0),
    "an extra bias": network() + np.array([0.7, -1.3, 0.25, 2]),
    "bias added before": P @ relu(P @ (X @ W1 + B1)) @ W2,
    "features scaled by row": network(X=X / X.sum(1, keepdims=True)),
    "normalised Laplacian": network(EYE - P),
    "Laplacian, D − A": network(np.diag(A.sum(1)) - A),
    "DGL's convention": network(power(LOOPED > 0, -0.5) @ LOOPED @ power(LOOPED > 0, -0.5)),
    "no self-loops, and a missing bias": network(normalised(A), b=0),
    "edge weights ignored, and row": network(power(LOOPED > 0, -1) @ (LOOPED > 0)),
}


def project(A=A):
    return gv.Project.from_arrays(A, X, [W1, W2], ["relu", "none"], biases=[B1, None])


def asked(numbers, about=None, decimals=4, **place):
    about = about or project()
    if not isinstance(numbers, str):
        rows = np.atleast_2d(numbers)
        numbers = "\n".join(" ".join(f"{value:.{decimals}f}" for value in row) for row in rows)
    return diagnose(about, read_expected(Source(text=numbers), about, **place))


@pytest.mark.parametrize("slip", SLIPS)
def test_each_slip_is_named(slip):
    diagnosis = asked(SLIPS[slip])
    assert diagnosis.verdict in (Verdict.EXPLAINED, Verdict.SEVERAL)
    assert any(slip in str(cause.title) for cause in diagnosis.causes), str(diagnosis)


def test_a_transposed_graph():
    arrows = np.triu(A)
    diagnosis = asked(network(normalised(arrows.T + EYE)), project(arrows))
    assert diagnosis.verdict is Verdict.SEVERAL
    assert "A transposed" in str(diagnosis) and "PyG's convention" in str(diagnosis)


def test_the_first_step_that_differs():
    (cause,) = asked(SLIPS["degrees from A"]).causes
    assert "first part at Degree: D_tilde[0, 0] is 4 (the project) against 3 (yours)" in str(
        cause.detail
    )


@pytest.mark.parametrize(
    ("numbers", "place"),
    [
        (normalised(A), {}),
        (normalised(A) @ X, {"matrix": "M1"}),
        (power(A, -0.5).diagonal(), {"matrix": "D_inv_sqrt"}),
        (SLIPS["no self-loops"][2], {}),
        (SLIPS["no self-loops"][2], {"node": "2"}),
        (SLIPS["no self-loops"][:, 1], {"column": 1}),
        (SLIPS["no self-loops"][3, 1], {"node": "3", "column": 1}),
    ],
)
def test_any_matrix_a_row_a_column_or_a_cell(numbers, place):
    assert "no self-loops" in [
        str(cause.title) for cause in asked(numbers, decimals=6, **place).causes
    ]


def test_right_numbers_agree_in_float32_and_by_hand():
    single = network(*(each.astype(np.float32) for each in (P, X, W1, W2, B1)))
    assert asked(single, decimals=9).verdict is Verdict.AGREES
    by_hand = asked(network(P.round(2)))
    assert by_hand.verdict is Verdict.AGREES and "rounded by hand" in str(by_hand)
    assert "no self-loops" in str(asked(network(normalised(A).round(2)).round(2), decimals=2))


def test_tolerance_follows_the_digits():
    nudged = network() + 0.001 * np.sign(np.sin(np.arange(16))).reshape(4, 4)
    assert asked(nudged, decimals=7).verdict is Verdict.NO_MATCH
    assert asked(nudged, decimals=2).verdict is Verdict.AGREES


def test_too_few_digits():
    assert "oo few digits" in str(
        asked(SLIPS["no self-loops"][0, 0], decimals=1, node="0", column=0)
    )


@pytest.mark.parametrize("seed", range(3))
def test_no_guess_for_numbers_that_are_merely_near(seed):
    noisy = network() * np.random.default_rng(seed).uniform(0.8, 1.2, (4, 4))
    assert (asked(noisy, decimals=2).verdict, asked(noisy).causes) == (Verdict.NO_MATCH, ())


@pytest.mark.parametrize(
    ("numbers", "said"),
    [
        ("7 7\n7 7\n7 7", "No match"),
        ("1.76 1.76\n2.46 2.33\n2.17 2.18", "close to the project's output: off by up to 0.03"),
        ("1.3 1.3 0.7\n2.2 2.0 1.2\n3.1 2.7 1.7", "match the project's T1"),
        ("0.5 0.408 0\n0.408 0.33 0.408\n0 0.408 0.5", "match the project's A_norm"),
        ("1/2 1/√6 0\n1/√6 1/3 1/√6\n0 1/√6 1/2", "match the project's A_norm"),
        (
            "0.5 0.408 0\n0.408 0.391 0.408\n0 0.408 0.5",
            "A_norm[1, 1] is 0.333, and you have 0.391",
        ),
        ("1.3 1.3 0.7\n2.2 2.9 1.2\n3.1 2.7 1.7", "T1[1, h1] is 2, and you have 2.9"),
        ("1.913 1.287\n2.961 2.734\n2.476 1.682", "first that differs: A_tilde"),
        ("2.529626", "match the project's Z1"),
    ],
)
def test_homework_on_three_nodes(numbers, said):
    assert said in str(asked(numbers, gv.load("example:three-node-path")))


def test_a_large_column_does_not_excuse_a_small_one():
    about = gv.Project.from_arrays([[0]], [[1e6, 0.1]], [np.eye(2)], "none")
    assert asked("1000000.0000 1.5000", about).verdict is Verdict.NO_MATCH


def test_a_project_that_stops_can_be_diagnosed():
    convention = gv.Convention.dgl(add_self_loop=False)
    about = gv.Project.from_arrays(
        np.eye(3, k=1), [[1.25], [2.5], [4]], [[[1]]], "none", convention
    )
    assert "allow_zero_in_degree" in str(asked("0\n1.25\n2.5", about))


def test_real_mistakes():
    thrice = "[[0.125, 0.0680414, 0], [0.0680414, 0.037037, 0.0680414], [0, 0.0680414, 0.125]]"
    (cause,) = asked(thrice, gv.load("example:three-node-path")).causes
    assert "scaled by D̃^-½ three times" in str(cause.title)
    six = gv.load("example:six-node")
    (cause,) = asked("0, 1, 1, 2, 1, 2", six).causes
    assert "A left empty" in str(cause.title)
    W = [[0.3040, 0.7081], [0.8723, -0.3016], [0.7204, 1.0608]]
    printed = """0.2493 -0.2701\n0.4356 -0.3569\n0.3621 0.9052
        0.4356 -0.3569\n1.1703 0.3750\n0.2992 1.0887"""
    diagnosis = asked(
        printed, gv.Project.from_arrays(gv.forward(six)["A"], six.features.values, [W], "none")
    )
    assert diagnosis.verdict is Verdict.NO_MATCH
    assert (
        str(diagnosis.causes[0].title) == "no self-loops, and no normalisation, and other weights"
    )


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ({}, "3 × 2, which is no part of output"),
        ({"matrix": "Q"}, "no matrix Q"),
        ({"node": "0"}, "one row"),
    ],
)
def test_numbers_that_fit_nowhere(place, message):
    with pytest.raises(gv.InputError, match=message):
        asked(np.ones((3, 2)), **place)


@pytest.mark.parametrize(
    ("name", "step", "pyg", "dgl"),
    [
        ("arrow", "Degree", [[1, 0], [0.707, 0.5]], [[0.707, 0], [0.5, 0.707]]),
        ("weight", "Degree", [[0.25, 0.75], [0.75, 0.25]], [[0.5, 1.5], [1.5, 0.5]]),
        ("loop", "Self-loops", [[0.5, 0.5], [0.5, 0.5]], [[0.667, 0.408], [0.408, 0.5]]),
    ],
)
def test_the_three_smallest_disagreements(name, step, pyg, dgl):
    comparison = Rival.of_preset("dgl").beside(gv.forward(gv.load(f"example:pyg-dgl-{name}")))
    assert f"first part at {step}" in str(comparison.sentence)
    found = [
        comparison.trace[each].toarray() for each in ("A_norm", "A_norm′", "A_norm_difference")
    ]
    np.testing.assert_allclose(found, [pyg, dgl, np.subtract(pyg, dgl)], atol=1e-3)


def test_no_earlier_matrix_is_blamed_for_a_product_of_inputs():
    slipped = "1.3 1.3 0.7\n2.2 2.9 1.2\n3.1 2.7 1.7"
    (note,) = asked(slipped, gv.load("example:three-node-path")).notes
    assert str(note).startswith("T1: Each node's features times")
