"""Exact numbers of the form 1/2 + √6/3: sums of rational multiples of square roots."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from gcn_viewer.core.maths import notation
from gcn_viewer.core.maths.notation import Notation, Plain, Root, row

_MOST_TERMS = 8
_LARGEST_WHOLE_NUMBER = 10**18
_LARGEST_RADICAND = 10**8


class NotExact(ArithmeticError):
    """The value has no such form, or only one that nobody would want to read."""


@dataclass(frozen=True)
class Surd:
    terms: tuple[tuple[int, Fraction], ...]
    """Square-free radicands in ascending order, each with its coefficient, which is not 0."""

    @classmethod
    def of(cls, value: Fraction | int) -> Surd:
        return cls.summed([(1, Fraction(value))])

    @classmethod
    def summed(cls, terms: Iterable[tuple[int, Fraction]]) -> Surd:
        totals = defaultdict[int, Fraction](Fraction)
        for radicand, coefficient in terms:
            totals[radicand] += coefficient
        kept = sorted(term for term in totals.items() if term[1])
        sizes = (max(abs(each.numerator), each.denominator) for _, each in kept)
        if len(kept) > _MOST_TERMS or max(sizes, default=0) > _LARGEST_WHOLE_NUMBER:
            raise NotExact
        return cls(tuple(kept))

    def __float__(self) -> float:
        return math.fsum(float(each) * math.sqrt(radicand) for radicand, each in self.terms)

    def __neg__(self) -> Surd:
        return Surd(tuple((radicand, -each) for radicand, each in self.terms))

    def __add__(self, other: Surd) -> Surd:
        return Surd.summed((*self.terms, *other.terms))

    def __mul__(self, other: Surd) -> Surd:
        return Surd.summed(
            (first * second // (shared := math.gcd(first, second)) ** 2, one * another * shared)
            for first, one in self.terms
            for second, another in other.terms
        )

    def inverse(self) -> Surd:
        if len(self.terms) == 2:
            # 1 / (a + b) = (a − b) / (a² − b²), and those squares are rational.
            conjugate = Surd(self.terms[:1]) + -Surd(self.terms[1:])
            return conjugate * (self * conjugate).inverse()
        if len(self.terms) != 1:
            raise NotExact
        ((radicand, coefficient),) = self.terms
        return Surd(((radicand, 1 / (coefficient * radicand)),))

    def rational(self) -> Fraction:
        if any(radicand != 1 for radicand, _ in self.terms):
            raise NotExact
        return self.terms[0][1] if self.terms else Fraction()

    def root(self) -> Surd:
        value = self.rational()
        inside, outside = value.numerator * value.denominator, 1
        if not 0 <= inside <= _LARGEST_RADICAND:
            raise NotExact
        for factor in range(2, math.isqrt(inside) + 1):
            while inside % factor**2 == 0:
                inside, outside = inside // factor**2, outside * factor
        return Surd.summed([(inside, Fraction(outside, value.denominator))] if inside else [])

    def __str__(self) -> str:
        def text(whole: int, radicand: int) -> str:
            return str(whole) if radicand == 1 else f"{whole if whole > 1 else ''}√{radicand}"

        line = ""
        for sign, above, below in self._parts():
            divisor = f"({text(*below)})" if min(below) > 1 else text(*below)
            line += f" {sign} {text(*above)}" + f"/{divisor}" * (below != (1, 1))
        return line.removeprefix(" + ").replace(" − ", "−", line.startswith(" −")) or "0"

    def notation(self) -> Notation:
        def written(whole: int, radicand: int) -> Notation:
            if radicand == 1:
                return Plain(str(whole))
            return row(Plain(str(whole) * (whole > 1)), Root(Plain(str(radicand))))

        items: list[Notation | str] = []
        for sign, above, below in self._parts():
            items += [sign] if items else [Plain("−")] * (sign == "−")
            is_whole = below == (1, 1)
            items.append(
                written(*above) if is_whole else notation.Fraction(written(*above), written(*below))
            )
        return row(*items) if items else Plain("0")

    def _parts(self) -> Iterable[tuple[str, tuple[int, int], tuple[int, int]]]:
        """Each term's sign, numerator and denominator, as a whole number and a radicand."""
        for radicand, coefficient in self.terms:
            sign, above, below = (
                "−" if coefficient < 0 else "+",
                abs(coefficient.numerator),
                coefficient.denominator,
            )
            if below % radicand == 0:  # 1/√6 reads better than √6/6.
                yield sign, (above, 1), (below // radicand, radicand)
            else:
                yield sign, (above, radicand), (below, 1)
