"""Pasted text as the cells of a table."""

import re

from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.formats.matrix_text import cells_from_text
from gcn_viewer.formats.reading.contents import read_contents
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.headers import end_columns, trimmed
from gcn_viewer.formats.reading.labelled import Labelled
from gcn_viewer.formats.reading.numbers import ELLIPSIS, numbers_in
from gcn_viewer.formats.reading.source import Reading, Report, Source

_ONE_ENTRY = re.compile(r"[^][,;\s\\]+( *[-+*/^] +[^][,;\s\\]+)*|-?\d+,\d+")


class WholeMatrix(list[list[str]]):
    """Cells that were written as a matrix, and so are not meant as a part of one."""


def pasted_cells(text: str, *, as_edges: bool) -> list[list[str]] | None:
    """None if the text is more than a block of cells, and has to be read as a file would be."""
    if not text.strip() or (_ONE_ENTRY.fullmatch(text.strip()) and "\t" not in text):
        return cells_from_text(text)
    reading = Reading(Source(text=text), "graph" if as_edges else "cells", {}, Report())
    tables = list(read_contents(reading).tables.values())
    if len(tables) != 1 or not isinstance(grid := tables[0], Grid):
        return None
    if as_edges:
        is_edge_index = grid.literal == "array" and grid.shape[0] == 2
        grid = trimmed(grid, reading)
        return (
            None
            if is_edge_index or grid.shape[1] > 3 or grid.comments or end_columns(grid.cells[0])
            else grid.cells.tolist()
        )
    if grid.literal:
        return (WholeMatrix if grid.shape[0] > 1 else list)(grid.cells.tolist())
    table = Labelled.of(grid := trimmed(grid, reading))
    if (table.rows or table.columns) and not re.search(r"sqrt|√|pi", text):
        return None
    if any("," in cell or ELLIPSIS.search(cell) for cell in grid.cells.ravel().tolist()):
        return [[*map(shortest, row)] for row in numbers_in(grid, reading).tolist()]
    # From a spreadsheet, even a blank row or column holds its place.
    return (
        cells_from_text(text)
        if "\t" in text and not grid.comments and not grid.spaced
        else grid.cells.tolist()
    )
