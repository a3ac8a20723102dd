import csv

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.edits.layers import add_layer, rename_feature
from gcn_viewer.core.edits.nodes import name_nodes
from gcn_viewer.core.graphs.generators import empty
from gcn_viewer.formats.matrix_text import inert, revived
from gcn_viewer.formats.writing.export import MANIFEST, ExportConflict, export_folder


@pytest.fixture
def two_layers():
    return gv.forward(gv.load("example:three-node-path"))


@pytest.fixture
def three_layers(two_layers):
    return gv.forward(add_layer(two_layers.project))


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_values_read_back_bit_for_bit(tmp_path):
    generator = np.random.default_rng(0)
    X = generator.normal(size=(7, 3)) * [1e-200, 1, 1e100]
    trace = gv.forward(
        gv.Project.from_arrays(generator.random((7, 7)), X, [generator.random((3, 2))])
    )
    export_folder(trace, tmp_path / "bare", labelled=False)
    export_folder(trace, tmp_path / "labelled")
    for name in trace:
        bare = np.loadtxt(tmp_path / "bare" / f"{name}.csv", delimiter=",", ndmin=2)
        frame = pd.read_csv(tmp_path / "labelled" / f"{name}.csv", index_col=0)
        assert bare.tobytes() == frame.to_numpy().tobytes() == dense(trace[name]).tobytes()


def test_labels_open_in_excel_and_pandas(tmp_path, two_layers):
    names = ["東京", 'say "a,b"', "Zoë; 2"]
    project = rename_feature(name_nodes(two_layers.project, 0, names), 0, "身長")
    export_folder(gv.forward(project), tmp_path)
    assert (tmp_path / "X.csv").read_bytes().startswith(b"\xef\xbb\xbfnode,")
    frame = pd.read_csv(tmp_path / "X.csv", index_col=0)
    assert (list(frame.index), list(frame.columns)) == (names, ["身長", "x1"])


@pytest.mark.parametrize("label", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1", "\t=1", "＝1", "'=1"])
def test_a_formula_stays_text(tmp_path, two_layers, label):
    export_folder(gv.forward(name_nodes(two_layers.project, 0, [label, "-1", "it's"])), tmp_path)
    with (tmp_path / "A.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert rows[0][1:] == [row[0] for row in rows[1:]] == [f"'{label}", "-1", "it's"]
    assert revived(inert(label)) == label


def test_exporting_again_removes_only_its_own_stale_files(tmp_path, two_layers, three_layers):
    (tmp_path / "notes.csv").write_text("mine")
    export_folder(three_layers, tmp_path)
    export_folder(two_layers, tmp_path)
    assert set(snapshot(tmp_path)) == {f"{name}.csv" for name in two_layers} | {
        "notes.csv",
        MANIFEST,
    }


@pytest.mark.parametrize("name", ["A.csv", "H3.csv"])
@pytest.mark.parametrize("exported_before", [True, False])
def test_other_files_are_never_touched_unasked(
    tmp_path, two_layers, three_layers, name, exported_before
):
    if exported_before:
        export_folder(three_layers, tmp_path)
    (tmp_path / name).write_text("mine")
    before = snapshot(tmp_path)
    with pytest.raises(ExportConflict, match=name):
        export_folder(two_layers, tmp_path)
    assert snapshot(tmp_path) == before
    export_folder(two_layers, tmp_path, force=True)
    assert b"mine" not in snapshot(tmp_path).values()


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path, two_layers):
    export_folder(two_layers, tmp_path / "first")
    (tmp_path / "second").mkdir()
    manifest = (tmp_path / "first" / MANIFEST).read_text()
    (tmp_path / "second" / MANIFEST).write_text(manifest.replace('"A.csv"', '"../first/A.csv"'))
    export_folder(two_layers, tmp_path / "second")
    assert (tmp_path / "first" / "A.csv").exists()


def test_a_large_sparse_matrix_is_written_as_its_entries(tmp_path):
    A = sparse.csr_array(([2.5], ([7], [2999])), shape=(3000, 3000))
    trace = gv.forward(gv.Project.from_arrays(A, np.ones((3000, 1)), []))
    export_folder(trace, tmp_path, labelled=False)
    assert (tmp_path / "A.csv").read_text().splitlines() == ["# shape: 3000 x 3000", "7,2999,2.5"]


def test_a_graph_without_nodes_exports_its_headers(tmp_path):
    export_folder(gv.forward(empty()), tmp_path)
    assert pd.read_csv(tmp_path / "output.csv", index_col=0).shape == (0, 2)
