"""The one selection that every panel shares. It holds ids, so it outlives edits and steps."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from gcn_viewer.core.arrays import Indices, row_of
from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Matrix
from gcn_viewer.core.engine.trace import Step
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.model.graph import indices_of
from gcn_viewer.core.model.project import Project


@dataclass(frozen=True)
class Selection:
    nodes: frozenset[int] = frozenset()
    edges: frozenset[int] = frozenset()

    # The rest says which cell to explain, in a way that means something at every step.
    matrix: str | None = None
    """None for the result of whichever step is shown."""
    node: int | None = None
    """The row, where rows are nodes."""
    partner: int | None = None
    """The column, where columns are nodes."""
    row: int = 0
    column: int = 0
    highlighted: bool = True
    """Once cleared, a selection still has a cell for the worked sum, but marks nothing."""

    @classmethod
    def opening(cls, project: Project) -> Selection:
        """A node with about two neighbours, whose sums are short but not trivial."""
        if not len(project.nodes):
            return cls()
        ends = np.concatenate([project.edges.sources, project.edges.targets])
        misfit = np.abs(np.bincount(ends, minlength=len(project.nodes)) - 2.1)
        last_best = len(misfit) - 1 - int(misfit[::-1].argmin())
        return cls(column=1).with_nodes(project, [last_best])

    def with_nodes(self, project: Project, rows: Indices) -> Selection:
        """The last of the nodes is the one to explain."""
        ids = project.nodes.ids[np.asarray(rows, dtype=np.int64)].tolist()
        if not ids:
            return self.cleared()
        return Selection(frozenset(ids), node=ids[-1], row=self.row, column=self.column)

    def with_edges(self, project: Project, indices: Iterable[int]) -> Selection:
        chosen, edges = list(indices), project.edges
        if not chosen:
            return self.cleared()
        source, target = project.nodes.ids[[edges.sources[chosen[-1]], edges.targets[chosen[-1]]]]
        if target == self.node:  # So the sum stays on its node, and shows what a cut does to it.
            source, target = target, source
        ids = frozenset(edges.ids[chosen].tolist())
        return Selection(frozenset(), ids, None, int(source), int(target), self.row, self.column)

    def with_cell(self, project: Project, cell: Cell) -> Selection:
        """A row is a node, and a cell between two nodes is an edge."""
        down = cell.matrix.axes[0]
        chosen = replace(self, nodes=frozenset(), edges=frozenset(), row=cell.row)
        if down.is_node:
            chosen = self.with_nodes(project, [cell.row])
        if cell.matrix.axes == NODE_BY_NODE:
            chosen = replace(chosen, partner=int(project.nodes.ids[cell.column]))
            if len(found := project.edges.between(*cell.matrix.oriented(cell.row, cell.column))):
                edges = frozenset(project.edges.ids[found].tolist())
                chosen = replace(chosen, nodes=frozenset(), edges=edges)
        else:
            chosen = replace(chosen, column=cell.column)
        return replace(chosen, matrix=cell.matrix.name, highlighted=True)

    def toggled(self, other: Selection) -> Selection:
        """What a Shift-click on `other` leaves selected."""
        return replace(other, nodes=self.nodes ^ other.nodes, edges=self.edges ^ other.edges)

    def cleared(self) -> Selection:
        return replace(self, nodes=frozenset(), edges=frozenset(), highlighted=False)

    def within(self, project: Project) -> Selection:
        """Without the ids that an edit has removed, which a new node or edge could take."""
        nodes, edges = project.nodes.ids, project.edges.ids
        return replace(
            self,
            nodes=frozenset(nodes[indices_of(nodes, self.nodes)].tolist()),
            edges=frozenset(edges[indices_of(edges, self.edges)].tolist()),
        )

    def _ends(self, project: Project, node: int, partner: int) -> tuple[int, int]:
        """The two as source and target, since a selected arrow stays selected when A is turned."""
        edges = project.edges
        is_forwards = not self.edges.isdisjoint(edges.ids[edges.between(node, partner)].tolist())
        return (node, partner) if is_forwards else (partner, node)

    def cell(self, project: Project, step: Step) -> Cell | None:
        """The cell that this selection stands for at a step, if the step has any cells."""
        named = next((matrix for matrix in step.matrices if matrix.name == self.matrix), None)
        matrix = named or step.result
        if matrix is None or 0 in matrix.shape:
            return None
        row = min(self.row, matrix.shape[0] - 1)
        if matrix.axes[0].is_node:
            row = _row_of_node(project, self.node) or 0
        if matrix.axes != NODE_BY_NODE:
            return Cell(matrix, row, min(self.column, matrix.shape[1] - 1))
        if named is None and matrix.operation.acts_on_diagonal:
            return Cell(matrix, row, row)
        partner = _row_of_node(project, self.partner)
        if partner is not None and self.edges and named is None:
            return Cell(matrix, *matrix.oriented(*self._ends(project, row, partner)))
        return Cell(matrix, row, _a_neighbour(matrix, row) if partner is None else partner)


def _row_of_node(project: Project, node: int | None) -> int | None:
    found = indices_of(project.nodes.ids, [] if node is None else [node])
    return int(found[0]) if len(found) else None


def _a_neighbour(matrix: Matrix, row: int) -> int:
    linked = np.flatnonzero(row_of(matrix.values, row))
    return next((int(other) for other in linked[:2] if other != row), row)
