"""Why a cell holds its value: a sum of terms, each an expression over earlier cells."""

from __future__ import annotations

from dataclasses import dataclass, replace

from gcn_viewer.core.maths.expression import Cell, Expression, Number, Role, cells_in, evaluate
from gcn_viewer.core.messages import Message


@dataclass(frozen=True)
class Term:
    expression: Expression
    caption: Message | None = None
    role: Role = Role.PLAIN
    stands_for: int = 1
    """More than one if this is the total of terms that are too many to list."""

    @classmethod
    def total(cls, value: float, count: int) -> Term:
        return cls(Number(value), Message("{count:,} more terms", count=count), stands_for=count)

    @property
    def value(self) -> float:
        return evaluate(self.expression)

    @property
    def factors(self) -> list[Cell]:
        return list(cells_in(self.expression))


@dataclass(frozen=True)
class Explanation:
    terms: tuple[Term, ...]
    note: Message | None = None

    @property
    def value(self) -> float:
        return sum((term.value for term in self.terms), 0.0)

    @property
    def factors(self) -> list[Cell]:
        return [cell for term in self.terms for cell in term.factors]

    def abridged(self, length: int) -> Explanation:
        """At most `length` terms: the node's own and the largest, and one total for the rest."""
        if len(self.terms) <= length:
            return self
        values = [term.value for term in self.terms]

        def rank(at: int) -> tuple[int, bool, float]:
            return self.terms[at].stands_for, self.terms[at].role is not Role.SELF, -abs(values[at])

        ranked = sorted(range(len(values)), key=rank)
        kept, rest = sorted(ranked[: length - 1]), ranked[length - 1 :]
        total = Term.total(
            sum(values[at] for at in rest), sum(self.terms[at].stands_for for at in rest)
        )
        return replace(self, terms=(*(self.terms[at] for at in kept), total))
