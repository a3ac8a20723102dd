"""Real files, which are kept outside the project. These tests skip without them."""

import csv
from pathlib import Path

import pytest

import gcn_viewer as gv
from gcn_viewer.formats.summary import facts

DATA = Path(__file__).parents[4] / "shared" / "data"
EXPECTED = DATA / "graphs" / "expected.tsv"
ROWS = (
    list(csv.DictReader(EXPECTED.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    if DATA.exists()
    else []
)

pytestmark = pytest.mark.skipif(not DATA.exists(), reason="the public data is not here")


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_graphs(row):
    try:
        found = facts(gv.load(DATA / "graphs" / row["file"]))
    except gv.InputError as error:
        assert (row["may_refuse"], row["file"] in str(error)) == ("yes", True)
        return
    assert (found["nodes"], found["edges"]) == (int(row["nodes"]), int(row["edges"]))
    assert found["directed"] == (row["directed"] == "yes")
    assert found["total_weight"] == pytest.approx(float(row["total_weight"]), abs=1e-6)


@pytest.mark.parametrize(
    ("name", "answers"),
    [("cora.cites", {}), ("cora.npz", {"directed": False}), ("cora-planetoid.npz", {})],
)
def test_cora(name, answers):
    found = facts(gv.load(DATA / "cora" / name, **answers))
    keys = "nodes", "features", "edges", "total_weight", "directed", "classes"
    assert [found[key] for key in keys] == [2708, 1433, 5278, 5278, False, 7]


def test_pubmed_and_a_node_table():
    pubmed = facts(gv.load(DATA / "cora" / "pubmed_graph_labels.npz"))
    assert (pubmed["nodes"], pubmed["edges"], pubmed["classes"]) == (19717, 44324, 3)
    crisis = gv.load(
        DATA / "graphs" / "crisis-edges.csv", features=DATA / "graphs" / "crisis-nodes.csv"
    )
    assert (len(crisis.nodes), crisis.feature_labels) == (96, ("d1: author",))
