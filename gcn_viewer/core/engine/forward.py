"""The whole computation, from a Project to its Trace."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from gcn_viewer.core.arrays import Array
from gcn_viewer.core.engine.activations import applied
from gcn_viewer.core.engine.graph_operations import Adjacency
from gcn_viewer.core.engine.library_code import layer_code
from gcn_viewer.core.engine.matrix import Axis, Matrix
from gcn_viewer.core.engine.operations import Given
from gcn_viewer.core.engine.output import Output
from gcn_viewer.core.engine.preparation import prepared
from gcn_viewer.core.engine.tape import Stopped, Tape
from gcn_viewer.core.engine.trace import Heading, Recipe, Trace
from gcn_viewer.core.layers.recording import AGGREGATE, Recording
from gcn_viewer.core.maths.notation import (
    WIDE_SPACE,
    Letter,
    Link,
    Notation,
    Plain,
    Word,
    of_layer,
    row,
)
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.project import Project


def forward(project: Project, earlier: Trace | None = None) -> Trace:
    """Computes every step. Matrices of `earlier` whose operands are unchanged are reused.

    A value that is not finite ends the trace at its step: see `Trace.stop`.
    """
    return run(Tape(project, earlier))


def run(tape: Tape, recipe: Recipe | None = None) -> Trace:
    recipe = recipe or all_steps
    try:
        # The tape looks at every result itself, and names the node where NumPy would only warn.
        with np.errstate(all="ignore"):
            recipe(tape)
    except Stopped as stopped:
        return tape.finish(recipe, stopped.problem)
    return tape.finish(recipe)


def propagation(project: Project, convention: Convention) -> Array | None:
    """The graph's A_norm under any convention, or None if that stops."""
    tape = Tape(project, None)
    with suppress(Stopped), np.errstate(all="ignore"):
        _inputs(tape)
        return prepared(tape, convention, 1).values
    return None


def all_steps(
    tape: Tape, before_layer: Callable[[Recording, Matrix], Matrix] = lambda _, H: H
) -> None:
    graph, H = _inputs(tape)
    formula: Notation = H.link
    for number, layer in enumerate(tape.project.layers, start=1):
        this = Recording(tape, layer, number, graph)
        if layer.kind.needs_nodes and not H.axes[0].is_node:
            this.begin(AGGREGATE)
            tape.stop(Message("A readout has left no nodes, so only Linear layers can follow it."))
        H = this.activate(
            layer.kind.run(this, before_layer(this, H)), layer_code(layer, "activate")
        )
        graph = this.graph
        formula = row(H.link, "=", applied(layer.activation, this.whole)) if this.whole else H.link
    _output(tape, H, formula, graph)


def _inputs(tape: Tape) -> tuple[Matrix, Matrix]:
    project = tape.project
    tape.begin(Heading((None, "input"), Message("Input"), Message("Input")))
    A = tape.record(
        "A",
        Letter("A"),
        Message(
            "The adjacency matrix: the weight of the edge from each row's node to each column's"
        ),
        Adjacency(project.edges, len(project.nodes)),
    )
    X = tape.record(
        "X",
        Letter("X"),
        Message("The input features: one row per node"),
        Given(project.features, (Axis.NODE, Axis.FEATURE)),
    )
    start = Link(of_layer(Letter("H"), 0), Message("Each node's features before the first layer"))
    tape.show(
        Message("The graph is written as a matrix A, and each node has a row of features in X."),
        row(A.link, Plain(","), WIDE_SPACE, start, "=", X.link),
        (A, ",", X),
        result=A,
        on_edges=A,
    )
    return A, X


def _output(tape: Tape, H: Matrix, formula: Notation, A_norm: Matrix) -> None:
    tape.begin(Heading((None, "output"), Message("Output"), Message("Output")))
    output = tape.record("output", Word("output"), Message("The result of the network"), Output(H))
    tape.show(
        Message(
            "Each node ends with a vector that describes it and its neighbourhood."
            if output.axes[0].is_node
            else "Each graph ends with one vector that describes it."
        ),
        row(output.link, "=", formula),
        (output,),
        result=output,
        on_edges=A_norm,
        on_nodes=output if output.axes[0].is_node else None,
    )
