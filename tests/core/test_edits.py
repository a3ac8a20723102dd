from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense
from gcn_viewer.core.edits import edges, fills, layers, nodes
from gcn_viewer.core.engine.sketch import sketch
from gcn_viewer.core.graphs import generators, layouts
from gcn_viewer.core.model.table import Table
from strategies import histories, projects, tables


@pytest.fixture
def path():
    return gv.load("example:three-node-path")


def adjacency(project):
    return dense(gv.forward(project)["A"])


def test_removing_a_node_renumbers_automatic_labels_and_keeps_what_was_typed(path):
    project = replace(path, features=path.features.with_block(2, 1, Table.from_entries([["1/3"]])))
    project = nodes.remove_nodes(nodes.rename_node(project, 1, "hub"), np.array([0]))
    assert project.nodes.labels == ("hub", "1")
    assert project.features.text(1, 1) == "1/3"
    assert adjacency(project).tolist() == [[0, 1], [1, 0]]


def test_labels_stay_distinct(path):
    with pytest.raises(gv.InputError, match="taken"):
        nodes.rename_node(path, 0, "2")
    project = nodes.with_node_count(nodes.rename_node(path, 0, "3"), 4)
    assert project.nodes.labels == ("3", "1", "2", "3′")


def test_new_things_show_something_and_disturb_nothing(path):
    assert nodes.with_node_count(path, 4).features.values[3].all()
    assert layers.add_layer(path).layers[2].weights.values.all()
    np.testing.assert_array_equal(
        gv.forward(layers.with_width(path, 0, 3)).output, gv.forward(path).output
    )
    wider = layers.with_width(layers.set_bias(path, 0, True), 1, 5)
    assert wider.layers[0].weights.values[:, :3].tolist() == path.layers[0].weights.values.tolist()
    assert wider.layers[1].weights.values[:3].tolist() == path.layers[1].weights.values.tolist()
    assert wider.layers[0].bias.shape == (1, 5)


def test_removing_a_feature_removes_its_row_of_weights(path):
    project = layers.remove_features(path, np.array([0]))
    assert project.features.values.tolist() == [[2], [3], [4]]
    assert project.layers[0].weights.values.tolist() == [[0.4, 0.6, 0.2]]


@given(projects(), st.data())
def test_writing_into_the_adjacency_is_writing_into_a_matrix(project, data):
    project = nodes.with_node_count(project, size := max(len(project.nodes), 1))
    top, left = (data.draw(st.integers(0, size - 1)) for _ in range(2))
    rows = data.draw(st.integers(1, size - top)) if project.edges.directed else 1
    block = data.draw(tables(rows, data.draw(st.integers(1, size - left))))
    expected = adjacency(project)
    area = np.s_[top : top + rows, left : left + block.shape[1]]
    expected[area] = block.values
    if not project.edges.directed:
        expected.T[area] = block.values
    np.testing.assert_array_equal(
        adjacency(edges.write_adjacency(project, top, left, block)), expected
    )


def test_an_asymmetric_block_is_refused_on_an_undirected_graph(path):
    with pytest.raises(gv.InputError, match="directed first"):
        edges.write_adjacency(path, 0, 0, Table(np.array([[0.0, 1], [2, 0]])))


def test_opposite_arrows_become_one_edge(path):
    both_ways = edges.connect(edges.set_directed(path, True), 1, 0)
    assert adjacency(both_ways).tolist() == [[0, 1, 0], [1, 0, 1], [0, 0, 0]]
    assert edges.set_directed(both_ways, False) == path


def test_fills_are_seeded_and_in_range():
    glorot = fills.glorot((20, 4), 1, (20, 4)).values
    assert 0.4 < np.abs(glorot).max() <= 0.5
    assert np.array_equal(glorot, fills.glorot((20, 4), 1, (20, 4)).values)
    assert not np.array_equal(fills.random((5, 5), 1).values, fills.random((5, 5), 2).values)


@pytest.mark.parametrize(
    ("project", "degrees"),
    [
        (generators.empty(), []),
        (generators.path(4), [1, 2, 2, 1]),
        (generators.cycle(3), [2, 2, 2]),
        (generators.star(4), [3, 1, 1, 1]),
        (generators.complete(4), [3, 3, 3, 3]),
        (generators.grid(2, 3), [2, 3, 2, 2, 3, 2]),
    ],
)
def test_new_graphs(project, degrees):
    assert adjacency(project).sum(axis=1).tolist() == degrees


@pytest.mark.parametrize("name", generators.GENERATORS)
@pytest.mark.parametrize("setting", ["lowest", "default"])
def test_every_new_graph_has_numbers_to_follow(name, setting):
    generator = generators.GENERATORS[name]
    project = generator.build(
        **{each.name: getattr(each, setting) for each in generator.parameters}
    )
    assert (gv.forward(project).output > 0).any(axis=1).all()


def test_the_karate_club_is_unweighted_with_two_factions():
    club = generators.karate_club()
    assert (len(club.nodes), adjacency(club).sum(), club.edges.weighted) == (34, 156, False)
    assert np.bincount(club.nodes.classes).tolist() == [17, 17]
    assert club.nodes.classes[0] != club.nodes.classes[33]


def test_random_graphs_follow_their_seed():
    assert generators.random(9, 12, 1) == generators.random(9, 12, 1) != generators.random(9, 12, 2)
    halves = generators.two_communities(20, 1)
    assert nx.is_connected(nx.Graph(adjacency(halves)))
    assert adjacency(halves)[:10, 10:].sum() == 1


@pytest.mark.parametrize("layout", [layouts.spring, layouts.circle, layouts.grid])
@pytest.mark.parametrize(
    "project", [generators.karate_club(), generators.star(9), generators.random(7, 0, 0)]
)
def test_layouts_keep_nodes_apart(layout, project):
    assert pdist(layout(project)).min() > layouts.SPACING / 2


@given(histories())
def test_a_sketch_has_the_shapes_of_the_result_and_passes_nothing_old_for_new(history):
    *_, before, after = [history[0], *history]
    rough, fresh = sketch(after, gv.forward(before)), gv.forward(after)
    for name, matrix in fresh.matrices.items():
        assert rough.matrix(name).shape == matrix.shape
        assert rough.matrix(name).is_pending or (dense(rough[name]) == dense(fresh[name])).all()
