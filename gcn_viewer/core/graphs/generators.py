"""The graphs that a new project can start from. networkx is imported only when one is made."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from gcn_viewer.core.arrays import Floats
from gcn_viewer.core.edits.fills import starter_features
from gcn_viewer.core.edits.layers import add_layer
from gcn_viewer.core.graphs.layouts import laid_out, ring, rows_of
from gcn_viewer.core.limits import MAX_EDGES, MAX_NODES, check_limits
from gcn_viewer.core.messages import InputError, Message, tr
from gcn_viewer.core.model.conversion import graph_from_networkx
from gcn_viewer.core.model.graph import Edges, Nodes
from gcn_viewer.core.model.project import Project

if TYPE_CHECKING:
    import networkx as nx

_STARTER_FEATURES = 2


@dataclass(frozen=True)
class Parameter:
    name: str
    title: Message
    default: int
    lowest: int
    highest: int


@dataclass(frozen=True)
class Generator:
    title: Message
    build: Callable[..., Project]
    parameters: tuple[Parameter, ...] = ()


def empty() -> Project:
    no_edges = Edges.listed(np.empty((0, 2), dtype=np.int64))
    return _started(Nodes.numbered(0), no_edges, np.empty((0, 2)))


def path(nodes: int) -> Project:
    import networkx as nx

    return _from(nx.path_graph(nodes), rows_of(nodes, nodes) if nodes <= 4 else None)


def cycle(nodes: int) -> Project:
    import networkx as nx

    return _from(nx.cycle_graph(nodes), ring(nodes))


def star(nodes: int) -> Project:
    import networkx as nx

    return _from(nx.star_graph(nodes - 1), np.vstack([[0.0, 0.0], 1.4 * ring(nodes - 1)]))


def complete(nodes: int) -> Project:
    check_limits(edges=nodes * (nodes - 1) // 2)
    edges = Edges.listed(np.column_stack(np.triu_indices(nodes, k=1)))
    return _started(Nodes.numbered(nodes), edges, ring(nodes))


def grid(rows: int, columns: int) -> Project:
    import networkx as nx

    check_limits(nodes=rows * columns)
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(rows, columns), ordering="sorted")
    return _from(graph, rows_of(rows * columns, columns))


def two_communities(nodes: int, seed: int) -> Project:
    """Two close-knit halves with a few bridges between them."""
    import networkx as nx

    sizes = nodes - nodes // 2, nodes // 2
    halves = [
        nx.connected_watts_strogatz_graph(size, min(4, size), 0.3, seed=2 * seed + half)
        for half, size in enumerate(sizes)
    ]
    graph = nx.disjoint_union(*halves)
    bridges = np.random.default_rng(seed).integers(sizes, size=(max(1, nodes // 20), 2))
    graph.add_edges_from((first, sizes[0] + second) for first, second in bridges.tolist())
    return _with_classes(
        _from(graph), [tr("First community")] * sizes[0] + [tr("Second community")] * sizes[1]
    )


def random(nodes: int, edges: int, seed: int) -> Project:
    import networkx as nx

    if edges > (most := nodes * (nodes - 1) // 2):
        raise InputError("{nodes:,} nodes have room for {most:,} edges.", nodes=nodes, most=most)
    return _from(nx.gnm_random_graph(nodes, edges, seed=seed))


def karate_club() -> Project:
    """Zachary (1977), without the interaction counts that networkx gives as weights."""
    import networkx as nx

    club = nx.karate_club_graph()
    unweighted = nx.empty_graph(len(club))
    unweighted.add_edges_from(club.edges())
    return _with_classes(_from(unweighted), [club.nodes[member]["club"] for member in club])


def _from(graph: nx.Graph[Any], positions: Floats | None = None) -> Project:
    return _started(*graph_from_networkx(graph), positions)


def _started(nodes: Nodes, edges: Edges, positions: Floats | None) -> Project:
    features = starter_features(nodes.ids, _STARTER_FEATURES)
    bare = Project(nodes, edges, features, ("",) * _STARTER_FEATURES, (), positions)
    return laid_out(add_layer(bare))


def _with_classes(project: Project, members: list[str]) -> Project:
    names, classes = np.unique(members, return_inverse=True)
    nodes = replace(project.nodes, classes=classes, class_names=tuple(names.tolist()))
    return replace(project, nodes=nodes)


def _nodes(default: int, lowest: int) -> Parameter:
    return Parameter("nodes", Message("Nodes"), default, lowest, MAX_NODES)


SEED = Parameter("seed", Message("Seed"), 1, 0, 999_999)

GENERATORS = {
    "empty": Generator(Message("Empty"), empty),
    "path": Generator(Message("Path"), path, (_nodes(4, 1),)),
    "cycle": Generator(Message("Cycle"), cycle, (_nodes(5, 3),)),
    "star": Generator(Message("Star"), star, (_nodes(6, 2),)),
    "complete": Generator(Message("Complete"), complete, (_nodes(4, 1),)),
    "grid": Generator(
        Message("Grid"),
        grid,
        (
            Parameter("rows", Message("Rows"), 2, 1, 1000),
            Parameter("columns", Message("Columns"), 3, 1, 1000),
        ),
    ),
    "two-communities": Generator(
        Message("Two communities"), two_communities, (_nodes(10, 4), SEED)
    ),
    "random": Generator(
        Message("Random"),
        random,
        (_nodes(8, 1), Parameter("edges", Message("Edges"), 10, 0, MAX_EDGES), SEED),
    ),
    "karate-club": Generator(Message("Zachary's karate club"), karate_club),
}
