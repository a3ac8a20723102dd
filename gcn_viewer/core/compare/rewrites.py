"""Slips that no setting allows. Each is a `Rewrite`, which leaves other operations as they are."""

import re
from dataclasses import replace

import numpy as np

from gcn_viewer.core.arrays import Array
from gcn_viewer.core.compare.operations import Difference, Elementwise
from gcn_viewer.core.engine.activations import Activate
from gcn_viewer.core.engine.degree_operations import Degree, DegreePower, EdgeCount, Normalise
from gcn_viewer.core.engine.graph_operations import AddLoops, Identity
from gcn_viewer.core.engine.matrix import Matrix, Operation
from gcn_viewer.core.engine.operations import Given, MatrixProduct
from gcn_viewer.core.engine.output import Output
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.maths.notation import Letter
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.layer import ActivationName
from gcn_viewer.core.model.table import Table

_A_NORM = re.compile(r"A_norm(_\d+)?")


def degrees_without_loops(tape: Tape, name: str, operation: Operation) -> Operation:
    if isinstance(operation, EdgeCount):
        return replace(operation, with_new_loops=False)
    if isinstance(operation, Degree) and isinstance(
        loops := operation.adjacency.operation, AddLoops
    ):
        return replace(operation, adjacency=loops.adjacency)
    return operation


def degrees_across(tape: Tape, name: str, operation: Operation) -> Operation:
    if isinstance(operation, Degree):
        return replace(operation, of_columns=not operation.of_columns)
    return operation


def other_power(exponent: float, tape: Tape, name: str, operation: Operation) -> Operation:
    if isinstance(operation, DegreePower) and operation.exponent == -0.5:
        return replace(operation, exponent=exponent)
    return operation


def scaled_again(times: int, tape: Tape, name: str, operation: Operation) -> Operation:
    if isinstance(operation, Normalise):
        for _ in range(times):
            operation = replace(operation, adjacency=_made(tape, "P", operation))
    return operation


def normalised_afresh(tape: Tape, name: str, operation: Operation) -> Operation:
    if not isinstance(operation, Normalise):
        return operation
    once = _made(tape, "P", operation)

    def afresh(factor: Matrix | None) -> Matrix | None:
        if factor is None or not isinstance(power := factor.operation, DegreePower):
            return factor
        degree = _made(tape, "D", Degree(once, of_columns=operation.left is None))
        return _made(tape, "F", DegreePower(degree, power.exponent))

    return Normalise(once, afresh(operation.left), afresh(operation.right))


def elementwise_scaling(tape: Tape, name: str, operation: Operation) -> Operation:
    if not isinstance(operation, Normalise):
        return operation
    first, second, *rest = filter(None, (operation.left, operation.adjacency, operation.right))
    product = Elementwise(first, second)
    return Elementwise(_made(tape, "P", product), rest[0]) if rest else product


def loops_afterwards(tape: Tape, name: str, operation: Operation) -> Operation:
    if not _A_NORM.fullmatch(name):
        return operation
    return AddLoops(_made(tape, "P", operation), _identity(tape))


def normalised_laplacian(tape: Tape, name: str, operation: Operation) -> Operation:
    if not _A_NORM.fullmatch(name):
        return operation
    return Difference(_identity(tape), _made(tape, "P", operation))


def laplacian(tape: Tape, name: str, operation: Operation) -> Operation:
    if not (found := _A_NORM.fullmatch(name)):
        return operation
    return Difference(*(tape.matrices[stem + (found[1] or "")] for stem in ("D_tilde", "A_tilde")))


def elementwise_product(over_nodes: bool, tape: Tape, name: str, operation: Operation) -> Operation:
    """Only where NumPy would give the right shape, since any other is noticed at once."""
    if not isinstance(operation, MatrixProduct) or operation.left.axes[1].is_node != over_nodes:
        return operation
    (rows, inner), columns = operation.left.shape, operation.right.shape[1]
    if inner == 1 or rows == inner == columns:
        return Elementwise(operation.left, operation.right, operation.bias)
    return operation


def bias_first(tape: Tape, name: str, operation: Operation) -> Operation:
    """A_norm (H W + b), as when a Linear module comes before the aggregation."""
    if not isinstance(operation, MatrixProduct) or operation.bias is None:
        return operation
    match operation.left.operation, operation.right.operation:
        case MatrixProduct(A_norm, H, None), Given():
            transform = MatrixProduct(H, operation.right, operation.bias)
        case _, MatrixProduct(H, W, None):
            A_norm, transform = operation.left, MatrixProduct(H, W, operation.bias)
        case _:
            return operation
    return MatrixProduct(A_norm, _made(tape, "T", transform))


def activation_at_the_end(
    activation: ActivationName, tape: Tape, name: str, operation: Operation
) -> Operation:
    return Activate(operation.source, activation) if isinstance(operation, Output) else operation


def rounded(
    names: str, decimals: int, cutting: bool, tape: Tape, name: str, operation: Operation
) -> Operation:
    """The matrices whose names match, as someone who works by hand would write them down."""
    if not re.match(names, name):
        return operation
    values: Array = operation.compute().copy()
    cells = values if isinstance(values, np.ndarray) else values.data
    # The nudge keeps 0.5 from being cut to 0.49, and rounds halves up as people do.
    scaled = cells * 10**decimals * (1 + 1e-12)
    cells[:] = (np.trunc if cutting else np.rint)(scaled) / 10**decimals
    return Given(Table(values), operation.axes)


def _identity(tape: Tape) -> Matrix:
    return _made(tape, "I", Identity(len(tape.project.nodes), 1.0))


def _made(tape: Tape, letter: str, operation: Operation) -> Matrix:
    return tape.make(letter, Letter(letter), Message("A step on the way to the slip"), operation)
