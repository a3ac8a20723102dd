"""What each node is for training: its class, its split, and its graph."""

from collections.abc import Sequence

import numpy as np

from gcn_viewer.core.edits.classes import set_classes, set_graphs, set_splits
from gcn_viewer.core.edits.nodes import rename_node
from gcn_viewer.core.engine.matrix import Axis
from gcn_viewer.core.maths.entry import half_width
from gcn_viewer.core.messages import InputError, Message, shortened, tr
from gcn_viewer.core.model.graph import NO_CLASS
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import ROWS, Along
from gcn_viewer.formats.matrix_text import inert, revived
from gcn_viewer.formats.reading.splits import SPLIT_OF
from gcn_viewer.views.inputs.sheet import Area, Cells, Shape, Sheet

CLASS, SPLIT, GRAPH = range(3)
_SPLIT_TITLES = Message(""), Message("train"), Message("validation"), Message("test")


class NodeSheet(Sheet):
    @property
    def name(self) -> str:
        return tr("nodes")

    @property
    def shape(self) -> Shape:
        return len(self.project.nodes), 3

    def axis(self, along: Along) -> Axis | None:
        return Axis.NODE if along == ROWS else None

    def labels(self, along: Along) -> Sequence[str]:
        return (
            self.project.nodes.labels if along == ROWS else [tr("Class"), tr("Split"), tr("Graph")]
        )

    def is_text(self, column: int) -> bool:
        return True

    def text(self, row: int, column: int) -> str:
        nodes = self.project.nodes
        if column == CLASS:
            return "" if nodes.classes[row] == NO_CLASS else nodes.class_names[nodes.classes[row]]
        return str(_SPLIT_TITLES[nodes.splits[row]] if column == SPLIT else nodes.graphs[row])

    def plain(self, row: int, column: int) -> str:
        return inert(self.text(row, column))

    def written(self, top: int, left: int, cells: Cells) -> Project:
        if top + len(cells) > self.shape[0] or left + len(cells[0]) > self.shape[1]:
            raise InputError("This table has a row for each node, and three columns.")
        project, rows = self.project, np.arange(top, top + len(cells))
        for column, texts in enumerate(zip(*cells, strict=True), start=left):
            if column == CLASS:
                project = set_classes(project, rows, [*map(revived, texts)])
            elif column == SPLIT:
                project = set_splits(project, rows, np.array([*map(_split, texts)]))
            else:
                project = set_graphs(project, rows, np.array([*map(_graph, texts)]))
        return project

    def cleared(self, area: Area) -> Project:
        return self.written(
            area.rows.start, area.columns.start, [[""] * len(area.columns)] * len(area.rows)
        )

    def renamed(self, along: Along, index: int, name: str) -> Project:
        return rename_node(self.project, index, name)


def _split(text: str) -> int:
    known = SPLIT_OF | {str(title): split for split, title in enumerate(_SPLIT_TITLES)}
    if (word := text.strip().lower()) not in known:
        raise InputError(
            "“{text}” is no split. Type train, validation or test, or leave it empty.",
            text=shortened(text, 24),
        )
    return known[word]


def _graph(text: str) -> int:
    digits = half_width(text).strip() or "0"
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise InputError("A graph's number is a whole number from 0 on.")
    return int(digits)
