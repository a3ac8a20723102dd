"""The edge list as a sheet: from, to and weight, with a blank last row for a new edge."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gcn_viewer.core.edits.edges import add_edges, remove_edges, set_ends, set_weights
from gcn_viewer.core.edits.fills import constant
from gcn_viewer.core.edits.nodes import name_nodes, with_node_count
from gcn_viewer.core.maths.entry import half_width, naming_the_cell
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import InputError, shortened, tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import ROWS, Along, Table
from gcn_viewer.formats.matrix_text import inert, revived
from gcn_viewer.views.inputs.sheet import Area, Cells, Shape, Sheet

FROM, TO, WEIGHT = range(3)


@dataclass(frozen=True, eq=False)
class EdgeSheet(Sheet):
    draft: tuple[str, ...] = ("", "", "")
    """What has been typed into the last row, which is no edge until it has both ends."""

    @property
    def name(self) -> str:
        return tr("edges")

    @property
    def shape(self) -> Shape:
        return len(self.project.edges) + 1, 3

    def labels(self, along: Along) -> Sequence[str]:
        if along == ROWS:
            return _RowLabels(len(self.project.edges))
        return [tr("From"), tr("To"), tr("Weight")]

    def is_text(self, column: int) -> bool:
        return column != WEIGHT

    def text(self, row: int, column: int) -> str:
        edges = self.project.edges
        if row >= len(edges):
            return self.draft[column] if row == len(edges) else ""
        if column == WEIGHT:
            return edges.weights.text(row, 0)
        return self.project.nodes.labels[int((edges.sources, edges.targets)[column][row])]

    def plain(self, row: int, column: int) -> str:
        if column == WEIGHT and row < len(self.project.edges):
            return shortest(float(self.project.edges.weight_values[row]))
        return inert(self.text(row, column))

    def drafted(self, row: int, column: int, text: str) -> tuple[str, ...] | None:
        """The last row with this entry in it, if that still leaves an end open."""
        if row < len(self.project.edges):
            return None
        draft = self._merged(row, column, [text])
        if draft[FROM].strip() and draft[TO].strip():
            return None
        if column == WEIGHT:
            Table.from_entries([[text]])
        elif text.strip():
            self._node(text)
        return tuple(draft)

    def written(self, top: int, left: int, cells: Cells) -> Project:
        if left + len(cells[0]) > self.shape[1]:
            raise InputError("An edge list has three columns: from, to and weight.")
        rows = [self._merged(top + offset, left, entries) for offset, entries in enumerate(cells)]
        ends = np.empty((len(rows), 2), dtype=np.int64)
        for row, column in np.ndindex(len(rows), 2):
            with naming_the_cell(row, column - left, alone=len(rows) == 1 or column < left):
                ends[row, column] = self._node(rows[row][column])
        weights = Table.from_entries([[row[WEIGHT].strip() or "1"] for row in rows])
        new = ends[len(self.project.edges) - top :]
        project = add_edges(self.project, new[:, FROM], new[:, TO])
        return set_weights(set_ends(project, top, ends[:, FROM], ends[:, TO]), top, weights)

    def cleared(self, area: Area) -> Project:
        """Weights alone go back to 1; an edge that loses an end is removed."""
        rows = range(area.rows.start, min(area.rows.stop, len(self.project.edges)))
        if area.columns.start == WEIGHT:
            return set_weights(self.project, rows.start, constant((len(rows), 1), 1))
        return remove_edges(self.project, np.array(rows, dtype=np.int64))

    def unknown_nodes(self, left: int, cells: Cells) -> list[str]:
        ends = (text for entries in cells for text in entries[: max(0, WEIGHT - left)])
        names = [revived(" ".join(text.split())) for text in ends if self._find(text) is None]
        return sorted(dict.fromkeys(filter(None, names)), key=_numbers_first)

    def with_nodes(self, names: Sequence[str]) -> Project:
        first = len(self.project.nodes)
        project = with_node_count(self.project, first + len(names))
        return name_nodes(project, first, names)

    def _merged(self, row: int, left: int, entries: Sequence[str]) -> list[str]:
        merged = [self.text(row, column) for column in range(3)]
        merged[left : left + len(entries)] = entries
        return merged

    def _find(self, text: str) -> int | None:
        name = " ".join(text.split())
        readings = text, name, revived(name), half_width(name)
        return next((self._rows[each] for each in readings if each in self._rows), None)

    def _node(self, text: str) -> int:
        if not text.strip():
            raise InputError("An edge needs a node at each end. Delete removes the edge.")
        if (node := self._find(text)) is None:
            raise InputError(
                "No node is called “{name}”. Add it on the canvas first.", name=shortened(text, 24)
            )
        return node

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {label: row for row, label in enumerate(self.project.nodes.labels)}


@dataclass(frozen=True)
class _RowLabels(Sequence[str]):
    """Made when asked for, since there may be millions."""

    edges: int

    def __len__(self) -> int:
        return self.edges + 1

    def __getitem__(self, row: Any) -> Any:
        return "+" if range(len(self))[row] == self.edges else str(row)


def _numbers_first(name: str) -> tuple[bool, int]:
    """Numbered nodes in ascending order; a stable sort leaves the others as they came."""
    numbered = name.isascii() and name.isdigit() and len(name) < 19
    return not numbered, int(name) if numbered else 0
