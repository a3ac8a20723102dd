"""Mathematics as it is written. The screen and LaTeX are two renderings of these trees."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from gcn_viewer.core.engine.matrix import Matrix
    from gcn_viewer.core.maths.expression import Cell
    from gcn_viewer.core.messages import Message


@dataclass(frozen=True)
class Letter:
    """A variable, in italics."""

    text: str
    accent: Literal["", "tilde", "hat"] = ""


@dataclass(frozen=True)
class Plain:
    """Digits and punctuation."""

    text: str


@dataclass(frozen=True)
class Word:
    """Upright text, which may be the user's own."""

    text: str


@dataclass(frozen=True)
class Operator:
    """A sign with space on both sides."""

    text: str


@dataclass(frozen=True)
class Row:
    items: tuple[Notation, ...]


@dataclass(frozen=True)
class Scripts:
    base: Notation
    below: Notation | None = None
    above: Notation | None = None


@dataclass(frozen=True)
class Fraction:
    numerator: Notation
    denominator: Notation


@dataclass(frozen=True)
class Root:
    body: Notation


@dataclass(frozen=True)
class Brackets:
    body: Notation


@dataclass(frozen=True)
class Link:
    """Notation that stands for a cell or a matrix, or that has a word of explanation."""

    body: Notation
    target: Cell | Matrix | Message


Notation = Letter | Plain | Word | Operator | Row | Scripts | Fraction | Root | Brackets | Link

THIN_SPACE = Plain("\u2009")
WIDE_SPACE = Plain("\u2003")
COMMA = Plain(", ")


def row(*items: Notation | str) -> Row:
    """Items side by side; a bare string is an operator."""
    return Row(tuple(Operator(item) if isinstance(item, str) else item for item in items))


def separated(items: list[Notation], separator: Notation) -> Row:
    return Row(tuple(part for item in items for part in (separator, item))[1:])


def numeral(text: str) -> Notation:
    """A number's digits, with e-7 written as a power of ten."""
    mantissa, _, exponent = text.replace("−", "-").partition("e")
    if not exponent:
        return Plain(mantissa.replace("-", "−"))
    power = Scripts(Plain("10"), above=numeral(str(int(exponent))))
    return row(numeral(mantissa), Plain("×"), power)


def with_hats(notation: Notation) -> Notation:
    match notation:
        case Letter(text, "tilde"):
            return Letter(text, "hat")
        case Letter() | Plain() | Word() | Operator():
            return notation
        case Row(items):
            return Row(tuple(map(with_hats, items)))
        case Link(body, target):
            return Link(with_hats(body), target)
        case Scripts(base, below, above):
            return Scripts(with_hats(base), below, above)
        case Fraction(numerator, denominator):
            return Fraction(with_hats(numerator), with_hats(denominator))
        case Root(body) | Brackets(body):
            return replace(notation, body=with_hats(body))


def of_layer(letter: Letter, number: int, below: str = "") -> Scripts:
    return Scripts(letter, Word(below) if below else None, Plain(f"({number})"))


def called(function: str, *arguments: Notation) -> Row:
    return row(Word(function), Brackets(separated([*arguments], COMMA)))


def transposed(matrix: Notation) -> Notation:
    return Scripts(Brackets(matrix), above=Word("T"))


def primed(symbol: Notation) -> Notation:
    if isinstance(symbol, Scripts):
        return replace(symbol, base=primed(symbol.base))
    return row(symbol, Plain("′"))
