"""Edits to nodes, which are given by row number."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gcn_viewer.core.arrays import Floats, Ints
from gcn_viewer.core.edits.fills import starter_features
from gcn_viewer.core.edits.names import renamed
from gcn_viewer.core.graphs.layouts import free_places, positions_of
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import ROWS


def add_nodes(project: Project, places: Floats) -> Project:
    """One new node at each of the (count, 2) places, after the others."""
    count, nodes = len(places), project.nodes.with_more(len(places))
    features = starter_features(nodes.ids[len(nodes) - count :], project.features.shape[1])
    return replace(
        project,
        nodes=nodes,
        features=project.features.joined(features, ROWS),
        positions=np.concatenate([positions_of(project), places]),
    )


def remove_nodes(project: Project, rows: Ints) -> Project:
    """Removes the nodes with their edges and features."""
    if not len(rows):
        return project
    nodes, edges = project.nodes, project.edges
    stays = np.ones(len(nodes), dtype=bool)
    stays[rows] = False
    kept = np.flatnonzero(stays)
    new_row = np.cumsum(stays) - 1
    edges = edges.take(np.flatnonzero(stays[edges.sources] & stays[edges.targets]))
    return replace(
        project,
        nodes=nodes.take(kept),
        edges=replace(edges, sources=new_row[edges.sources], targets=new_row[edges.targets]),
        features=project.features.take(kept, ROWS),
        positions=None if project.positions is None else project.positions[kept],
    )


def with_node_count(project: Project, count: int) -> Project:
    """Adds nodes beside the drawing, or removes the last ones."""
    check_limits(nodes=count)
    present = len(project.nodes)
    if count > present:
        return add_nodes(project, free_places(positions_of(project), count - present))
    return remove_nodes(project, np.arange(count, present))


def move_nodes(project: Project, rows: Ints, offset: Floats) -> Project:
    positions = positions_of(project).copy()
    positions[rows] += offset
    return replace(project, positions=positions)


def name_nodes(project: Project, first: int, names: Sequence[str]) -> Project:
    """Names the nodes from `first` on. A name that is the row's own number stays automatic."""
    typed = (
        "" if name == str(row) else name
        for row, name in enumerate(names, start=first + project.nodes.first_number)
    )
    nodes = project.nodes
    return replace(project, nodes=replace(nodes, names=(*nodes.names[:first], *typed)))


def rename_node(project: Project, row: int, name: str) -> Project:
    nodes = project.nodes
    return replace(
        project, nodes=replace(nodes, names=renamed(nodes.names, nodes.labels, row, name))
    )
