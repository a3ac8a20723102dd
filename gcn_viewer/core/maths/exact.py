"""A cell's exact value, derived from its explanation and from those of its factors."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from operator import add, mul
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from gcn_viewer.core.maths.expression import (
    Call,
    Cell,
    Constant,
    Expression,
    Negation,
    Power,
    Product,
    Quotient,
    Sum,
)
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.maths.surds import NotExact, Surd

if TYPE_CHECKING:
    from gcn_viewer.core.engine.matrix import Matrix

LONGEST_EXACT = 18
"""In characters."""
MOST_CELLS = 1_600
_DEEPEST = 40
_HIGHEST_POWER = 16

_known: WeakKeyDictionary[Matrix, dict[tuple[int, int], Surd | None]] = WeakKeyDictionary()


class _Unnamed(Sequence[str]):
    """Node labels for explanations whose captions nobody reads."""

    def __len__(self) -> int:
        return 0

    def __getitem__(self, _: Any) -> Any:
        return ""


def exact(expression: Expression) -> Surd | None:
    """None if there is no exact form, or if it is too long to read."""
    with suppress(NotExact):
        if len(str(value := _value(expression, 0))) <= LONGEST_EXACT:
            return value
    return None


def _value(expression: Expression, depth: int) -> Surd:
    def value(part: Expression) -> Surd:
        return _value(part, depth)

    match expression:
        case Constant(number, "") if len(str(ratio := Fraction(shortest(number)))) <= LONGEST_EXACT:
            return Surd.of(ratio)
        case Cell():
            return _cell(expression, depth + 1)
        case Negation(operand):
            return -value(operand)
        case Sum(terms):
            return reduce(add, map(value, terms), Surd.of(0))
        case Product(factors):
            # Zero times anything is exact.
            zeros = [each for each in factors if isinstance(each, Cell) and each.value == 0]
            if zeros and not value(zeros[0]).terms:
                return Surd.of(0)
            return reduce(mul, map(value, factors))
        case Quotient(numerator, denominator):
            return value(numerator) * value(denominator).inverse()
        case Power(base, exponent):
            return _power(value(base), value(exponent).rational())
        case Call("sqrt", (operand,)):
            return value(operand).root()
        case Call("max", arguments):
            return max(map(value, arguments), key=float)
        case Call("exp" | "tanh" as function, (operand,)) if not value(operand).terms:
            return Surd.of(int(function == "exp"))
    raise NotExact


def _power(base: Surd, exponent: Fraction) -> Surd:
    if exponent.denominator > 2 or abs(exponent) > _HIGHEST_POWER:
        raise NotExact
    factor = base.root() if exponent.denominator == 2 else base
    result = reduce(mul, [factor] * abs(exponent.numerator), Surd.of(1))
    return result.inverse() if exponent < 0 else result


def _cell(cell: Cell, depth: int) -> Surd:
    known, place = _known.setdefault(cell.matrix, {}), (cell.row, cell.column)
    if place not in known:
        known[place] = None
        is_small, operands = _is_small(cell.matrix), cell.matrix.operation.operands
        # All of a small matrix is asked for, and each of its cells would be a long sum.
        is_costly = is_small and not all(map(_is_small, operands))
        if depth < _DEEPEST and not (is_costly or math.isnan(cell.value)):
            explanation = cell.matrix.operation.explain(*place, _Unnamed())
            if is_small or not explanation.factors:
                known[place] = _value(
                    Sum(tuple(term.expression for term in explanation.terms)), depth
                )
    if (value := known[place]) is None:
        raise NotExact
    return value


def _is_small(matrix: Matrix) -> bool:
    return math.prod(matrix.shape) <= MOST_CELLS
