"""An explanation written out as on a blackboard: in symbols, in numbers, then term by term."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from gcn_viewer.core.maths.exact import exact
from gcn_viewer.core.maths.explanation import Explanation
from gcn_viewer.core.maths.expression import (
    Call,
    Cell,
    Constant,
    Expression,
    Negation,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    evaluate,
)
from gcn_viewer.core.maths.latex import latex
from gcn_viewer.core.maths.notation import (
    COMMA,
    Brackets,
    Fraction,
    Link,
    Notation,
    Operator,
    Plain,
    Root,
    Row,
    Scripts,
    Word,
    called,
    numeral,
    row,
    separated,
)
from gcn_viewer.core.maths.rounding import concise, shortest
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.messages import shortened

_LONGEST_LABEL = 12


@dataclass(frozen=True)
class Working:
    subject: Notation
    lines: tuple[tuple[Notation, ...], ...]
    """Each line has one entry per term. A line that would repeat the one above is left out."""
    result: Notation | None
    """None if the last line is the result already."""
    sign: str = "="
    """≈ where the rounded terms do not add up to the rounded result."""

    def as_latex(self) -> str:
        lines = [" + ".join(map(latex, line)) for line in self.lines]
        body = " \\\\\n  &= ".join(lines)
        if self.result is not None:
            body += f" \\\\\n  &{latex(Operator(self.sign)).lstrip()}{latex(self.result)}"
        return f"\\begin{{align*}}\n{latex(self.subject)}\n  &= {body}\n\\end{{align*}}"


def work_out(cell: Cell, explanation: Explanation, nodes: Sequence[str], style: Style) -> Working:
    symbols = _Writer(nodes, style, in_numbers=False)
    numbers = replace(symbols, in_numbers=True)
    # The total of many terms would give most of a hidden cell away.
    terms = [
        Number(cell.value) if term.stands_for > 1 and math.isnan(cell.value) else term.expression
        for term in explanation.terms
    ]
    result = numbers.value_of(cell)
    drafts = [symbols.line(terms)]
    # Of a hidden cell, the numbers would give the answer away.
    if not math.isnan(cell.value):
        drafts.append(numbers.line(terms))
        if len(terms) > 1:
            drafts.append(
                tuple(numbers.value_of(term, is_bracketed=at > 0) for at, term in enumerate(terms))
            )
    lines: dict[str, tuple[Notation, ...]] = {}
    for line in filter(None, drafts):
        lines.setdefault("+".join(map(latex, line)), line)
    subject = symbols.symbol(cell)
    if not lines:
        return Working(subject, ((result,),), None)
    is_equal = (
        exact(cell) is not None
        if style.exact
        else _adds_up(explanation, cell.value, style.decimals)
    )
    last = None if latex(result) in lines else result
    return Working(
        subject, tuple(lines.values()), last, "=" if is_equal or math.isnan(cell.value) else "≈"
    )


def _adds_up(explanation: Explanation, result: float, decimals: int) -> bool:
    """Whether the terms, as they are shown, give the result as it is shown."""

    def as_shown(value: float) -> Decimal:
        return Decimal(0 if math.isnan(value) else concise(value, decimals).replace("−", "-"))

    total, shown = sum(as_shown(term.value) for term in explanation.terms), as_shown(result)
    last_place = Decimal(10) ** -max(decimals, decimals - 1 - shown.adjusted())
    return total == shown or 2 * abs(total - shown) < last_place


@dataclass(frozen=True)
class _Writer:
    nodes: Sequence[str]
    style: Style
    in_numbers: bool

    def value_of(self, expression: Expression, is_bracketed: bool = False) -> Notation:
        if self.style.exact and (surd := exact(expression)):
            written, is_sum = surd.notation(), len(surd.terms) > 1
        else:
            written, is_sum = self.write(Number(evaluate(expression))), False
        return Brackets(written) if is_bracketed and (is_sum or _is_negative(written)) else written

    def line(self, terms: Sequence[Expression]) -> tuple[Notation, ...]:
        return tuple(
            self.bracketed(term) if index else self.write(term) for index, term in enumerate(terms)
        )

    def symbol(self, cell: Cell) -> Notation:
        places = zip(cell.matrix.axes, (cell.row, cell.column), strict=True)
        indices: list[Notation] = [
            Word(shortened(self.nodes[index], _LONGEST_LABEL))
            if axis.is_node
            else Plain(str(index))
            for axis, index in places
            if axis.is_indexed
        ]
        symbol = self.style.written(cell.matrix.symbol)
        return row(symbol, Plain("["), separated(indices, COMMA), Plain("]")) if indices else symbol

    def write(self, expression: Expression) -> Notation:
        match expression:
            case Constant(value, symbol):
                return numeral(symbol or shortest(value))
            case Number(value):
                return numeral(concise(value, self.style.decimals))
            case Cell():
                body = self.number(expression) if self.in_numbers else None
                return Link(body or self.symbol(expression), expression)
            case Negation(operand):
                return row(Plain("−"), self.bracketed(operand))
            case Sum((first, *rest)):
                return row(self.write(first), *map(self.added, rest))
            case Product((first, *rest)):
                lead = self.bracketed(first) if self.is_sum(first) else self.write(first)
                return separated([lead, *map(self.bracketed, rest)], Operator("·"))
            case Quotient(numerator, denominator):
                return Fraction(self.write(numerator), self.write(denominator))
            case Power(base, exponent):
                body = self.write(base)
                simple = isinstance(body, Plain) and not body.text.startswith("−")
                return Scripts(body if simple else Brackets(body), above=self.write(exponent))
            case Call("sqrt", (operand,)):
                return Root(self.write(operand))
            case Call(function, arguments):
                return called(function, *map(self.write, arguments))
        raise AssertionError(expression)

    def number(self, cell: Cell) -> Notation:
        if self.style.exact and not cell.matrix.is_input and exact(cell):
            return self.value_of(cell)
        return self.write(_unfolded(cell))

    def added(self, term: Expression) -> Notation:
        if isinstance(term, Negation):
            return row("−", self.bracketed(term.operand))
        return row("+", self.bracketed(term))

    def bracketed(self, expression: Expression) -> Notation:
        """Written so that it can follow another sign."""
        written = self.write(expression)
        needed = self.is_sum(expression) or _is_negative(written)
        return Brackets(written) if needed else written

    def is_sum(self, expression: Expression) -> bool:
        if isinstance(expression, Cell) and self.in_numbers:
            if self.style.exact and not expression.matrix.is_input and (surd := exact(expression)):
                return len(surd.terms) > 1
            expression = _unfolded(expression)
        return isinstance(expression, Sum)


def _is_negative(written: Notation) -> bool:
    match written:
        case Link(first) | Row((first, *_)) | Scripts(first):
            return _is_negative(first)
    return isinstance(written, Plain) and written.text.startswith("−")


def _unfolded(cell: Cell) -> Expression:
    form = (
        None if math.isnan(cell.value) else cell.matrix.operation.closed_form(cell.row, cell.column)
    )
    return form or Number(cell.value)
