"""Operations that write the graph as a matrix and give it loops. Nothing allocates n × n."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Array, diagonal_matrix
from gcn_viewer.core.engine.matrix import Matrix, Operation
from gcn_viewer.core.engine.operations import as_typed
from gcn_viewer.core.engine.terms import largest_terms
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import Call, Cell, Constant, Role
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.graph import Edges


class Diagonal(Operation):
    @property
    def is_diagonal(self) -> bool:
        return True

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if row != column:
            return Explanation((), Message("Every cell off the diagonal is 0."))
        return self.explain_node(row, nodes)

    @abstractmethod
    def explain_node(self, node: int, nodes: Sequence[str]) -> Explanation: ...


class OfGraph(Operation):
    """Made of the graph itself, and not of other matrices."""

    size: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.size, self.size


@dataclass(frozen=True)
class Adjacency(OfGraph):
    edges: Edges
    size: int

    @property
    def is_input(self) -> bool:
        return True

    def compute(self) -> Array:
        return self.edges.adjacency(self.size)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        found = self.edges.between(row, column)
        ends = {"source": nodes[row], "target": nodes[column]}
        if not len(found):
            return Explanation((), Message("No edge leads from {source} to {target}.", **ends))
        caption = Message(
            "edge {source} → {target}" if self.edges.directed else "edge {source} – {target}",
            **ends,
        )
        terms = largest_terms(
            found,
            self.edges.weight_values[found],
            lambda edge: Term(as_typed(self.edges.weights, edge, 0), caption, role_of(row, column)),
        )
        if len(found) > 1:
            return Explanation(terms, Message("The weights of parallel edges add up."))
        return Explanation(terms, Message("The cell holds the weight of the edge."))


@dataclass(frozen=True)
class Transpose(Operation):
    adjacency: Matrix

    @property
    def is_transposed(self) -> bool:
        return True

    def compute(self) -> Array:
        return csr_array(self.adjacency.values.T)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        note = Message(
            "The arrow from {source} to {target} now stands in the row of its target.",
            source=nodes[column],
            target=nodes[row],
        )
        return Explanation((Term(Cell(self.adjacency, column, row, role_of(row, column))),), note)


@dataclass(frozen=True)
class Symmetrise(Operation):
    adjacency: Matrix

    def compute(self) -> Array:
        weights = csr_array(self.adjacency.values)
        return csr_array(weights.maximum(weights.T))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        role = role_of(row, column)
        both = Cell(self.adjacency, row, column, role), Cell(self.adjacency, column, row, role)
        note = Message("Both directions get the larger of their two weights.")
        return Explanation((Term(Call("max", both)),), note)


@dataclass(frozen=True)
class Identity(Diagonal, OfGraph):
    size: int
    weight: float

    def compute(self) -> Array:
        return diagonal_matrix(np.full(self.size, float(self.weight)))

    def explain_node(self, node: int, nodes: Sequence[str]) -> Explanation:
        term = Term(Constant(float(self.weight)), Message("new self-loop"), Role.SELF)
        return Explanation((term,), Message("Every node gets the same loop."))


@dataclass(frozen=True)
class KeptLoops(Diagonal, OfGraph):
    """Each node's last loop, or a new one of `weight` where it has none."""

    edges: Edges
    size: int
    weight: float

    def compute(self) -> Array:
        edges, last = self.edges, np.full(self.size, -1)
        loops = np.flatnonzero(edges.sources == edges.targets)
        np.maximum.at(last, edges.sources[loops], loops)
        return diagonal_matrix(np.append(edges.weight_values, self.weight)[last])

    def explain_node(self, node: int, nodes: Sequence[str]) -> Explanation:
        if not len(own := self.edges.between(node, node)):
            term = Term(Constant(self.weight), Message("new self-loop"), Role.SELF)
            return Explanation((term,), Message("This node had no loop, so it gets one."))
        term = Term(as_typed(self.edges.weights, own[-1], 0), Message("its own loop"), Role.SELF)
        if len(own) > 1:
            return Explanation((term,), Message("Of several loops, only the last one is kept."))
        return Explanation((term,), Message("This node had a loop already, so it gets no other."))


@dataclass(frozen=True)
class AddLoops(Operation):
    adjacency: Matrix
    loops: Matrix

    @property
    def acts_on_diagonal(self) -> bool:
        return True

    @property
    def is_transposed(self) -> bool:
        return self.adjacency.is_transposed

    def compute(self) -> Array:
        return csr_array(self.adjacency.values + self.loops.values)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        role = role_of(row, column)
        terms = (
            Term(Cell(self.adjacency, row, column, role), Message("from the graph"), role),
            Term(Cell(self.loops, row, column, role), Message("new self-loop"), role),
        )
        if row != column:
            return Explanation(terms, Message("Loops change only the diagonal."))
        if self.adjacency.at(row, row):
            note = Message("This node had a loop already; the new one is added to it.")
            return Explanation(terms, note)
        return Explanation(terms, Message("The loop lets the node keep its own features."))


@dataclass(frozen=True)
class ReplaceLoops(AddLoops):
    def compute(self) -> Array:
        weights = self.adjacency.values
        return csr_array(weights - diagonal_matrix(weights.diagonal()) + self.loops.values)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        if row != column:
            term = Term(Cell(self.adjacency, row, column, Role.NEIGHBOUR))
            return Explanation((term,), Message("Loops change only the diagonal."))
        term = Term(Cell(self.loops, row, row, Role.SELF))
        return Explanation((term,), Message("The diagonal is replaced, not added to."))


def role_of(row: int, column: int) -> Role:
    return Role.SELF if row == column else Role.NEIGHBOUR
