"""The whole computation, from a Project to its Trace."""

from contextlib import suppress

import numpy as np

from gcn_viewer.core.arrays import Array
from gcn_viewer.core.engine.gcn import Convolution
from gcn_viewer.core.engine.graph_operations import Adjacency
from gcn_viewer.core.engine.matrix import Axis, Matrix
from gcn_viewer.core.engine.operations import Given
from gcn_viewer.core.engine.output import Output
from gcn_viewer.core.engine.preparation import prepare
from gcn_viewer.core.engine.section import Section
from gcn_viewer.core.engine.tape import Stopped, Tape
from gcn_viewer.core.engine.trace import Heading, Trace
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


def run(tape: Tape) -> Trace:
    try:
        # The tape looks at every result itself, and names the node where NumPy would only warn.
        with np.errstate(all="ignore"):
            _all_steps(tape)
    except Stopped as stopped:
        return tape.finish(stopped.problem)
    return tape.finish()


def propagation(project: Project, convention: Convention) -> Array | None:
    """The graph's A_norm under any convention, or None if that stops."""
    tape = Tape(project, None)
    with suppress(Stopped), np.errstate(all="ignore"):
        return prepare(Section(tape, convention, 1), _inputs(tape)[0]).values
    return None


def _all_steps(tape: Tape) -> None:
    A, H = _inputs(tape)
    A_norm = A
    formula: Notation = H.link
    prepared: dict[Convention, Matrix] = {}
    for number, layer in enumerate(tape.project.layers, start=1):
        if layer.convention not in prepared:
            prepared[layer.convention] = prepare(Section(tape, layer.convention, number), A)
        A_norm = prepared[layer.convention]
        H, formula = Convolution(tape, layer, number, A_norm).run(H)
    _output(tape, H, formula, A_norm)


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
    start = Link(of_layer("H", 0), Message("Each node's features before the first layer"))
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
        Message("Each node ends with a vector that describes it and its neighbourhood."),
        row(output.link, "=", formula),
        (output,),
        result=output,
        on_edges=A_norm,
        on_nodes=output,
    )
