"""The numbers that a diagnosis is to explain, with the digits that they were given in."""

from collections.abc import Sequence

import numpy as np

from gcn_viewer.core.arrays import Ints, dense
from gcn_viewer.core.compare.observed import Observed
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import InputError, some_of
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.reading.contents import read_contents
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.headers import is_counting, keyword
from gcn_viewer.formats.reading.labelled import Labelled, prepared, values_of
from gcn_viewer.formats.reading.source import Reading, Report, Source, naming_the_file


def read_expected(
    source: Source,
    project: Project,
    matrix: str | None = None,
    node: str | None = None,
    column: int | None = None,
) -> Observed:
    reading = Reading(source, "expected", {}, Report())
    with naming_the_file(reading):
        contents = read_contents(reading)
        name = contents.choose_table(reading, keyword(matrix or "output"))
        table, labels = prepared(contents.tables[name], name, reading), None
        if isinstance(table, Grid):
            labelled = Labelled.of(table, header=_is_numbered(table, project))
            table, labels = labelled.body, labelled.rows
        check_limits(values=table.shape[0] * table.shape[1])
        values = dense(values_of(table, reading))
        texts = table.cells.ravel().tolist() if isinstance(table, Grid) else ()
    if node is not None and len(values) > 1:
        if values.shape[1] > 1:
            raise InputError("A node has one row, and {count} were given.", count=len(values))
        values = values.T
    if column is not None and column < 0:
        raise InputError("Columns count from 0.")
    if column is not None and node is None and len(values) == 1:
        values = values.T
    rows = _rows_of([node], project) if node is not None else _rows_named(labels, project)
    return Observed(values, texts, rows, column, matrix)


def _is_numbered(grid: Grid, project: Project) -> bool:
    """pandas numbers the columns of an array that has no names."""
    has_extra_row = len(grid.cells) == len(project.nodes) + 1 and not grid.literal
    return has_extra_row and grid.cells[0, 0] == "0" and is_counting(grid.cells[0])


def _rows_named(labels: list[str] | None, project: Project) -> Ints | None:
    """Labels that are not the nodes', such as those of a weight table, leave the rows in order."""
    is_known = labels and set(labels) <= set(project.nodes.labels)
    return _rows_of(labels, project) if labels and is_known else None


def _rows_of(labels: Sequence[str], project: Project) -> Ints:
    rows = {label: row for row, label in enumerate(project.nodes.labels)}
    if unknown := [label for label in labels if label not in rows]:
        raise InputError("The graph has no node {names}.", names=some_of(unknown))
    return np.array([rows[label] for label in labels], dtype=np.int64)
