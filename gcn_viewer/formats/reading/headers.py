"""Finds where a table really begins, and what its columns are called."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gcn_viewer.core.maths.entry import half_width
from gcn_viewer.core.messages import Message, shortened
from gcn_viewer.formats.reading.grid import Cells, Grid
from gcn_viewer.formats.reading.numbers import is_number, is_numeric
from gcn_viewer.formats.reading.source import Reading

_END_NAMES = (
    *(("source", "target"), ("from", "to"), ("src", "dst|dest|tgt|target"), ("始点", "終点")),
    *(("source|origin", "dest|destination"), ("sender", "receiver"), ("起点|源", "终点|目标|終点")),
    *(("head", "tail"), ("start", "end")),
)
# Bare names come before those such as source_id.
_ENDS = [
    [re.compile(rf"{prefix}({names}){suffix}") for names in pair]
    for pair in _END_NAMES
    for prefix, suffix in (
        ("", ""),
        ("(node|vertex|id)?", "(node|vertex|id|name|label|idx|index)*"),
    )
]
ID_NAMES = "id", "node", "nodeid", "vertex", "name", "nodename", "label", "ノード", "名前", "节点"
ROW_NUMBER_NAMES = "", "unnamed0", "index", "idx", "row", "no"
CORNERS = {*ID_NAMES, *ROW_NUMBER_NAMES, "in"} - {"", "no"}

_MOST_TITLE_ROWS = 30


def keyword(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", half_width(name).casefold())


def end_columns(header: Sequence[str]) -> tuple[int, int] | None:
    """The columns that a header calls an edge's source and target."""
    keywords = [*map(keyword, header[:50])]
    for patterns in _ENDS:
        sources, targets = ([*filter(pattern.fullmatch, keywords)] for pattern in patterns)
        if sources and targets:
            return keywords.index(sources[0]), keywords.index(targets[0])
    return None


def is_counting(column: Cells) -> bool:
    """Whether the cells count up from 0 or from 1, as row numbers do."""
    if not len(column) or column[0] not in ("0", "1"):
        return False
    return all(text == str(number) for number, text in enumerate(column, start=int(column[0])))


def trimmed(grid: Grid, reading: Reading) -> Grid:
    """Without empty rows, empty columns and the titles above the table."""
    if grid.literal:
        return grid
    grid = _without_empty(grid)
    if not grid.cells.size:
        raise reading.error("It holds no values.")
    if not (titles := _title_rows(grid)):
        return grid
    words = [" ".join(filter(None, row)) for row in grid.cells[:titles]]
    for row, text in enumerate(words):
        if text.endswith("*") or re.match(r"Columns? \d+", text):
            raise reading.error(
                "MATLAB has scaled or wrapped these values. Print them with mat2str.",
                grid.line(row),
            )
    reading.note(Message("“{text}” is taken for a title.", text=shortened(" / ".join(words), 60)))
    titled = replace(grid, comments="\n".join([grid.comments, *words]))
    return _without_empty(titled.rows(slice(titles, None)))


def has_text_header(grid: Grid) -> bool:
    """Whether the first row has words, or a blank corner, where the other rows have numbers."""
    if grid.literal or len(grid.cells) < 2:
        return False
    first, body = grid.cells[0, :50], grid.cells[1:]
    # pandas prints no cell above the index, and numbers the columns that have no names.
    if grid.spaced and with_corner(grid) is not grid and is_counting(grid.cells[0, :-1]):
        return is_counting(body[:, 0])
    over_numbers = [text for at, text in enumerate(first) if text and is_numeric(body[:, at])]
    words = sum(not is_number(text) for text in over_numbers)
    # One word among numbers is more likely a bad value, unless it is the corner.
    is_corner = (
        not is_number(first[0])
        and is_counting(first[1:])
        and len(first) > 2
        and is_numeric(body[:, 0])
    )
    is_blank_corner = not first[0] and not any("." in text and is_number(text) for text in first)
    return (
        is_blank_corner
        or is_corner
        or 2 * words > len(over_numbers)
        or keyword(first[0]) in CORNERS
    )


def with_corner(grid: Grid) -> Grid:
    """R writes no cell above the row names, which leaves its header one short."""
    if (
        len(grid.cells) < 2
        or grid.cells[0, -1]
        or not grid.cells[0, 0]
        or not grid.cells[1:, -1].all()
    ):
        return grid
    cells = grid.cells.copy()
    cells[0] = np.roll(cells[0], 1)
    return replace(grid, cells=cells)


def _without_empty(grid: Grid) -> Grid:
    filled = grid.cells.astype(bool)
    rows, columns = np.asarray(filled.any(axis=1)), filled.any(axis=0)
    grid = grid if columns.all() else grid.columns(np.flatnonzero(columns).tolist())
    # Most files have only the empty row after their last line end, and a slice copies nothing.
    count = int(rows.sum())
    return grid.rows(slice(count) if rows[:count].all() else rows)


def _title_rows(grid: Grid) -> int:
    top = grid.cells[: min(_MOST_TITLE_ROWS, len(grid.cells) - 1)]
    lower = grid.cells[len(grid.cells) // 2 :][:200].astype(bool)
    usual = int(np.sort(lower.sum(axis=1))[len(lower) // 2])
    for row, cells in enumerate(top):
        if end_columns(cells) and _is_header_like(cells, usual):
            return row
    body = grid.cells[len(grid.cells) // 2 :]
    numeric = [column for column in range(min(grid.shape[1], 50)) if is_numeric(body[:, column])]

    def is_wordy(row: int) -> bool:
        return not any(is_number(grid.cells[row, column]) for column in numeric)

    titles = 0
    for row, cells in enumerate(top):
        count = np.count_nonzero(cells)
        if all(is_number(text) for text in cells if text):
            break
        if cells[count - 1].endswith("="):  # MATLAB prints "ans =" first.
            pass
        elif count == 1 and usual > 1:
            # A lone label that comes again is a node, which an edge list may declare first.
            if (grid.cells[row + 1 :] == next(filter(None, cells))).any():
                break
        elif count in (usual - 1, usual, usual + 1) and not (numeric and is_wordy(row + 1)):
            break
        titles += 1
    return titles


def _is_header_like(cells: Cells, usual: int) -> bool:
    """Not a title that happens to say "from" and "to"."""
    return int(np.count_nonzero(cells)) <= usual + 2 and not any(map(is_number, cells))
