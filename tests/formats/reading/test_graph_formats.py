"""The files come from the libraries that people use to write them."""

import io
import json

import networkx as nx
import numpy as np
import openpyxl
import pytest
from numpy.lib import format as npy
from scipy import io as scipy_io
from scipy import sparse

import gcn_viewer as gv
from seen import classes, features, graph

A = [[0, 0.5, 0, 0], [0.5, 0, 2, 0], [0, 2, 3, 0], [0, 0, 0, 0]]
WRITERS = {
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "gml": nx.write_gml,
    "json": lambda graph, path: path.write_text(
        json.dumps(nx.node_link_data(graph, edges="links"))
    ),
}


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_what_networkx_writes(tmp_path, suffix, kind):
    written, names = kind(), ["東京", "007", "a & b", "alone"]
    for row, name in enumerate(names):
        written.add_node(name, age=row + 0.5, club="AB"[row % 2], x=float(row), y=float(row**2))
    written.add_weighted_edges_from(
        [("東京", "007", 0.5), ("007", "a & b", 2.0), ("a & b", "a & b", 3.0)]
    )
    WRITERS[suffix](written, path := tmp_path / f"graph.{suffix}")
    project = gv.load(path)
    assert graph(project) == (names, nx.to_numpy_array(written).tolist(), written.is_directed())
    assert (features(project), classes(project)) == ([[0.5], [1.5], [2.5], [3.5]], list("ABAB"))
    steps = np.diff(project.positions, axis=0)
    np.testing.assert_allclose(steps / steps[0, 0], [[1, 1], [1, 3], [1, 5]])
    assert features(gv.load(path, attributes=["x", "club"]))[:2] == [[0, 1, 0], [1, 0, 1]]


def test_d3_links_by_place_and_a_weight_called_value(file):
    text = (
        'var g = {"nodes": [{"name": "b"}, {"name": "a"}], "links": [{"source": 1, "target": '
        '0, "value": 4}]};'
    )
    assert graph(gv.load(file(text, "g.json"))) == (["b", "a"], [[0, 4], [4, 0]], False)


def test_graphml_defaults_and_edges_of_both_kinds(file):
    text = """<graphml><key id="k" for="edge" attr.name="Weight"><default>2</default></key>
    <graph edgedefault="undirected"><edge source="a" target="b"/><node id="a"/><node id="b"/>
    <edge source="b" target="a" directed="true"><data key="k">5</data></edge></graph></graphml>"""
    assert graph(gv.load(file(text, "g.graphml")))[1:] == ([[0, 2], [7, 0]], True)


@pytest.mark.parametrize("symmetry", ["symmetric", "general"])
@pytest.mark.parametrize("kind", [np.array, sparse.coo_array])
def test_matrix_market(tmp_path, kind, symmetry):
    scipy_io.mmwrite(path := tmp_path / "g.mtx", kind(A), symmetry=symmetry)
    assert graph(gv.load(path))[1:] == (A, False)


def test_a_dense_matrix_market_file_goes_column_by_column(file):
    text = "%%MatrixMarket matrix array real general\n2 2\n1\n2\n3\n4\n"
    assert graph(gv.load(file(text, "g.mtx")))[1] == [[1, 3], [2, 4]]


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "dia", "bsr"])
def test_scipy_npz(tmp_path, layout):
    sparse.save_npz(path := tmp_path / "g.npz", sparse.coo_array(np.triu(A)).asformat(layout))
    assert graph(gv.load(path))[1:] == (np.triu(A).tolist(), True)


def test_npy(tmp_path):
    np.save(path := tmp_path / "g.npy", np.array(A, dtype=">f4", order="F"))
    assert graph(gv.load(path))[1] == A


def test_an_npz_under_the_names_of_pyg_keeps_its_isolated_last_node(tmp_path):
    arrays = {
        "edge_index": [[0, 1], [1, 0]],
        "edge_weight": [2, 2],
        "x": [[1], [2], [3]],
        "y": [1, -1, 0],
    }
    np.savez(path := tmp_path / "g.npz", **arrays, extra=np.array([{}]))
    project = gv.load(path)
    assert graph(project)[1:] == ([[0, 2, 0], [2, 0, 0], [0, 0, 0]], False)
    assert (features(project), classes(project)) == ([[1], [2], [3]], ["1", None, "0"])


def test_a_workbook_with_edges_and_nodes(tmp_path):
    book = openpyxl.Workbook()
    for title, rows in {
        "Nodes": [["Id", "age"], [7, 30], ["007", 20.5]],
        "Edges": [["Friends"], [], [None, "Source", "Target", "Weight"], [None, "007", 7, 1.5]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path := tmp_path / "g.xlsx")
    project = gv.load(path)
    assert (graph(project), features(project)) == (
        (["007", "7"], [[0, 1.5], [1.5, 0]], False),
        [[20.5], [30]],
    )


def test_cites_with_content(file):
    file("20\t1\t0\tTheory\n10\t0\t1\tRules\n30\t1\t1\tTheory\n", "tiny.content")
    path = file("10\t20\n", "tiny.cites")
    for opened in (path, path.with_suffix(".content")):
        project = gv.load(opened)
        assert graph(project) == (["20", "10", "30"], [[0, 1, 0], [1, 0, 0], [0, 0, 0]], False)
        assert (features(project), classes(project)) == (
            [[1, 0], [0, 1], [1, 1]],
            ["Theory", "Rules", "Theory"],
        )


def huge_npy():
    npy.write_array_header_1_0(
        header := io.BytesIO(), {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
    )
    return header.getvalue()


def pickled_npy():
    np.save(content := io.BytesIO(), np.array([{}]))
    return content.getvalue()


def far_flung_workbook():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            '<graphml><graph>\n<node id="a"/>\n<edge source="a" target="b"/></graph></graphml>',
            "line 3: No node has the id “b”",
        ),
        (
            '<graphml><graph>\n<node id="a"/>\n<node id="a"/></graph></graphml>',
            "line 3: There is a node “a”",
        ),
        ("<graphml>\n<graph>", "line 2: The XML is damaged"),
        ('<!DOCTYPE g [<!ENTITY e SYSTEM "other.txt">]><graphml>&e;</graphml>', "entity"),
        ("<graphml>" + "<a>" * 100, "limit of 64"),
        ("graph [" + " a [" * 100, "limit of 64"),
        ('{"nodes":' + "[" * 100_000, "limit of 64"),
        ("[" * 100, "limit of 64"),
        (
            "graph [\n node [ id 1 ]\n edge [ source 1 target 1 value NAN ]\n]",
            "line 3: “NAN” is not a finite",
        ),
        (
            '{"nodes": [{"id": 1}], "links": [\n{"source": 1, "target": 1, "weight": NaN}]}',
            "line 2: “NaN”",
        ),
        ('{"nodes": [],\n "links": [}', "line 2: The JSON is damaged"),
        (
            "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 3\n",
            "line 2: This line promises 2",
        ),
        (
            "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 3 3\n",
            "line 3: This cell lies outside",
        ),
        (
            "%%MatrixMarket matrix coordinate real general\n2000000 2000000 1\n1 2 3\n",
            "limit of 1,000,000",
        ),
        ("edge_index = [[0, 1, 2], [1, 2, 999999999999]]", "limit of 1,000,000"),
        (huge_npy(), "limit of 100,000,000"),
        (far_flung_workbook(), "limit of 100,000,000"),
        (pickled_npy(), "none is run"),
        (b"PK\x03\x04 half", "damaged"),
    ],
    ids=lambda value: str(value)[:24].encode("ascii", "ignore").decode(),
)
def test_refusals(file, content, message):
    with pytest.raises(gv.InputError, match=rf"graph\.data.*{message}"):
        gv.load(file(content, "graph.data"))
