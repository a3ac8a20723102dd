"""Reads what is typed into a cell. The grammar is arithmetic alone, so nothing can be run.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = ("+" | "-") signed | atom ["^" signed]
atom    = number | "pi" | "(" sum ")" | "sqrt" atom
"""

import math
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gcn_viewer.core.maths.expression import (
    Constant,
    Expression,
    Negation,
    Power,
    Product,
    Quotient,
    Sum,
    evaluate,
    sqrt,
)
from gcn_viewer.core.messages import InputError, shortened

MAX_LENGTH = 120

# Not NFKC, which would read 2² as 22. In kana mode the keys - . / e give ー 。 ・ え.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOKALIKES = str.maketrans("−–‐ーｰ。｡・･÷×·えエ", "-----..///**ee")
_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|[a-z]+|\*\*|\S")


class Entry(NamedTuple):
    text: str
    tree: Expression
    value: float

    @property
    def is_decimal(self) -> bool:
        """Whether the value alone says all that the text does."""
        unsigned = self.tree.operand if isinstance(self.tree, Negation) else self.tree
        return isinstance(unsigned, Constant) and not unsigned.symbol


@contextmanager
def naming_the_cell(row: int, column: int, *, alone: bool) -> Iterator[None]:
    """Says which cell of a pasted block an error comes from, counting from 1."""
    try:
        yield
    except InputError as error:
        if alone:
            raise
        raise InputError(
            "In row {row}, column {column} of what was pasted: {cause}",
            row=row + 1,
            column=column + 1,
            cause=error,
        ) from None


def half_width(text: str) -> str:
    return text.translate(_FULL_WIDTH)


def parse_entry(typed: str) -> Entry:
    text = half_width(typed).translate(_LOOKALIKES).lower().strip().removeprefix("=")
    shown = shortened(typed.strip(), 24)
    if len(text) > MAX_LENGTH:
        raise InputError("A cell takes at most {limit} characters.", limit=MAX_LENGTH)
    if "," in text or "、" in text:
        raise InputError(
            "“{text}” has a comma. Write decimals with a point, as in 0.5.", text=shown
        )
    try:
        tree = _Parser(text).whole()
        value = evaluate(tree)
    except SyntaxError:
        raise InputError(
            "“{text}” is not a number. Try 0.5, 1/3, 1e-3 or sqrt(2).", text=shown
        ) from None
    except ZeroDivisionError:
        raise InputError("“{text}” divides by zero.", text=shown) from None
    except ValueError:
        raise InputError("“{text}” has no real value.", text=shown) from None
    except OverflowError:
        value = math.inf
    if not math.isfinite(value):
        raise InputError("“{text}” is too large: numbers end near 1.8e308.", text=shown)
    return Entry(" ".join(text.split()), tree, value + 0.0)  # Adding zero turns -0 into 0.


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = deque(_TOKEN.findall(text))

    def whole(self) -> Expression:
        tree = self._sum()
        if self._tokens:
            raise SyntaxError
        return tree

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.popleft() if self._tokens and self._tokens[0] in wanted else None

    def _sum(self) -> Expression:
        terms = [self._product()]
        while sign := self._take("+", "-"):
            terms.append(self._product() if sign == "+" else Negation(self._product()))
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0]

    def _product(self) -> Expression:
        tree = self._signed()
        # 2√3, as the app writes it. Only at the start, since 1/2√3 may mean two things.
        if self._tokens and self._tokens[0] == "√":
            tree = Product((tree, self._atom()))
        while sign := self._take("*", "/"):
            other = self._signed()
            tree = Product((tree, other)) if sign == "*" else Quotient(tree, other)
        return tree

    def _signed(self) -> Expression:
        if sign := self._take("+", "-"):
            return self._signed() if sign == "+" else Negation(self._signed())
        base = self._atom()
        return Power(base, self._signed()) if self._take("^", "**") else base

    def _atom(self) -> Expression:
        if self._take("sqrt", "√"):
            return sqrt(self._atom())
        if self._take("pi", "π"):
            return Constant(math.pi, "π")
        if self._take("("):
            inner = self._sum()
            if not self._take(")"):
                raise SyntaxError
            return inner
        if not self._tokens or not re.match(r"\.?[0-9]", self._tokens[0]):
            raise SyntaxError
        value = float(self._tokens.popleft())
        if math.isinf(value):
            raise OverflowError
        return Constant(value)
