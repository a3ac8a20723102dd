"""Small expression trees: what was typed into a cell, and how a computed cell came about."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gcn_viewer.core.engine.matrix import Matrix


class Role(Enum):
    """What a factor is to the node being explained. Each role keeps one colour everywhere."""

    PLAIN = auto()
    SELF = auto()
    NEIGHBOUR = auto()
    WEIGHT = auto()


@dataclass(frozen=True)
class Constant:
    """A number that is known exactly, and so is never rounded."""

    value: float
    symbol: str = ""


@dataclass(frozen=True)
class Number:
    """A computed number, rounded when shown."""

    value: float


@dataclass(frozen=True)
class Cell:
    matrix: Matrix
    row: int
    column: int
    role: Role = Role.PLAIN

    @property
    def value(self) -> float:
        return self.matrix.at(self.row, self.column)


@dataclass(frozen=True)
class Negation:
    operand: Expression


@dataclass(frozen=True)
class Sum:
    terms: tuple[Expression, ...]


@dataclass(frozen=True)
class Product:
    factors: tuple[Expression, ...]


@dataclass(frozen=True)
class Quotient:
    numerator: Expression
    denominator: Expression


@dataclass(frozen=True)
class Power:
    base: Expression
    exponent: Expression


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple[Expression, ...]


Expression = Constant | Number | Cell | Negation | Sum | Product | Quotient | Power | Call

ZERO = Constant(0.0)
ONE = Constant(1.0)

_FUNCTIONS: dict[str, Callable[..., float]] = {
    "exp": math.exp,
    "ln": math.log,
    "max": max,
    "sqrt": math.sqrt,
    "tanh": math.tanh,
}


def sqrt(operand: Expression) -> Call:
    return Call("sqrt", (operand,))


def exp(operand: Expression) -> Call:
    return Call("exp", (operand,))


def evaluate(expression: Expression) -> float:
    values = [evaluate(part) for part in _parts(expression)]
    match expression:
        case Constant() | Number() | Cell():
            return expression.value
        case Negation():
            return -values[0]
        case Sum():
            return sum(values)
        case Product():
            return math.prod(values)
        case Quotient():
            return values[0] / values[1]
        case Power():
            return math.pow(*values)
        case Call(function):
            return _FUNCTIONS[function](*values)


def cells_in(expression: Expression) -> Iterator[Cell]:
    if isinstance(expression, Cell):
        yield expression
    for part in _parts(expression):
        yield from cells_in(part)


def _parts(expression: Expression) -> tuple[Expression, ...]:
    match expression:
        case Constant() | Number() | Cell():
            return ()
        case Negation(operand):
            return (operand,)
        case Sum(parts) | Product(parts) | Call(_, parts):
            return parts
        case Quotient(first, second) | Power(first, second):
            return first, second
