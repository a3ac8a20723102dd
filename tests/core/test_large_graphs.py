from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

import gcn_viewer as gv
from gcn_viewer.core.edits.edges import set_directed
from gcn_viewer.core.graphs import generators
from gcn_viewer.core.graphs.layouts import SPACING, spring
from gcn_viewer.core.graphs.neighbourhood import within_hops
from gcn_viewer.core.graphs.spring import spring_positions
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.core.parallel import product

CORA = Path(__file__).parents[3] / "shared/data/cora/cora-planetoid.npz"


def test_a_product_on_several_cores_is_the_same_to_the_last_bit():
    left = sparse.random_array((3000, 3000), density=0.03, format="csr", rng=0)
    right = np.random.default_rng(0).normal(size=(3000, 16))
    assert (product(left, right) == left @ right).all()


@pytest.mark.parametrize("hops", [1, 2, 3])
def test_a_neighbourhood_is_the_ego_graph(hops):
    graph = nx.gnm_random_graph(200, 260, seed=1, directed=True)
    found = within_hops(Edges.listed(np.array(graph.edges), directed=True), 200, 5, hops)
    assert found[0] == 5
    assert sorted(found) == sorted(nx.ego_graph(graph, 5, hops, undirected=True))


def test_opposite_arrows_merge_pair_by_pair():
    ends = np.array([[0, 1], [0, 1], [1, 0], [1, 0], [1, 0], [2, 2], [2, 2]])
    edges = Edges.listed(ends, np.array([1.0, 1, 1, 3, 1, 1, 1]), directed=True)
    merged = set_directed(replace(generators.path(3), edges=edges), False)
    assert merged.edges.ids.tolist() == [0, 1, 3, 5, 6]


@pytest.mark.skipif(not CORA.exists(), reason="needs the shared data")
def test_coras_classes_come_out_as_clusters():
    project = gv.load(CORA)
    places, classes = spring(project), project.nodes.classes
    nearest = KDTree(places).query(places, 11)[1][:, 1:]
    assert (classes[nearest] == classes[:, None]).mean() > 0.7  # By chance it is 0.18.


@pytest.mark.parametrize("project", [generators.star(500), generators.random(500, 20, seed=1)])
def test_in_a_large_drawing_no_node_covers_another(project):
    places = spring(project)
    assert KDTree(places).query(places, 2)[0][:, 1].min() > 0.1 * SPACING


def test_the_parts_of_a_small_graph_stand_close_together_and_apart():
    sources, targets = np.array([[0, 1, 2, 3, 5], [1, 2, 0, 4, 6]])
    points = spring_positions(9, sources, targets)
    assert np.ptp(points, axis=0).max() < 7
    assert pdist(points).min() > 0.7
