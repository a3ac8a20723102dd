"""The edits that the canvas makes, each under the name that Undo will show."""

from functools import partial

import numpy as np

from gcn_viewer.core.arrays import Floats, Ints
from gcn_viewer.core.edits.edges import connect, connect_all, remove_edges, set_weights
from gcn_viewer.core.edits.nodes import add_nodes, move_nodes, remove_nodes, rename_node
from gcn_viewer.core.graphs.layouts import free_places, positions_of
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table
from gcn_viewer.state.workspace import Workspace


class GraphEditing:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document

    @property
    def _project(self) -> Project:
        return self._document.project

    def add_node(self, place: Floats, joined_to: int | None = None) -> None:
        project, node = self._project, len(self._project.nodes)
        if self._workspace.pinned.focus:  # Whose places are not those of the whole drawing.
            place = free_places(positions_of(project), 1)
        grow = partial(add_nodes, project, place.reshape(1, 2))
        if joined_to is None:
            self._document.edit(tr("Add node"), grow)
        else:
            self._document.edit(tr("Add node and edge"), lambda: connect(grow(), joined_to, node))
        self._workspace.select(self._workspace.selection.with_nodes(self._project, [node]))

    def connect(self, source: int, target: int) -> None:
        self._document.edit(tr("Add edge"), partial(connect, self._project, source, target))
        edges = self._project.edges.between(source, target)
        self._workspace.select(self._workspace.selection.with_edges(self._project, edges))

    def connect_selected(self) -> None:
        """Joins every selected node to the one selected last; one node alone gets a loop."""
        scene, project = self._workspace.pinned, self._project
        nodes = scene.selected_nodes
        last = int(
            nodes[
                len(nodes) - 1 - (project.nodes.ids[nodes[::-1]] == scene.selection.node).argmax()
            ]
        )
        others = nodes[nodes != last] if len(nodes) > 1 else nodes
        name = tr("Connect nodes") if len(nodes) > 1 else tr("Add loop")
        self._document.edit(name, partial(connect_all, project, others, last))

    def move(self, nodes: Ints, offset: Floats) -> None:
        if self._workspace.pinned.focus:
            self._workspace.move_in_focus(nodes, offset)
        else:
            name = tr("Move node") if len(nodes) == 1 else tr("Move nodes")
            self._document.edit(name, move_nodes(self._project, nodes, offset))

    def remove(self, nodes: Ints, edges: Ints) -> None:
        if len(nodes):
            name = tr("Delete node") if len(nodes) == 1 else tr("Delete nodes")
        else:
            name = tr("Delete edge") if len(edges) == 1 else tr("Delete edges")
        self._document.edit(name, lambda: remove_nodes(remove_edges(self._project, edges), nodes))

    def remove_selected(self) -> None:
        scene = self._workspace.pinned
        self.remove(scene.selected_nodes, scene.selected_edges)

    def rename(self, node: int, name: str) -> None:
        self._document.edit(tr("Rename node"), partial(rename_node, self._project, node, name))

    def set_weight(self, edges: Ints, text: str) -> None:
        """Parallel edges are drawn as one line, and become one edge of that weight."""
        project = set_weights(self._project, int(edges[0]), Table.from_entries([[text or "1"]]))
        self._document.edit(tr("Set edge weight"), remove_edges(project, np.asarray(edges[1:])))
