"""What the canvas says about the node or edge under the pointer."""

from PySide6.QtCore import QPointF

from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.graph import NO_CLASS
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.canvas.geometry import Geometry
from gcn_viewer.views.kit.values import in_full

_MOST_VALUES = 6


def tip_at(point: QPointF, geometry: Geometry, scene: Scene) -> str | None:
    if (node := geometry.node_at(point)) is not None:
        return _about_node(node, scene)
    found, graph = geometry.edges_at(point), scene.step.on_edges
    if not len(found) or graph is None:
        return None
    place = graph.oriented(
        int(geometry.edges.sources[found[0]]), int(geometry.edges.targets[found[0]])
    )
    places = dict.fromkeys([place] if geometry.edges.directed else [place, place[::-1]])
    return "\n".join(in_full(scene.trace, Cell(graph, *each)) for each in places)


def _about_node(node: int, scene: Scene) -> str:
    nodes, matrix = scene.project.nodes, scene.step.on_nodes
    lines = [tr("Node {name}", name=nodes.labels[node])]
    if nodes.classes[node] != NO_CLASS:
        lines.append(tr("Class: {name}", name=nodes.class_names[nodes.classes[node]]))
    if matrix is not None:
        columns = (
            [node] if matrix.operation.is_diagonal else range(min(matrix.shape[1], _MOST_VALUES))
        )
        lines += [in_full(scene.trace, Cell(matrix, node, column)) for column in columns]
    return "\n".join(lines)
