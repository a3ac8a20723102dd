from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.edits.nodes import name_nodes, with_node_count
from gcn_viewer.core.graphs.generators import karate_club
from gcn_viewer.core.progress import Cancelled, watched_by
from gcn_viewer.formats.writing.catalogue import FORMATS
from gcn_viewer.formats.writing.export import export_file, export_folder
from seen import classes, graph
from strategies import projects

LABELS = [
    "",
    "",
    "",
    "007",
    "12",
    "7.0",
    "NA",
    "=1+1",
    "'=2",
    "#tag",
    "% x",
    'a, "b"',
    "a;b",
    "東京",
    "<b>",
    "target",
    "...",
    "{}",
    "a # b",
    "[1]",
]


@pytest.fixture
def trace():
    generator = np.random.default_rng(0)
    A, X, W = (
        generator.random((4, 4)),
        generator.normal(size=(4, 3)) * 1e-9,
        generator.normal(size=(3, 2)),
    )
    project = gv.Project.from_arrays(A, X, [W, W[:2]], biases=[[0.1, 1 / 3], None])
    return gv.forward(name_nodes(project, 0, ["=1+1", "007", "東京", "NA"]))


def assert_same_bits(project, trace, names):
    again = gv.forward(project)
    for name in names:
        assert dense(again[name]).tobytes() == dense(trace[name]).tobytes(), name


@pytest.mark.parametrize("kind", ["edges", "graphml"])
@given(projects(), st.permutations(LABELS))
def test_a_graph_reads_back_the_same(kind, project, labels):
    project = with_node_count(project, max(len(project.nodes), 1))
    project = name_nodes(project, 0, labels[: len(project.nodes)])
    with TemporaryDirectory() as folder:
        export_file(
            gv.forward(project), path := Path(folder, FORMATS[kind].default_name), FORMATS[kind]
        )
        again = gv.load(path)
    assert graph(again) == graph(project)
    assert again.edges.weight_values.tolist() == project.edges.weight_values.tolist()


def test_networkx_reads_our_graphml(tmp_path):
    export_file(gv.forward(karate_club()), path := tmp_path / "club.graphml", FORMATS["graphml"])
    club = nx.read_graphml(path)
    assert (len(club), club.size(), club.nodes["33"]["class"]) == (34, 78, "Officer")
    assert classes(gv.load(path)) == classes(karate_club())


@pytest.mark.parametrize("labelled", [True, False])
def test_csv_files_read_back_bit_for_bit(tmp_path, trace, labelled):
    export_folder(trace, tmp_path, labelled=labelled)
    project = gv.load(
        tmp_path / "A.csv",
        features=tmp_path / "X.csv",
        weights=[tmp_path / "W1.csv", tmp_path / "W2.csv"],
    )
    assert_same_bits(project, trace, ["A", "X", "W1", "W2"])
    assert (project.nodes.labels == trace.project.nodes.labels) == labelled


def test_an_npz_reads_back_bit_for_bit(tmp_path, trace):
    export_file(trace, path := tmp_path / "all.npz", FORMATS["npz"])
    with np.load(path) as arrays:
        assert all(arrays[name].tobytes() == dense(trace[name]).tobytes() for name in trace)
    assert_same_bits(gv.load(path), trace, trace)
    assert gv.load(path).nodes.labels == trace.project.nodes.labels


def test_a_workbook_has_a_sheet_per_matrix_and_labels_as_text(tmp_path, trace):
    export_file(trace, path := tmp_path / "all.xlsx", FORMATS["xlsx"])
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == list(trace)
    assert [(cell.value, cell.data_type) for cell in book["X"]["A"][1:3]] == [
        ("=1+1", "s"),
        ("007", "s"),
    ]
    np.testing.assert_allclose(gv.forward(gv.load(path)).output, trace.output, rtol=1e-13)


def test_latex(tmp_path):
    trace = gv.forward(gv.load("example:three-node-path"))
    export_file(trace, path := tmp_path / "a.tex", FORMATS["latex"], only=["A_norm"])
    assert path.read_text().splitlines()[1:3] == [
        r"A_{\mathrm{norm}} = \left[\begin{array}{rrr}",
        r"  0.500000 & 0.408248 & 0 \\",
    ]


@pytest.mark.parametrize(
    ("name", "labelled"), [("A.csv", True), ("A.csv", False), ("A.npz", True), ("A.xlsx", True)]
)
def test_a_large_sparse_matrix_stays_small_and_reads_back(tmp_path, name, labelled):
    A = sparse.csr_array(([2.5, 0.1], ([7, 0], [2990, 1])), shape=(3000, 3000))
    trace = gv.forward(gv.Project.from_arrays(A, np.ones((3000, 1)), []))
    export_file(trace, path := tmp_path / name, FORMATS[name[2:]], labelled=labelled, only=["A"])
    assert path.stat().st_size < 10_000
    assert (gv.forward(gv.load(path))["A"] != A).nnz == 0


@pytest.mark.parametrize("kind", ["csv", "xlsx", "npz", "edges", "graphml"])
def test_a_cancelled_export_leaves_the_old_file_and_nothing_else(tmp_path, trace, kind):
    def cancel(*_):
        raise Cancelled

    (path := tmp_path / "old").write_text("old")
    with pytest.raises(Cancelled), watched_by(cancel):
        export_file(trace, path, FORMATS[kind], force=True, only=["X"])
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("old", "old")]
