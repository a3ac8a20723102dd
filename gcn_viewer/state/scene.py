"""All that a panel needs in order to paint, as one frozen value."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from gcn_viewer.core.arrays import Floats, Indices, Ints
from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Matrix
from gcn_viewer.core.engine.trace import Step, Trace
from gcn_viewer.core.graphs.layouts import positions_of
from gcn_viewer.core.maths.explanation import Explanation
from gcn_viewer.core.maths.expression import Cell, Role
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.graph import indices_of
from gcn_viewer.core.model.project import Project
from gcn_viewer.state.changes import Changes
from gcn_viewer.state.frame import Colouring, Frame
from gcn_viewer.state.selection import Selection

Place = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Scene:
    trace: Trace
    step: Step
    selection: Selection
    style: Style = field(default_factory=Style)
    changes: Changes | None = None
    frame: Frame | None = None
    colouring: Colouring = ""
    is_live: bool = False
    """Whether epochs follow each other as in a film, so that a late picture is not faded."""
    pointed: Cell | None = None
    """The factor of the worked sum that the pointer or the keyboard is on."""

    @property
    def project(self) -> Project:
        return self.trace.project

    @property
    def decimals(self) -> int:
        return self.style.decimals

    def shows(self, node: int) -> bool:
        return self.frame is None or bool(self.frame.places[node] >= 0)

    @property
    def focus(self) -> Frame | None:
        return self.frame if self.frame and self.frame.drawing is not None else None

    @property
    def positions(self) -> Floats:
        return self.focus.positions if self.focus else positions_of(self.project)

    @property
    def drawing(self) -> Floats:
        """The positions of the nodes that are shown, and of no others."""
        drawing = self.frame.drawing if self.frame else None
        return positions_of(self.project) if drawing is None else drawing

    @cached_property
    def cell(self) -> Cell | None:
        """The cell that the worked sum explains."""
        return self.selection.cell(self.project, self.step)

    @cached_property
    def explanation(self) -> Explanation:
        if (cell := self.cell) is None:
            return Explanation(())
        if cell.matrix.is_pending:
            return Explanation((), Message("Updating…"))
        found = cell.matrix.operation.explain(cell.row, cell.column, self.project.nodes.labels)
        if not math.isnan(cell.value):
            return found
        # A term that names no other cell is a number, and so part of the answer.
        terms = tuple(term for term in found.terms if term.factors)
        return Explanation(
            terms, Message("This value is hidden. Type a guess, or press F4 to reveal it.")
        )

    @cached_property
    def marked(self) -> list[Cell]:
        """The explained cell's factors, each in its role, and last the cell itself."""
        if self.cell is None or not self.selection.highlighted:
            return []
        return [*self.explanation.factors, self.cell]

    def marks_in(self, matrix: Matrix | None) -> dict[Place, Role]:
        return {(cell.row, cell.column): cell.role for cell in self.marked if cell.matrix is matrix}

    @cached_property
    def node_roles(self) -> dict[int, Role]:
        """The explained node, and the neighbours that have a part in its cell."""
        roles = {
            index: Role.NEIGHBOUR
            for cell in self.marked
            for axis, index in zip(cell.matrix.axes, (cell.row, cell.column), strict=True)
            if axis.is_node and self.shows(index)
        }
        if roles and self.cell and self.cell.matrix.axes[0].is_node and self.shows(self.cell.row):
            roles[self.cell.row] = Role.SELF
        return roles

    @cached_property
    def links(self) -> list[Place]:
        """The marked cells that are edges or loops of the graph as this step sees it."""
        graph = self.step.on_edges
        places = {
            (cell.row, cell.column): None
            for cell in self.marked
            if cell.matrix.axes == NODE_BY_NODE and not cell.matrix.operation.is_diagonal
        }
        return [
            place
            for place in places
            if graph and all(map(self.shows, place)) and self._is_link(graph, *place)
        ]

    def _is_link(self, graph: Matrix, row: int, column: int) -> bool:
        if not graph.is_pending and not math.isnan(value := graph.at(row, column)):
            return bool(value)
        return bool(len(self.project.edges.between(*graph.oriented(row, column))))

    def receiver_of(self, row: int, column: int) -> int:
        """Of a link's ends, the explained node. For a gradient that is the link's column."""
        return column if self.cell and self.cell.row == column else row

    def edge_of(self, row: int, column: int) -> Place:
        """The source and target of the edge that a cell of this step's graph stands for."""
        graph, edges = self.step.on_edges, self.project.edges
        ends = graph.oriented(row, column) if graph else (row, column)
        # Symmetrised, an arrow also fills the cell of its opposite.
        return ends[::-1] if edges.directed and not len(edges.between(*ends)) else ends

    @property
    def messages_flow(self) -> bool:
        """Whether the marked links carry vectors to the explained node."""
        return self.cell is not None and self.cell.matrix.axes != NODE_BY_NODE

    @cached_property
    def selected_nodes(self) -> Ints:
        return indices_of(self.project.nodes.ids, self.selection.nodes)

    @cached_property
    def selected_edges(self) -> Ints:
        return indices_of(self.project.edges.ids, self.selection.edges)

    def changed_cells(self, matrix: Matrix | None, rows: Indices, columns: Indices) -> list[Place]:
        return self.changes.cells(matrix, rows, columns) if matrix and self.changes else []
