"""Writers for matrices. Each takes a binary file, the trace, the matrices, and whether to label."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from tempfile import TemporaryDirectory
from traceback import clear_frames
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray
from scipy.sparse import coo_array

from gcn_viewer.core.arrays import dense, row_of, shape_text, stored
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.maths.exact import exact
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.maths.latex import latex
from gcn_viewer.core.maths.notation import numeral
from gcn_viewer.core.maths.rounding import decimals_needed, rounded
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.messages import InputError, Message
from gcn_viewer.core.progress import report_progress
from gcn_viewer.formats.matrix_text import (
    CORNERS,
    is_too_large_in_full,
    text_lines,
    triple_header,
    triples,
)

_CELLS_AT_ONCE = 500_000
MOST_LATEX_CELLS = 2_500
_PRECISE = Style(decimals=6)
_SHEET_ROWS, _SHEET_COLUMNS = 1_048_576, 16_384


def write_csv(file: IO[bytes], trace: Trace, matrices: Sequence[Matrix], labelled: bool) -> None:
    (matrix,) = matrices
    if labelled:
        # Without the mark Excel reads UTF-8 in the local code page; with it loadtxt fails.
        file.write("\N{BYTE ORDER MARK}".encode())
    lines = text_lines(trace, matrix, ",", labelled)
    columns = 3 if is_too_large_in_full(matrix) else matrix.shape[1]
    # In large pieces, since a thread that writes very often starves the window's.
    while piece := [*islice(lines, 1 + _CELLS_AT_ONCE // max(columns, 1))]:
        file.write("".join(f"{line}\r\n" for line in piece).encode())


def write_workbook(
    file: IO[bytes], trace: Trace, matrices: Sequence[Matrix], labelled: bool
) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    for matrix in matrices:
        rows, columns = (matrix.values.size, 3) if is_too_large_in_full(matrix) else matrix.shape
        if rows >= _SHEET_ROWS or columns >= _SHEET_COLUMNS:
            raise InputError(
                "{name} is larger than a worksheet. Export it as CSV or .npz.", name=matrix.name
            )
    # As strings only, labels cannot turn into formulas, links or numbers.
    options = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with TemporaryDirectory() as scratch, ExitStack() as closing:
        workbook = Workbook(packed := io.BytesIO(), options | {"tmpdir": scratch})
        for matrix in matrices:
            closing.callback(_close_drafts, sheet := workbook.add_worksheet(matrix.name))
            for row, cells in enumerate(_sheet_rows(trace, matrix, labelled)):
                for column, cell in enumerate(cells):
                    (sheet.write_string if isinstance(cell, str) else sheet.write_number)(
                        row, column, cell
                    )
        try:
            workbook.close()
        except FileCreateError as wrapped:
            clear_frames(wrapped.args[0].__traceback__)  # They hold its zip open.
            raise wrapped.args[0] from None
    file.write(packed.getbuffer())


def _close_drafts(sheet: Any) -> None:
    """XlsxWriter leaves them open when it fails, and Windows deletes no open file."""
    for draft in (sheet.row_data_fh, sheet.fh):
        with suppress(OSError):
            draft.close()


def _sheet_rows(trace: Trace, matrix: Matrix, labelled: bool) -> Iterator[Sequence[object]]:
    if is_too_large_in_full(matrix):
        yield triple_header(matrix)
        yield from triples(matrix)
        return
    rows, columns = trace.labels(matrix)
    if labelled:
        yield [CORNERS[matrix.axes[0]], *columns]
    task = Message("Writing {name}", name=matrix.name)
    for row in range(matrix.shape[0]):
        report_progress(task, row, matrix.shape[0])
        yield [rows[row]] * labelled + row_of(matrix.values, row).tolist()


def write_npz(file: IO[bytes], trace: Trace, matrices: Sequence[Matrix], labelled: bool) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in _arrays(trace, matrices, labelled):
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                npy.write_array(member, array, allow_pickle=False)


def _arrays(
    trace: Trace, matrices: Sequence[Matrix], labelled: bool
) -> Iterator[tuple[str, NDArray[Any]]]:
    for done, matrix in enumerate(matrices):
        report_progress(Message("Writing {name}", name=matrix.name), done, len(matrices))
        if not is_too_large_in_full(matrix):
            yield matrix.name, dense(matrix.values)
            continue
        # The keys of scipy.sparse.save_npz, which reads a lone matrix as it is.
        prefix, cells = f"{matrix.name}_" * (len(matrices) > 1), coo_array(matrix.values)
        parts = {
            "row": cells.row,
            "col": cells.col,
            "data": cells.data,
            "shape": cells.shape,
            "format": b"coo",
        }
        yield from ((prefix + key, np.asarray(part)) for key, part in parts.items())
    if labelled and len(matrices) > 1:
        yield "node_names", np.array(trace.project.nodes.labels, dtype=str)
        yield "feature_names", np.array(trace.project.feature_labels, dtype=str)


def write_latex(
    file: IO[bytes],
    trace: Trace,
    matrices: Sequence[Matrix],
    labelled: bool,
    style: Style = _PRECISE,
) -> None:
    file.write("\n".join(f"{matrix_latex(matrix, style)}\n" for matrix in matrices).encode())


def matrix_latex(matrix: Matrix, style: Style) -> str:
    return f"\\[\n{matrix_equation(matrix, style)}\n\\]"


def matrix_equation(matrix: Matrix, style: Style) -> str:
    """An array, not a bmatrix, which stops at ten columns."""
    if matrix.shape[0] * matrix.shape[1] > MOST_LATEX_CELLS:
        raise InputError(
            "{name} is {shape}, too large for a page. LaTeX takes up to {limit:,} cells.",
            name=matrix.name,
            shape=shape_text(matrix.shape),
            limit=MOST_LATEX_CELLS,
        )

    decimals = decimals_needed(stored(matrix.values), style.decimals)

    def written(cell: Cell) -> str:
        if style.exact and (surd := exact(cell)):
            return latex(surd.notation())
        return r"\approx " * style.exact + latex(numeral(rounded(cell.value, decimals)))

    rows, columns = map(range, matrix.shape)
    lines = (" & ".join(written(Cell(matrix, row, column)) for column in columns) for row in rows)
    body = (" \\\\" + "[0.8ex]" * style.exact + "\n  ").join(lines)  # Fractions need room.
    array = f"\\begin{{array}}{{{'r' * max(matrix.shape[1], 1)}}}\n  {body}\n\\end{{array}}"
    return f"{latex(style.written(matrix.symbol))} = \\left[{array}\\right]"
