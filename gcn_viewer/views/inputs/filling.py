"""Fill and Transpose. A fill covers the selected range, or else the whole table."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QWidget

from gcn_viewer.core.arrays import Floats, shape_text
from gcn_viewer.core.edits import fills
from gcn_viewer.core.edits.edges import reverse_edges
from gcn_viewer.core.messages import Message, tr
from gcn_viewer.core.model.conversion import features_from
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table
from gcn_viewer.state.document import Edit
from gcn_viewer.views.inputs.edge_sheet import EdgeSheet
from gcn_viewer.views.inputs.matrix_sheets import (
    AdjacencySheet,
    BiasSheet,
    FeatureSheet,
    MatrixSheet,
    WeightSheet,
)
from gcn_viewer.views.inputs.sheet import Area, Sheet
from gcn_viewer.views.kit.questions import ask


@dataclass(frozen=True)
class Fill:
    title: Message
    sheets: tuple[type[MatrixSheet], ...]
    make: Callable[[MatrixSheet, Area, int], Table]
    seeded: bool = False


def _degrees(sheet: MatrixSheet, area: Area, _: int) -> Table:
    project = sheet.project
    degrees: Floats = np.asarray(project.edges.adjacency(len(project.nodes)).sum(axis=1))[area.rows]
    return features_from(np.repeat(degrees.reshape(-1, 1), len(area.columns), axis=1))


_NUMBERS = FeatureSheet, WeightSheet, BiasSheet

FILLS = {
    "zeros": Fill(
        Message("Zeros"), (MatrixSheet,), lambda _, area, __: fills.constant(area.shape, 0)
    ),
    "ones": Fill(
        Message("Ones"), (MatrixSheet,), lambda _, area, __: fills.constant(area.shape, 1)
    ),
    "identity": Fill(
        Message("Identity or one-hot"),
        (FeatureSheet, WeightSheet, AdjacencySheet),
        lambda _, area, __: fills.identity(area.shape),
    ),
    "degree": Fill(Message("Degree of each node"), (FeatureSheet,), _degrees),
    "random": Fill(
        Message("Random"),
        _NUMBERS,
        lambda _, area, seed: fills.random(area.shape, seed),
        seeded=True,
    ),
    "glorot": Fill(
        Message("Glorot"),
        (WeightSheet,),
        lambda sheet, area, seed: fills.glorot(area.shape, seed, sheet.shape),
        seeded=True,
    ),
}


def filled(sheet: MatrixSheet, area: Area | None, name: str, seed: int) -> Project:
    if area is None or area.shape == (1, 1) or area.shape == sheet.shape:
        if name == "identity" and isinstance(sheet, FeatureSheet):
            # One-hot features need a column for every node.
            sheet = sheet.holding(sheet.resized((sheet.shape[0], sheet.shape[0])))
        whole = Area.whole(sheet.shape)
        # The same degree in every column would say nothing, so it goes to the cursor's column.
        one_column = name == "degree" and (area is None or area.shape == (1, 1))
        area = Area(whole.rows, area.columns if area else range(1)) if one_column else whole
    return sheet.put(area.rows.start, area.columns.start, FILLS[name].make(sheet, area, seed))


def can_transpose(sheet: Sheet) -> bool:
    if isinstance(sheet, FeatureSheet | WeightSheet):
        return sheet.shape[0] > 0
    return isinstance(sheet, AdjacencySheet | EdgeSheet) and sheet.project.edges.directed


def transposed(parent: QWidget, sheet: Sheet) -> Edit | None:
    if not isinstance(sheet, FeatureSheet | WeightSheet):
        return reverse_edges(sheet.project)
    shape = sheet.shape[1], sheet.shape[0]

    def project() -> Project:
        return sheet.holding(sheet.resized(shape)).put(0, 0, sheet.table.transposed())

    if shape == sheet.shape:
        return project
    question = tr(
        "{table} would go from {before} to {after}.\n{consequence}",
        table=sheet.name,
        before=shape_text(sheet.shape),
        after=shape_text(shape),
        consequence=sheet.resizing,
    )
    return ask(parent, question, {tr("Transpose and resize"): project})
