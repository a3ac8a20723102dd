"""The edits that the canvas makes, each under the name that Undo will show."""

import numpy as np

from gcn_viewer.core.arrays import Floats, Ints
from gcn_viewer.core.edits.edges import connect, remove_edges, set_weights
from gcn_viewer.core.edits.nodes import add_nodes, move_nodes, remove_nodes, rename_node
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
        node = len(self._project.nodes)
        project = add_nodes(self._project, place.reshape(1, 2))
        if joined_to is None:
            self._document.edit(tr("Add node"), project)
        else:
            self._document.edit(tr("Add node and edge"), connect(project, joined_to, node))
        self._workspace.select(self._workspace.selection.with_nodes(project, [node]))

    def connect(self, source: int, target: int) -> None:
        project = connect(self._project, source, target)
        self._document.edit(tr("Add edge"), project)
        edges = project.edges.between(source, target)
        self._workspace.select(self._workspace.selection.with_edges(project, edges))

    def connect_selected(self) -> None:
        """Joins every selected node to the one selected last; one node alone gets a loop."""
        scene, project = self._workspace.pinned, self._project
        nodes = scene.selected_nodes.tolist()
        last = next(
            (node for node in nodes if project.nodes.ids[node] == scene.selection.node), nodes[-1]
        )
        for node in [node for node in nodes if node != last] or nodes:
            project = connect(project, node, last)
        self._document.edit(tr("Connect nodes") if len(nodes) > 1 else tr("Add loop"), project)

    def move(self, nodes: Ints, offset: Floats) -> None:
        name = tr("Move node") if len(nodes) == 1 else tr("Move nodes")
        self._document.edit(name, move_nodes(self._project, nodes, offset))

    def remove(self, nodes: Ints, edges: Ints) -> None:
        if len(nodes):
            name = tr("Delete node") if len(nodes) == 1 else tr("Delete nodes")
        else:
            name = tr("Delete edge") if len(edges) == 1 else tr("Delete edges")
        self._document.edit(name, remove_nodes(remove_edges(self._project, edges), nodes))

    def remove_selected(self) -> None:
        scene = self._workspace.pinned
        self.remove(scene.selected_nodes, scene.selected_edges)

    def rename(self, node: int, name: str) -> None:
        self._document.edit(tr("Rename node"), rename_node(self._project, node, name))

    def set_weight(self, edges: Ints, text: str) -> None:
        """Parallel edges are drawn as one line, and become one edge of that weight."""
        project = set_weights(self._project, int(edges[0]), Table.from_entries([[text or "1"]]))
        self._document.edit(tr("Set edge weight"), remove_edges(project, np.asarray(edges[1:])))
