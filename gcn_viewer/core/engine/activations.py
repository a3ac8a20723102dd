"""Activations. Each has its value and its explanation together, and neither ever overflows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from gcn_viewer.core.arrays import Array, Floats, Ints, dense, row_of
from gcn_viewer.core.engine.matrix import Axes, Matrix, Operation
from gcn_viewer.core.engine.terms import sum_of_products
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
from gcn_viewer.core.maths.notation import Brackets, Link, Notation, Word, called, row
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
    backward: Callable[[Floats, Floats, Floats], Floats]
    """From the gradient of H, and Z and H, the gradient of Z."""
    explain_backward: Callable[[Cell, Cell, Cell], Expression]


def _shifted(z: Floats) -> Floats:
    """With 0 as the largest of each row. Turned round, since NumPy is slow along short rows."""
    return np.asarray(z - np.ascontiguousarray(z.T).max(axis=0)[:, None])


def _row_sums(values: Floats) -> Floats:
    return np.asarray(values @ np.ones((values.shape[1], 1)))


def _above_zero(z: Floats) -> Floats:
    """1 or 0, and hidden where z is."""
    steps = (z > 0).astype(np.float64)
    steps[np.isnan(z)] = np.nan
    return steps


def _less(first: Expression, second: Expression) -> Expression:
    return Sum((first, Negation(second)))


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
    powers = np.exp(_shifted(z))
    shares: Floats = powers / _row_sums(powers)
    return shares


def _explain_softmax(z: Cell) -> Explained:
    own, total, note = _softmax_parts(z)
    return Quotient(exp(own), total), note or Message(
        "The node's values become shares that add up to 1."
    )


def _log_softmax(z: Floats) -> Floats:
    shifted = _shifted(z)
    logarithms: Floats = shifted - np.log(_row_sums(np.exp(shifted)))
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
        lambda g, z, h: g,
        lambda g, z, h: g,
    ),
    "relu": Activation(
        Message("ReLU"),
        Message("ReLU keeps positive values and turns negative ones into 0."),
        _relu,
        _explain_relu,
        lambda g, z, h: g * _above_zero(z),
        lambda g, z, h: Product((g, ONE if z.value > 0 else ZERO)),
    ),
    "leaky_relu": Activation(
        Message("Leaky ReLU"),
        Message("Leaky ReLU keeps positive values and multiplies negative ones by 0.01."),
        _leaky_relu,
        _explain_leaky_relu,
        lambda g, z, h: g * np.maximum(_above_zero(z), LEAKY_SLOPE),
        lambda g, z, h: Product((g, ONE if z.value > 0 else Constant(LEAKY_SLOPE))),
    ),
    "elu": Activation(
        Message("ELU"),
        Message("ELU keeps positive values and bends negative ones smoothly towards −1."),
        _elu,
        _explain_elu,
        lambda g, z, h: g * np.exp(np.minimum(z, 0)),
        lambda g, z, h: Product((g, ONE if z.value > 0 else exp(z))),
    ),
    "tanh": Activation(
        Message("tanh"),
        Message("tanh squeezes every value into the range from −1 to 1."),
        np.tanh,
        _explain_tanh,
        lambda g, z, h: g * (1 - h * h),
        lambda g, z, h: Product((g, _less(ONE, Product((h, h))))),
    ),
    "sigmoid": Activation(
        Message("Sigmoid"),
        Message("The sigmoid squeezes every value into the range from 0 to 1."),
        _sigmoid,
        _explain_sigmoid,
        lambda g, z, h: g * h * (1 - h),
        lambda g, z, h: Product((g, h, _less(ONE, h))),
    ),
    "softmax": Activation(
        Message("Softmax"),
        Message("Softmax turns each node's row into positive shares that add up to 1."),
        _softmax,
        _explain_softmax,
        lambda g, z, h: h * (g - _row_sums(g * h)),
        lambda g, z, h: Product((h, _less(g, sum_of_products(g.matrix, h.matrix, g.row)))),
    ),
    "log_softmax": Activation(
        Message("Log-softmax"),
        Message("Log-softmax gives the logarithm of each value's share of its node's row."),
        _log_softmax,
        _explain_log_softmax,
        lambda g, z, h: g - np.exp(h) * _row_sums(g),
        lambda g, z, h: _less(g, Product((exp(h), Number(row_of(g.matrix.values, g.row).sum())))),
    ),
}


@dataclass(frozen=True)
class Activate(Operation):
    source: Matrix
    activation: ActivationName
    used: Ints | None = field(default=None, compare=False)
    """If given, all other rows are left at 0."""

    @property
    def axes(self) -> Axes:
        return self.source.axes

    def compute(self) -> Array:
        apply, values = ACTIVATIONS[self.activation].apply, dense(self.source.values)
        if self.used is None:
            return apply(values)
        result = np.zeros(values.shape)
        result[self.used] = apply(values.take(self.used, axis=0))
        return result

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        z = Cell(self.source, row, column, Role.SELF)
        expression, note = ACTIVATIONS[self.activation].explain(z)
        return Explanation((Term(expression),), note)

    def formula(self) -> Notation:
        return applied(self.activation, self.source.link)

    def gradient(self, of: Matrix, result: Matrix, upstream: Matrix) -> Operation | None:
        return None if self.activation == "none" else Sloped(upstream, of, result, self.activation)


def applied(name: ActivationName, operand: Notation) -> Notation:
    if name == "none":
        return operand
    activation = ACTIVATIONS[name]
    return row(Link(Word(str(activation.title)), activation.sentence), Brackets(operand))


@dataclass(frozen=True)
class Sloped(Operation):
    """A gradient on its way back through an activation."""

    upstream: Matrix
    before: Matrix
    after: Matrix
    activation: ActivationName

    @property
    def axes(self) -> Axes:
        return self.before.axes

    def compute(self) -> Array:
        g, z, h = (dense(each.values) for each in (self.upstream, self.before, self.after))
        return ACTIVATIONS[self.activation].backward(g, z, h)

    def explain(self, row: int, column: int, nodes: Sequence[str]) -> Explanation:
        g, z, h = (Cell(each, row, column, Role.SELF) for each in self.operands)
        note = Message("The gradient is multiplied by the activation's slope at this value.")
        return Explanation((Term(ACTIVATIONS[self.activation].explain_backward(g, z, h)),), note)

    def formula(self) -> Notation:
        slope = called(f"{ACTIVATIONS[self.activation].title}′", self.before.link)
        return row(self.upstream.link, "·" if self.activation.endswith("softmax") else "⊙", slope)

    def layout(self) -> tuple[Matrix | str, ...]:
        return self.upstream, ",", self.before, "→"
