"""Cells of text with the line that each row came from. Tables of every format end up as this."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gcn_viewer.core.arrays import Ints
from gcn_viewer.core.limits import MAX_VALUES
from gcn_viewer.formats.reading.source import Reading

Cells = NDArray[np.object_]

_CELLS_PER_BATCH = 20_000


@dataclass(frozen=True)
class Grid:
    cells: Cells
    """(rows, columns) of stripped text. Short rows are padded with empty cells."""
    lines: Ints
    comments: str = ""
    literal: Literal["", "array", "tuples"] = ""
    """If this was source code: whether its rows were in square or in round brackets."""
    spaced: bool = False
    """Whether spaces parted the cells, so that a short row does not say which cell it lacks."""
    quotes_first_column: bool = False

    @classmethod
    def of(
        cls, rows: Iterable[Sequence[str]], lines: Sequence[int] | Ints, reading: Reading
    ) -> Grid:
        """Takes the rows in batches, so that a long file shows progress and can be cancelled."""
        batches: list[Cells] = []
        remaining, done, filled, width = iter(rows), 0, 0, 1
        while batch := list(islice(remaining, max(1, _CELLS_PER_BATCH // width) if done else 1)):
            lengths = [*map(len, batch)]
            filled, width = filled + sum(lengths), max(width, *lengths)
            if (done + len(batch)) * width > min(MAX_VALUES, 20 * filled + 1_000_000):
                line = int(lines[done + lengths.index(max(lengths))])
                if filled < MAX_VALUES / 2:
                    raise reading.error("The rows differ too much in length to be a table.", line)
                raise reading.error(
                    "There are more than the limit of {limit:,} cells.", line, limit=MAX_VALUES
                )
            if min(lengths) < width:
                batch = [[*row, *[""] * (width - len(row))] for row in batch]
            flat = np.fromiter(
                map(str.strip, chain.from_iterable(batch)), object, len(batch) * width
            )
            batches.append(flat.reshape(-1, width))
            done += len(batch)
            reading.progress(done, len(lines))
        cells = np.full((done, width), "", dtype=object)
        top = 0
        for part in batches:
            cells[top : top + len(part), : part.shape[1]] = part
            top += len(part)
        return cls(cells, np.asarray(lines[:done], dtype=np.int64))

    @property
    def shape(self) -> tuple[int, int]:
        return self.cells.shape[0], self.cells.shape[1]

    def line(self, row: int) -> int:
        return int(self.lines[row])

    def rows(self, kept: slice | NDArray[np.bool_]) -> Grid:
        return replace(self, cells=self.cells[kept], lines=self.lines[kept])

    def columns(self, kept: slice | Sequence[int]) -> Grid:
        return replace(self, cells=self.cells[:, kept])
