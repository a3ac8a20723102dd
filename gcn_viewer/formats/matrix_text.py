"""A matrix as delimited text, with every value in full: CSV files and the clipboard."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import coo_array

from gcn_viewer.core.arrays import Array
from gcn_viewer.core.engine.matrix import Axis, Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import InputError, Message
from gcn_viewer.core.progress import report_progress

MOST_CELLS_IN_FULL = 5_000_000
"""A sparse matrix with more cells than this is written as row, column, value."""

_BATCH = 50_000
CORNERS = dict.fromkeys(Axis, "in") | {
    Axis.NODE: "node",
    Axis.SINGLE: "bias",
    Axis.GRAPH: "graph",
    Axis.VALUE: "",
}
# Leading apostrophes match too, so that taking one off always gives the label back.
_FORMULA = re.compile(r"[\s']*[-=+@－＝＋＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def clipboard_text(trace: Trace, matrix: Matrix, *, labelled: bool) -> str:
    return "".join(f"{line}\n" for line in text_lines(trace, matrix, "\t", labelled))


def cells_as_text(rows: Sequence[Sequence[str]]) -> str:
    """Cells as a spreadsheet puts them on the clipboard."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def cells_from_text(text: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(io.StringIO(text.strip("\r\n"), newline=""), delimiter="\t"))
    except csv.Error as error:
        raise InputError("The clipboard does not hold a table: {cause}", cause=error) from None
    if not any(rows):
        raise InputError("The clipboard holds no text to paste.")
    rows = [row or [""] for row in rows]
    if len({len(row) for row in rows}) > 1:
        raise InputError("The rows on the clipboard differ in length.")
    return rows


def inert(label: str) -> str:
    """A label that a spreadsheet will not run as a formula."""
    return f"'{label}" if _FORMULA.match(label) and not _NEGATIVE_NUMBER.fullmatch(label) else label


def revived(text: str) -> str:
    """The label that `inert` was given."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def is_too_large_in_full(matrix: Matrix) -> bool:
    is_sparse = not isinstance(matrix.values, np.ndarray)
    return is_sparse and matrix.shape[0] * matrix.shape[1] > MOST_CELLS_IN_FULL


def triple_header(matrix: Matrix) -> tuple[str, str, str]:
    """As part of the header, the shape leaves the file an ordinary table of three columns."""
    return "row", "column", "value ({} x {})".format(*matrix.shape)


def triples(matrix: Matrix) -> Iterator[tuple[int, int, float]]:
    """Row and column count from 0, so that the matrix reads back whole, empty rows and all."""
    cells, task = coo_array(matrix.values), Message("Writing {name}", name=matrix.name)
    for start in range(0, cells.nnz, _BATCH):
        report_progress(task, start, cells.nnz)
        parts = (
            part[start : start + _BATCH].tolist() for part in (cells.row, cells.col, cells.data)
        )
        yield from zip(*parts, strict=True)


def text_lines(trace: Trace, matrix: Matrix, separator: str, labelled: bool) -> Iterator[str]:
    if is_too_large_in_full(matrix):
        yield (
            separator.join(triple_header(matrix))
            if labelled
            else "# shape: {} x {}".format(*matrix.shape)
        )
        yield from (
            f"{row}{separator}{column}{separator}{value!r}"
            for row, column, value in triples(matrix)
        )
        return
    rows, columns = (
        [*map(csv_field, labels)] if labelled else [] for labels in trace.labels(matrix)
    )
    if labelled:
        yield separator.join([CORNERS[matrix.axes[0]], *columns])
    task = Message("Writing {name}", name=matrix.name)
    for row, numbers in enumerate(_number_rows(matrix.values)):
        report_progress(task, row, matrix.shape[0])
        yield separator.join([rows[row], *numbers] if labelled else numbers)


def _number_rows(values: Array) -> Iterator[list[str]]:
    if isinstance(values, np.ndarray):
        for row in values:
            yield [*map(repr, row.tolist())]
        return
    for start, stop in zip(values.indptr[:-1], values.indptr[1:], strict=True):
        numbers = ["0.0"] * values.shape[1]
        stored = zip(
            values.indices[start:stop].tolist(), values.data[start:stop].tolist(), strict=True
        )
        for column, value in stored:
            numbers[column] = repr(value)
        yield numbers


def csv_field(label: str) -> str:
    text = inert(label)
    # A semicolon too would start a new cell, which could be a formula, where it separates lists.
    # And unquoted, a label that begins like a comment would be read as one.
    needs_quotes = re.search(r'[",;|\t\r\n]|^[#%/\[{<]| #', text)
    return '"{}"'.format(text.replace('"', '""')) if needs_quotes else text
