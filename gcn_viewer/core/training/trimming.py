"""Leaves out of a run the sparse rows that cannot reach the few nodes that are scored.

Those nodes' logits, and so all gradients of parameters, stay the same to the last bit.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Bools, Ints, spread, thinned, with_values
from gcn_viewer.core.engine.activations import Activate
from gcn_viewer.core.engine.forward import run
from gcn_viewer.core.engine.matrix import Matrix, Operation, made_from
from gcn_viewer.core.engine.operations import Given, MatrixProduct
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.maths.notation import Notation
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.training.backward import logits_in, trained_parameters
from gcn_viewer.core.training.dropout import Mask


def trimmed(trace: Trace, scored: Ints) -> Trace:
    """The same record, in which only the `scored` rows of the logits can be trusted."""
    trace.require_complete()
    return run(_Trimming(trace, scored), trace.recipe)


class _Trimming(Tape):
    def __init__(self, whole: Trace, scored: Ints) -> None:
        super().__init__(whole.project, whole)
        self._needed = _needed_rows(logits_in(whole), scored)
        self._needed["P"] = self._needed[logits_in(whole).name]
        self._changing = {name for name, *_ in trained_parameters(whole.project)}

    def make(self, name: str, symbol: Notation, meaning: Message, operation: Operation) -> Matrix:
        if isinstance(operation, Mask) or any(
            each.name in self._changing for each in operation.operands
        ):
            self._changing.add(name)
        if name in self._changing and name in self._needed:
            operation = self._for_rows(operation, self._needed[name])
        if name in self._changing:  # A run overwrites these, so they cannot be shared.
            return self.new(name, symbol, meaning, operation)
        return super().make(name, symbol, meaning, operation)

    def _for_rows(self, operation: Operation, rows: Bools) -> Operation:
        if isinstance(operation, Mask) and isinstance(values := operation.source.values, csr_array):
            return replace(operation, used=spread(values, rows))
        if isinstance(operation, Activate) and operation.activation.endswith("softmax"):
            return replace(operation, used=np.flatnonzero(rows))
        if isinstance(operation, MatrixProduct) and operation.left.name not in self._changing:
            left = operation.left
            if isinstance(left.values, csr_array):
                values = thinned(left.values, np.flatnonzero(spread(left.values, rows)))
                given = Given(Table(values), left.axes)
                return replace(operation, left=replace(left, operation=given, values=values))
        return operation


def _needed_rows(logits: Matrix, scored: Ints) -> dict[str, Bools]:
    needed = defaultdict[Matrix, Bools | bool](bool)
    needed[logits] = np.isin(np.arange(logits.shape[0]), scored)
    for matrix in made_from([logits])[::-1]:
        for operand in matrix.operation.operands:
            needed[operand] = needed[operand] | _read(matrix, np.asarray(needed[matrix]), operand)
    return {matrix.name: np.asarray(rows) for matrix, rows in needed.items()}


def _read(matrix: Matrix, rows: Bools, operand: Matrix) -> Bools:
    """The rows of `operand` that go into these rows of `matrix`, or more."""
    operation = matrix.operation
    if isinstance(operation, MatrixProduct) and operand is operation.left:
        return rows
    if isinstance(operation, MatrixProduct) and operand is operation.right:
        if operand.axes[0].is_node and isinstance(left := operation.left.values, csr_array):
            return np.asarray(with_values(left, np.ones(left.nnz)).T @ rows > 0)
    elif operand.axes[0].is_node and operation.is_row_wise:
        return rows
    return np.ones(operand.shape[0], bool)
