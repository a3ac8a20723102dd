"""Cells of text with the line that each row came from. Tables of every format end up as this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gcn_viewer.core.arrays import Ints
from gcn_viewer.core.limits import MAX_VALUES
from gcn_viewer.formats.reading.source import Reading

Cells = NDArray[np.object_]
Batch = tuple[Cells, Ints]
"""The cells of some rows, end to end, and the length of each row."""

_CELLS_PER_BATCH = 20_000
_END = np.array("\0", dtype=object)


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
        def batches() -> Iterator[Batch]:
            remaining, count = iter(rows), 1
            while batch := list(islice(remaining, count)):
                lengths = np.fromiter(map(len, batch), np.int64)
                yield np.fromiter(map(str.strip, chain.from_iterable(batch)), object), lengths
                count = max(1, _CELLS_PER_BATCH // max(1, int(lengths.max())))

        return cls.of_batches(batches(), lines, reading)

    @classmethod
    def of_batches(
        cls, batches: Iterable[Batch], lines: Sequence[int] | Ints, reading: Reading
    ) -> Grid:
        """In batches, so that a long file shows progress and can be cancelled."""
        taken: list[Batch] = []
        done, filled, width = 0, 0, 1
        for flat, lengths in batches:
            filled, width = filled + len(flat), max(width, int(lengths.max()))
            if (done + len(lengths)) * width > min(MAX_VALUES, 20 * filled + 1_000_000):
                line = int(lines[done + int(lengths.argmax())])
                if filled < MAX_VALUES / 2:
                    raise reading.error("The rows differ too much in length to be a table.", line)
                raise reading.error(
                    "There are more than the limit of {limit:,} cells.", line, limit=MAX_VALUES
                )
            taken.append((flat, lengths))
            done += len(lengths)
            reading.progress(done, len(lines))
        cells, top = np.full((done, width), "", dtype=object), 0
        for flat, lengths in taken:
            cells[top : top + len(lengths)][np.arange(width) < lengths[:, None]] = flat
            top += len(lengths)
        return cls(cells, np.asarray(lines[:done], dtype=np.int64))

    @classmethod
    def of_plain_lines(
        cls, texts: Sequence[str], separator: str, lines: Ints, reading: Reading
    ) -> Grid:
        """Lines without quotes. A space stands for any white space."""

        def batches() -> Iterator[Batch]:
            count = max(1, _CELLS_PER_BATCH * 5 // max(1, *map(len, texts[:100])))
            # One split for many lines: a list for each would keep the garbage collector busy.
            ending = f"{separator}\0{separator}"
            for top in range(0, len(texts), count):
                text = f"{ending.join(texts[top : top + count])}{separator}\0"
                parts = text.split() if separator == " " else map(str.strip, text.split(separator))
                flat = np.fromiter(parts, object)
                is_end = flat == _END
                yield flat[~is_end], np.diff(np.flatnonzero(is_end), prepend=-1) - 1

        return cls.of_batches(batches(), lines, reading)

    @property
    def shape(self) -> tuple[int, int]:
        return self.cells.shape[0], self.cells.shape[1]

    def line(self, row: int) -> int:
        return int(self.lines[row])

    def rows(self, kept: slice | NDArray[np.bool_]) -> Grid:
        return replace(self, cells=self.cells[kept], lines=self.lines[kept])

    def columns(self, kept: slice | Sequence[int]) -> Grid:
        return replace(self, cells=self.cells[:, kept])
