"""A matrix as delimited text, with every value in full: CSV files and the clipboard."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import numpy as np

from gcn_viewer.core.arrays import Array, Sparse, entries
from gcn_viewer.core.engine.matrix import Axis, Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import InputError

MOST_CELLS_IN_FULL = 5_000_000
"""A sparse matrix with more cells than this is written as row, column, value."""

_CORNERS = {Axis.NODE: "node", Axis.FEATURE: "in", Axis.CHANNEL: "in", Axis.SINGLE: "bias"}
# Leading apostrophes match too, so that taking one off always gives the label back.
_FORMULA = re.compile(r"[\s']*[-=+@－＝＋＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def csv_chunks(trace: Trace, matrix: Matrix, *, labelled: bool) -> Iterator[bytes]:
    if labelled:
        # Without the mark Excel reads UTF-8 in the local code page; with it loadtxt fails.
        yield "\N{BYTE ORDER MARK}".encode()
    for line in _lines(trace, matrix, ",", labelled):
        yield f"{line}\r\n".encode()


def clipboard_text(trace: Trace, matrix: Matrix, *, labelled: bool) -> str:
    return "".join(f"{line}\n" for line in _lines(trace, matrix, "\t", labelled))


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


def _lines(trace: Trace, matrix: Matrix, separator: str, labelled: bool) -> Iterator[str]:
    values = matrix.values
    rows, columns = ([*map(_field, labels)] if labelled else [] for labels in trace.labels(matrix))
    if (
        not isinstance(values, np.ndarray)
        and values.shape[0] * values.shape[1] > MOST_CELLS_IN_FULL
    ):
        yield from _triples(values, rows, columns, separator)
        return
    if labelled:
        yield separator.join([_CORNERS[matrix.axes[0]], *columns])
    for row, numbers in enumerate(_number_rows(values)):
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


def _triples(values: Sparse, rows: list[str], columns: list[str], separator: str) -> Iterator[str]:
    height, width = values.shape
    shape = f"{height} x {width}"
    # As part of the header the shape leaves the file an ordinary table of three columns.
    yield separator.join(["row", "column", f"value ({shape})"]) if rows else f"# shape: {shape}"
    stored = (part.tolist() for part in entries(values, range(height), range(width)))
    for row, column, value in zip(*stored, strict=True):
        place = (rows[row], columns[column]) if rows else (str(row), str(column))
        yield separator.join([*place, repr(value)])


def _field(label: str) -> str:
    text = inert(label)
    # The semicolon too: where it separates lists, it would start a cell that could be a formula.
    return '"{}"'.format(text.replace('"', '""')) if re.search(r'[",;\t\r\n]', text) else text
