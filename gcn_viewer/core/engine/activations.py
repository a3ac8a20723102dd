"""Activations. Each has its value and its explanation together, and neither ever overflows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gcn_viewer.core.arrays import Array, Floats, dense, row_of
from gcn_viewer.core.engine.matrix import Axes, Matrix, Operation
from gcn_viewer.core.maths.explanation import Explanation, Term
from gcn_viewer.core.maths.expression import (
    ONE,
    ZERO,
    Call,
    Cell,
    Constant,
    Expression,
    Negation,
    Number,
    Product,
    Quotient,
    Role,
    Sum,
    evaluate,
    exp,
)
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.layer import ActivationName

LEAKY_SLOPE = 0.01
_LARGEST_PLAIN_EXPONENT = 30
_MOST_SOFTMAX_TERMS = 4

Explained = tuple[Expression, Message]


@dataclass(frozen=True)
class Activation:
    title: Message
    sentence: Message
    apply: Callable[[Floats], Floats]
    explain: Callable[[Cell], Explained]


def _kept(z: Cell) -> Explained:
    return z, Message("The value passes through unchanged.")


def _relu(z: Floats) -> Floats:
    return np.maximum(z, 0.0)


def _explain_relu(z: Cell) -> Explained:
    if z.value < 0:
        return Call("max", (ZERO, z)), Message("The value is negative, so ReLU makes it 0.")
    return Call("max", (ZERO, z)), Message("The value is not negative, so ReLU keeps it.")


def _leaky_relu(z: Floats) -> Floats:
    return np.maximum(z, LEAKY_SLOPE * z)


def _explain_leaky_relu(z: Cell) -> Explained:
    if z.value >= 0:
        return _kept(z)
    return Product((Constant(LEAKY_SLOPE), z)), Message("A negative value shrinks to a hundredth.")


def _elu(z: Floats) -> Floats:
    return np.where(z > 0, z, np.expm1(np.minimum(z, 0.0)))


def _explain_elu(z: Cell) -> Explained:
    if z.value >= 0:
        return _kept(z)
    return Sum((exp(z), Negation(ONE))), Message("A negative value bends towards −1.")


def _explain_tanh(z: Cell) -> Explained:
    return Call("tanh", (z,)), Message("The result lies between −1 and 1.")


def _sigmoid(z: Floats) -> Floats:
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1.0, small) / (1.0 + small)


def _explain_sigmoid(z: Cell) -> Explained:
    if z.value < -_LARGEST_PLAIN_EXPONENT:
        note = Message("This form equals 1 / (1 + exp(−z)), and cannot overflow.")
        return Quotient(exp(z), Sum((ONE, exp(z)))), note
    return Quotient(ONE, Sum((ONE, exp(Negation(z))))), Message("The result lies between 0 and 1.")


def _softmax(z: Floats) -> Floats:
    powers = np.exp(z - z.max(axis=1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=1, keepdims=True)
    return shares


def _explain_softmax(z: Cell) -> Explained:
    own, total, note = _softmax_parts(z)
    return Quotient(exp(own), total), note or Message(
        "The node's values become shares that add up to 1."
    )


def _log_softmax(z: Floats) -> Floats:
    shifted = z - z.max(axis=1, keepdims=True)
    logarithms: Floats = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return logarithms


def _explain_log_softmax(z: Cell) -> Explained:
    own, total, note = _softmax_parts(z)
    return Sum((own, Negation(Call("ln", (total,))))), note or Message(
        "This is the logarithm of the value's share."
    )


def _softmax_parts(z: Cell) -> tuple[Expression, Expression, Message | None]:
    """The cell's exponent, the row's total of powers, and a note if either needs one."""
    values = row_of(z.matrix.values, z.row)
    exponents: list[Expression] = [
        Cell(z.matrix, z.row, column, z.role) for column in range(len(values))
    ]
    largest, note = exponents[int(values.argmax())], None
    if abs(values.max()) > _LARGEST_PLAIN_EXPONENT:
        exponents = [Sum((cell, Negation(largest))) for cell in exponents]
        note = Message("Subtracting the row's largest value changes nothing, and avoids overflow.")
    powers: list[Expression] = [*map(exp, exponents)]
    if len(powers) > _MOST_SOFTMAX_TERMS:
        own = powers.pop(z.column)
        powers = [own, Number(evaluate(Sum(tuple(powers))))]
        note = Message("The last number totals the same term for the rest of the row.")
    return exponents[z.column], Sum(tuple(powers)), note


ACTIVATIONS: dict[ActivationName, Activation] = {
    "none": Activation(
        Message("No activation"),
        Message("This layer has no activation, so every value passes through unchanged."),
        lambda z: z,
        _kept,
    ),
    "relu": Activation(
        Message("ReLU"),
        Message("ReLU keeps positive values and turns negative ones into 0."),
        _relu,
        _explain_relu,
    ),
    "leaky_relu": Activation(
        Message("Leaky ReLU"),
        Message("Leaky ReLU keeps positive values and multiplies negative ones by 0.01."),
        _leaky_relu,
        _explain_leaky_relu,
    ),
    "elu": Activation(
        Message("ELU"),
        Message("ELU keeps positive values and bends negative ones smoothly towards −1."),
        _elu,
        _explain_elu,
    ),
    "tanh": Activation(
        Message("tanh"),
        Message("tanh squeezes every value into the range from −1 to 1."),
        np.tanh,
        _explain_tanh,
    ),
    "sigmoid": Activation(
        Message("Sigmoid"),
        Message("The sigmoid squeezes every value into the range from 0 to 1."),
        _sigmoid,
        _explain_sigmoid,
    ),
    "softmax": Activation(
        Message("Softmax"),
        Message("Softmax turns each node's row into positive shares that add up to 1."),
        _softmax,
        _explain_softmax,
    ),
    "log_softmax": Activation(
        Message("Log-softmax"),
        Message("Log-softmax gives the logarithm of each value's share of its node's row."),
        _log_softmax,
        _explain_log_softmax,
    ),
}


@dataclass(frozen=True)
class Activate(Operation):
    source: Matrix
    activation: ActivationName

    @property
    def axes(self) -> Axes:
        return self.source.axes

    def compute(self) -> Array:
        return ACTIVATIONS[self.activation].apply(dense(self.source.values))

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        z = Cell(self.source, row, column, Role.SELF)
        expression, note = ACTIVATIONS[self.activation].explain(z)
        return Explanation((Term(expression),), note)
