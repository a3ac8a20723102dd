"""Numbers that a user can edit, each remembering how it was typed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from scipy import sparse

from gcn_viewer.core.arrays import Array, Ints, compact, dense, frozen, value_at
from gcn_viewer.core.maths.entry import naming_the_cell, parse_entry
from gcn_viewer.core.maths.rounding import shortest

Along = Literal[0, 1]
ROWS: Along = 0
COLUMNS: Along = 1


@dataclass(frozen=True, eq=False)
class Table:
    values: Array
    typed: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """Cells such as `1/3`, which say more than their value's shortest decimal."""

    def __post_init__(self) -> None:
        frozen(self.values)

    @classmethod
    def from_entries(cls, rows: Sequence[Sequence[str]]) -> Table:
        """Typed or pasted cells. A blank is zero, as in a spreadsheet."""
        values = np.empty((len(rows), len(rows[0])))
        typed = {}
        for row, texts in enumerate(rows):
            for column, text in enumerate(texts):
                with naming_the_cell(row, column, alone=values.size == 1):
                    entry = parse_entry(text.strip() or "0")
                values[row, column] = entry.value
                if not entry.is_decimal:
                    typed[row, column] = entry.text
        return cls(values, typed)

    @property
    def shape(self) -> tuple[int, int]:
        return self.values.shape[0], self.values.shape[1]

    def text(self, row: int, column: int) -> str:
        return self.typed.get((row, column)) or shortest(value_at(self.values, row, column))

    def transposed(self) -> Table:
        typed = {(column, row): text for (row, column), text in self.typed.items()}
        flipped = self.values.T
        values = flipped.copy() if isinstance(flipped, np.ndarray) else flipped.tocsr()
        return Table(compact(values), typed)

    def take(self, indices: Ints, along: Along) -> Table:
        """The given rows or columns, in the given order."""
        values = self.values[indices] if along == ROWS else self.values[:, indices]
        typed = {
            (int(place), column) if along == ROWS else (row, int(place)): text
            for (row, column), text in self.typed.items()
            for place in np.flatnonzero(indices == (row, column)[along])
        }
        return Table(values, typed)

    def joined(self, other: Table, along: Along) -> Table:
        """This table with more rows below it, or more columns to its right."""
        down, across = (self.shape[0], 0) if along == ROWS else (0, self.shape[1])
        values: Array
        if isinstance(self.values, np.ndarray):
            values = np.concatenate([self.values, dense(other.values)], axis=along)
        else:
            stack = sparse.vstack if along == ROWS else sparse.hstack
            values = stack([self.values, sparse.csr_array(other.values)], format="csr")
        return Table(values, {**self.typed, **other._typed_from(down, across)})

    def with_block(self, top: int, left: int, block: Table) -> Table:
        """This table with `block` written over it. The block must fit."""
        if block.shape == self.shape:
            return block
        bottom, right = top + block.shape[0], left + block.shape[1]
        typed = {
            (row, column): text
            for (row, column), text in self.typed.items()
            if not (top <= row < bottom and left <= column < right)
        }
        values: Array
        if isinstance(self.values, np.ndarray):
            values = self.values.copy()
            values[top:bottom, left:right] = dense(block.values)
        else:
            band = self.values[top:bottom]
            pieces = [band[:, :left], sparse.csr_array(block.values), band[:, right:]]
            band = sparse.hstack(pieces, format="csr")
            values = sparse.vstack([self.values[:top], band, self.values[bottom:]], format="csr")
        return Table(values, typed | block._typed_from(top, left))

    def _typed_from(self, top: int, left: int) -> dict[tuple[int, int], str]:
        return {(top + row, left + column): text for (row, column), text in self.typed.items()}
