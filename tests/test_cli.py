import json

import numpy as np
import pandas as pd
import pytest

import gcn_viewer as gv
from gcn_viewer.cli import main
from worked_examples import SIX_NODE_OUTPUT, THREE_NODE_PATH, assert_published


def export(source, folder, *more):
    return main(["export", str(source), "--out", str(folder), *more])


@pytest.mark.parametrize("norm", SIX_NODE_OUTPUT)
def test_six_node(tmp_path, norm):
    assert export("example:six-node", tmp_path, "--norm", norm) == 0
    assert_published(pd.read_csv(tmp_path / "output.csv", index_col=0), SIX_NODE_OUTPUT[norm])


def test_three_node_path(tmp_path, capsys):
    assert export("example:three-node-path", tmp_path, "--no-labels") == 0
    for name, expected in THREE_NODE_PATH.items():
        assert_published(np.loadtxt(tmp_path / f"{name}.csv", delimiter=","), expected)
    assert str(tmp_path / "H2.csv") in capsys.readouterr().out.splitlines()


def test_one_matrix_with_another_activation(tmp_path):
    export("example:six-node", tmp_path, "--matrix", "H1", "--activation", "softmax", "--no-labels")
    assert [path.name for path in tmp_path.glob("*.csv")] == ["H1.csv"]
    assert (np.loadtxt(tmp_path / "H1.csv", delimiter=",") == 0.5).all()


def test_a_file_in_the_way_is_named_with_the_remedy(tmp_path, capsys):
    (tmp_path / "X.csv").write_text("mine")
    assert export("example:six-node", tmp_path) == 2
    error = capsys.readouterr().err
    assert "X.csv" in error
    assert "--force" in error
    assert export("example:six-node", tmp_path, "--force") == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["example:seven"], "Choose from: three-node-path"),
        (["missing.gcnv"], "missing.gcnv: No such file"),
        ([__file__], "test_cli.py"),
        (["example:six-node", "--matrix", "H9"], "no matrix H9"),
        (["example:six-node", "--activation", "relu", "tanh"], "one entry per layer"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(tmp_path, capsys, arguments, message):
    assert export(arguments[0], tmp_path / "out", *arguments[1:]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_trace_that_stops_exits_with_2(tmp_path, capsys):
    gv.save(gv.Project.from_arrays([[-2]], [[1]], [[[1]]]), path := tmp_path / "bad.gcnv")
    assert export(path, tmp_path / "out") == 2
    assert "Node 0 has degree −1" in capsys.readouterr().err


def test_info_reports_what_was_read_and_assumed(tmp_path, capsys):
    (path := tmp_path / "g.txt").write_text("a b 2\nb a 2\nb b 0.5\n")
    assert main(["info", str(path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [found[key] for key in ("nodes", "edges", "directed", "total_weight", "features")] == [
        2,
        2,
        False,
        2.5,
        2,
    ]
    assert "g.txt: Edge weights: column 3." in found["notes"]
    assert main(["info", str(path), "--directed"]) == 0
    assert "3 directed: a → b (2)" in capsys.readouterr().out


def test_two_readings_name_the_flag_that_decides(tmp_path, capsys):
    np.savetxt(path := tmp_path / "A.csv", THREE_NODE_PATH["A"], delimiter=",")
    assert export(path, tmp_path / "out") == 2
    assert "--as edges or --as matrix" in capsys.readouterr().err
    for name in ("X", "W1", "W2"):
        np.savetxt(tmp_path / f"{name}.txt", THREE_NODE_PATH[name])
    inputs = [
        "--features",
        tmp_path / "X.txt",
        "--weights",
        tmp_path / "W1.txt",
        tmp_path / "W2.txt",
    ]
    assert export(path, tmp_path / "out.npz", *map(str, inputs)) == 0
    with np.load(tmp_path / "out.npz") as arrays:
        assert_published(arrays["output"], THREE_NODE_PATH["H2"])


def test_a_single_file_is_replaced_only_if_an_export_wrote_it(tmp_path):
    path = tmp_path / "graph.csv"
    assert [export("example:six-node", path, "--format", "edges") for _ in range(2)] == [0, 0]
    assert pd.read_csv(path).iloc[5].tolist() == [4, 5, "Undirected"]
    path.write_text("mine")
    assert (export("example:six-node", path, "--format", "edges"), path.read_text()) == (2, "mine")


@pytest.mark.parametrize(
    ("numbers", "code", "said"),
    [
        ("0.5915 0.5915 1.3489 1.3162 1.4080 1.4082", 0, "match the project's output"),
        ("2 2 5 3 4 3", 0, "no normalisation"),
        ("0.123 4.567 8.912 3.456 7.891 2.345", 1, "No match"),
        ("1 2 3 4 5 6 7", 2, "1 × 7"),
    ],
)
def test_diagnose(numbers, code, said, tmp_path, capsys):
    (path := tmp_path / "mine.txt").write_text(numbers)
    assert main(["diagnose", "example:six-node", "--expected", str(path)]) == code
    assert said in capsys.readouterr()[code == 2]
