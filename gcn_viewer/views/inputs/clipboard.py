"""Copying cells out of a table, and pasting them in with an offer to make room."""

from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gcn_viewer.core.arrays import shape_text
from gcn_viewer.core.messages import InputError, listing, plural, tr
from gcn_viewer.core.model.table import Table
from gcn_viewer.formats.matrix_text import MOST_CELLS_IN_FULL, cells_as_text, cells_from_text
from gcn_viewer.formats.reading.pasting import WholeMatrix, pasted_cells
from gcn_viewer.state.document import Edit
from gcn_viewer.views.inputs.edge_sheet import EdgeSheet
from gcn_viewer.views.inputs.matrix_sheets import MatrixSheet
from gcn_viewer.views.inputs.node_sheet import NodeSheet
from gcn_viewer.views.inputs.sheet import Area, Cells, Shape, Sheet
from gcn_viewer.views.kit.questions import ask

# Beside the values for spreadsheets goes the text as typed, so that 1/3 stays 1/3 within the app.
_TYPED = "application/x-gcn-viewer-cells"


def copy(sheet: Sheet, area: Area) -> None:
    if isinstance(sheet, EdgeSheet):
        area = area._replace(rows=range(area.rows.start, min(area.rows.stop, sheet.shape[0] - 1)))
    if area.shape[0] * area.shape[1] > MOST_CELLS_IN_FULL:
        raise InputError("That is too many cells for the clipboard. Export the matrix instead.")
    plain, typed = (
        cells_as_text([[read(row, column) for column in area.columns] for row in area.rows])
        for read in (sheet.plain, sheet.text)
    )
    content = QMimeData()
    content.setText(plain)
    content.setData(_TYPED, typed.encode())
    QGuiApplication.clipboard().setMimeData(content)


def cells_for(sheet: Sheet, content: QMimeData) -> Cells | None:
    """None if the text is more than a block of cells."""
    if content.hasFormat(_TYPED):
        return cells_from_text(bytes(content.data(_TYPED).data()).decode())
    if isinstance(sheet, NodeSheet):
        return cells_from_text(content.text())
    return pasted_cells(content.text(), as_edges=isinstance(sheet, EdgeSheet))


def pasted(parent: QWidget, sheet: Sheet, area: Area | None, cells: Cells) -> Edit | None:
    """The edit that pastes the cells at the selection, or None if the user declines."""
    if area is None and len(cells) == len(cells[0]) == 1:
        raise InputError("Click the cell to paste into.")
    area = area or Area.whole((1, 1))
    if len(cells) == len(cells[0]) == 1:
        cells = [[cells[0][0]] * len(area.columns)] * len(area.rows)
    if isinstance(sheet, MatrixSheet):
        if isinstance(cells, WholeMatrix) and area == Area.whole((1, 1)):
            area = Area.whole(sheet.shape)
        return _into_matrix(parent, sheet, area, Table.from_entries(cells))
    if not isinstance(sheet, EdgeSheet):
        return partial(sheet.written, area.rows.start, area.columns.start, cells)
    return _into_edges(parent, sheet, area, cells)


def _into_matrix(parent: QWidget, sheet: MatrixSheet, area: Area, block: Table) -> Edit | None:
    top, left = area.rows.start, area.columns.start
    reach = top + block.shape[0], left + block.shape[1]
    grown = max(reach[0], sheet.shape[0]), max(reach[1], sheet.shape[1])
    replaces_all = area.shape == sheet.shape and area.shape != (1, 1)
    if grown == sheet.shape and not (replaces_all and reach != sheet.shape):
        return partial(sheet.put, top, left, block)

    offers: dict[str, tuple[Shape, Table]] = {}
    at_corner = (top, left) == (0, 0)
    if at_corner and block.shape[::-1] == sheet.shape:
        offers[tr("Paste transposed")] = sheet.shape, block.transposed()
    if not offers or sheet.axes[0].is_indexed:
        # Making room comes before fitting exactly wherever the latter would delete nodes.
        shapes = [grown, reach] if sheet.axes[0].is_node and not replaces_all else [reach, grown]
        for shape in map(sheet.fitting, shapes if at_corner else [grown]):
            text = tr(
                "Keep {shape}" if shape == sheet.shape else "Resize to {shape}",
                shape=shape_text(shape),
            )
            offers[text] = shape, block
    question = tr(
        "The clipboard holds {pasted} values, and {table} is {shape}.\n{consequence}",
        pasted=shape_text(block.shape),
        table=sheet.name,
        shape=shape_text(sheet.shape),
        consequence=sheet.resizing,
    )
    if (answer := ask(parent, question, offers)) is None:
        return None
    return lambda: sheet.holding(sheet.resized(answer[0])).put(top, left, answer[1])


def _into_edges(parent: QWidget, sheet: EdgeSheet, area: Area, cells: Cells) -> Edit | None:
    unknown = sheet.unknown_nodes(area.columns.start, cells)
    roomy = sheet.holding(sheet.with_nodes(unknown)) if unknown else sheet
    project = roomy.written(area.rows.start, area.columns.start, cells)
    if not unknown:
        return project
    question = plural(
        "The graph has no node {names}.",
        "The graph has no nodes {names}.",
        len(unknown),
        names=listing(unknown[:8], len(unknown)),
    )
    return ask(parent, str(question), {tr("Add and paste"): project})
