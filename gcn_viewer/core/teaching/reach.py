"""A node's receptive field, as one more step: who reaches it after each hop, and how strongly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gcn_viewer.core.arrays import Array, column_of, frozen
from gcn_viewer.core.engine.matrix import Axes, Axis, Matrix, Operation
from gcn_viewer.core.engine.terms import largest_terms
from gcn_viewer.core.engine.trace import Heading, Step, Trace
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import Cell, Product, Role
from gcn_viewer.core.maths.notation import THIN_SPACE, Brackets, Letter, Plain, Scripts, Word, row
from gcn_viewer.core.messages import Message, plural, shortened

REACH = None, "reach"


@dataclass(frozen=True)
class Reach(Operation):
    """One more hop back from `node`: what reaches the nodes that had reached it."""

    node: int
    A_norm: Matrix
    nearer: Matrix | None

    @property
    def axes(self) -> Axes:
        return Axis.NODE, Axis.SHARE

    def compute(self) -> Array:
        start = np.arange(self.A_norm.shape[0])[:, None] == self.node
        return np.asarray(
            self.A_norm.values.T @ (self.nearer.values if self.nearer else start * 1.0)
        )

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        names = {"source": nodes[row], "target": nodes[self.node]}
        if (nearer := self.nearer) is None:
            term = Term(Cell(self.A_norm, self.node, row, Role.NEIGHBOUR))
            return Explanation(
                (term,),
                Message(
                    "In one hop, node {source} reaches node {target} by its coefficient.", **names
                ),
            )
        products = column_of(nearer.values, 0) * column_of(self.A_norm.values, row)

        def path(via: int) -> Term:
            factors = Cell(nearer, via, 0, Role.SELF), Cell(self.A_norm, via, row, Role.NEIGHBOUR)
            return Term(
                Product(factors), Message("through {node}", node=nodes[via]), Role.NEIGHBOUR
            )

        used = np.flatnonzero(products)
        note = Message(
            "Along a path the coefficients multiply, and the paths from {source} to {target} add "
            "up."
            if len(used)
            else "No path of this length leads from {source} to {target}.",
            **names,
        )
        return Explanation(largest_terms(used, products[used], path), note)


def with_reach(trace: Trace, node: int, depth: int) -> Trace:
    """The receptive field of a node after the first `depth` layers."""
    graphs = [
        step.on_edges
        for step in trace.steps
        if step.key[1] == "aggregate" and step.on_edges and not step.stops
    ][:depth]
    if not graphs or not len(trace.project.nodes):
        return trace
    hops: list[Matrix] = []
    for count, A_norm in enumerate(graphs[::-1], start=1):
        operation = Reach(node, A_norm, hops[-1] if hops else None)
        meaning = Message("The share of each node's features that arrives in so many hops")
        hops.append(
            Matrix(
                f"R{count}",
                Scripts(Letter("R"), Plain(str(count))),
                meaning,
                operation,
                frozen(operation.compute()),
            )
        )
    label = trace.project.nodes.labels[node]
    product = row(*(part for graph in graphs[::-1] for part in (graph.link, THIN_SPACE)))
    step = Step(
        Heading(
            REACH,
            Message("Receptive field"),
            Message(
                "What reaches node {node} in layer {number}",
                node=shortened(label, 24),
                number=len(hops),
            ),
        ),
        Message(
            "Each layer reaches one hop further. Click another node on the canvas to see its field."
        ),
        row(
            hops[-1].link,
            "=",
            Brackets(product),
            Plain("["),
            Word(shortened(label, 12)),
            Plain(", :]"),
        ),
        tuple(item for hop in hops for item in ("→", hop))[1:],
        hops[-1],
        graphs[-1],
        hops[-1],
        captions={
            hop: plural("1 hop", "{count} hops", count) for count, hop in enumerate(hops, start=1)
        },
    )
    return replace(
        trace,
        matrices={**trace.matrices, **{hop.name: hop for hop in hops}},
        steps=(*trace.steps, step),
    )
