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
        ([__file__], "is not a GCN Viewer project"),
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
