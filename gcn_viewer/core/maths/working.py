"""An explanation written out as on a blackboard: in symbols, in numbers, then term by term."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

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
    Scripts,
    Word,
    numeral,
    row,
    separated,
)
from gcn_viewer.core.maths.rounding import concise, shortest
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


def work_out(cell: Cell, explanation: Explanation, nodes: Sequence[str], decimals: int) -> Working:
    symbols = _Writer(nodes, decimals, in_numbers=False)
    numbers = replace(symbols, in_numbers=True)
    terms = [term.expression for term in explanation.terms]
    values = [Number(term.value) for term in explanation.terms]
    result = numbers.write(Number(cell.value))
    drafts = [symbols.line(terms), numbers.line(terms)]
    if len(terms) > 1:
        drafts.append(numbers.line(values))
    lines: dict[str, tuple[Notation, ...]] = {}
    for line in filter(None, drafts):
        lines.setdefault("+".join(map(latex, line)), line)
    subject = symbols.symbol(cell)
    if not lines:
        return Working(subject, ((result,),), None)

    def as_shown(value: float) -> Decimal:
        return Decimal(concise(value, decimals).replace("−", "-"))

    total, shown = sum(as_shown(value.value) for value in values), as_shown(cell.value)
    adds_up = total == shown or 2 * abs(total - shown) < Decimal(10) ** -max(
        decimals, decimals - 1 - shown.adjusted()
    )
    last = None if latex(result) in lines else result
    return Working(subject, tuple(lines.values()), last, "=" if adds_up else "≈")


@dataclass(frozen=True)
class _Writer:
    nodes: Sequence[str]
    decimals: int
    in_numbers: bool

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
        return row(cell.matrix.symbol, Plain("["), separated(indices, COMMA), Plain("]"))

    def write(self, expression: Expression) -> Notation:
        match expression:
            case Constant(value, symbol):
                return numeral(symbol or shortest(value))
            case Number(value):
                return numeral(concise(value, self.decimals))
            case Cell():
                body = self.write(_unfolded(expression)) if self.in_numbers else None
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
                written = separated([self.write(argument) for argument in arguments], COMMA)
                return row(Word(function), Brackets(written))
        raise AssertionError(expression)

    def added(self, term: Expression) -> Notation:
        if isinstance(term, Negation):
            return row("−", self.bracketed(term.operand))
        return row("+", self.bracketed(term))

    def bracketed(self, expression: Expression) -> Notation:
        """Written so that it can follow another sign."""
        written = self.write(expression)
        needed = self.is_sum(expression) or latex(written).startswith("-")
        return Brackets(written) if needed else written

    def is_sum(self, expression: Expression) -> bool:
        if isinstance(expression, Cell) and self.in_numbers:
            expression = _unfolded(expression)
        return isinstance(expression, Sum)


def _unfolded(cell: Cell) -> Expression:
    return cell.matrix.operation.closed_form(cell.row, cell.column) or Number(cell.value)
